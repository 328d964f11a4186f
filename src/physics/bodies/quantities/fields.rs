//! The potential energy of attraction and of formulas, as the components are now.

use bevy::{math::DVec2, prelude::*};

use crate::physics::{
    Clock, Id,
    bodies::{
        body::{Body, Static},
        material::Materials,
        script::Potentials,
        settings::Environment,
    },
    census,
};

/// Of one body or of all. Each of two moving bodies has half of theirs.
pub(super) fn potential(world: &World, of: Option<Entity>) -> f64 {
    let seconds = world.resource::<Clock>().seconds();
    let of_formulas =
        Potentials::new(world, seconds).energy(world, seconds, of.and_then(|it| world.get::<Id>(it).copied()));
    let constant = world.resource::<Environment>().gravitation;
    if constant == 0.0 {
        return of_formulas;
    }
    let source = |(entity, body): (Entity, &Body)| {
        let is_static = world.get::<Static>(entity).is_some();
        let mass = if is_static {
            body.mass?
        } else {
            body.mass_at(world.resource::<Materials>().get(*world.get(entity)?).density)
        };
        Some((entity, body.position, mass, is_static))
    };
    let sources: Vec<(Entity, DVec2, f64, bool)> = census::each(world).filter_map(source).collect();
    let depth = |at: DVec2| -> f64 {
        let others = sources.iter().filter(|(_, position, ..)| *position != at);
        others
            .map(|(_, position, mass, is_static)| if *is_static { 1.0 } else { 0.5 } * mass / position.distance(at))
            .sum()
    };
    let chosen = sources.iter().filter(|(entity, .., is_static)| !is_static && of.is_none_or(|of| of == *entity));
    of_formulas - chosen.map(|(_, position, mass, _)| constant * mass * depth(*position)).sum::<f64>()
}
