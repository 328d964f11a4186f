//! Shifts a block's bodies towards the lengths of its links, without giving them velocity.

use bevy::math::DVec3;

use super::{block::LinkBlock, straightening::Straightening};
use crate::physics::bodies::solver::solver_bodies::Quad;

/// The diagonal is raised by this share, which calms a chain that is too short for its gap or pulled straight by a heavy load.
pub const DAMPING: f64 = 1e-4;

impl LinkBlock {
    /// Puts the moves in the members' changes. Returns the largest error that it found, as a fraction of the link's length.
    pub fn find_corrections(&mut self, corrections: &[Quad], is_first_pass: bool) -> f64 {
        self.load(corrections);
        if is_first_pass {
            self.straightening = Straightening::default();
            self.keep_rigid_rows();
            self.factor_raised(|_, entry| DAMPING * entry);
        }
        self.measure_errors();
        let (mut largest, mut reach) = (0.0_f64, 0.0);
        for joint in &self.joints {
            for error in self.values[joint.rows()].iter().map(|value| value.abs()) {
                (largest, reach) = (largest.max(error / joint.scale), reach + error);
            }
        }
        self.solve();
        self.members.iter_mut().for_each(|member| member.change = DVec3::ZERO);
        self.apply_values();
        let farthest = self.members.iter().map(|it| it.change.truncate().length_squared()).fold(0.0, f64::max);
        let sways = self.joints.iter().map(|joint| {
            let inverse_masses = self.inverse_masses(joint.members);
            joint.sway_squared(&self.values[joint.rows()], inverse_masses, &self.rows[joint.rows()])
        });
        self.straightening.limit(farthest, reach, sways.fold(0.0, f64::max));
        largest
    }

    /// Puts in `values` what has yet to be added to the rows' values.
    fn measure_errors(&mut self) {
        for joint in &self.joints {
            for index in joint.rows() {
                let row = &self.rows[index];
                self.values[index] = if row.is_held { 0.0 } else { -joint.correction(row) - self.rate(row) };
            }
        }
    }
}
