//! Keeps the position passes from moving the bodies of a nearly straight chain too far.

/// The pull that closes a chain's errors also straightens its kinks, by up to its sway squared times each. Beyond this sum
/// over the passes of a substep it would turn them inside out, and farther each time.
const MOST_STRAIGHTENING: f64 = 2.0;

/// That sum so far.
#[derive(Clone, Copy, Default)]
pub struct Straightening(f64);

impl Straightening {
    /// The share of their moves that the bodies make in a pass, given the square of the farthest, the sum of the errors, and the
    /// square of the fastest sway under its pull. Next to a straight chain, a small error would ask for a huge move and pull.
    pub fn share(&mut self, farthest_squared: f64, reach: f64, sway_squared: f64) -> f64 {
        let share = |wanted: f64, most: f64| if wanted > most { most / wanted } else { 1.0 };
        let room = (MOST_STRAIGHTENING - self.0).max(0.0);
        let share = share(farthest_squared.sqrt(), reach).min(share(sway_squared, room));
        self.0 += share * sway_squared;
        share
    }
}
