//! The gravity that the ship flies in.

use std::f64::consts::TAU;

use bevy::{math::DVec2, prelude::*};

use super::Ship;

/// What surrounds the ship. The default is empty space.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Space {
    /// Uniform gravity, in m/s².
    pub gravity: DVec2,
    /// Its pull adds to the uniform gravity, and its surface stops the ship.
    pub planet: Option<Planet>,
}

impl Space {
    /// In m/s².
    pub fn gravity_at(&self, point: DVec2) -> DVec2 {
        let pull = |planet: Planet| {
            let towards = planet.position - point;
            towards * (planet.mu / towards.length().max(planet.radius).powi(3))
        };
        self.gravity + self.planet.map_or(DVec2::ZERO, pull)
    }

    /// In J: that of uniform gravity is zero at the origin, and a planet's is zero far away.
    pub fn potential_energy(&self, ship: &Ship) -> f64 {
        let well = |planet: Planet| planet.mu / ship.position.distance(planet.position).max(planet.radius);
        0.0 - ship.total_mass() * (self.gravity.dot(ship.position) + self.planet.map_or(0.0, well))
    }
}

/// A fixed ball that pulls with the inverse square of the distance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Planet {
    /// Its centre, in m.
    pub position: DVec2,
    /// In m.
    pub radius: f64,
    /// G·M, in m³/s².
    pub mu: f64,
}

impl Planet {
    /// A planet with the gravitational parameter `mu` = G·M.
    pub fn new(position: DVec2, radius: f64, mu: f64) -> Self {
        Self { position, radius, mu }
    }

    /// The orbit that the ship would keep with its engines off.
    pub fn orbit_of(&self, ship: &Ship) -> Orbit {
        let (offset, velocity) = (ship.position - self.position, ship.velocity);
        let energy = velocity.length_squared() / 2.0 - self.mu / offset.length().max(self.radius);
        let semi_latus_rectum = offset.perp_dot(velocity).powi(2) / self.mu;
        let eccentricity = (1.0 + 2.0 * energy * semi_latus_rectum / self.mu).max(0.0).sqrt();
        let semi_major_axis = (energy < 0.0).then(|| -self.mu / (2.0 * energy));
        Orbit {
            eccentricity,
            periapsis: semi_latus_rectum / (1.0 + eccentricity),
            apoapsis: semi_major_axis.map(|a| a * (1.0 + eccentricity)),
            period: semi_major_axis.map(|a| TAU * (a.powi(3) / self.mu).sqrt()),
        }
    }

    /// The distance from the surface to the nearest point of the hull; negative once they overlap.
    pub(super) fn clearance(&self, ship: &Ship) -> f64 {
        let corners = ship.corners().map(|corner| corner - self.position);
        let to_edge = |i: usize| {
            let (from, along) = (corners[i], corners[(i + 1) % 3] - corners[i]);
            (from + along * (-from.dot(along) / along.length_squared()).clamp(0.0, 1.0)).length()
        };
        (0..3).map(to_edge).fold(ship.position.distance(self.position), f64::min) - self.radius
    }
}

/// A Kepler orbit. Distances count from the planet's centre.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Orbit {
    /// 0 for a circle, and 1 or more for an escape.
    pub eccentricity: f64,
    /// The nearest distance, in m.
    pub periapsis: f64,
    /// The farthest distance, in m, unless the ship escapes.
    pub apoapsis: Option<f64>,
    /// In s, unless the ship escapes.
    pub period: Option<f64>,
}
