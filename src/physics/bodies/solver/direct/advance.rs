//! One substep of a small island. It is cut into intervals, and each of those goes:
//!
//! 1. Resolve the impacts of this instant (`impact.rs`).
//! 2. Solve links, contacts and friction together for the interval (`midpoint.rs`).
//! 3. If an impact lies on the way, end the interval there and solve it again (`events.rs`).

use super::island::Island;
use crate::physics::bodies::store::LastChange;

/// An island may have this many impacts in a substep, divided by the square of its bulk, and the second number for each
/// pair. Bodies that are jammed would have endless ones; the rest of the substep then goes without bounces.
const IMPACT_ALLOWANCE: [usize; 2] = [65_536, 2];
/// An interval is cut back to an impact at most this often, since the shorter one may show an earlier impact.
const MOST_CUTS: usize = 4;
/// What is left of a substep, as a share of it, when only rounding is.
const OVER: f64 = 1e-12;

impl Island<'_> {
    pub fn advance(&mut self) {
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

        let mut allowance = IMPACT_ALLOWANCE[0] / self.bulk().pow(2) + IMPACT_ALLOWANCE[1] * self.pairs.len();
        let mut longest = f64::INFINITY;
        loop {
            while allowance > 0 && self.has_impact() {
                self.resolve_impacts();
                allowance -= 1;
            }
            let h = self.solve_next_interval(&mut longest, &mut allowance);
            self.finish_interval(h);
            self.elapsed += h;
            if self.time.h - self.elapsed <= OVER * self.time.h {
                return;
            }
            self.measure();
        }
    }

    /// Returns its length. `longest` learns what length converges.
    fn solve_next_interval(&mut self, longest: &mut f64, allowance: &mut usize) -> f64 {
        let (left, shortest) = (self.time.h - self.elapsed, self.shortest_interval());
        let even_part = |longest: f64| left / (left / longest.max(shortest) - OVER.sqrt()).ceil().max(1.0);
        let mut h = even_part(self.longest_interval().min(*longest * 2.0)).min(self.time_to_an_edge().max(shortest));
        *longest *= 2.0;
        while !self.solve_interval(h, *allowance == 0) && h > shortest * 1.5 {
            h /= 2.0;
            *longest = h / 2.0;
        }
        for _ in 0..MOST_CUTS {
            let Some(seconds) = (*allowance > 0).then(|| self.next_impact(h)).flatten() else { break };
            *allowance -= 1;
            h = seconds.max(OVER * self.time.h);
            self.solve_interval(h, false);
        }
        h
    }
}
