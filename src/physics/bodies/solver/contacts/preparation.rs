//! Gets one batch after another ready for a substep.

use fearless_simd::prelude::*;

use super::{
    batch::{Batch, BatchFindings, ContactContext, Effort},
    given::Given,
};
use crate::physics::bodies::{
    solver::{
        lanes::Mask,
        solver_bodies::{BodyArrays, Quad},
        starts::SubstepStart,
    },
    tolerance::VELOCITY_CONVERGED,
};

/// The passes that are made on the way, where the velocity changes still hold the last substep's impulses.
#[derive(Clone, Copy)]
pub struct FirstPasses {
    pub velocity: Effort,
    pub position: bool,
}

pub struct Prepared {
    /// Whether the position passes are needed.
    pub overlaps: bool,
    /// Whether a first velocity pass has changed nothing that matters.
    pub has_converged: bool,
}

pub struct Preparation<'a, S: Simd> {
    simd: S,
    context: ContactContext<'a>,
    start: SubstepStart<'a>,
    velocity_changes: &'a mut [Quad],
    corrections: &'a mut [Quad],
    first_passes: Option<FirstPasses>,
    pub prepared: Prepared,
}

impl<'a, S: Simd> Preparation<'a, S> {
    #[inline(always)]
    pub fn new(
        simd: S,
        context: ContactContext<'a>,
        start: SubstepStart<'a>,
        bodies: &'a mut BodyArrays,
        first_passes: Option<FirstPasses>,
    ) -> Self {
        let count = bodies.velocity_changes.len();
        Self {
            simd,
            context,
            start: start.evened(count),
            velocity_changes: bodies.velocity_changes,
            corrections: &mut bodies.corrections[..count],
            first_passes,
            prepared: Prepared { overlaps: false, has_converged: first_passes.is_some() },
        }
    }

    /// Measures a batch and applies its impulses. Also returns whether a first pass has left them as they were.
    #[inline(always)]
    pub fn prepare(&mut self, batch: &mut impl Batch, against_static: bool) -> (BatchFindings, bool) {
        let had_resting = batch.pairs().any_resting;
        let before = if self.first_passes.is_some() { Some(Given::by(self.simd, batch)) } else { None };
        let findings = batch.measure(self.simd, &self.context, &self.start, against_static);
        self.prepared.overlaps |= findings.overlaps;
        let Some((FirstPasses { velocity, position }, before)) = self.first_passes.zip(before) else {
            self.warm_start(batch);
            return (findings, false);
        };
        let before = match findings.flipped {
            0 => before,
            lanes => before.flipped_where(Mask::from_bitmask(self.simd, lanes)),
        };
        let is_settled = !(had_resting | batch.pairs().any_resting) || self.solve_velocities(batch, before, velocity);
        self.prepared.has_converged &= is_settled;
        // Static bodies must take back at once what a pass pushes into them.
        if position && (findings.overlaps | against_static & self.prepared.overlaps) {
            batch.solve_positions(self.simd, self.corrections);
        }
        (findings, is_settled & !against_static)
    }

    #[inline(always)]
    fn warm_start(&mut self, batch: &impl Batch) {
        let (simd, pairs) = (self.simd, batch.pairs());
        if pairs.any_resting {
            let mut bodies = pairs.gather(simd, self.velocity_changes);
            batch.apply(simd, &mut bodies, batch.impulses(simd), false, None);
            if let Some(rolling) = pairs.rolling_impulse(simd) {
                pairs.turn(simd, &mut bodies, [rolling; 2]);
            }
            pairs.scatter(simd, bodies, self.velocity_changes);
        }
    }

    /// A pass over bodies that hold what they were given `before`. Returns whether it has settled.
    #[inline(always)]
    fn solve_velocities(&mut self, batch: &mut impl Batch, before: Given<S>, effort: Effort) -> bool {
        let simd = self.simd;
        let mut bodies = batch.pairs().gather(simd, self.velocity_changes);
        if batch.pairs().any_resting {
            // What this does to the bodies is part of the difference below, so it gets a copy.
            let speeds = batch.speeds(simd, &mut { bodies }, None);
            batch.solve(simd, speeds, effort, None);
        }
        let (pairs, Given { impulse, moments }) = (batch.pairs(), Given::by(simd, batch).beyond(before));
        pairs.push(simd, &mut bodies, impulse);
        pairs.turn(simd, &mut bodies, moments);
        pairs.scatter(simd, bodies, self.velocity_changes);

        let residuals = pairs.unsettled(simd, batch.bound(simd, impulse, moments), batch.load(simd) * effort.settled());
        !residuals.simd_gt(VELOCITY_CONVERGED).any_true()
    }
}
