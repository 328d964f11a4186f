//! Sliding friction and rolling resistance of eight pairs.

use fearless_simd::prelude::*;

use super::{
    breakaway::{Proof, Slipping},
    pairs::{ContactPairs, speed_along},
    warm_start::WarmStart,
};
use crate::physics::bodies::solver::lanes::{Float, Mask, Twist};

impl ContactPairs {
    /// Takes up a pair's friction as it was, once its surface is set.
    #[inline]
    pub fn start_from(&mut self, lane: usize, warm: WarmStart) {
        (self.friction.impulse[lane], self.rolling.impulse[lane]) = (warm.friction, warm.rolling);
        (self.friction.slip[lane], self.breakaway.overloads[lane]) = (0.0, warm.overloads.into());
        self.friction.yielding[lane] = self.breakaway.yielding(lane, self.friction.holding[lane]);
    }

    /// The same the other way, without the normal impulses.
    #[inline]
    pub fn warm(&self, lane: usize) -> WarmStart {
        let (friction, rolling) = (self.friction.impulse[lane], self.rolling.impulse[lane]);
        let overloads = if self.any_breakaway { self.breakaway.overloads[lane] as u8 } else { 0 };
        WarmStart { friction, rolling, overloads, ..WarmStart::default() }
    }

    /// Notes how the surfaces slide and roll, and keeps the last substep's friction where they still rest. `load` and `power` are those of
    /// its normal impulses; without the second, their energy is not [counted](Self::count_energy).
    #[inline(always)]
    pub fn measure_friction<S: Simd>(
        &mut self,
        simd: S,
        velocities: &[Twist<S>; 2],
        resting: Mask<S>,
        (load, power): (Float<S>, Option<Float<S>>),
        proof: Proof,
    ) {
        let zero = Float::splat(simd, 0.0);
        let tangent = self.normal.get(simd).perp();
        let levers = self.friction.levers(simd);
        let slip = speed_along(velocities, tangent, levers);
        let earlier = self.friction.slip.get(simd);
        self.friction.slip.set(if self.any_belt { slip + self.belt.get(simd) } else { slip });
        self.friction.mass.set(resting.select(1.0 / self.mobility_at(simd, levers, levers), zero));
        if self.any_breakaway {
            self.check_breakaway(simd, load, earlier, proof);
        }
        if self.any_rolling {
            self.rolling.spin.set(velocities[1].angular - velocities[0].angular);
        }
        if let Some(power) = power {
            self.count_energy(simd, power);
        }
        self.friction.impulse.set_where(!resting, zero);
        if self.any_rolling {
            self.rolling.impulse.set_where(!resting, zero);
        }
    }

    /// Given the last substep's `load`, and the slip at its start.
    #[inline(always)]
    fn check_breakaway<S: Simd>(&mut self, simd: S, load: Float<S>, earlier: Float<S>, proof: Proof) {
        let friction = &mut self.friction;
        let (mass, holding) = (friction.mass.get(simd), friction.holding.get(simd));
        let last = Slipping {
            friction: friction.impulse.get(simd).abs(),
            limit: friction.yielding.get(simd) * load,
            holding: holding * load,
            slip: [friction.slip.get(simd).abs() * mass, earlier.abs() * mass],
        };
        friction.yielding.set(self.breakaway.update(simd, last, proof, holding));
    }

    /// The sliding speed with these velocity changes.
    #[inline(always)]
    pub fn slip<S: Simd>(&self, simd: S, velocity_changes: &[Twist<S>; 2]) -> Float<S> {
        self.friction.slip.get(simd)
            + speed_along(velocity_changes, self.normal.get(simd).perp(), self.friction.levers(simd))
    }

    /// Coulomb's law under the normal impulse `load`. Returns the change of the friction impulse, which is yet to be applied.
    #[inline(always)]
    pub fn solve_friction<S: Simd>(&mut self, simd: S, slip: Float<S>, load: Float<S>) -> Float<S> {
        let friction = &mut self.friction;
        let before = friction.impulse.get(simd);
        let to_stick = before - slip * friction.mass.get(simd);
        let sticks = to_stick.abs().simd_le(friction.holding.get(simd) * load);
        let impulse = sticks.select(to_stick, (friction.yielding.get(simd) * load).copysign(to_stick));
        friction.impulse.set(impulse);
        impulse - before
    }

    #[inline(always)]
    pub fn rolling_impulse<S: Simd>(&self, simd: S) -> Option<Float<S>> {
        if self.any_rolling { Some(self.rolling.impulse.get(simd)) } else { None }
    }

    #[inline(always)]
    pub fn solve_rolling<S: Simd>(&mut self, simd: S, velocity_changes: &mut [Twist<S>; 2], load: Float<S>) {
        if !self.any_rolling {
            return;
        }
        let spin = self.rolling.spin.get(simd) + (velocity_changes[1].angular - velocity_changes[0].angular);
        let mobility = (self.inverse_inertia[0].get(simd) + self.inverse_inertia[1].get(simd)).max(f32::MIN_POSITIVE);
        let (before, limit) = (self.rolling.impulse.get(simd), self.rolling.arm.get(simd) * load);
        let impulse = (before - spin / mobility).max(-limit).min(limit);
        self.rolling.impulse.set(impulse);
        self.turn(simd, velocity_changes, [impulse - before; 2]);
    }

    /// Drops the friction of a batch in which nothing rests.
    pub fn release(&mut self) {
        (self.friction.impulse, self.rolling.impulse) = Default::default();
    }
}
