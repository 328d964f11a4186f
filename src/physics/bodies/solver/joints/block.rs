//! Links that share bodies, solved together and exactly: J·M⁻¹·Jᵀ·λ = −residual.

use bevy::math::DVec3;

use super::{
    joint::Joint,
    record::{LinkRecord, cause_of},
};
use crate::physics::bodies::{
    links::{Row, RowKind, Rule},
    solver::{skyline::Skyline, solver_bodies::Quad},
    store::Store,
};

/// The diagonal is raised by this share, so that links which say the same thing twice split the load evenly. The
/// rounds of a solve remove the error that it makes.
pub const VELOCITY_DAMPING: f64 = 1e-9;
/// The same for positions, where it also calms a chain that is too short for its gap.
const POSITION_DAMPING: f64 = 1e-4;
/// The most rounds of one solve. Each takes the links' curvature into account anew, or changes which ropes are taut.
const MOST_ROUNDS: usize = 32;
/// A residual below this, in m/s, is solved; the second is the rounding of `f32` velocity changes, as a share of them.
const SOLVED: [f64; 2] = [1e-8, 2e-7];
/// Rounds stop when the residual keeps more than this share, and give up on the curvature when it grows this much.
const STALLED: f64 = 0.9;
const DIVERGED: f64 = 1.5;

/// A body in a block. The first member is the world.
#[derive(Clone, Copy, Default)]
pub struct Member {
    pub slot: usize,
    /// Where it is among the solver bodies.
    pub index: usize,
    /// The inverse mass, twice, and the inverse inertia.
    pub inverse_masses: DVec3,
    pub pose: DVec3,
    pub velocity: DVec3,
    /// The velocity change, position correction or jump that is being solved for.
    pub change: DVec3,
}

#[derive(Clone, Default)]
pub struct LinkBlock {
    pub members: Vec<Member>,
    pub joints: Vec<Joint>,
    pub rows: Vec<Row>,
    /// False for one link of a web that is too large to solve exactly. It starts from its last impulses instead.
    pub is_whole: bool,
    /// It is in a small island, and serves only for blows from outside.
    pub is_direct: bool,
    pub matrix: Skyline,
    pub values: Vec<f64>,
    pub is_factored: bool,
    /// The curvature made the solve diverge in this substep.
    pub straight: bool,
}

impl LinkBlock {
    /// Measures the links halfway through the substep.
    pub fn prepare(&mut self, store: &Store, velocity_changes: &mut [Quad], h: f64) {
        for member in &mut self.members[1..] {
            let motion = store.motions[member.slot].coasted(h / 2.0);
            (member.pose, member.velocity) =
                (motion.position.extend(motion.angle), motion.velocity.extend(motion.spin));
        }
        self.linearise();
        self.load(velocity_changes);
        for joint in &self.joints {
            let [a, b] = joint.members.map(|member| &self.members[member]);
            let rows = &mut self.rows[joint.rows()];
            let past_speeds =
                &|rows: &[Row]| joint.mean_speeds([a.pose, b.pose], [a.velocity, b.velocity], -h, rows, false);
            joint.demand(Rule::Leapfrog(past_speeds), [a.inverse_masses, b.inverse_masses], h, rows);
            joint.set_drive(h, h, rows);
        }
        for index in 0..self.rows.len() {
            let row = &mut self.rows[index];
            let last = if self.is_whole { 0.0 } else { row.impulse.max(row.bounds[0]).min(row.bounds[1]) };
            row.impulse = last;
            self.apply(index, last);
        }
        self.store(velocity_changes);
        (self.is_factored, self.straight) = (false, false);
    }

