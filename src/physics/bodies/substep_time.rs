//! Where a substep lies in simulated time. One in which something happens is cut there, and goes in pieces.

use super::units::Units;
use crate::physics::Clock;

#[derive(Clone, Copy)]
pub struct SubstepTime {
    /// The length of this piece, and of a whole substep, in the solver's unit.
    pub h: f64,
    pub whole: f64,
    clock: Clock,
    index: u32,
    count: u32,
    /// The fractions of the whole substep between which this piece lies.
    span: [f64; 2],
}

impl SubstepTime {
    /// The first of the `count` substeps of the step that starts at `clock`.
    pub fn first(clock: Clock, count: u32, units: Units) -> Self {
        let h = clock.step_seconds() / units.time / f64::from(count);
        Self { h, whole: h, clock, index: 0, count, span: [0.0, 1.0] }
    }

    /// The rest of this substep, or else the next one, unless the step is over.
    pub fn next(self) -> Option<Self> {
        let (index, from) = if self.span[1] < 1.0 { (self.index, self.span[1]) } else { (self.index + 1, 0.0) };
        (index < self.count).then_some(Self { h: self.whole * (1.0 - from), index, span: [from, 1.0], ..self })
    }

    /// This piece up to a fraction of it.
    pub fn up_to(self, fraction: f64) -> Self {
        let [from, to] = self.span;
        let to = from + (to - from) * fraction;
        if fraction < 1.0 { Self { h: self.whole * (to - from), span: [from, to], ..self } } else { self }
    }

    /// How many substeps there are in the step.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// An impact has no duration and so no force. To break a link it counts as lasting one of the `substeps` that the
    /// settings ask for, however the step is cut. This piece is such a share of that.
    pub fn share_of_blow(&self, substeps: u32) -> f64 {
        self.h / self.whole * f64::from(substeps) / f64::from(self.count)
    }

    /// The number of steps before this one.
    pub fn step(&self) -> u64 {
        self.clock.steps
    }

    pub fn ends_step(&self) -> bool {
        self.next().is_none()
    }

    pub fn is_odd(&self) -> bool {
        self.index % 2 == 1
    }

    pub fn ends_substep(&self) -> bool {
        self.span[1] == 1.0
    }

    /// The simulated seconds in a second of play.
    pub fn time_scale(&self) -> f64 {
        self.clock.time_scale()
    }

    /// How much of the step is over at this fraction of the piece.
    pub fn fraction_of_step(&self, fraction: f64) -> f64 {
        let [from, to] = self.span;
        (f64::from(self.index) + from + (to - from) * fraction) / f64::from(self.count)
    }

    /// The true seconds since time zero at this fraction of the piece.
    pub fn seconds_at(&self, fraction: f64) -> f64 {
        (self.clock.steps as f64 + self.fraction_of_step(fraction)) * self.clock.step_seconds()
    }

    /// The true seconds at its start and its end.
    pub fn seconds(&self) -> [f64; 2] {
        [self.seconds_at(0.0), self.seconds_at(1.0)]
    }

    /// The time from its end to the end of the step, in the solver's unit.
    pub fn rest_of_step(&self) -> f64 {
        self.whole * (f64::from(self.count - self.index) - self.span[1])
    }
}
