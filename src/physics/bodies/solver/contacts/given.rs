//! What a batch's impulses have given its bodies. Velocity changes that hold that already need only the difference.

use fearless_simd::prelude::*;

use super::batch::Batch;
use crate::physics::bodies::solver::lanes::{Float, Mask, Vector};

#[derive(Clone, Copy)]
pub struct Given<S: Simd> {
    /// On the second body.
    pub impulse: Vector<S>,
    /// About each body's centre.
    pub moments: [Float<S>; 2],
}

impl<S: Simd> Given<S> {
    #[inline(always)]
    pub fn by(simd: S, batch: &impl Batch) -> Self {
        let (pairs, impulses) = (batch.pairs(), batch.impulses(simd));
        let [first, second] = pairs.friction.levers(simd);
        let mut moments = [first * impulses.tangent, second * impulses.tangent];
        if let Some([first, second]) = batch.moments(simd, impulses.normal) {
            moments = [moments[0] + first, moments[1] + second];
        }
        if let Some(rolling) = pairs.rolling_impulse(simd) {
            moments = [moments[0] + rolling, moments[1] + rolling];
        }
        Self { impulse: pairs.impulse(simd, batch.load(simd), impulses.tangent), moments }
    }

    /// The same with the bodies' roles exchanged in some lanes.
    #[inline(always)]
    pub fn flipped_where(self, lanes: Mask<S>) -> Self {
        let Self { impulse, moments: [first, second] } = self;
        let moments = [lanes.select(-second, first), lanes.select(-first, second)];
        Self { impulse: (-impulse).or_else(lanes, impulse), moments }
    }

    #[inline(always)]
    pub fn beyond(self, before: Self) -> Self {
        let moments = [self.moments[0] - before.moments[0], self.moments[1] - before.moments[1]];
        Self { impulse: self.impulse - before.impulse, moments }
    }
}
