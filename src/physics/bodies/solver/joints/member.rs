//! A body in a block of links.

use bevy::math::DVec3;

use crate::physics::bodies::links::Pose;

/// The first member of a block is the world.
#[derive(Clone, Copy, Default)]
pub struct Member {
    pub slot: usize,
    /// Where it is among the solver bodies.
    pub index: usize,
    /// The inverse mass, twice, and the inverse inertia.
    pub inverse_masses: DVec3,
    pub radius: f64,
    pub pose: Pose,
    pub velocity: DVec3,
    /// The velocity change, position correction or jump that is being solved for.
    pub change: DVec3,
    /// What the contacts added to the first before this turn.
    pub push: DVec3,
}
