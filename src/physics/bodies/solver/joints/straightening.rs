//! Keeps the position passes from moving the bodies of a nearly straight chain too far.

use bevy::math::DVec3;

use crate::physics::bodies::solver::solver_bodies::Quad;

/// The pull that closes a chain's errors also straightens its kinks, by up to its sway squared times each. Beyond this sum
/// over the passes of a substep it would turn them inside out, and farther each time.
const MOST_STRAIGHTENING: f64 = 2.0;

#[derive(Clone, Copy, Default)]
pub struct Straightening {
    so_far: f64,
    /// Of their corrections that the bodies keep after the last pass.
    share: f64,
}

impl Straightening {
    /// Takes the square of a pass's farthest move, the sum of the errors, and the square of the fastest sway under its pull.
    /// Next to a straight chain, a small error would ask for a huge move and pull.
    pub fn limit(&mut self, farthest_squared: f64, reach: f64, sway_squared: f64) {
        let share = |wanted: f64, most: f64| if wanted > most { most / wanted } else { 1.0 };
        let wanted = self.so_far + sway_squared;
        self.share = share(farthest_squared.sqrt(), reach).min(share(wanted, MOST_STRAIGHTENING));
        self.so_far = self.share * wanted;
    }

    /// Adds a body's move in that pass to its correction. What the contacts have added is cut back alike, or they would
    /// tear links that may not answer.
    #[inline(always)]
    pub fn add(&self, moved: DVec3, correction: &mut Quad) {
        *correction = Quad::narrowed((correction.widened() + moved) * self.share);
    }
}
