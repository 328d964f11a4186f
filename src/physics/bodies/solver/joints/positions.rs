//! Shifts a block's bodies towards the lengths of its links, without giving them velocity.

use bevy::math::DVec3;

use super::block::LinkBlock;
use crate::physics::bodies::solver::solver_bodies::Quad;

/// The diagonal is raised by this share, which calms a chain that is too short for its gap or pulled straight by a heavy load.
const DAMPING: f64 = 1e-4;

impl LinkBlock {
    /// Returns the largest error that it found, as a fraction of the link's length.
    pub fn solve_positions(&mut self, corrections: &mut [Quad], is_first_pass: bool) -> f64 {
        self.load(corrections);
        if is_first_pass {
            if self.pins.is_none() {
                self.keep_rigid_rows();
            }
            self.factor_raised(|entry| DAMPING * entry);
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
        // Next to a straight chain, a small error would ask for a huge move.
        let farthest = self.members.iter().map(|it| it.change.truncate().length_squared()).fold(0.0, f64::max).sqrt();
        let share = if farthest > reach { reach / farthest } else { 1.0 };
        for member in &self.members[1..] {
            let correction = &mut corrections[member.index].0;
            (0..3).for_each(|axis| correction[axis] += (member.change[axis] * share) as f32);
        }
        largest
    }

    /// Puts in `values` what has yet to be added to the rows' values.
    fn measure_errors(&mut self) {
        if let Some(pins) = &self.pins {
            return pins.measure_errors(&self.joints, &self.members, &mut self.values);
        }
        for joint in &self.joints {
            for index in joint.rows() {
                let row = &self.rows[index];
                self.values[index] = if row.is_held { 0.0 } else { -joint.correction(row) - self.rate(row) };
            }
        }
    }
}
