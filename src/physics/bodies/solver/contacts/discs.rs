//! Contacts between two discs: one point, and a normal through both centres.

use bevy::math::DVec2;
use fearless_simd::prelude::*;

use super::{
    approach::Approach,
    batch::{Batch, Findings, Scene},
    couple::{Couples, Motions},
    lanes::{Float, Lanes, VectorLanes},
    warm::Warm,
};
use crate::physics::bodies::solver::frame::{Indexing, Quad, Start};

/// Discs with the same centre are taken to be this fraction of a radius apart, which gives them a normal.
const COINCIDENT: f64 = 1e-5;
/// Successive multiples of this angle never repeat, so discs spawned on one spot part in all directions.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

#[derive(Clone, Default)]
pub struct DiscBatch {
    couples: Couples,
    /// 1/(1/m_a + 1/m_b) where the contact rests, and zero where it does not.
    mass: Lanes,
    clearance: Lanes,
    impulse: Lanes,
    excess_overlap: Lanes,
    /// From the first disc's origin to the second one's.
    offset: VectorLanes,
}

impl Batch for DiscBatch {
    fn couples(&self) -> &Couples {
        &self.couples
    }

    fn couples_mut(&mut self) -> &mut Couples {
        &mut self.couples
    }

    fn fill(&mut self, lane: usize, warm: Warm, scene: &Scene, indexing: Indexing) {
        let couples = &mut self.couples;
        let slots = couples.slots[lane];
        let [a, b] = scene.traits_of(slots);
        couples.set_bodies(lane, slots, [a, b], indexing);
        couples.set_surface(
            lane,
            &scene.surfaces.between(a.material, b.material),
            a.radius * b.radius / (a.radius + b.radius),
        );
        (couples.friction.levers[0][lane], couples.friction.levers[1][lane]) = (a.radius as f32, -b.radius as f32);
        (couples.friction.impulse[lane], couples.rolling.impulse[lane]) = (warm.friction, warm.rolling);
        (self.impulse[lane], self.mass[lane]) = (warm.normal[0], f32::from(warm.resting[0]));

        let [from, to] = scene.origins_of(slots);
        let least = COINCIDENT * b.radius;
        let offset = if from.distance_squared(to) > least * least {
            to - from
        } else {
            DVec2::from_angle(GOLDEN_ANGLE * f64::from(b.key)) * least
        };
        self.offset.set_lane(lane, offset);
    }

    fn warm(&self, lane: usize) -> Warm {
        Warm {
            normal: [self.impulse[lane], 0.0],
            friction: self.couples.friction.impulse[lane],
            rolling: self.couples.rolling.impulse[lane],
            resting: [self.mass[lane] > 0.0, false],
        }
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> Float<S> {
        self.impulse.get(simd)
    }

    #[inline(always)]
    fn prepare<S: Simd>(
        &mut self,
        simd: S,
        scene: &Scene,
        start: &Start,
        kicks: &mut [Quad],
        against_static: bool,
    ) -> Findings {
        let (couples, h, zero) = (&mut self.couples, scene.h as f32, Float::splat(simd, 0.0));
        let Motions { moved, velocities, trend, history } = couples.motions(simd, start);

        let offset = self.offset.get(simd) + moved;
        let distance = offset.dot(offset).sqrt();
        let normal = offset * (1.0 / distance.max(f32::MIN_POSITIVE));
        let radii = couples.friction.levers[0].get(simd) - couples.friction.levers[1].get(simd);
        let velocity = velocities[1].linear - velocities[0].linear;
        let (speed, across) = (normal.dot(velocity), normal.cross(velocity));
        let bend = 1.0 / distance.max(radii).max(f32::MIN_POSITIVE);
        let approach = Approach {
            gap: distance - radii,
            speed,
            closing: (velocity.dot(velocity) * (h / 2.0) - distance * speed) * bend,
            curvature: across * across * bend,
            pressing: -normal.dot(trend),
            history,
            is_inelastic: couples.is_inelastic(simd),
            size: couples.size.get(simd),
            h,
        };
        let used = couples.used(simd);
        let resting = used & approach.rests(self.impulse.get(simd), self.mass.get(simd).simd_gt(0.0), against_static);
        let impulse = resting.select(self.impulse.get(simd), zero);
        couples.normal.set(normal);
        self.mass.set(resting.select(1.0 / couples.mobility(simd), zero));
        self.impulse.set(impulse);
        self.clearance.set(approach.clearance(impulse));
        self.excess_overlap.set(approach.excess_overlap());

        couples.any_resting = resting.any_true();
        if couples.any_resting {
            let mut pair = couples.gather(simd, kicks);
            couples.push(simd, &mut pair, normal * impulse);
            couples.prepare_friction(simd, &velocities, resting, &mut pair);
            couples.scatter(simd, pair, kicks);
        } else {
            couples.release();
        }
        Findings {
            suspects: (used & !resting & approach.may_touch()).to_bitmask(),
            overlaps: (resting & approach.overlaps()).any_true(),
        }
    }

    #[inline(always)]
    fn solve_velocities<S: Simd>(&mut self, simd: S, kicks: &mut [Quad]) -> Float<S> {
        let couples = &mut self.couples;
        let mut pair = couples.gather(simd, kicks);
        let normal = couples.normal.get(simd);

        // The impulse that stops the approach; the sum over the passes may push but never pull.
        let speed = self.clearance.get(simd) + normal.dot(pair[1].linear - pair[0].linear);
        let before = self.impulse.get(simd);
        let impulse = (before - self.mass.get(simd) * speed).max(0.0);
        self.impulse.set(impulse);
        couples.push(simd, &mut pair, normal * (impulse - before));

        let friction_change = couples.solve_friction(simd, &mut pair, impulse);
        couples.scatter(simd, pair, kicks);
        (impulse - before).abs().max(friction_change) * couples.mobility(simd)
    }

    #[inline(always)]
    fn solve_positions<S: Simd>(&self, simd: S, shifts: &mut [Quad]) -> Float<S> {
        let couples = &self.couples;
        let mut pair = couples.gather(simd, shifts);
        let normal = couples.normal.get(simd);
        let overlap = self.excess_overlap.get(simd) - normal.dot(pair[1].linear - pair[0].linear);
        let push = self.mass.get(simd) * overlap.max(0.0);
        couples.push(simd, &mut pair, normal * push);
        couples.scatter(simd, pair, shifts);
        push * couples.mobility(simd) / couples.size.get(simd).max(f32::MIN_POSITIVE)
    }
}
