//! The edits of a rigid-body scene. The mouse, the keys, the inspector and the tests all go through these.
//!
//! Nearly all are a [`Scope::Setting`](super::queue::Scope): made in mid-run, they change the same thing in the
//! experiment as built and leave the rest of its start alone.

mod add;
mod arrange;
mod body_field;
mod geometry;
mod grab;
mod link_field;
mod names;
mod remove;
#[cfg(test)]
mod tests;
mod world_field;

use bevy::{math::DVec2, prelude::*};

pub(crate) use add::{AddBody, AddLink, Duplicate, End, PourBalls};
pub(crate) use arrange::{Place, Pose};
pub(crate) use body_field::{BodyField, SetBody};
pub(crate) use geometry::{bounds, distance_to_body, distance_to_segment, gap};
pub(crate) use grab::{Hold, LetGo};
pub(crate) use link_field::{LinkField, SetLink, Swing};
pub(crate) use names::Rename;
pub(crate) use remove::{ClearBalls, Delete};
pub(crate) use world_field::{AddMaterial, MaterialField, SetMaterial, SetPair, SetSolver, SetWorld, WorldField};

use crate::{
    physics::{Id, Ids, bodies::Body},
    scene::rules::Rule,
};

/// The entity with this id, if it exists now and has a `C`.
pub(crate) fn find<C: Component>(world: &World, id: Id) -> Option<(Entity, &C)> {
    let entity = world.resource::<Ids>().entity(id)?;
    Some((entity, world.get(entity)?))
}

/// The bodies among these that exist: on a restart, those that were only played with are gone.
fn present<'w>(world: &'w World, ids: &[Id]) -> impl Iterator<Item = (Entity, &'w Body)> {
    ids.iter().filter_map(|id| find(world, *id))
}

fn require<C: Component>(world: &World, id: Id) -> Result<(Entity, &C), String> {
    find(world, id).ok_or_else(|| "That is no longer in the scene.".to_owned())
}

fn check(what: &str, rule: Rule, value: f64) -> Result<(), String> {
    rule.check(value).map(drop).map_err(|remedy| format!("{what} {remedy}."))
}

fn check_vector(what: &str, rule: Rule, value: DVec2) -> Result<(), String> {
    check(what, rule, value.x).and(check(what, rule, value.y))
}

fn check_given(what: &str, rule: Rule, value: Option<f64>) -> Result<(), String> {
    value.map_or(Ok(()), |value| check(what, rule, value))
}
