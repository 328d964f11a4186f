//! The edits of a rigid-body scene.

mod add;
mod arrange;
mod body;
mod checks;
mod geometry;
mod grab;
mod link;
mod lookup;
mod names;
mod parts;
mod remove;
mod swing;
#[cfg(test)]
mod tests;
mod world;

pub(crate) use add::{AddBody, AddLink, Duplicate, PourBalls};
pub(crate) use arrange::{Place, Pose};
pub(crate) use body::Bodies;
pub(crate) use geometry::{bounds, distance_to_body, distance_to_segment, gap};
pub(crate) use grab::{Hold, LetGo};
pub(crate) use link::{MoveLinkPoint, OneLink, Release, Stretch, link_points};
pub(crate) use lookup::{End, find};
pub(crate) use names::Rename;
pub(super) use parts::Parts;
pub(crate) use remove::{ClearBalls, Delete};
pub(crate) use swing::Swing;
pub(crate) use world::{AddMaterial, MaterialPair, OneMaterial, Surroundings, TheSolver};
