//! The centre vertex's sine.

use std::f64::consts::TAU;

use bevy::{math::DVec3, prelude::*};

use super::ClothSettings;
use crate::math;

/// How fast the swing grows to a new amplitude, and the centre returns to it from elsewhere, in m/s.
const EASING_SPEED: f64 = 1.0;

/// How far the sine has come. Adding up its phase, rather than taking f·t, lets f change without a jump.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Drive {
    /// From 0 to 1.
    pub(crate) turns: f64,
    /// In m. It trails the setting.
    pub(crate) amplitude: f64,
}

impl Drive {
    /// Advances by `h` seconds, and returns where the centre goes from where it is.
    pub(super) fn advance(&mut self, settings: &ClothSettings, centre: Vec3, h: f64) -> Vec3 {
        let easing = EASING_SPEED * h;
        if self.turns == 0.0 {
            // The sine is zero here, so any amplitude joins on.
            self.amplitude = settings.amplitude;
        }
        let astray = (centre.as_dvec3() - self.point(settings)).move_towards(DVec3::ZERO, easing);
        self.amplitude = settings.amplitude.clamp(self.amplitude - easing, self.amplitude + easing);
        self.turns = (self.turns + settings.frequency * h).rem_euclid(1.0);
        (self.point(settings) + astray).as_vec3()
    }

    fn point(&self, settings: &ClothSettings) -> DVec3 {
        settings.layout.centre + DVec3::Z * self.amplitude * math::sin(TAU * self.turns)
    }
}
