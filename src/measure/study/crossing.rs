//! The first instant at which a condition holds, found between steps.

use std::collections::VecDeque;

/// A parabola takes three samples, and a fourth tells whether the course is smooth.
const KEPT: usize = 4;
/// Each halves the part of a step in which the instant lies.
const BISECTIONS: usize = 50;

#[derive(Clone, Default)]
pub(super) struct Crossing {
    /// The latest margins, each with its value. The condition holds where the margin is positive.
    recent: VecDeque<[f64; 2]>,
    /// The value at that instant.
    pub(super) found: Option<f64>,
}

impl Crossing {
    pub(super) fn add(&mut self, margin: f64, value: f64) {
        if self.recent.len() == KEPT {
            self.recent.pop_front();
        }
        self.recent.push_back([margin, value]);
        if self.found.is_none() && margin > 0.0 {
            let (mut early, mut late) = (-1.0, 0.0);
            for _ in 0..BISECTIONS {
                let middle = f64::midpoint(early, late);
                *(if self.between(0, middle) > 0.0 { &mut late } else { &mut early }) = middle;
            }
            self.found = Some(self.between(1, late)).filter(|found| found.is_finite()).or(Some(value));
        }
    }

    /// The margin or the value at a time in the last step, which is counted from −1 to 0.
    fn between(&self, part: usize, time: f64) -> f64 {
        let back = |steps: usize| self.recent.iter().nth_back(steps).map_or(f64::NAN, |sample| sample[part]);
        let bend = |steps: usize| back(steps) - 2.0 * back(steps + 1) + back(steps + 2);
        let is_smooth = (bend(0) - bend(1)).abs() < bend(0).abs() / 2.0;
        back(0) + time * (back(0) - back(1)) + if is_smooth { bend(0) * time * (time + 1.0) / 2.0 } else { 0.0 }
    }
}
