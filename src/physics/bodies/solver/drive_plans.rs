//! What is known of the driven bodies in the course of a substep.

use bevy::math::DVec3;

use super::contacts::Reaction;
use crate::physics::bodies::{links::Path, store::Motion};

/// By the index of each driven body.
#[derive(Default)]
pub struct Driving {
    /// At the start of the substep.
    pub motions: Vec<Motion>,
    /// `None` for a follower, and in a small island.
    pub plans: Vec<Option<Plan>>,
    pub reactions: Vec<Reaction>,
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub path: Path,
    /// The Δv that the forces alone would make, and the one that the contacts see.
    pub of_forces: DVec3,
    pub change: DVec3,
    /// Of its velocity, before that. It is an impact on all that the body touches.
    pub jump: Option<DVec3>,
}
