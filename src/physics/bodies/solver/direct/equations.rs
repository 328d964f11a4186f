//! The rows of an island as one system: J·v + offset + compliance·λ = 0, except where an impulse λ is at a bound.
//!
//! It is solved by an active set method. The rows that are between their bounds are solved exactly, by factoring
//! J·M⁻¹·Jᵀ. A row that would pass a bound is held there, and a held row that wants to come back is set free.

use std::ops::Range;

use bevy::math::DVec3;

use super::{
    anderson::{Anderson, Iterate},
    factors::{Factors, MANY_ROWS},
};
use crate::{math, physics::bodies::links::Row};

/// Friction's bounds follow the normal impulses this often. After the first number they go half way, which stops
/// them from swinging between two states. With any bounds, friction only takes energy away.
const BOUND_UPDATES: [usize; 2] = [12, 48];
/// Among many rows each update costs much. A solve that is not over after the first number of them becomes wary of
/// releasing rows, and anticipates the loads up to the second. Only then do the bounds go half way.
const HASTENED_UPDATES: Range<usize> = 8..24;
/// They have followed when they change a speed by less than this many times the tolerance.
const FOLLOWED: f64 = 100.0;
/// The most rounds of a solve, and so many more for each row.
const MOST_ROUNDS: [usize; 2] = [400, 8];
/// Rounds that do not halve the residual, after which the rest of it is left.
const MOST_IDLE_ROUNDS: usize = 3;
/// An older factorisation serves for as long as each round cuts the residual to this share.
const GOOD_PROGRESS: f64 = 0.01;

/// A row whose bounds are multiples of other rows' impulses: Coulomb's law.
pub struct FrictionRow {
    pub row: usize,
    pub loads: Range<usize>,
    /// For the lower and the upper bound.
    pub coefficients: [f64; 2],
    /// What both become once it slips.
    pub kinetic: f64,
}

#[derive(Default)]
pub struct Equations {
    pub rows: Vec<Row>,
    pub frictions: Vec<FrictionRow>,
    /// By member, with all the rows' impulses in them.
    pub velocities: Vec<DVec3>,
    /// By member: the change of those velocities for each unit of impulse.
    pub mobilities: Vec<DVec3>,
    /// That of the island as one lump.
    pub lump_mobility: f64,
    /// Roughly the most that the island's motion and forces can give in a substep, in N·s.
    pub momentum: f64,
    /// The rows by their later member, which keeps the matrix narrow.
    order: Vec<usize>,
    free: Vec<usize>,
    steps: Vec<f64>,
    factors: Factors,
    /// For each row of friction that is at a bound, how it last followed its load.
    pub(super) followed: Vec<Iterate>,
    pub(super) anderson: Anderson,
}

impl Equations {
    /// To be called when rows were added or removed. They act on so many `members`.
    pub fn arrange(&mut self, members: usize) {
        let hubs = &mut self.factors.hubs;
        hubs.find(&self.rows, members);
        let key = |index: &usize| (hubs.place_of(&self.rows[*index]), *index);
        if self.order.len() != self.rows.len() || !self.order.is_sorted_by_key(key) {
            self.order.clear();
            self.order.extend(0..self.rows.len());
            self.order.sort_unstable_by_key(key);
        }
        if !hubs.is_empty() {
            hubs.cut(&self.rows, &self.order);
        }
        self.forget_factors();
    }

    /// Adds the rows' present impulses to the velocities.
    pub fn warm_start(&mut self) {
        for row in &mut self.rows {
            row.impulse = row.bounded(row.impulse);
            push(row, row.impulse, &mut self.velocities, &self.mobilities);
        }
    }

    /// How fast a row's value changes, or it slips against what drives it.
    pub fn rate(&self, row: &Row) -> f64 {
        rate(row, &self.velocities)
    }

    pub fn set_impulse(&mut self, index: usize, impulse: f64) {
        let change = impulse - std::mem::replace(&mut self.rows[index].impulse, impulse);
        push(&self.rows[index], change, &mut self.velocities, &self.mobilities);
    }

