//! Moves bodies that overlap, or whose links have the wrong length, without giving them any velocity. The solver
//! itself hardly makes such errors; they come from a scene's start and from edits.

use bevy::math::DVec3;

use super::island::{Island, Workspace};
use crate::physics::bodies::{
    links::RowKind,
    solver::joints::Joint,
    tolerance::{FASTEST_PUSH, LEFT_OVER, SLOP},
};

/// How far links and contacts give way, as shares of the island's mobility. Where not all can hold, the links yield,
/// so that none drags a body through a wall.
const LINK_COMPLIANCE: f64 = 1e-4;
const CONTACT_COMPLIANCE: f64 = 1e-8;

/// The correction is solved to this share of itself.
const SOLVED: f64 = 1e-6;
/// The most that it turns a body, in rad.
const LARGEST_TURN: f64 = 0.1;

impl Island<'_> {
    pub fn needs_correction(&self) -> bool {
        let overlaps = self
            .pairs
            .iter()
            .zip(&self.work.touches)
            .any(|(pair, touch)| touch.points().iter().any(|point| point.gap < -SLOP * pair.size && !point.grazes));
        let is_off = |joint: &Joint| {
            let rows = &self.work.equations.rows[joint.rows()];
            let place = self.work.members[joint.members[0].max(joint.members[1])].motion.position;
            let least = self.rigour().drift * joint.scale + 4.0 * f64::EPSILON * place.abs().max_element();
            let has_drifted = || rows.iter().any(|row| joint.correction(row).abs() > least);
            joint.is_stretched(rows) || self.time.fraction_of_step(0.0) == 0.0 && has_drifted()
        };
        overlaps || self.joints.iter().any(is_off)
    }

    /// The equations' velocities stand for displacements here.
    pub fn correct_positions(&mut self) {
        // Only links move a body far. A thin one in a stack is paired with dozens beyond its neighbours.
        let has_links = !self.joints.is_empty();
        self.add_contact_rows(false, |pair, point| !point.grazes && (has_links || point.gap <= pair.size));
        self.keep_rigid_links();
        self.linearise_now();
        let Workspace { touches, equations, .. } = &mut *self.work;
        equations.velocities.fill(DVec3::ZERO);
        equations.rows.iter_mut().for_each(|row| row.drive = 0.0);
        let mut demanded = 0.0;
        for joint in self.joints {
            for row in &mut equations.rows[joint.rows()] {
                let compliance =
                    if row.kind == RowKind::Drive { 0.0 } else { LINK_COMPLIANCE * equations.lump_mobility };
                (row.offset, row.compliance) = (joint.correction(row), compliance);
                demanded += row.offset.abs();
                if row.kind == RowKind::Inequality {
                    (row.offset, row.bounds) = (row.offset + row.value.min(0.0), [f64::NEG_INFINITY, 0.0]);
                }
            }
        }
        for (pair, touch) in self.pairs.iter().zip(touches) {
            for point in touch.points() {
                let Some(row) = point.row.map(|row| &mut equations.rows[row]) else { continue };
                let push = (-point.gap - LEFT_OVER * SLOP * pair.size).clamp(0.0, FASTEST_PUSH * pair.size);
                (row.offset, row.compliance) =
                    (point.gap.max(0.0) - push, CONTACT_COMPLIANCE * equations.lump_mobility);
                demanded += push;
            }
        }
        equations.solve(SOLVED * demanded, false);

        // Next to a straight chain or in a narrow wedge, a small error would ask for a huge move.
        let excess = |moved: &DVec3| (moved.truncate().length() / demanded).max(moved.z.abs() / LARGEST_TURN);
        let share = 1.0 / equations.velocities.iter().map(excess).fold(1.0, f64::max);
        for index in 1..self.work.members.len() {
            let (moved, properties) = (self.work.equations.velocities[index] * share, self.properties(index));
            let lifted = -properties.steady_acceleration.dot(moved.truncate()) / properties.inverse_mass;
            self.store.ledgers[self.work.members[index].slot].error += lifted as f32;
            self.displace(index, moved);
        }
    }
}
