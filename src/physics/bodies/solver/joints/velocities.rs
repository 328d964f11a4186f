//! Solves a block for the velocities that give its links their lengths halfway through the next substep: SHAKE.

use super::{block::LinkBlock, joint::LARGEST_TURN};
use crate::math::larger;
use crate::physics::bodies::{
    links::{Row, RowKind, Rule},
    solver::solver_bodies::Quad,
    store::Store,
};

/// The most rounds of one solve. Each takes the links' curvature into account anew, or changes which ropes are taut.
const MOST_ROUNDS: usize = 32;
/// A residual below this, in m/s, is solved; the second is the rounding of `f32` velocity changes, as a share of them.
const SOLVED: [f64; 2] = [1e-8, 2e-7];
/// Rounds stop when the residual keeps more than this share, and give up on the curvature when it grows this much.
const STALLED: f64 = 0.9;
const DIVERGED: f64 = 1.5;
/// What the damping may leave in a slender truss, in m/s. That bends a thousand times as fast as its links stretch.
const SOLVED_IF_SLENDER: f64 = 1e-9;
/// The damping holds a solve back if it leaves more than this share of a residual.
const HELD_BACK: f64 = 0.01;
/// A rope under load keeps a slack up to this fraction of its length, which the position passes remove as for a rod. If it
/// fell through every such slack and were lifted out of every stretch, the solver's noise would pump energy into it.
const TAUT: f64 = 2e-3;

#[derive(Clone, Copy)]
pub struct Substep {
    pub h: f64,
    /// A round that should leave a smaller residual than this, in m/s, is not checked by another.
    pub good_enough: f64,
}

/// What a look at the rows finds.
struct Residuals {
    /// In m/s.
    largest: f64,
    /// The fastest that a link or its arms turn, in rad/s.
    turning: f64,
    /// Whether a row that is held might want to be set free.
    has_held: bool,
}

