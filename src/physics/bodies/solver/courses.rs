//! The fat AABBs of eight bodies at once: what [`FatAabb::covers`] tests for one, and the rotations from their angles.

use bevy::math::DVec2;
use fearless_simd::prelude::*;

use super::lanes::{Float, Lanes, Vector, VectorLanes};
use crate::physics::bodies::store::{BodyProperties, FatAabb};

/// A body is off course if its Δv moves it by more than this fraction of its size in a substep: the contacts were
/// screened for impacts before Δv was known.
const JOLT: f64 = 0.2;
/// Up to this angle in rad, the first terms of the series for cos and sin are exact in `f32`.
pub const SMALL_TURN: f32 = 0.08;

#[derive(Clone, Copy, Default)]
pub struct Courses {
    room: [VectorLanes; 2],
    velocity: VectorLanes,
    /// Squared, and negative once the body has escaped.
    margin: Lanes,
    jolt: Lanes,
    swing: Lanes,
    rotation: VectorLanes,
    /// A bit for each lane whose body the iterating solver moves, and for each polygon that is in a pair.
    used: u8,
    pub polygons: u8,
    pub any_polygon: bool,
}

/// How eight bodies have moved since their fat AABBs were made, and in the last substep.
pub struct Moves<S: Simd> {
    pub moved: Vector<S>,
    pub turned: Float<S>,
    /// The changes of velocity and spin, times the length of the substep.
    pub jolt: (Vector<S>, Float<S>),
}

impl Courses {
    pub fn set(&mut self, lane: usize, fat_aabb: &FatAabb, body: &BodyProperties, is_paired: impl FnOnce() -> bool) {
        self.room[0].set_lane(lane, fat_aabb.low.as_dvec2());
        self.room[1].set_lane(lane, fat_aabb.high.as_dvec2());
        self.velocity.set_lane(lane, fat_aabb.velocity.as_dvec2());
        // All pairs of a driven body are measured, whatever its course.
        self.margin[lane] = if body.is_driven() { f32::INFINITY } else { fat_aabb.margin * fat_aabb.margin };
        if fat_aabb.has_escaped {
            self.note_escape(lane);
        }
        (self.jolt[lane], self.swing[lane]) = ((JOLT * body.size) as f32, body.swing as f32);
        self.rotation.set_lane(lane, if body.hull.is_some() { fat_aabb.rotation } else { DVec2::X });
        self.any_polygon |= body.hull.is_some();
        self.used |= u8::from(!body.is_direct) << lane;
        self.polygons |= u8::from(body.hull.is_some() && (body.is_driven() || is_paired())) << lane;
    }

    pub fn note_escape(&mut self, lane: usize) {
        self.margin[lane] = -1.0;
    }

    /// A bit for each body that the list of pairs does not cover, this many seconds after it was made.
    #[inline(always)]
    pub fn strays<S: Simd>(&self, simd: S, Moves { moved, turned, jolt }: Moves<S>, seconds: f32) -> u64 {
        let (low, high, swing) = (self.room[0].get(simd), self.room[1].get(simd), self.swing.get(simd));
        let (below, above) = (moved - low, high - moved);
        let is_inside = below.x.min(below.y).min(above.x.min(above.y)).simd_ge(turned.abs() * swing);
        let aside = moved - self.velocity.get(simd) * Float::splat(simd, seconds);
        let is_smooth = (jolt.0.length_bound() + jolt.1.abs() * swing).simd_le(self.jolt.get(simd));
        let is_covered = is_inside & is_smooth & aside.dot(aside).simd_le(self.margin.get(simd));
        !is_covered.to_bitmask() & u64::from(self.used)
    }

    /// The cos and sin of the polygons' angles after a small turn. A disc has those of no angle.
    #[inline(always)]
    pub fn rotations<S: Simd>(&self, simd: S, turn: Float<S>) -> Vector<S> {
        let turn = self.swing.get(simd).simd_gt(0.0).select(turn, Float::splat(simd, 0.0));
        let square = turn * turn;
        let (cos, sin) = (1.0 - square * (0.5 - square * (1.0 / 24.0)), turn * (1.0 - square * (1.0 / 6.0)));
        self.rotation.get(simd).rotate(Vector { x: cos, y: sin })
    }
}
