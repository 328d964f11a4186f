//! A triangular ship with an engine at each end of its base.
//!
//! A scene holds one [`Ship`] and a [`Thruster`] for each [`Side`]; [`spawn`] makes them.

mod assist;
mod flight;
mod goal;
mod hull;
mod motion;
mod plan;
mod space;
mod stepping;

use bevy::prelude::*;

use super::PhysicsSet;
pub use assist::Assist;
pub(crate) use flight::Flight;
pub use goal::{Gate, Goal, Pad, Progress, Touchdown};
pub use hull::{Fuel, MassModel, Ship, Side, Thrust, Thruster};
pub(crate) use plan::FlightLog;
pub use plan::{Burn, FlightPlan, MAX_BURNS};
pub use space::{Orbit, Planet, Space};
pub(crate) use stepping::LastPose;

pub(super) fn plugin(app: &mut App) {
    clear(app.world_mut());
    app.add_systems(FixedUpdate, stepping::fly.in_set(PhysicsSet::Ship));
}

/// Spawns a ship and its two engines, each of which gives at most `max_thrust` newtons.
pub fn spawn(world: &mut World, ship: Ship, max_thrust: f64) -> Entity {
    for side in Side::BOTH {
        world.spawn(Thruster::new(side, max_thrust));
    }
    world.spawn(ship).id()
}

pub(super) fn clear(world: &mut World) {
    let mut parts = world.query_filtered::<Entity, Or<(With<Ship>, With<Thruster>)>>();
    for entity in parts.iter(world).collect::<Vec<_>>() {
        world.despawn(entity);
    }
    world.insert_resource(FlightPlan::default());
    world.insert_resource(FlightLog::default());
    world.insert_resource(Space::default());
    world.insert_resource(Assist::default());
    world.insert_resource(Goal::default());
    world.insert_resource(Progress::default());
    world.insert_resource(LastPose::default());
}

#[derive(Clone)]
pub(super) struct Snapshot(Option<Box<(Flight, FlightLog)>>);

impl Snapshot {
    pub(super) fn capture(world: &mut World) -> Self {
        Self(Flight::gather(world).map(|flight| Box::new((flight, world.resource::<FlightLog>().clone()))))
    }

    pub(super) fn restore(&self, world: &mut World) {
        let Some((flight, log)) = self.0.as_deref() else { return clear(world) };
        flight.install(world);
        world.insert_resource(log.clone());
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.as_deref().map_or(0, |saved| size_of_val(saved) + size_of_val(saved.1.burns()))
    }
}
