//! A triangular ship with an engine at each end of its base.
//!
//! [`spawn`] makes a [`Ship`] and a [`Thruster`] for each [`Side`]. A program may spawn several. Each flies on its
//! own engines and passes through the others, while the [`Space`], [`Goal`], [`FlightPlan`] and [`Assist`] hold for all.
//! A scene file holds only the oldest.

mod assist;
mod fleet;
mod flight;
mod goal;
mod hull;
mod motion;
mod plan;
mod snapshot;
mod space;
mod stepping;

use bevy::prelude::*;

use super::PhysicsSet;
pub use assist::Assist;
pub use fleet::{EngineOf, Engines, spawn};
pub(crate) use flight::Flight;
pub use goal::{Gate, Goal, Pad, Progress, Touchdown};
pub use hull::{Fuel, MassModel, Ship, Side, Thrust, Thruster};
pub(crate) use plan::FlightLog;
pub use plan::{Burn, FlightPlan, MAX_BURNS};
pub(super) use snapshot::{Snapshot, clear};
pub use space::{Orbit, Planet, Space};
pub(crate) use stepping::LastPose;

pub(super) fn plugin(app: &mut App) {
    clear(app.world_mut());
    app.init_resource::<fleet::Fleet>()
        .add_observer(fleet::join)
        .add_observer(fleet::leave)
        .add_systems(FixedUpdate, stepping::fly.in_set(PhysicsSet::Ship));
}