    /// Returns the largest residual that it found, in m/s.
    pub fn solve_velocities(&mut self, velocity_changes: &mut [Quad], h: f64) -> f64 {
        self.load(velocity_changes);
        let (mut found, mut last, mut stepped) = (None, f64::INFINITY, true);
        for _ in 0..MOST_ROUNDS {
            let largest_change =
                self.members.iter().map(|member| member.change.truncate().abs().max_element()).fold(0.0, f64::max);
            let tolerance = SOLVED[0] + SOLVED[1] * largest_change;
            let residual = self.measure_residuals(h, stepped.then_some(tolerance));
            found.get_or_insert(residual);
            if !self.is_factored {
                last = f64::INFINITY;
            }
            if residual > DIVERGED * last && !self.straight {
                (self.straight, last) = (true, f64::INFINITY);
            } else if stepped && (residual <= tolerance || residual > STALLED * last) {
                break;
            } else {
                last = residual;
                stepped = self.step_within_bounds();
            }
        }
        self.store(velocity_changes);
        found.unwrap_or(0.0)
    }

    /// Puts the negated residuals in `values` and returns the largest. With a tolerance, also releases the held rows
    /// that want to leave their bound.
    fn measure_residuals(&mut self, h: f64, release: Option<f64>) -> f64 {
        let mut largest = 0.0_f64;
        for joint in &self.joints {
            let [a, b] = joint.members.map(|member| &self.members[member]);
            let velocities = [a.velocity + a.change, b.velocity + b.change];
            let speeds = joint.mean_speeds([a.pose, b.pose], velocities, h, &self.rows[joint.rows()], self.straight);
            for index in joint.rows() {
                let row = &mut self.rows[index];
                let residual = speeds[index - joint.row] - row.drive + row.offset + row.compliance * row.impulse;
                let has_room = if residual > 0.0 { row.impulse > row.bounds[0] } else { row.impulse < row.bounds[1] };
                if row.is_held && has_room && release.is_some_and(|tolerance| residual.abs() > tolerance) {
                    (row.is_held, self.is_factored) = (false, false);
                }
                self.values[index] = if row.is_held { 0.0 } else { -residual };
                largest = largest.max(self.values[index].abs());
            }
        }
        largest
    }

    /// Removes the residuals. If that would take rows past their bounds, holds those there instead and returns false.
    fn step_within_bounds(&mut self) -> bool {
        if !self.is_factored {
            self.factor(VELOCITY_DAMPING);
        }
        self.matrix.solve(&mut self.values);
        let within = |row: &Row, change: f64| (row.bounds[0]..=row.bounds[1]).contains(&(row.impulse + change));
        let all_within = self.rows.iter().zip(&self.values).all(|(row, change)| within(row, *change));
        for index in 0..self.rows.len() {
            let row = &mut self.rows[index];
            if all_within || !within(row, self.values[index]) {
                let impulse = (row.impulse + self.values[index]).max(row.bounds[0]).min(row.bounds[1]);
                row.is_held |= !all_within;
                let change = impulse - std::mem::replace(&mut row.impulse, impulse);
                self.apply(index, change);
            }
        }
        self.is_factored = all_within;
        all_within
    }

    /// Whether any link is far enough from its length for the position passes.
    pub fn is_stretched(&self) -> bool {
        self.joints.iter().any(|joint| joint.is_stretched(&self.rows[joint.rows()]))
    }

    /// Shifts the bodies towards the links' lengths. Returns the largest error that it found, as a fraction.
    pub fn solve_positions(&mut self, corrections: &mut [Quad]) -> f64 {
        self.load(corrections);
        self.keep_rigid_rows();
        let (mut largest, mut reach) = (0.0_f64, 0.0);
        for joint in &self.joints {
            for index in joint.rows() {
                let (row, correction) = (&self.rows[index], joint.correction(&self.rows[index]));
                self.values[index] = if row.is_held { 0.0 } else { -correction - self.rate(row) };
                largest = largest.max(self.values[index].abs() / joint.scale);
                reach += self.values[index].abs();
            }
        }
        self.factor(POSITION_DAMPING);
        self.matrix.solve(&mut self.values);
        self.members.iter_mut().for_each(|member| member.change = DVec3::ZERO);
        (0..self.rows.len()).for_each(|index| self.apply(index, self.values[index]));
        // Next to a straight chain, a small error would ask for a huge move.
        let farthest = self.members.iter().map(|member| member.change.truncate().length()).fold(0.0, f64::max);
        let share = if farthest > reach { reach / farthest } else { 1.0 };
        for member in &self.members[1..] {
            let correction = &mut corrections[member.index].0;
            (0..3).for_each(|axis| correction[axis] += (member.change[axis] * share) as f32);
        }
        largest
    }

