//! Solves a block for the velocities that give its links their lengths halfway through the next substep: SHAKE.

use fearless_simd::Level;

use super::{
    block::{LinkBlock, apply},
    convergence::{Convergence, MOST_ROUNDS, Step, Verdict},
    positions::add_correction,
    record::LinkRecord,
    residuals::Residuals,
    solve::{Solve, Strain},
    substep::Substep,
};
use crate::math::larger;
use crate::physics::bodies::{
    links::{Pose, Row, RowKind, Rule},
    solver::solver_bodies::Quad,
    store::Store,
};

/// A rope under load keeps a slack up to this fraction of its length, which the position passes remove as for a rod. If it
/// fell through every such slack and were lifted out of every stretch, the solver's noise would pump energy into it.
const TAUT: f64 = 2e-3;

impl Solve for LinkBlock {
    fn is_iterated(&self) -> bool {
        !self.is_direct && self.batched().is_none()
    }

    fn prepare(&mut self, store: &Store, velocity_changes: &[Quad], substep: Substep) {
        self.start_substep(store, velocity_changes, substep.h);
        if self.is_whole {
            self.solve_velocities(substep);
        }
    }

    fn store(&self, quads: &mut [Quad]) {
        for member in &self.members[1..] {
            quads[member.index] = Quad::narrowed(member.change);
        }
    }

    fn solve_again(&mut self, velocity_changes: &[Quad], substep: Substep) -> Option<Strain> {
        if self.is_whole && self.members[1..].iter().all(|it| velocity_changes[it.index].holds(it.change)) {
            return None;
        }
        self.load(velocity_changes);
        self.assume_changes();
        let residual = self.solve_velocities(substep);
        Some(if self.is_whole {
            Strain::of_whole(residual, self.least_scale, substep.h)
        } else {
            Strain { residual, opening: 0.0 }
        })
    }

    fn is_stretched(&self) -> bool {
        self.is_stretched
    }

    fn solve_positions(&mut self, _: Level, corrections: &[Quad], is_first_pass: bool) -> f64 {
        self.find_corrections(corrections, is_first_pass)
    }

    fn add_corrections(&self, corrections: &mut [Quad]) {
        self.members[1..].iter().for_each(|member| add_correction(&mut corrections[member.index], member.change));
    }

    fn sway(&mut self, records: &[LinkRecord], seconds: f64, h: f64) -> f64 {
        self.fastest_sway(records, seconds, h)
    }
}

impl LinkBlock {
    /// It expects each body's velocity to change as it did in the last substep.
    fn start_substep(&mut self, store: &Store, velocity_changes: &[Quad], h: f64) {
        self.assumed.resize(self.members.len(), Default::default());
        for (member, (assumed, _)) in self.members.iter_mut().zip(&mut *self.assumed).skip(1) {
            let motion = &store.motions[member.slot];
            member.pose = Pose::quick(motion.coasted(h / 2.0).pose());
            member.velocity = motion.twist();
            member.change = velocity_changes[member.index].widened();
            *assumed = motion.acceleration.extend(motion.angular_acceleration) * h;
        }
        self.prepare_rows(h);
        self.convergence.start_substep();
    }

    fn prepare_rows(&mut self, h: f64) {
        self.is_stretched = false;
        for joint in &self.joints {
            let (a, b) = (&self.members[joint.members[0]], &self.members[joint.members[1]]);
            let rows = &mut self.rows[joint.rows()];
            joint.linearise([&a.pose, &b.pose], rows);
            self.is_stretched |= joint.is_stretched(rows);
            let past_speeds = &|rows: &[Row]| {
                let earlier = [a, b].map(|end| end.pose.moved(end.velocity * -h));
                joint.mean_speeds([a.velocity, b.velocity], Some((earlier.each_ref(), -1.0 / h)), rows).0
            };
            joint.demand(Rule::Leapfrog(past_speeds), [a.inverse_masses, b.inverse_masses], h, rows);
            joint.set_drive(h, h, rows);
            for row in rows.iter_mut() {
                if row.kind == RowKind::Inequality && row.impulse < 0.0 && row.value > -TAUT * joint.scale {
                    row.offset = 0.0;
                }
                row.impulse = if self.is_whole { 0.0 } else { row.impulse.max(row.bounds[0]).min(row.bounds[1]) };
            }
        }
        if !self.is_whole {
            self.rows.iter().for_each(|row| apply(row, row.impulse, &mut self.members));
        }
    }

    /// Returns the largest residual that it found, in m/s.
    fn solve_velocities(&mut self, substep: Substep) -> f64 {
        let (mut found, mut stepped) = (None, true);
        for round in 0..2 * MOST_ROUNDS {
            // The last should be one that steps. Each that cannot holds another row, so one soon can.
            if stepped && round >= MOST_ROUNDS {
                break;
            }
            let largest_change = self.members.iter().map(|it| it.change.x.abs() + it.change.y.abs()).fold(0.0, larger);
            let tolerance = stepped.then_some(Convergence::tolerance(largest_change));
            let Residuals { largest: residual, turning, has_held, .. } = self.measure_residuals(substep.h, tolerance);
            found.get_or_insert(residual);
            match self.convergence.judge(round, residual, tolerance) {
                Verdict::Step => stepped = self.step_within_bounds(substep.h),
                Verdict::Straighten => continue,
                Verdict::Stop => break,
            }
            // Where only some ropes have been let go, the bodies' changes are far from any that they will have.
            if !stepped {
                continue;
            }
            let (moved, turned) = self.assume_changes();
            let impulses = self.values.iter().take_while(|_| self.convergence.has_loops());
            let largest_impulse = impulses.map(|it| it.abs()).fold(0.0, larger);
            let step = Step { residual, turning, moved, turned, largest_impulse };
            if self.convergence.is_enough(step, has_held, substep) {
                break;
            }
        }
        found.unwrap_or(0.0)
    }

    /// Returns by how much the assumption was off: in the speed of any point, and in any spin.
    fn assume_changes(&mut self) -> (f64, f64) {
        let (mut moved, mut turned) = (0.0, 0.0);
        for (member, (assumed, _)) in self.members.iter().zip(&mut *self.assumed) {
            let error = (member.change - std::mem::replace(assumed, member.change)).abs();
            (moved, turned) = (larger(moved, error.x + error.y + error.z * member.radius), larger(turned, error.z));
        }
        (moved, turned)
    }

    /// Removes the residuals. If that would take rows past their bounds, holds those there instead and returns false.
    fn step_within_bounds(&mut self, h: f64) -> bool {
        if !self.convergence.is_factored {
            self.factor();
        }
        self.solve();
        self.limit_tension(h);
        let within =
            |row: &Row, change: f64| (row.bounds[0] <= row.impulse + change) & (row.impulse + change <= row.bounds[1]);
        let is_within =
            !self.has_bounds || self.rows.iter().zip(&self.values).all(|(row, change)| within(row, *change));
        self.convergence.is_factored = is_within;
        if is_within {
            self.rows.iter_mut().zip(&self.values).for_each(|(row, change)| row.impulse += change);
        } else {
            for (row, change) in self.rows.iter_mut().zip(&mut self.values) {
                let impulse = if within(row, *change) {
                    row.impulse
                } else {
                    (row.impulse + *change).max(row.bounds[0]).min(row.bounds[1])
                };
                (row.is_held, *change, row.impulse) =
                    (row.is_held || !within(row, *change), impulse - row.impulse, impulse);
            }
        }
        self.apply_values();
        is_within
    }
}
