//! Whether a contact point rests, and what it then demands.

use fearless_simd::prelude::*;

use crate::physics::bodies::{
    solver::lanes::{Float, Mask},
    store::LastChange,
    tolerance::{FASTEST_PUSH, IMPACT_SUBSTEPS, LEFT_OVER, RESTING_OVERLAP, SLOP, SLOWEST_IMPACT},
};

/// A loaded contact closes a gap below this fraction of the size by only the second fraction of it in a substep. The
/// position passes open such gaps in a heap, and falling back through them at once would shake it for ever.
const SKIN: [f32; 2] = [0.05, 0.01];
/// A gap below this fraction of the size may be a touch, given the rounding of `f32`.
const ROUNDING: f32 = 2e-5;
/// Surfaces farther apart than this fraction of the size, plus what they close in a substep, are left alone.
const NEAR: f32 = 0.1;

/// One point of each of eight contacts, halfway through a substep.
pub struct Approach<S: Simd> {
    pub gap: Float<S>,
    /// The rate at which the gap grows.
    pub speed: Float<S>,
    /// The rate at which it shrank at the start of the substep.
    pub closing: Float<S>,
    /// The second derivative of the gap if no force acted: surfaces curve away from each other.
    pub curvature: Float<S>,
    /// How much the closing speed grew in the last substep.
    pub pressing: Float<S>,
    /// The larger [`LastChange`] of the two bodies.
    pub last_change: Float<S>,
    pub is_inelastic: Mask<S>,
    pub size: Float<S>,
    /// The length of the substep.
    pub h: f32,
}

impl<S: Simd> Approach<S> {
    /// Whether the contact solver takes the point. If not, a touch is an impact.
    #[inline(always)]
    pub fn rests(&self, impulse: Float<S>, rested: Mask<S>, against_static: bool) -> Mask<S> {
        let travel = self.closing * self.h;
        let carried_load = impulse.simd_gt(0.0) & travel.simd_lt(self.size);
        let kept_touching =
            rested & self.gap.simd_lt(self.slop()) & self.last_change.simd_eq(LastChange::Smooth as u8 as f32);
        // An impact would give the same result as the contact solver.
        let settles = self.is_inelastic & travel.simd_lt(self.slop());
        let mut rests = carried_load
            | kept_touching
            | settles
            | self.closing.simd_le(self.slowest_impact() * RESTING_OVERLAP as f32);
        // Impacts on static bodies never run out, so that nothing passes through them.
        if !against_static {
            rests |= self.last_change.simd_eq(LastChange::Spent as u8 as f32);
        }
        rests & self.is_near()
    }

    #[inline(always)]
    pub fn is_near(&self) -> Mask<S> {
        self.gap.simd_lt(self.size * NEAR + (self.closing * self.h).max(0.0))
    }

    /// A bit for each resting point that carried no load and comes in as fast as an impact.
    #[inline(always)]
    pub fn arrivals(&self, rests: Mask<S>, impulse: Float<S>) -> u64 {
        let unloaded = rests.to_bitmask() & impulse.simd_eq(0.0).to_bitmask();
        if unloaded == 0 { 0 } else { unloaded & self.closing.simd_gt(self.slowest_impact()).to_bitmask() }
    }

    /// The rate at which the gap grows, as the last substep would have measured it.
    #[inline(always)]
    pub fn speed_along_last_normal(&self) -> Float<S> {
        self.speed - self.curvature * self.h
    }

    /// Whether the gap may close within the substep.
    #[inline(always)]
    pub fn may_touch(&self) -> Mask<S> {
        let speed = self.speed.abs() + self.pressing.abs() + self.curvature.abs() * (self.h / 2.0);
        (self.gap - speed * (self.h / 2.0)).simd_lt(self.size * ROUNDING)
    }

    /// With the velocity changes' share added, this must not be negative, or the gap would be, a substep from now:
    /// gap + h·v + h²/2·curvature ≥ 0.
    #[inline(always)]
    pub fn clearance(&self, impulse: Float<S>) -> Float<S> {
        let gap = self.gap.max(0.0);
        let gap = impulse.simd_gt(0.0).select((gap - self.size * SKIN[0]).max(gap * SKIN[1]), gap);
        self.speed + gap * (1.0 / self.h) + self.curvature * (self.h / 2.0)
    }

    /// How far the position passes should move the surfaces apart; negative where there is room.
    #[inline(always)]
    pub fn excess_overlap(&self) -> Float<S> {
        (-self.gap - self.slop() * LEFT_OVER as f32 - self.speed.max(0.0) * self.h).min(self.size * FASTEST_PUSH as f32)
    }

    /// Whether the position passes are needed.
    #[inline(always)]
    pub fn overlaps(&self) -> Mask<S> {
        self.excess_overlap().simd_gt(self.slop() * (1.0 - LEFT_OVER as f32))
    }

    #[inline(always)]
    fn slowest_impact(&self) -> Float<S> {
        self.pressing.max(0.0) * IMPACT_SUBSTEPS as f32 + SLOWEST_IMPACT as f32
    }

    #[inline(always)]
    fn slop(&self) -> Float<S> {
        self.size * SLOP as f32
    }
}