    /// Solves until no residual exceeds `tolerance`, in m/s. With `may_slip`, static friction that cannot hold turns
    /// into kinetic friction. That waits until all else has converged, since an early round may overshoot.
    pub fn solve(&mut self, tolerance: f64, may_slip: bool) {
        self.factors.is_stale = true;
        loop {
            self.converge(tolerance);
            if !(may_slip && self.break_loose(tolerance)) {
                return;
            }
        }
    }

    /// To be called when the rows or the mobilities have changed so much that the last factors are no help.
    pub fn forget_factors(&mut self) {
        self.factors.rows.clear();
    }

    /// One more round, which leaves only rounding errors.
    pub fn polish(&mut self, tolerance: f64) {
        if self.choose_free_rows(None) > 0.0 {
            self.step(tolerance);
        }
        let is_close = |friction: &FrictionRow| {
            let (row, load) = (&self.rows[friction.row], self.load(friction));
            (friction.coefficients[1] * load - row.bounds[1]).abs() * self.mobility(row) <= FOLLOWED * tolerance
        };
        if self.frictions.iter().all(is_close) {
            self.follow_loads(1.0, drop);
        }
    }

    fn converge(&mut self, tolerance: f64) {
        let (mut updates, mut idle, mut last, mut is_at_minimum) = (0, 0, f64::INFINITY, true);
        let most_rounds = MOST_ROUNDS[0] + MOST_ROUNDS[1] * self.rows.len();
        let has_many = self.rows.len() >= MANY_ROWS;
        let undamped = if has_many { HASTENED_UPDATES.end } else { BOUND_UPDATES[0] };
        self.anderson.forget();
        for round in 0..most_rounds {
            if !is_at_minimum {
                self.anderson.forget();
                self.choose_free_rows(None);
                (is_at_minimum, last) = (self.step(tolerance), f64::INFINITY);
                continue;
            }
            let is_slow = has_many && updates >= HASTENED_UPDATES.start;
            self.release_rows(is_slow.then_some(tolerance));
            // The last rounds are left to solve with the bounds as they stand.
            let moved = match updates {
                _ if updates >= BOUND_UPDATES[1] || 2 * round > most_rounds => 0.0,
                _ if updates >= undamped => self.follow_loads(0.5, drop),
                _ if is_slow => self.anticipate_loads(FOLLOWED * tolerance),
                _ => self.follow_loads(1.0, drop),
            };
            updates += 1;
            let residual = self.choose_free_rows(Some(tolerance));
            let are_same_rows = self.free == self.factors.rows;
            if !are_same_rows {
                self.anderson.forget();
            }
            let is_idle =
                residual > last / 2.0 && moved <= GOOD_PROGRESS * residual && !self.factors.is_stale && are_same_rows;
            idle += usize::from(is_idle);
            let allowed = if moved > 0.0 && updates > 1 { FOLLOWED * tolerance } else { tolerance };
            if residual.max(moved) <= allowed || idle > MOST_IDLE_ROUNDS || residual.is_nan() {
                return;
            }
            if self.factors.is_stale && residual > GOOD_PROGRESS * last {
                self.forget_factors();
            }
            if residual > tolerance {
                (is_at_minimum, last) = (self.step(tolerance), residual);
            }
        }
    }

    pub(super) fn residual(&self, row: &Row) -> f64 {
        residual(row, &self.velocities)
    }

    #[inline(always)]
    pub(super) fn mobility(&self, row: &Row) -> f64 {
        row.mobility([self.mobilities[row.members[0]], self.mobilities[row.members[1]]])
    }

    /// Lets the held rows leave their bounds. With a tolerance, only those that want to now, while the free ones are solved:
    /// friction that follows its loads jolts the bodies, and a row that only this releases is held again by the next step.
    fn release_rows(&mut self, tolerance: Option<f64>) {
        for row in self.rows.iter_mut().filter(|row| row.is_held) {
            row.is_held = tolerance.is_some_and(|it| !row.wants_to_move(residual(row, &self.velocities), it));
        }
    }

