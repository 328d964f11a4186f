//! The edits of a rigid-body scene.

mod add;
mod arrange;
mod body;
mod checks;
mod geometry;
mod grab;
mod link;
mod lookup;
mod made;
mod names;
mod part;
mod remove;
mod swing;
#[cfg(test)]
mod tests;
mod world;

pub(crate) use add::{AddBody, AddLink, Duplicate, PourBalls};
pub(crate) use arrange::{Place, Pose};
pub(crate) use body::Bodies;
pub(crate) use geometry::{bounds, distance_to_body, distance_to_segment, gap};
pub(crate) use grab::{Hold, LetGo, PressKeys};
pub(crate) use link::{MoveLinkPoint, OneLink, Release, Stretch, WholeLink, link_points};
pub(crate) use lookup::{End, find};
pub(super) use made::Parts;
pub(crate) use names::Rename;
pub(crate) use part::{AddPart, OnePart, Refer, Reference};
pub(crate) use remove::{ClearBalls, Delete};
pub(crate) use swing::Swing;
pub(crate) use world::{AddMaterial, MaterialPair, OneMaterial, Surroundings, TheClock, TheSolver};
