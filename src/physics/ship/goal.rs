//! What a flight is for, and how it went.

use std::sync::Arc;

use bevy::{math::DVec2, prelude::*};

use super::Ship;

/// What wins the scene.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Goal {
    /// Nothing: free flight.
    #[default]
    None,
    /// Take the centre of mass through each gate in turn, from either side.
    Gates(Arc<[Gate]>),
    /// Land softly.
    Land(Pad),
    /// Coast in an orbit that stays between two distances from the planet's centre.
    Orbit {
        /// In m.
        lowest: f64,
        /// In m.
        highest: f64,
    },
}

/// The line between two posts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gate {
    /// In m.
    pub posts: [DVec2; 2],
}

impl Gate {
    /// The gate between two points.
    pub fn new(a: DVec2, b: DVec2) -> Self {
        Self { posts: [a, b] }
    }

    /// How far along a straight move, from 0 to 1, it is crossed.
    pub(super) fn crossing(&self, from: DVec2, to: DVec2) -> Option<f64> {
        let (span, path, offset) = (self.posts[1] - self.posts[0], to - from, self.posts[0] - from);
        let [along_path, along_span] = [span, path].map(|other| offset.perp_dot(other) / path.perp_dot(span));
        ((0.0..=1.0).contains(&along_path) && (0.0..=1.0).contains(&along_span)).then_some(along_path)
    }
}

/// A landing pad. It lies in level ground that stretches without end.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pad {
    /// The middle of its surface, in m.
    pub position: DVec2,
    /// In m. Both engines have to come down on it.
    pub width: f64,
    /// In m/s. Any faster is a crash.
    pub max_speed: f64,
    /// In rad from upright. Any more is a crash.
    pub max_tilt: f64,
}

impl Pad {
    /// A pad that forgives 3 m/s and 10°.
    pub fn new(position: DVec2, width: f64) -> Self {
        Self { position, width, max_speed: 3.0, max_tilt: 10_f64.to_radians() }
    }

    /// Whether the ship came down gently enough to stay whole.
    pub fn is_soft(&self, touchdown: &Touchdown) -> bool {
        touchdown.speed <= self.max_speed && touchdown.tilt <= self.max_tilt
    }

    pub(super) fn is_under(&self, ship: &Ship) -> bool {
        ship.corners()[..2].iter().all(|engine| (engine.x - self.position.x).abs() <= self.width / 2.0)
    }

    /// The height of the lowest corner above the ground.
    pub(crate) fn clearance(&self, ship: &Ship) -> f64 {
        ship.corners().iter().map(|corner| corner.y - self.position.y).fold(f64::INFINITY, f64::min)
    }
}

/// How far the flight has come towards its [`Goal`]. With several ships, see [`Self::of`].
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The gates that lie behind.
    pub gates_passed: u32,
    /// When the race through the gates began, in s: at the first thrust, or at once for a ship that was moving.
    pub set_off_at: Option<f64>,
    /// When the goal was reached, in s.
    pub won_at: Option<f64>,
    /// Set once the ship has met the ground or a planet, where it then stays.
    pub touchdown: Option<Touchdown>,
}

/// The instant at which the ship met a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touchdown {
    /// In s.
    pub time: f64,
    /// In m/s.
    pub speed: f64,
    /// Between the nose and the surface's upward direction, in rad.
    pub tilt: f64,
}
