//! Axis-aligned bounding boxes.

use bevy::math::{DVec2, Vec2};

/// An upright box.
#[derive(Clone, Copy, Debug, Default)]
pub struct Aabb {
    pub min: Vec2,
    pub max: Vec2,
}

impl Aabb {
    /// Rounds outwards, so that it holds far from the origin too.
    pub fn new(min: DVec2, max: DVec2) -> Self {
        let (min, max) = (min.as_vec2(), max.as_vec2());
        Self { min: min - min.abs() * f32::EPSILON, max: max + max.abs() * f32::EPSILON }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min.x <= other.max.x) & (other.min.x <= self.max.x) & self.overlaps_in_y(other)
    }

    pub fn overlaps_in_y(&self, other: &Self) -> bool {
        (self.min.y <= other.max.y) & (other.min.y <= self.max.y)
    }
}
