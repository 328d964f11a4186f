//! The simulation: components, settings and the order of a step.

pub mod bodies;
pub(crate) mod census;
mod clock;
pub mod cloth;
mod compute;
mod fault;
mod host_time;
mod identity;
mod own_time;
mod parameters;
mod playback;
mod plugin;
mod prefetch;
pub(crate) mod quantity;
pub mod ship;
mod snapshot;
mod stages;
mod start_formulas;
mod union_find;
mod workers;

use bevy::{app::FixedMain, prelude::*};

pub use clock::{Clock, SceneKind};
pub use compute::Compute;
use fault::Faults;
pub use fault::{Fault, FaultCause};
pub use identity::{Id, Ids};
pub use parameters::{Parameter, Parameters};
pub use playback::Playback;
pub use plugin::{PhysicsPlugin, headless_app};
pub use snapshot::Snapshot;
use stages::ClothTurn;
pub use stages::{AfterStep, BeforeStep, PhysicsSet};
pub(crate) use start_formulas::{Given, StartFormulas};

/// Makes one step now, whatever [`Playback`] says.
pub fn step(world: &mut World) {
    world.run_schedule(FixedMain);
}

/// Removes everything simulated and starts an empty scene of the given kind at time zero.
pub fn reset(world: &mut World, kind: SceneKind) {
    bodies::clear(world);
    cloth::clear(world);
    ship::clear(world);
    world.resource_mut::<Ids>().restart_at(Id::FIRST);
    fault::restore(world, None);
    world.insert_resource(Clock::new(kind));
    world.insert_resource(Parameters::default());
    world.insert_resource(StartFormulas::default());
}
