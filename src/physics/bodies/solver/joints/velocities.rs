//! Solves a block for the velocities that give its links their lengths halfway through the next substep: SHAKE.

use fearless_simd::Level;

use super::{
    block::{LinkBlock, apply},
    bounds::MOST_RELEASES,
    convergence::{Convergence, MOST_ROUNDS, Step, Verdict},
    held::Side,
    record::LinkRecord,
    residuals::Residuals,
    solve::{Solve, Strain},
    substep::Substep,
    turn::Turn,
};
use crate::math::larger;
use crate::physics::bodies::{
    links::{Pose, Row, RowKind, Rule},
    solver::solver_bodies::Quad,
    store::Store,
    tolerance::SLOWEST_IMPACT,
};

/// A spring is *weak* if it takes back less than this share of a push within a substep.
const WEAK: f64 = 0.05;

impl Solve for LinkBlock {
    fn is_iterated(&self) -> bool {
        !self.is_direct && self.batched().is_none()
    }

    fn prepare(&mut self, store: &Store, velocity_changes: &[Quad], substep: Substep) {
        if self.disturbance.begin_watching() && self.is_whole {
            self.find_slip(store);
        }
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

    fn solve_again(&mut self, velocity_changes: &[Quad], substep: Substep, turn: Turn) -> Option<Strain> {
        if !self.is_whole {
            self.load(velocity_changes);
            self.assume_changes();
            return Some(Strain { residual: self.solve_velocities(substep), opening: 0.0 });
        }
        self.takes(turn, velocity_changes, substep.h).then(|| self.take_up(velocity_changes, substep, turn))
    }

    fn note_slip(&mut self, velocity_changes: &[Quad]) -> f64 {
        let (is_disturbed, mut heat) = (self.disturbance.is_now, 0.0);
        if self.disturbance.end_substep() {
            for index in 0..self.rows.len() {
                if self.rows[index].kind != RowKind::Equality {
                    continue;
                }
                let slip = if is_disturbed { self.slip(&self.rows[index], velocity_changes) } else { 0.0 };
                let row = &mut self.rows[index];
                heat -= row.impulse * (std::mem::replace(&mut row.slip, slip) + slip) / 2.0;
            }
        }
        heat
    }

    fn is_stretched(&self) -> bool {
        self.is_stretched
    }

    fn solve_positions(&mut self, _: Level, corrections: &[Quad], is_first_pass: bool) -> Option<f64> {
        // One link of a web cannot tell the contacts' pushes from those of its neighbours.
        if is_first_pass && self.is_whole && !self.is_soft {
            self.is_stretched |= self.members[1..].iter().any(|it| corrections[it.index] != Quad::default());
        }
        self.is_stretched.then(|| self.find_corrections(corrections, is_first_pass))
    }

    fn add_corrections(&self, corrections: &mut [Quad]) {
        self.members[1..].iter().for_each(|it| self.straightening.add(it.change, &mut corrections[it.index]));
    }

    fn sway(&mut self, records: &[LinkRecord], seconds: f64, h: f64) -> f64 {
        self.fastest_sway(records, seconds, h)
    }
}

impl LinkBlock {
    /// Solves a whole block again from these velocity changes. Links that give are always solved in full.
    fn take_up(&mut self, velocity_changes: &[Quad], substep: Substep, turn: Turn) -> Strain {
        self.disturbance.is_now = true;
        let strain = self.measure_pushes(velocity_changes, substep.h);
        self.convergence.is_behind = !turn.is_full_for(strain.opening) && !self.give.matters();
        if self.convergence.is_behind {
            self.answer_pushes(substep);
            return strain;
        }
        self.assume_changes();
        Strain { residual: self.solve_velocities(substep), ..strain }
    }

    /// A link that is put between moving bodies, as the weld of two sticky ones is, finds them with a slip.
    fn find_slip(&mut self, store: &Store) {
        self.measure(store, 0.0);
        for index in 0..self.rows.len() {
            let speed = self.speed(&self.rows[index]);
            self.rows[index].slip = if speed.abs() > SLOWEST_IMPACT { speed } else { 0.0 };
        }
    }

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
        let is_weak = |row: &Row| row.is_held || row.mobility(self.inverse_masses(row.members)) < WEAK * row.compliance;
        self.is_weak = self.is_soft && self.rows.iter().all(is_weak);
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
            let sides: [Side; 3] = std::array::from_fn(|index| rows.get(index).map(Side::of).unwrap_or_default());
            joint.demand(Rule::Leapfrog(past_speeds), [a.inverse_masses, b.inverse_masses], h, rows);
            joint.set_drive(h, h, rows);
            for (row, side) in rows.iter_mut().zip(sides) {
                if row.kind == RowKind::Inequality && row.impulse < 0.0 && row.value > -joint.taut_slack() {
                    row.offset = 0.0;
                }
                if self.is_whole {
                    side.start(row);
                } else {
                    row.impulse = row.bounded(row.impulse);
                }
            }
        }
        for schedule in self.schedules.iter_mut().take_while(|_| self.is_whole) {
            schedule.catch_up(&mut self.rows[schedule.row], &self.members, h);
        }
        if !self.is_whole || self.has_bounds {
            let loaded = self.rows.iter().filter(|row| row.impulse != 0.0);
            loaded.for_each(|row| apply(row, row.impulse, &mut self.members));
        }
    }

    /// Returns the largest residual that it found, in m/s.
    fn solve_velocities(&mut self, substep: Substep) -> f64 {
        let (mut found, mut releases_left) = (None, MOST_RELEASES);
        for round in 0..MOST_ROUNDS {
            let tolerance = Convergence::tolerance(self.largest_change());
            let Residuals { largest: residual, turning } = self.measure_residuals(substep.h);
            found.get_or_insert(residual);
            match self.convergence.judge(round, residual, tolerance, self.give.is_going_on) {
                Verdict::Step => self.step_within_bounds(substep.h, tolerance, &mut releases_left),
                Verdict::Straighten => continue,
                Verdict::Stop => break,
            }
            let (moved, turned) = self.assume_changes();
            let impulses = self.values.iter().take_while(|_| self.convergence.has_loops());
            let largest_impulse = impulses.map(|it| it.abs()).fold(0.0, larger);
            let step = Step { residual, turning, moved, turned, largest_impulse };
            if self.convergence.is_enough(step, !self.held.is_empty(), substep) || releases_left == 0 {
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
}