    /// Lists the rows that are not held, and returns the largest residual that is yet to be removed. With a tolerance,
    /// it first frees those between their bounds, and holds those that are content at one.
    fn choose_free_rows(&mut self, tolerance: Option<f64>) -> f64 {
        let Self { rows, order, free, steps, velocities, .. } = self;
        free.resize(rows.len(), 0);
        steps.resize(rows.len(), 0.0);
        let (rows, velocities, mut count, mut largest) = (&mut rows[..], &velocities[..], 0, 0.0);
        for &index in &*order {
            let row = &mut rows[index];
            let residual = residual(row, velocities);
            let mut is_unsolved = !row.is_held;
            if let Some(tolerance) = tolerance {
                let is_between = row.bounds[0] < row.impulse && row.impulse < row.bounds[1];
                is_unsolved = is_between || row.wants_to_move(residual, tolerance);
                row.is_held = !is_between && (row.is_held || !is_unsolved);
            }
            if is_unsolved {
                largest = math::larger(largest, residual.abs());
            }
            if !row.is_held {
                (free[count], steps[count], count) = (index, -residual, count + 1);
            }
        }
        free.truncate(count);
        steps.truncate(count);
        largest
    }

    /// Goes towards the solution of the free rows, up to the first bound. Returns whether it got there.
    fn step(&mut self, tolerance: f64) -> bool {
        if self.free != self.factors.rows || self.free.is_empty() {
            self.factors.renew(&self.free, &self.rows, &self.mobilities, self.lump_mobility);
        }
        // Friction's bounds would follow that strain, and it would grow with every step until a chain was wedged on its wheel.
        self.factors.solve(&mut self.steps, (!self.frictions.is_empty()).then_some(tolerance));
        let Self { rows, free, steps, velocities, mobilities, .. } = self;
        let is_inside = |(index, step): (&usize, &f64)| {
            let Row { impulse, bounds: [low, high], .. } = rows[*index];
            (low <= impulse + step) & (impulse + step <= high)
        };
        if free.iter().zip(&*steps).all(is_inside) {
            for (index, step) in free.iter().zip(&*steps) {
                rows[*index].impulse += step;
                push(&rows[*index], *step, velocities, mobilities);
            }
            return true;
        }
        let bound = |row: &Row, step: f64| row.bounds[usize::from(step > 0.0)];
        let room = |row: &Row, step: f64| if step == 0.0 { 1.0 } else { (bound(row, step) - row.impulse) / step };
        let rooms = self.free.iter().zip(&self.steps).map(|(index, step)| room(&self.rows[*index], *step));
        let share = rooms.fold(1.0, f64::min);
        for place in 0..self.free.len() {
            let (index, step) = (self.free[place], self.steps[place]);
            let row = &mut self.rows[index];
            row.is_held = share < 1.0 && room(row, step) <= share;
            let moved = row.bounded(row.impulse + step * share);
            row.impulse = if row.is_held { bound(row, step) } else { moved };
            // The step itself, since a light body between large impulses would feel the rounding of their sums.
            push(row, step * share, &mut self.velocities, &self.mobilities);
        }
        self.factors.drop_held(&self.rows);
        share == 1.0
    }
}

#[inline(always)]
fn rate(row: &Row, velocities: &[DVec3]) -> f64 {
    row.jacobian[0].dot(velocities[row.members[0]]) + row.jacobian[1].dot(velocities[row.members[1]]) - row.drive
}

#[inline(always)]
fn residual(row: &Row, velocities: &[DVec3]) -> f64 {
    rate(row, velocities) + row.offset + row.compliance * row.impulse
}

#[inline(always)]
fn push(row: &Row, impulse: f64, velocities: &mut [DVec3], mobilities: &[DVec3]) {
    let [a, b] = row.members;
    velocities[a] += mobilities[a] * row.jacobian[0] * impulse;
    velocities[b] += mobilities[b] * row.jacobian[1] * impulse;
}
