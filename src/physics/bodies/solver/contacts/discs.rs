//! Contacts between two discs: one point, and a normal through both centres.

use fearless_simd::prelude::*;

use super::{
    approach::Approach,
    batch::{Along, Batch, BatchFindings, ContactContext, Effort},
    pairs::{ContactPairs, PairMotions},
    warm_start::WarmStart,
};
use crate::{
    math,
    physics::{
        bodies::solver::{
            crush,
            lanes::{Float, Lanes, Twist, Vector, VectorLanes},
            solver_bodies::{Indexing, Quad},
            starts::SubstepStart,
        },
        prefetch::Ahead,
    },
};

/// Discs with the same centre are taken to be this fraction of a radius apart, which gives them a normal.
const COINCIDENT: f64 = 1e-5;
/// Successive multiples of this angle never repeat, so discs spawned on one spot part in all directions.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

#[derive(Clone, Default)]
#[repr(C, align(64))]
pub struct DiscBatch {
    /// From the first disc's origin to the second one's.
    offset: VectorLanes,
    /// 1/(1/m_a + 1/m_b) where the contact rests, and zero where it does not.
    mass: Lanes,
    /// The rate at which the gap grew at the start of the substep.
    speed: Lanes,
    clearance: Lanes,
    impulse: Lanes,
    excess_overlap: Lanes,
    pairs: ContactPairs,
}

impl Batch for DiscBatch {
    fn pairs(&self) -> &ContactPairs {
        &self.pairs
    }

    fn pairs_mut(&mut self) -> &mut ContactPairs {
        &mut self.pairs
    }

    #[inline(always)]
    fn fetch_later_sums(&self) {
        Self::AHEAD.fetch_between(&self.mass, &self.excess_overlap);
        self.pairs.fetch_bodies(Self::AHEAD);
        self.pairs.fetch_friction(Self::AHEAD);
        self.pairs.fetch_sums(Self::AHEAD);
    }

    fn fill(&mut self, lane: usize, warm: WarmStart, context: &ContactContext, indexing: Indexing) {
        let pairs = &mut self.pairs;
        let slots = pairs.slots[lane];
        let [a, b] = context.properties_of(slots);
        pairs.set_bodies(lane, slots, [a, b], indexing);
        let surface = context.surfaces.between(a.material, b.material);
        pairs.crushed.set_lane(lane, crush::is_crushed([a, b], || surface));
        pairs.set_surface(lane, &surface, a.radius * b.radius / (a.radius + b.radius), context.belt_speed(slots));
        (pairs.friction.levers[0][lane], pairs.friction.levers[1][lane]) = (a.radius as f32, -b.radius as f32);
        pairs.start_from(lane, warm);
        (self.impulse[lane], self.mass[lane]) = (warm.normal[0], f32::from(warm.resting[0]));

        let [from, to] = context.origins_of(slots);
        let least = COINCIDENT * b.radius;
        let offset = if from.distance_squared(to) > least * least {
            to - from
        } else {
            math::unit_vector(GOLDEN_ANGLE * f64::from(b.key)) * least
        };
        self.offset.set_lane(lane, offset);
    }

    #[inline]
    fn warm(&self, lane: usize) -> WarmStart {
        WarmStart {
            normal: [self.impulse[lane], 0.0],
            resting: [self.mass[lane] > 0.0, false],
            ..self.pairs.warm(lane)
        }
    }

    fn has_landed(&self, lane: usize) -> bool {
        self.impulse[lane] > 0.0
    }

