//! The edits of a rigid-body scene.

mod add;
mod arrange;
mod body;
mod checks;
mod geometry;
mod grab;
mod group;
mod link;
mod lookup;
mod made;
mod mapping;
mod names;
mod outline;
mod part;
mod paste;
mod remove;
mod reshape;
mod room;
mod supplies;
mod swing;
#[cfg(test)]
mod tests;
mod world;

pub(crate) use add::{AddBody, AddLink, PourBalls};
pub(crate) use arrange::{Place, Pose};
pub(crate) use body::Bodies;
pub(crate) use geometry::{
    Face, bounds, boxes_meet, distance_to_body, distance_to_segment, enclose, faces, faces_of, gap, reach,
};
pub(crate) use grab::{Hold, LetGo, PressKeys};
pub(crate) use group::{Group, with_pieces};
pub(crate) use link::{MoveLinkPoint, OneLink, Release, Stretch, WholeLink, is_taut, link_points};
pub(crate) use lookup::{End, find};
pub(super) use made::Parts;
pub(crate) use mapping::Mapping;
pub(crate) use names::Rename;
pub(crate) use outline::{AddOutline, outline_of_stroke};
pub(crate) use part::{AddPart, OnePart, Refer, Reference};
pub(crate) use paste::{Paste, Repeat};
pub(crate) use remove::{ClearBalls, Delete};
pub(crate) use reshape::Reshape;
pub(crate) use swing::Swing;
pub(crate) use world::{AddMaterial, MaterialPair, OneMaterial, Surroundings, TheClock, TheSolver};
