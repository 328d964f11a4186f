//! What the impacts of a substep work on.

use crate::physics::bodies::{
    solver::{broadphase::Broadphase, contacts::Contacts, joints::Joints, surfaces::Surfaces},
    store::Store,
    substep_time::SubstepTime,
};

pub struct ImpactContext<'a> {
    pub store: &'a mut Store,
    pub broadphase: &'a mut Broadphase,
    pub contacts: &'a Contacts,
    pub joints: &'a mut Joints,
    pub surfaces: &'a Surfaces,
    pub time: &'a SubstepTime,
    pub velocity_passes: u32,
}