    #[inline(always)]
    fn impulses<S: Simd>(&self, simd: S) -> Along<S> {
        Along {
            normal: [self.impulse.get(simd), Float::splat(simd, 0.0)],
            tangent: self.pairs.friction.impulse.get(simd),
        }
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> Float<S> {
        self.impulse.get(simd)
    }

    #[inline(always)]
    fn power<S: Simd>(&self, simd: S) -> Float<S> {
        self.impulse.get(simd) * self.speed.get(simd)
    }

    #[inline(always)]
    fn measure<S: Simd>(
        &mut self,
        simd: S,
        context: &ContactContext,
        start: &SubstepStart,
        against_static: bool,
    ) -> BatchFindings {
        let (pairs, h, zero) = (&mut self.pairs, context.h as f32, Float::splat(simd, 0.0));
        let PairMotions { moved, velocities, trend, last_change } = pairs.motions(simd, start);

        Self::AHEAD.fetch_between(&self.offset, pairs);
        pairs.fetch_bodies(Self::AHEAD);
        let offset = self.offset.get(simd) + moved;
        let distance = offset.dot(offset).sqrt();
        let normal = offset * (1.0 / distance.max(f32::MIN_POSITIVE));
        let radii = pairs.friction.levers[0].get(simd) - pairs.friction.levers[1].get(simd);
        let velocity = velocities[1].linear - velocities[0].linear;
        let (speed, across) = (normal.dot(velocity), normal.cross(velocity));
        let bend = 1.0 / distance.max(radii).max(f32::MIN_POSITIVE);
        let approach = Approach {
            gap: distance - radii,
            speed,
            closing: (velocity.dot(velocity) * (h / 2.0) - distance * speed) * bend,
            curvature: across * across * bend,
            pressing: -normal.dot(trend),
            last_change,
            is_inelastic: pairs.is_inelastic(simd),
            size: pairs.size.get(simd),
            h,
        };
        let used = pairs.used(simd);
        let is_crushed = pairs.is_crushed(simd, velocity.length_bound() * h);
        let resting = used
            & (approach.rests(self.impulse.get(simd), self.mass.get(simd).simd_gt(0.0), against_static)
                | is_crushed & approach.is_near());
        let impulse = pairs.stays_loaded(simd, resting, speed * h).select(self.impulse.get(simd), zero);
        let power = self.impulse.get(simd) * approach.speed_along_last_normal();
        pairs.fetch_friction(Self::AHEAD);
        self.speed.set(speed);
        pairs.normal.set(normal);
        // A product, so that the division need not wait for the choice.
        let share = resting.select(Float::splat(simd, 1.0), zero);
        self.mass.set(share * (1.0 / pairs.mobility(simd).max(f32::MIN_POSITIVE)));
        self.impulse.set(impulse);
        self.clearance.set(approach.clearance(impulse));
        self.excess_overlap.set(approach.excess_overlap());

        pairs.any_resting = resting.any_true();
        if pairs.any_resting {
            pairs.measure_friction(simd, &velocities, resting, (impulse, Some(power)), context.proof);
        } else {
            pairs.release();
        }
        pairs.fetch_sums(Self::AHEAD);
        BatchFindings {
            arrivals: if pairs.any_resting { approach.arrivals(resting, impulse) } else { 0 },
            candidates: (used & !resting & approach.may_touch()).to_bitmask(),
            overlaps: (resting & approach.overlaps()).any_true(),
            flipped: 0,
        }
    }

    #[inline(always)]
    fn speeds<S: Simd>(&mut self, simd: S, bodies: &mut [Twist<S>; 2], ahead: Option<Ahead>) -> Along<S> {
        if let Some(ahead) = ahead {
            ahead.fetch_between(&self.mass, &self.excess_overlap);
        }
        self.pairs.solve_rolling(simd, bodies, self.impulse.get(simd));
        let speed = self.clearance.get(simd) + self.pairs.normal.get(simd).dot(bodies[1].linear - bodies[0].linear);
        Along { normal: [speed; 2], tangent: self.pairs.slip(simd, bodies) }
    }

    #[inline(always)]
    fn solve<S: Simd>(
        &mut self,
        simd: S,
        speeds: Along<S>,
        effort: Effort,
        ahead: Option<Ahead>,
    ) -> (Along<S>, Float<S>) {
        // The impulse that stops the approach; the sum over the passes may push but never pull.
        let before = self.impulse.get(simd);
        let impulse = (before - self.mass.get(simd) * effort.relaxation * speeds.normal[0]).max(0.0);
        self.impulse.set(impulse);
        if let Some(ahead) = ahead {
            self.pairs.fetch_bodies(ahead);
        }

        // It goes through both centres, and leaves the slip as it was.
        let (change, tangent) = (impulse - before, self.pairs.solve_friction(simd, speeds.tangent, impulse));
        (
            Along { normal: [change, Float::splat(simd, 0.0)], tangent },
            self.pairs.unsettled(simd, change.abs().max(tangent.abs()), impulse * effort.settled()),
        )
    }

    #[inline(always)]
    fn moments<S: Simd>(&self, _: S, _: [Float<S>; 2]) -> Option<[Float<S>; 2]> {
        None
    }

    #[inline(always)]
    fn bound<S: Simd>(&self, _: S, impulse: Vector<S>, _: [Float<S>; 2]) -> Float<S> {
        impulse.length_bound()
    }

    #[inline(always)]
    fn solve_positions<S: Simd>(&self, simd: S, corrections: &mut [Quad]) -> Float<S> {
        let pairs = &self.pairs;
        let mut bodies = pairs.gather(simd, corrections);
        let normal = pairs.normal.get(simd);
        let overlap = self.excess_overlap.get(simd) - normal.dot(bodies[1].linear - bodies[0].linear);
        let push = self.mass.get(simd) * overlap.max(0.0);
        pairs.push(simd, &mut bodies, normal * push);
        pairs.scatter(simd, bodies, corrections);
        push * pairs.mobility(simd) / pairs.size.get(simd).max(f32::MIN_POSITIVE)
    }
}
