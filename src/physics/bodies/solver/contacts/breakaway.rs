//! Decides when static friction gives way to kinetic.
//!
//! A pass sees one contact at a time, and overloads it before the others have taken their share. If that counted, a stack would
//! slide off a slope that holds it. So a contact slips with its static friction until the overload has proved to be real.

use fearless_simd::prelude::*;

use crate::physics::bodies::solver::lanes::{Float, Lanes};

/// The count of a contact that has broken loose.
const LOOSE: f32 = u8::MAX as f32;
/// An impulse within this share of its limit is at it.
const AT_LIMIT: f32 = 1e-4;
/// A slip that grows by less than this share of what friction could take from it does so by rounding.
const LEAST_OVERLOAD: f32 = 1e-4;

/// Either of these shows that an overload is real.
#[derive(Clone, Copy)]
pub struct Proof {
    /// The slip has grown in so many substeps in a row.
    substeps: f32,
    /// Static friction would need so many to end it.
    slip: f32,
}

impl Proof {
    /// With the passes of rough settings, with more, and after passes that have converged.
    pub const ROUGH: Self = Self { substeps: 24.0, slip: 8.0 };
    pub const USUAL: Self = Self { substeps: 12.0, slip: 4.0 };
    pub const CONVERGED: Self = Self { substeps: 1.0, slip: 1.0 };
}

#[derive(Clone, Default)]
pub struct Breakaway {
    pub kinetic: Lanes,
    /// The substeps in a row in which each contact was overloaded.
    pub overloads: Lanes,
}

/// How eight contacts ended the last substep. All are impulses, without their signs.
pub struct Slipping<S: Simd> {
    pub friction: Float<S>,
    /// What it was if it could not stick, and the most with which it could.
    pub limit: Float<S>,
    pub holding: Float<S>,
    /// What would end the slip now, and a substep ago.
    pub slip: [Float<S>; 2],
}

impl Breakaway {
    /// The coefficient of a lane that cannot stick.
    pub fn yielding(&self, lane: usize, holding: f32) -> f32 {
        if self.overloads[lane] == LOOSE { self.kinetic[lane] } else { holding }
    }

    /// Counts the last substep, and returns the same for all lanes.
    #[inline(always)]
    pub fn update<S: Simd>(&mut self, simd: S, last: Slipping<S>, proof: Proof, holding: Float<S>) -> Float<S> {
        let ([slip, earlier], overloads) = (last.slip, self.overloads.get(simd));
        let is_at_limit = (last.friction - last.limit).abs().simd_le(last.limit * AT_LIMIT);
        let goes_on =
            is_at_limit & ((slip - earlier).simd_gt(last.holding * LEAST_OVERLOAD) | overloads.simd_eq(LOOSE));
        let overloads = goes_on.select(overloads + 1.0, Float::splat(simd, 0.0));
        let is_loose = overloads.simd_ge(proof.substeps) | slip.simd_gt(last.holding * proof.slip);
        self.overloads.set(is_loose.select(Float::splat(simd, LOOSE), overloads));
        is_loose.select(self.kinetic.get(simd), holding)
    }
}
