//! How fast a block's links vibrate, which decides how short its substeps must be.

use bevy::math::DVec3;

use super::{block::LinkBlock, joint::Joint, record::LinkRecord};
use crate::physics::bodies::store::Store;

/// A pendulum that falls from the top pulls with five times its weight. Expecting a little more from the start spares
/// it a change of substep in mid-swing.
const SWING_TENSION: f64 = 6.0;
/// A hinged body's sway counts for this share of a rod's. Its frequency is that of a body whose centre is held, and the
/// hinges allow only slower ones.
const HINGED_SHARE: f64 = 0.4;

/// The sway of a hinged body, given its geometric stiffness over its inertia as an impulse in a substep of `h`.
pub fn of_hinged(stiffness: f64, h: f64) -> f64 {
    if h > 0.0 { HINGED_SHARE * (stiffness / h).sqrt() } else { 0.0 }
}

impl LinkBlock {
    /// See `Solve::sway`.
    pub fn fastest_sway(&mut self, records: &[LinkRecord], seconds: f64, h: f64) -> f64 {
        let mut fastest = 0.0_f64;
        // The hinges' pull turns a body back by this much angular impulse for each radian: its geometric stiffness.
        let mut stiffnesses = std::mem::take(&mut *self.spare);
        stiffnesses.clear();
        stiffnesses.resize(self.members.len(), 0.0);
        for joint in &self.joints {
            if !joint.is_pin() {
                fastest = fastest.max(self.frequency(joint, records[joint.index].reading().pull.abs() / seconds));
                continue;
            }
            let rows = &self.rows[joint.rows()];
            joint.add_stiffnesses(DVec3::new(rows[0].impulse, rows[1].impulse, 0.0), rows, &mut stiffnesses);
        }
        let rates = self.members.iter().zip(&stiffnesses).map(|(member, it)| it.abs() * member.inverse_masses.z);
        fastest = fastest.max(of_hinged(rates.fold(0.0, f64::max), h));
        *self.spare = stiffnesses;
        fastest
    }

    /// Under the mean tensions of the last step, of `seconds`.
    pub fn mean_sway(&self, records: &[LinkRecord], seconds: f64) -> f64 {
        let of_joint = |joint: &Joint| {
            let share = if joint.is_pin() { HINGED_SHARE } else { 1.0 };
            share * self.frequency(joint, records[joint.index].reading().pull.abs() / seconds)
        };
        self.joints.iter().map(of_joint).fold(0.0, f64::max)
    }

    /// The highest angular frequency that is to be followed accurately, where that can be afforded.
    pub fn vibration(&self, records: &[LinkRecord], store: &Store, seconds: f64) -> f64 {
        let weight = self.weight(store);
        let of_joint = |joint: &Joint| {
            let tension = (records[joint.index].reading().pull.abs() / seconds).max(SWING_TENSION * weight);
            self.frequency(joint, tension).max(joint.axial_frequency(self.inverse_masses(joint.members)))
        };
        self.joints.iter().map(of_joint).fold(0.0, f64::max)
    }

    pub fn frequency(&self, joint: &Joint, tension: f64) -> f64 {
        joint.transverse_frequency(tension, self.inverse_masses(joint.members), &self.rows[joint.rows()])
    }
}
