//! Fluids: Archimedes' force at the centroid of what is inside, and a drag in proportion to that.

use bevy::{ecs::system::SystemParamItem, math::DVec2, prelude::*};
use fearless_simd::Level;

use super::force::Force;
use crate::{
    math,
    physics::{
        Id,
        bodies::{
            geometry::submerged,
            parts::Fluid,
            settings::Environment,
            shape::SLAB_THICKNESS,
            store::{Cause, Effect, Push, Store},
        },
    },
};

#[derive(Clone, Default)]
pub struct Buoyancy {
    fluids: Vec<(Id, Fluid)>,
    /// In m/s².
    gravity: DVec2,
}

impl Force for Buoyancy {
    type Input = Query<'static, 'static, (&'static Id, &'static Fluid)>;

    fn gather(&mut self, fluids: SystemParamItem<Self::Input>, _: &mut Store) -> bool {
        self.fluids.clear();
        self.fluids.extend(fluids.iter().map(|(id, fluid)| (*id, *fluid)));
        self.fluids.sort_unstable_by_key(|(id, _)| *id);
        false
    }

    fn bind(&mut self, _: &Store, environment: &Environment) {
        self.gravity = environment.acting_gravity();
    }

    fn is_field(&self) -> bool {
        !self.fluids.is_empty()
    }

    fn push(&mut self, store: &Store, h: f64, _: Level, pushes: &mut Vec<Push>) {
        let units = store.units;
        for (_, fluid) in &self.fluids {
            let lift = -self.gravity * (fluid.density * SLAB_THICKNESS * units.length * units.length / units.force());
            for slot in 0..store.awake {
                let (motion, properties) = (store.motions[slot].foreseen(h / 2.0), &store.properties[slot]);
                let (area, moment) =
                    submerged(properties.placed(&motion), fluid.area.map(|corner| corner / units.length));
                if area <= 0.0 {
                    continue;
                }
                let impulse = (lift * area).extend(moment.perp_dot(lift)) * h;
                pushes.push(Push::new(store, slot, impulse, Cause::Buoyancy, Effect::Work));

                let record = &store.records[slot];
                let share = area * units.length * units.length / record.body.shape.area();
                let drag = fluid.linear_drag * share * units.time / units.mass;
                if let Some(account) = record.account.as_ref().filter(|_| drag > 0.0) {
                    // The exact solution for a constant rate, which is stable however strong the drag.
                    let (start, rate) = (store.motions[slot], drag * properties.inverse_mass);
                    let acceleration = start.acceleration - account.memory.fluid_drag;
                    let change =
                        (acceleration - rate * start.velocity) * (-math::expm1(-rate * h) / rate) - acceleration * h;
                    let impulse = (change / properties.inverse_mass).extend(0.0);
                    pushes.push(Push::new(store, slot, impulse, Cause::Drag, Effect::Heat));
                }
            }
        }
    }
}