    pub fn linearise(&mut self) {
        for joint in &self.joints {
            joint.linearise(joint.members.map(|member| self.members[member].pose), &mut self.rows[joint.rows()]);
        }
    }

    /// Holds all rows that can give way in an instant.
    pub fn keep_rigid_rows(&mut self) {
        for joint in &self.joints {
            for row in &mut self.rows[joint.rows()] {
                row.is_held = !row.is_rigid(joint.tolerance());
            }
        }
    }

    pub fn factor(&mut self, damping: f64) {
        let Self { rows, members, matrix, .. } = self;
        matrix.factor(|row, column| {
            let (one, other) = (&rows[row], &rows[column]);
            let mut entry = 0.0;
            for (i, j) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                if one.members[i] == other.members[j] && !one.is_held && !other.is_held {
                    entry += one.jacobian[i].dot(members[one.members[i]].inverse_masses * other.jacobian[j]);
                }
            }
            if row == column { entry * (1.0 + damping) + one.compliance * f64::from(!one.is_held) } else { entry }
        });
    }

    /// How much the members' changes change a row's value.
    pub fn rate(&self, row: &Row) -> f64 {
        (0..2).map(|end| row.jacobian[end].dot(self.members[row.members[end]].change)).sum()
    }

    pub fn apply(&mut self, row: usize, impulse: f64) {
        let row = &self.rows[row];
        for end in 0..2 {
            let member = &mut self.members[row.members[end]];
            member.change += member.inverse_masses * row.jacobian[end] * impulse;
        }
    }

    /// Adds an impulse for each row to its link's sums and to its bodies' ledgers.
    pub fn book(&self, impulse: impl Fn(usize) -> f64, records: &mut [LinkRecord], store: &mut Store) {
        for joint in &self.joints {
            let state = &mut records[joint.index].state;
            for (index, row) in joint.rows().zip(&self.rows[joint.rows()]) {
                state.impulses[index - joint.row] += impulse(index);
                state.impulse += row.jacobian[0].truncate() * impulse(index);
                for end in (0..2).filter(|end| joint.members[*end] > 0) {
                    let ledger = &mut store.ledgers[self.members[joint.members[end]].slot];
                    ledger.impulses.add(cause_of(row.kind), row.jacobian[end].truncate() * impulse(index));
                }
            }
        }
    }

    /// Enters the work of motors and drives, and the heat of friction, dampers and ropes that snap taut.
    pub fn book_energy(&self, records: &mut [LinkRecord], store: &mut Store, h: f64) {
        for joint in &self.joints {
            let ledger = &mut store.ledgers[self.members[joint.members[0].max(joint.members[1])].slot];
            for row in &self.rows[joint.rows()] {
                let of_end = |end: usize| row.jacobian[end].dot(self.members[row.members[end]].velocity);
                let rate = of_end(0) + of_end(1) + self.rate(row) / 2.0;
                match row.kind {
                    RowKind::Motor | RowKind::Drive => ledger.work += row.impulse * rate,
                    RowKind::Soft => ledger.heat += joint.properties.damping * rate * rate * h,
                    RowKind::Inequality | RowKind::Friction => ledger.heat -= row.impulse * rate,
                    RowKind::Equality => continue,
                }
                records[joint.index].state.work += row.impulse * rate;
            }
        }
    }

    fn load(&mut self, quads: &[Quad]) {
        for member in &mut self.members[1..] {
            member.change = quads[member.index].widened();
        }
    }

    fn store(&self, quads: &mut [Quad]) {
        for member in &self.members[1..] {
            quads[member.index] = Quad::narrowed(member.change);
        }
    }
}
