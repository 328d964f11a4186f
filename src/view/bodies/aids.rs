//! The measuring aids.

use bevy::{ecs::system::SystemParam, math::DVec2, prelude::*};

use crate::{
    edit::Restrictions,
    physics::Clock,
    scene::lesson::Instrument,
    view::palette::{self, Ink},
};

pub(crate) const VELOCITY_COLOUR: Ink = palette::STARK;
pub(crate) const ACCELERATION_COLOUR: Ink = palette::VERMILION;
/// An impact's acceleration would reach across any screen. Its arrow ends after so many points.
const LONGEST_ACCELERATION: f64 = 250.0;

/// Those that are switched on.
#[derive(Resource, Clone, Copy)]
pub(crate) struct Aids {
    /// Free-body arrows on the selection.
    pub(crate) forces: bool,
    /// Those forces along and across the surface that a body is on.
    pub(crate) components: bool,
    pub(crate) velocities: bool,
    pub(crate) accelerations: bool,
    pub(crate) trails: bool,
    pub(crate) strobe: bool,
    pub(crate) energies: bool,
    /// A velocity arrow is as long as the way of this many seconds of play, and an acceleration's as the arrow of the
    /// velocity that is gained in them.
    pub(crate) arrow_seconds: f64,
    /// The seconds of play between two flashes.
    pub(crate) strobe_seconds: f64,
}

impl Aids {
    /// The same in simulated seconds.
    pub(crate) fn arrow_time(world: &World) -> f64 {
        world.resource::<Self>().arrow_seconds * world.resource::<Clock>().time_scale()
    }

    /// In m, at a scale of so many points to the metre.
    pub(crate) fn acceleration_arrow(&self, acceleration: DVec2, clock: &Clock, scale: f64) -> DVec2 {
        (acceleration * (self.arrow_seconds * clock.time_scale()).powi(2))
            .clamp_length_max(LONGEST_ACCELERATION / scale)
    }

    pub(crate) fn switches(&mut self) -> [(Instrument, &mut bool); 6] {
        [
            (Instrument::Forces, &mut self.forces),
            (Instrument::Velocities, &mut self.velocities),
            (Instrument::Accelerations, &mut self.accelerations),
            (Instrument::Trails, &mut self.trails),
            (Instrument::Strobe, &mut self.strobe),
            (Instrument::Energies, &mut self.energies),
        ]
    }

    /// Without those that an assignment withholds.
    pub(crate) fn shown(world: &World) -> Self {
        world.resource::<Self>().within(world.get_resource())
    }

    fn within(mut self, restrictions: Option<&Restrictions>) -> Self {
        for (instrument, is_on) in self.switches() {
            *is_on &= restrictions.is_none_or(|it| it.assignment.allows(instrument));
        }
        self
    }
}

impl Default for Aids {
    fn default() -> Self {
        Self {
            forces: true,
            components: false,
            velocities: false,
            accelerations: false,
            trails: false,
            strobe: false,
            energies: false,
            arrow_seconds: 0.25,
            strobe_seconds: 0.2,
        }
    }
}

/// [`Aids::shown`] for a system.
#[derive(SystemParam)]
pub(super) struct ShownAids<'w>(Res<'w, Aids>, Option<Res<'w, Restrictions>>);

impl ShownAids<'_> {
    pub(super) fn get(&self) -> Aids {
        self.0.within(self.1.as_deref())
    }
}
