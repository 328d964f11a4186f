//! Each leg reports its own means. This makes those of the whole step from them.

use bevy::{ecs::entity::EntityHashMap, math::DVec2, prelude::*};

use crate::physics::{
    bodies::{
        body::{Forces, PreviousPose},
        links::LinkState,
        parts::ForceState,
    },
    census,
};

#[derive(Default)]
pub struct Means {
    bodies: EntityHashMap<(Forces, PreviousPose)>,
    /// The force, the torque, the power and the tension of links, forces and drives.
    others: EntityHashMap<(DVec2, f64, f64, f64)>,
}

impl Means {
    /// Takes in a leg that was this share of the step.
    pub fn add(&mut self, world: &World, share: f64) {
        for (entity, forces) in census::each::<Forces>(world) {
            let (sum, way) = self.bodies.entry(entity).or_default();
            let PreviousPose { moved, turned } = world.get(entity).copied().unwrap_or_default();
            (*sum, way.moved, way.turned) = (sum.plus(forces, share), way.moved + moved, way.turned + turned);
        }
        let links =
            census::each::<LinkState>(world).map(|(entity, it)| (entity, it.force, it.torque, it.power, it.tension));
        let forces = census::each::<ForceState>(world).map(|(entity, it)| (entity, it.force, it.torque, it.power, 0.0));
        for (entity, force, torque, power, tension) in links.chain(forces) {
            let sum = self.others.entry(entity).or_default();
            *sum = (sum.0 + force * share, sum.1 + torque * share, sum.2 + power * share, sum.3 + tension * share);
        }
    }

    pub fn write(&mut self, world: &mut World) {
        for (entity, components) in self.bodies.drain() {
            _ = world.get_entity_mut(entity).map(|mut body| _ = body.insert(components));
        }
        for (entity, (force, torque, power, tension)) in self.others.drain() {
            if let Some(mut state) = world.get_mut::<LinkState>(entity) {
                *state = LinkState { force, torque, power, tension, ..*state };
            } else if let Some(mut state) = world.get_mut::<ForceState>(entity) {
                *state = ForceState { force, torque, power, ..*state };
            }
        }
    }
}
