//! A body in a block of links.

use bevy::math::DVec3;

use crate::{math::Bearing, physics::bodies::links::Pose};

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
    pub bearing: Bearing,
    pub velocity: DVec3,
    /// The velocity change, position correction or jump that is being solved for.
    pub change: DVec3,
}

impl Member {
    /// Puts it at this x, y and angle.
    #[inline(always)]
    pub fn place(&mut self, pose: DVec3) {
        self.pose = Pose { position: pose.truncate(), angle: pose.z, rotation: self.bearing.unit_vector(pose.z) };
    }
}
