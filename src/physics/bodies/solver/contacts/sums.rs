//! Adds up the impulses and the heat of eight pairs over a step.

use bevy::math::DVec2;
use fearless_simd::prelude::*;

use super::pairs::{ContactPairs, Sums, speed_along};
use crate::physics::bodies::solver::{
    lanes::{Float, Twist, WIDTH},
    solver_bodies::Quad,
};

impl ContactPairs {
    /// Adds the finished substep's impulses to the step's sums.
    #[inline(always)]
    pub fn count_substep<S: Simd>(&mut self, simd: S, load: Float<S>, power: Float<S>) {
        self.count_energy(simd, power);
        let friction = self.friction.impulse.get(simd);
        self.sums.whole.set(self.sums.whole.get(simd) + self.impulse(simd, load, friction));
        self.sums.friction.set(self.sums.friction.get(simd) + friction);
        self.any_sums = true;
    }

    /// An impulse does work at the mean of the speeds before and after it, so each is counted here twice: with the
    /// speeds at the start of its substep, and with those at the start of the next. Between elastic bodies a normal
    /// impulse makes no heat, and what it takes is an error.
    #[inline(always)]
    pub(super) fn count_energy<S: Simd>(&mut self, simd: S, of_normals: Float<S>) {
        self.add_energy(simd, of_normals, self.friction.slip.get(simd), self.rolling.spin.get(simd));
    }

    /// The same with the tangent and the levers that the last substep had.
    #[inline(always)]
    pub(super) fn count_along_last_lines<S: Simd>(
        &mut self,
        simd: S,
        velocities: &[Twist<S>; 2],
        of_normals: Float<S>,
    ) {
        let slip = speed_along(velocities, self.normal.get(simd).perp(), self.friction.levers(simd));
        let slip = if self.any_belt { slip + self.belt.get(simd) } else { slip };
        self.add_energy(simd, of_normals, slip, velocities[1].angular - velocities[0].angular);
        self.any_sums = true;
    }

    #[inline(always)]
    fn add_energy<S: Simd>(&mut self, simd: S, of_normals: Float<S>, slip: Float<S>, spin: Float<S>) {
        let mut energy =
            self.lossy.get(simd).select(of_normals, Float::splat(simd, 0.0)) + self.friction.impulse.get(simd) * slip;
        if self.any_rolling {
            energy += self.rolling.impulse.get(simd) * spin;
        }
        self.sums.energy.set(self.sums.energy.get(simd) + energy);
    }

    #[inline(always)]
    pub(super) fn take_heat(&mut self) -> f64 {
        let energy = std::mem::take(&mut self.sums.energy);
        (0..WIDTH).map(|lane| energy[lane]).sum::<f32>() as f64 / -2.0
    }

    /// Keeps the sums true for a pair whose bodies exchange their roles.
    pub fn flip_sums(&mut self, lane: usize) {
        self.sums.whole.negate_lane(lane);
    }

    /// Moves the step's sums to the bodies' tallies: the whole impulse, and then the friction, which is taken along
    /// the last tangent. Returns the heat, and the work of belts.
    #[inline(always)]
    pub fn hand_in_sums<S: Simd>(&mut self, simd: S, tallies: &mut [Quad]) -> DVec2 {
        if !std::mem::take(&mut self.any_sums) {
            return DVec2::ZERO;
        }
        let friction = self.normal.get(simd).perp() * self.sums.friction.get(simd);
        let whole = self.sums.whole.get(simd);
        let [a, b] = self.columns(simd, tallies);
        let a = [a[0] - whole.x, a[1] - whole.y, a[2] - friction.x, a[3] - friction.y];
        let b = [b[0] + whole.x, b[1] + whole.y, b[2] + friction.x, b[3] + friction.y];
        self.set_columns(simd, [a, b], tallies);
        let heat = self.take_heat();
        let Sums { friction, .. } = std::mem::take(&mut self.sums);
        let belts = (0..WIDTH).filter(|_| self.any_belt).map(|lane| f64::from(friction[lane] * self.belt[lane]));
        DVec2::new(heat, -belts.sum::<f64>())
    }
}
