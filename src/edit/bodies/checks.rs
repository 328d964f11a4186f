//! What must hold between the parts of a scene. What holds for each alone is in the table of properties.

use bevy::{math::DVec2, prelude::*};

use crate::{
    edit::refusal::Refusal,
    physics::{
        Clock,
        bodies::{Body, Environment, IsPart, Link, MAX_BODIES, Material, Materials, Walls},
    },
    scene::{
        bodies::{MAX_LINKS, parts::MAX_PARTS},
        invalid::Invalid,
        rules::Rule,
    },
    text::Phrase,
};

/// After the first step, bodies may be where no scene can start.
pub(super) fn has_run(world: &World) -> bool {
    world.resource::<Clock>().steps > 0
}

pub(super) fn check_number(label: Phrase, rule: Rule, number: f64) -> Result<(), Invalid> {
    rule.allows(number).then_some(()).ok_or_else(|| Invalid::out_of_range(label, rule))
}

pub(super) fn is_inside(walls: Walls, point: DVec2) -> bool {
    point.clamp(walls.min, walls.max) == point
}

/// A body that can move must be inside the walls.
pub(super) fn check_walls(world: &World, position: DVec2, is_static: bool) -> Result<(), Refusal> {
    let is_outside = world.resource::<Environment>().walls.is_some_and(|walls| !is_inside(walls, position));
    if is_outside && !is_static { Err(Refusal::OutsideWalls) } else { Ok(()) }
}

/// A file that was saved in mid-run and then changed by hand may have other materials at its start.
pub(super) fn check_material(world: &World, material: Material) -> Result<(), Refusal> {
    world.resource::<Materials>().iter().any(|known| known == material).then_some(()).ok_or(Refusal::UnknownMaterial)
}

pub(super) fn check_room(world: &mut World, more_bodies: usize, more_links: usize) -> Result<(), Refusal> {
    let count = world.query_filtered::<(), With<Body>>().iter(world).len();
    if count + more_bodies > MAX_BODIES {
        Err(Refusal::TooManyBodies { limit: MAX_BODIES, count })
    } else if world.query_filtered::<(), With<Link>>().iter(world).len() + more_links > MAX_LINKS {
        Err(Refusal::TooManyLinks { limit: MAX_LINKS })
    } else {
        Ok(())
    }
}

pub(super) fn check_room_for_parts(world: &mut World, more: usize) -> Result<(), Refusal> {
    let is_full = more > 0 && world.query_filtered::<(), IsPart>().iter(world).len() + more > MAX_PARTS;
    if is_full { Err(Refusal::TooManyParts { limit: MAX_PARTS }) } else { Ok(()) }
}
