//! Still water, or any other fluid.

use bevy::{math::DVec2, prelude::*};

use crate::physics::Id;

/// An upright rectangle of fluid at rest. Its level does not rise, and it makes no waves.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Id)]
#[non_exhaustive]
pub struct Fluid {
    /// The lower left and the upper right corner.
    pub area: [DVec2; 2],
    /// In kg/m³.
    pub density: f64,
    /// In N·s/m on a body that is wholly inside, and less in proportion on one that is partly so.
    pub linear_drag: f64,
}

impl Fluid {
    /// Water without drag, between two opposite corners.
    pub fn water(a: DVec2, b: DVec2) -> Self {
        Self { area: [a.min(b), a.max(b)], density: 1000.0, linear_drag: 0.0 }
    }
}
