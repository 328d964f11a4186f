//! Measures how far a block's links are from keeping their lengths through a substep.

use bevy::math::DVec3;

use super::{block::LinkBlock, joint::LARGEST_TURN};
use crate::{math::larger, physics::bodies::links::Row};

/// What a look at the rows finds.
#[derive(Default)]
pub struct Residuals {
    /// In m/s.
    pub largest: f64,
    /// The fastest that a link or its arms turn, in rad/s.
    pub turning: f64,
}

impl Residuals {
    /// Returns the negated residual of a row with this mean `speed` at the assumed changes, and with changes `beyond` those.
    #[inline(always)]
    fn of_row(&mut self, row: &Row, speed: f64, beyond: [DVec3; 2]) -> f64 {
        let speed = speed + row.jacobian[0].dot(beyond[0]) + row.jacobian[1].dot(beyond[1]);
        let residual = speed - row.drive + row.offset + row.compliance * row.impulse;
        self.largest = larger(self.largest, if row.is_held { row.unmet(residual) } else { residual.abs() });
        -residual
    }
}

impl LinkBlock {
    /// Puts the negated residuals of the free rows in `values`.
    pub fn measure_residuals(&mut self, h: f64) -> Residuals {
        let mut spin = 0.0;
        for (member, (assumed, later)) in self.members.iter().zip(&mut *self.assumed) {
            *later = member.pose.moved((member.velocity + *assumed) * h);
            spin = larger(spin, (member.velocity.z + assumed.z).abs());
        }
        let follows_arcs = !self.convergence.is_straight && spin * h < LARGEST_TURN;
        let (mut found, mut swing_squared, rate) = (Residuals::default(), 0.0, 1.0 / h);
        for joint in &self.joints {
            let [a, b] = joint.members;
            let ((a, (assumed_a, later_a)), (b, (assumed_b, later_b))) =
                ((&self.members[a], &self.assumed[a]), (&self.members[b], &self.assumed[b]));
            let (rows, beyond) = (&self.rows[joint.rows()], [a.change - *assumed_a, b.change - *assumed_b]);
            // Free hinges are most of any large linkage, and have neither bounds nor offsets.
            if let ([along_x, along_y], true) = (rows, follows_arcs && joint.is_pin()) {
                let [a, b] = joint.ends([later_a, later_b]);
                let of_row = |row: &Row, later: f64| {
                    (row.value - later) * rate - row.jacobian[0].dot(beyond[0]) - row.jacobian[1].dot(beyond[1])
                };
                let gap = a.point - b.point - joint.give.truncate();
                let values = [of_row(along_x, gap.x), of_row(along_y, gap.y)];
                self.values[joint.row..joint.row + 2].copy_from_slice(&values);
                (found.largest, found.turning) =
                    (larger(found.largest, larger(values[0].abs(), values[1].abs())), larger(found.turning, spin));
                continue;
            }
            let velocities = [a.velocity + *assumed_a, b.velocity + *assumed_b];
            // Rods, ropes and springs between centres are most of the others.
            if let ([row], Some(length), true) = (rows, joint.length_between_centres(), follows_arcs) {
                let swing = (velocities[0] - velocities[1]).truncate().length_squared() / (length + row.value).powi(2);
                if swing < (LARGEST_TURN * rate).powi(2) {
                    let later = later_a.position.distance(later_b.position) - length - joint.give.x;
                    self.values[joint.row] = found.of_row(row, (later - row.value) * rate, beyond);
                    swing_squared = larger(swing_squared, swing);
                    continue;
                }
            }
            // Angles have no curvature.
            if joint.properties.is_torsional {
                for (row, value) in rows.iter().zip(&mut self.values[joint.row..]) {
                    let spin = row.jacobian[0].z * velocities[0].z + row.jacobian[1].z * velocities[1].z;
                    *value = found.of_row(row, spin, beyond);
                }
                continue;
            }
            let later = (!self.convergence.is_straight).then_some(([later_a, later_b], rate));
            let (speeds, turning) = joint.mean_speeds(velocities, later, rows);
            found.turning = larger(found.turning, turning);
            for ((row, value), speed) in rows.iter().zip(&mut self.values[joint.row..]).zip(speeds.to_array()) {
                *value = found.of_row(row, speed, beyond);
            }
        }
        self.note_held_rows();
        Residuals { turning: larger(found.turning, swing_squared.sqrt()), ..found }
    }
}
