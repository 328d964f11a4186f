//! What the impacts of a substep work on.

use crate::physics::bodies::{
    solver::{broadphase::Broadphase, budget::Budget, contacts::Contacts, joints::Joints, surfaces::Surfaces},
    store::Store,
    substep_time::SubstepTime,
};

pub struct ImpactContext<'a> {
    pub store: &'a mut Store,
    pub broadphase: &'a mut Broadphase,
    pub contacts: &'a Contacts,
    pub joints: &'a mut Joints,
    pub surfaces: &'a Surfaces,
    pub budget: &'a mut Budget,
    pub time: &'a SubstepTime,
    pub velocity_passes: u32,
}

impl ImpactContext<'_> {
    /// The scene's time when so much of the substep is left.
    pub fn seconds_at(&self, left: f64) -> f64 {
        self.time.seconds_at(1.0 - left / self.time.h)
    }
}