impl LinkBlock {
    /// Measures the links halfway through the substep. It expects each body's velocity to change as it did in the last.
    pub fn prepare(&mut self, store: &Store, velocity_changes: &[Quad], h: f64) {
        self.assumed.resize(self.members.len(), Default::default());
        for (member, (assumed, _)) in self.members.iter_mut().zip(&mut *self.assumed).skip(1) {
            let motion = &store.motions[member.slot];
            member.place(motion.coasted(h / 2.0).pose());
            member.velocity = motion.twist();
            member.change = velocity_changes[member.index].widened();
            *assumed = motion.acceleration.extend(motion.angular_acceleration) * h;
        }
        match &mut self.pins {
            Some(pins) => {
                self.is_stretched = pins.linearise(&self.members);
                pins.start_substep();
            }
            None => self.prepare_rows(h),
        }
        self.adapt_damping(false);
        (self.is_factored, self.straight) = (false, false);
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
            (0..self.rows.len()).for_each(|index| self.apply(index, self.rows[index].impulse));
        }
    }

    /// Takes up what others have done to its bodies since it was solved. Returns the residual that this made, in m/s.
    pub fn solve_again(&mut self, velocity_changes: &mut [Quad], substep: Substep) -> f64 {
        let is_as_left =
            self.members[1..].iter().all(|it| velocity_changes[it.index].0[..3] == Quad::narrowed(it.change).0[..3]);
        if self.is_whole && is_as_left {
            return 0.0;
        }
        self.load(velocity_changes);
        self.assume_changes();
        let found = self.solve_velocities(substep);
        self.store(velocity_changes);
        found
    }

    /// Returns the largest residual that it found, in m/s.
    pub fn solve_velocities(&mut self, Substep { h, good_enough }: Substep) -> f64 {
        let (mut found, mut last, mut stepped) = (None, f64::INFINITY, true);
        for round in 0..MOST_ROUNDS {
            let largest_change = self.members.iter().map(|it| it.change.x.abs() + it.change.y.abs()).fold(0.0, larger);
            let tolerance = SOLVED[0] + SOLVED[1] * largest_change;
            let Residuals { largest: residual, turning, has_held } =
                self.measure_residuals(h, stepped.then_some(tolerance));
            found.get_or_insert(residual);
            // The first residual tells nothing of the curvature's error, since the assumed change was only a guess.
            if !self.is_factored || round == 1 {
                last = f64::INFINITY;
            }
            if residual > DIVERGED * last && !self.straight {
                (self.straight, last) = (true, f64::INFINITY);
                continue;
            }
            if round > 0 && stepped && (residual <= tolerance || residual > STALLED * last) {
                break;
            }
            (last, stepped) = (residual, self.step_within_bounds());
            let (moved, turned) = self.assume_changes();
            // The matrix is that of this instant, and the residual that of a substep in which the links turn.
            let of_curvature = moved * (turning + turned) * h;
            let largest_impulse =
                self.values.iter().take_while(|_| self.damping > 0.0).map(|it| it.abs()).fold(0.0, larger);
            let of_damping = 2.0 * self.damping * largest_impulse;
            // Only a step that is too small to matter is sure to release no row.
            if !stepped || has_held && residual > good_enough {
                continue;
            }
            if of_damping > HELD_BACK * residual && !has_held {
                self.adapt_damping(true);
            }
            if of_curvature <= good_enough
                && of_damping <= if self.is_slender() { SOLVED_IF_SLENDER } else { good_enough }
            {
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

    /// Puts the negated residuals in `values`. With a tolerance, also releases the held rows that want to leave their
    /// bound.
    fn measure_residuals(&mut self, h: f64, release: Option<f64>) -> Residuals {
        let mut spin = 0.0;
        for (member, (assumed, later)) in self.members.iter().zip(&mut *self.assumed) {
            *later = member.pose.moved((member.velocity + *assumed) * h);
            spin = larger(spin, (member.velocity.z + assumed.z).abs());
        }
        if let Some(pins) = &self.pins {
            let (largest, turning) =
                pins.measure_residuals(&self.members, &self.assumed, self.straight, h, &mut self.values);
            return Residuals { largest, turning, has_held: false };
        }
        let follows_arcs = !self.straight && spin * h < LARGEST_TURN;
        let (mut found, rate) = (Residuals { largest: 0.0, turning: 0.0, has_held: false }, 1.0 / h);
        for joint in &self.joints {
            let [a, b] = joint.members;
            let ((a, (assumed_a, later_a)), (b, (assumed_b, later_b))) =
                ((&self.members[a], &self.assumed[a]), (&self.members[b], &self.assumed[b]));
            let (rows, beyond) = (&mut self.rows[joint.rows()], [a.change - *assumed_a, b.change - *assumed_b]);
            // Free hinges are most of any large linkage, and have neither bounds nor offsets.
            if let ([along_x, along_y], true) = (&*rows, follows_arcs && joint.is_pin()) {
                let [a, b] = joint.ends([later_a, later_b]);
                let of_row = |row: &Row, later: f64| {
                    (row.value - later) * rate - row.jacobian[0].dot(beyond[0]) - row.jacobian[1].dot(beyond[1])
                };
                let values = [of_row(along_x, a.point.x - b.point.x), of_row(along_y, a.point.y - b.point.y)];
                self.values[joint.row..joint.row + 2].copy_from_slice(&values);
                (found.largest, found.turning) =
                    (larger(found.largest, larger(values[0].abs(), values[1].abs())), larger(found.turning, spin));
                continue;
            }
            let velocities = [a.velocity + *assumed_a, b.velocity + *assumed_b];
            let (speeds, turning) =
                joint.mean_speeds(velocities, (!self.straight).then_some(([later_a, later_b], rate)), rows);
            found.turning = larger(found.turning, turning);
            for ((row, value), speed) in rows.iter_mut().zip(&mut self.values[joint.row..]).zip(speeds.to_array()) {
                let speed = speed + row.jacobian[0].dot(beyond[0]) + row.jacobian[1].dot(beyond[1]);
                let residual = speed - row.drive + row.offset + row.compliance * row.impulse;
                if row.is_held {
                    let has_room =
                        if residual > 0.0 { row.impulse > row.bounds[0] } else { row.impulse < row.bounds[1] };
                    row.is_held = !(has_room && release.is_some_and(|tolerance| residual.abs() > tolerance));
                    self.is_factored &= row.is_held;
                    found.has_held |= row.is_held;
                }
                *value = if row.is_held { 0.0 } else { -residual };
                found.largest = larger(found.largest, value.abs());
            }
        }
        found
    }

    /// Removes the residuals. If that would take rows past their bounds, holds those there instead and returns false.
    fn step_within_bounds(&mut self) -> bool {
        if !self.is_factored {
            self.factor();
        }
        self.solve();
        let within =
            |row: &Row, change: f64| (row.bounds[0] <= row.impulse + change) & (row.impulse + change <= row.bounds[1]);
        self.is_factored =
            !self.has_bounds || self.rows.iter().zip(&self.values).all(|(row, change)| within(row, *change));
        if let Some(pins) = &mut self.pins {
            pins.count(&self.values);
        } else if self.is_factored {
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
        self.is_factored
    }
}
