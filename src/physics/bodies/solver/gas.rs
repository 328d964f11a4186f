//! A *gas*: discs that *coast* in straight lines from one impact to the next. Impacts are found at their true times
//! however long a substep is, so a gas is as exact without substeps.

use bevy::math::DVec2;

use super::state::Solver;
use crate::physics::bodies::{
    forces::Force,
    store::{BodyProperties, Motion},
};

/// All must have coasted for so many steps, since every change of the substep lists the pairs anew.
const PATIENCE: u32 = 8;
/// Discs that go more of their radii than this in a step search so far for their next impacts that substeps are quicker.
const FARTHEST_TRAVEL: f64 = 4.0;

/// Whether it is a disc that nothing but impacts pushed in the last substep.
#[inline(always)]
pub fn has_coasted(motion: &Motion, properties: &BodyProperties) -> bool {
    (motion.acceleration == DVec2::ZERO) & (motion.angular_acceleration == 0.0) & properties.hull.is_none()
}

impl Solver {
    /// At the start of a step, before which `all_coasted`, and in which a typical body goes as far as `travel`.
    pub(super) fn watch_for_gas(&mut self, all_coasted: bool, travel: f64) {
        let may_be_pushed = self.has_pushes() || self.forces.may_begin() || !self.joints.records.is_empty();
        let goes_on = all_coasted && !may_be_pushed && !self.needs.edits && self.small_islands.body_count() == 0;
        let is_slow = travel <= FARTHEST_TRAVEL * self.broadphase.outlook.mean_radius;
        self.coasting_steps = if goes_on && is_slow { PATIENCE.min(self.coasting_steps + 1) } else { 0 };
        self.broadphase.outlook.is_gas = self.is_gas();
    }

    pub(super) fn is_gas(&self) -> bool {
        self.coasting_steps == PATIENCE
    }
}
