//! What an impact does to its two bodies.

use bevy::math::DVec3;

use crate::physics::bodies::{impact::Impact, material::Surface};

/// All is in the order of the pair.
pub struct Blow {
    /// Its impulse is zero if nothing pushes.
    pub impact: Impact,
    /// Of each body's velocity and spin, without what its links add.
    pub jumps: [DVec3; 2],
    pub heat: f64,
    pub surface: Surface,
}
