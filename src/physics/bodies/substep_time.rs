//! Where a substep lies in simulated time.

use crate::physics::Clock;

#[derive(Clone, Copy)]
pub struct SubstepTime {
    /// The length of the substep, in s.
    pub h: f64,
    clock: Clock,
    index: u32,
    count: u32,
}

impl SubstepTime {
    /// The substeps of the step that starts at `clock`.
    pub fn all(clock: Clock, count: u32) -> impl Iterator<Item = Self> {
        let h = clock.step_seconds() / f64::from(count);
        (0..count).map(move |index| Self { h, clock, index, count })
    }

    /// How many there are in the step.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// How much of the step is over at this fraction of the substep.
    pub fn fraction_of_step(&self, fraction: f64) -> f64 {
        (f64::from(self.index) + fraction) / f64::from(self.count)
    }

    /// The seconds since time zero at this fraction of the substep.
    pub fn seconds_at(&self, fraction: f64) -> f64 {
        (self.clock.steps as f64 + self.fraction_of_step(fraction)) * self.clock.step_seconds()
    }

    /// The seconds from its end to the end of the step.
    pub fn rest_of_step(&self) -> f64 {
        self.h * f64::from(self.count - 1 - self.index)
    }
}
