//! The measuring aids.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::physics::Clock;

pub(crate) const VELOCITY_COLOUR: Color32 = Color32::WHITE;

/// Those that are switched on.
#[derive(Resource, Clone, Copy)]
pub(crate) struct Aids {
    /// Free-body arrows on the selection.
    pub(crate) forces: bool,
    pub(crate) velocities: bool,
    pub(crate) trails: bool,
    /// A velocity arrow is as long as the way of this many seconds of play.
    pub(crate) arrow_seconds: f64,
}

impl Aids {
    /// The same in simulated seconds.
    pub(crate) fn arrow_time(world: &World) -> f64 {
        world.resource::<Self>().arrow_seconds * world.resource::<Clock>().time_scale()
    }
}

impl Default for Aids {
    fn default() -> Self {
        Self { forces: true, velocities: false, trails: false, arrow_seconds: 0.25 }
    }
}
