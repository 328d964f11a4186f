//! One substep of a small island. It is cut into intervals, and each of those goes:
//!
//! 1. Resolve the impacts of this instant (`impact.rs`).
//! 2. Solve links, contacts and friction together for the interval (`midpoint.rs`).
//! 3. If an impact lies on the way, end the interval there and solve it again (`events.rs`).

use super::island::Island;
use crate::physics::bodies::store::LastChange;

/// The work that an island may spend on impacts in a substep. A light body that is caught between heavy ones has
/// thousands, and one that is jammed has endless ones. All that remain in an interval are then taken as one.
const IMPACT_ALLOWANCE: usize = 100_000;
/// An interval is cut back to an impact at most this often, since the shorter one may show an earlier impact.
const MOST_CUTS: usize = 4;
/// What is left of a substep, as a share of it, when only rounding is.
const OVER: f64 = 1e-12;

impl Island<'_> {
    /// Stops early where a sticky pair meets, and returns that. Once it is welded, this goes on from there.
    pub fn advance(&mut self) -> Option<usize> {
        self.measure();
        if self.needs_correction() {
            self.correct_positions();
            self.measure();
        }
        // An edit or a blow from outside may have given the bodies velocities that their links do not allow.
        let mut was_disturbed = false;
        for member in &mut self.work.members {
            was_disturbed |= std::mem::take(&mut member.motion.last_change) != LastChange::Smooth;
        }
        if was_disturbed && !self.joints.is_empty() {
            self.resolve_impacts();
        }

        let mut allowance = IMPACT_ALLOWANCE;
        let mut longest = f64::INFINITY;
        loop {
            if let Some(pair) = self.surfaces.any_sticky.then(|| self.sticking()).flatten() {
                return Some(pair);
            }
            let before = allowance;
            while allowance > 0 && self.has_impact() {
                self.resolve_impacts();
                allowance = allowance.saturating_sub(self.cost());
            }
            // A body that was struck may reach more of a track than was looked at.
            if allowance < before && !self.work.riders.is_empty() {
                self.measure();
            }
            let h = self.solve_next_interval(&mut longest, &mut allowance);
            self.finish_interval(h);
            self.elapsed += h;
            if self.time.h - self.elapsed <= OVER * self.time.h {
                return None;
            }
            self.measure();
        }
    }

    /// Roughly the work of the last solve.
    fn cost(&self) -> usize {
        self.bulk() + self.work.equations.rows.len().pow(2) / 4
    }

    /// An even part of the rest of the substep, or the time to an edge.
    fn plan_interval(&self, longest: f64) -> f64 {
        let (left, longest, to_edge) =
            (self.time.h - self.elapsed, self.longest_interval().min(longest), self.time_to_an_edge());
        if longest >= left && to_edge >= left {
            return left;
        }
        let shortest = self.shortest_interval();
        (left / (left / longest.max(shortest) - OVER.sqrt()).ceil().max(1.0)).min(to_edge.max(shortest))
    }

    /// Returns its length. `longest` learns what length converges.
    fn solve_next_interval(&mut self, longest: &mut f64, allowance: &mut usize) -> f64 {
        let mut h = self.plan_interval(*longest);
        *longest *= 2.0;
        while !self.solve_interval(h, *allowance == 0) && h > self.shortest_interval() * 1.5 {
            h /= 2.0;
            *longest = h;
        }
        if *allowance == 0 {
            if self.anticipate_impacts() {
                self.resolve_impacts();
                self.solve_interval(h, true);
            }
            return h;
        }
        for _ in 0..MOST_CUTS {
            let Some(seconds) = self.next_impact(h) else { break };
            *allowance = allowance.saturating_sub(self.cost());
            h = seconds.max(OVER * self.time.h);
            self.solve_interval(h, false);
        }
        h
    }
}
