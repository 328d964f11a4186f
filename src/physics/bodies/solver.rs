//! The solver's working memory.

use bevy::{math::DVec2, prelude::*};

/// The rigid-body solver's memory between steps, and what it found in the last one.
#[derive(Resource, Clone, Default)]
pub struct Solver {}

/// A point where two bodies touch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactPoint {
    /// The two bodies; `None` is a wall.
    pub bodies: [Option<Entity>; 2],
    /// Where they touch.
    pub point: DVec2,
    /// The unit normal, from the first body to the second.
    pub normal: DVec2,
    /// The distance between the surfaces in m; negative where they overlap.
    pub gap: f64,
    /// The push on the second body along the normal, in N.
    pub normal_force: f64,
    /// The friction on the second body along `normal.perp()`, in N.
    pub friction_force: f64,
}

impl Solver {
    /// The points that touched in the last step.
    pub fn contacts(&self) -> impl Iterator<Item = ContactPoint> + '_ {
        std::iter::empty()
    }

    /// How many there were.
    pub fn contact_count(&self) -> usize {
        0
    }

    /// How many bodies are asleep.
    pub fn asleep_count(&self) -> usize {
        0
    }

    pub(super) fn bytes(&self) -> usize {
        0
    }
}
