//! Contacts with a polygon: up to two points against a face, solved as one block.

use fearless_simd::prelude::*;

use super::{
    approach::Approach,
    batch::{Along, Batch, BatchFindings, ContactContext, Effort},
    boxes::BoxFeatures,
    features::Features,
    pairs::{ContactPairs, PairMotions, speed_along},
    warm_start::WarmStart,
};
use crate::physics::{
    bodies::{
        solver::{
            crush,
            lanes::{Float, Lanes, Twist, Vector, set_lanes},
            solver_bodies::{Indexing, Quad},
            starts::SubstepStart,
        },
        tolerance::{FACE_PREFERENCE, SLOP},
    },
    prefetch::Ahead,
};

/// Two points act as a block unless they are so close that its determinant falls below this share of the diagonal.
const WELL_CONDITIONED: f32 = 1e-4;
/// A point glides along a face if its gap changes by less than this fraction of the size in a substep.
const GLIDE: f32 = 4.0 * SLOP as f32;
/// A point is pushed off by at most this fraction of the size in a substep because its path curves into the face. The parabola says
/// nothing of bodies that tumble by radians, and would fling them apart with more energy than they had.
const SHARPEST_CURVE: f32 = 0.25;
/// Beyond this turn in a substep, in rad, a corner that is not among the points may come down.
const FAST_TURN: f32 = 0.04;

#[derive(Clone, Default)]
#[repr(C, align(64))]
pub struct FaceBatch {
    pub(super) points: [FacePoint; 2],
    /// The speed at one point that a unit impulse at the other makes.
    coupling: Lanes,
    /// The first row of the inverse of the block's matrix.
    inverse: [Lanes; 2],
    /// For each point, a bit for each lane in which it arrives in this substep.
    arrivals: [u8; 2],
    pub(super) pairs: ContactPairs,
    features: Features,
    /// One where the second body of `ContactPairs::slots` has the face.
    pub(super) flipped: Lanes,
}

// Such a size would crowd each field of all batches into a few of the cache's sets.
const _: () = assert!(!size_of::<FaceBatch>().is_power_of_two());

#[derive(Clone, Default)]
pub(super) struct FacePoint {
    /// r × n for each body.
    levers: [Lanes; 2],
    /// Zero where the point does not rest.
    mass: Lanes,
    /// The rate at which the gap grew at the start of the substep.
    speed: Lanes,
    clearance: Lanes,
    pub(super) impulse: Lanes,
    excess_overlap: Lanes,
    /// The sliding speed that a unit impulse here makes.
    slip: Lanes,
}

impl FacePoint {
    #[inline(always)]
    pub(super) fn levers<S: Simd>(&self, simd: S) -> [Float<S>; 2] {
        [self.levers[0].get(simd), self.levers[1].get(simd)]
    }
}

impl Batch for FaceBatch {
    fn pairs(&self) -> &ContactPairs {
        &self.pairs
    }

    fn pairs_mut(&mut self) -> &mut ContactPairs {
        &mut self.pairs
    }

    #[inline(always)]
    fn fetch_later_sums(&self) {
        self.points.iter().for_each(|point| Self::AHEAD.fetch_between(&point.mass, &point.excess_overlap));
        self.pairs.fetch_bodies(Self::AHEAD);
        self.pairs.fetch_friction(Self::AHEAD);
        self.pairs.fetch_sums(Self::AHEAD);
    }

    fn fill(&mut self, lane: usize, warm: WarmStart, context: &ContactContext, indexing: Indexing) {
        let pairs = &mut self.pairs;
        let bodies = context.properties_of(pairs.slots[lane]);
        let surface = context.surfaces.between(bodies[0].material, bodies[1].material);
        let is_crushed = crush::is_crushed(bodies, || surface);
        pairs.crushed.set_lane(lane, is_crushed);
        if self.features.defer_boxes(lane, pairs.slots[lane], context) {
            pairs.set_bodies(lane, pairs.slots[lane], bodies, indexing);
            pairs.set_surface(lane, &surface, 0.0, context.belt_speed(pairs.slots[lane]));
            return self.start_from(lane, warm);
        }
        let manifold = self.features.find(lane, pairs.slots[lane], context, is_crushed);
        let slots = manifold.roles(pairs.slots[lane]);
        let [a, b] = context.properties_of(slots);
        pairs.set_bodies(lane, slots, [a, b], indexing);
        pairs.set_surface(lane, &surface, manifold.radius, context.belt_speed(slots));
        if std::mem::replace(&mut self.flipped[lane], manifold.flipped.into()) != f32::from(manifold.flipped) {
            pairs.flip_sums(lane);
        }

        let mut warm = warm.flipped_if(manifold.flipped);
        // A polygon that rolls onto its next edge has its pivot at the other end of it.
        let (low, high) = if manifold.gap(0) <= manifold.gap(1) { (0, 1) } else { (1, 0) };
        if manifold.gap(high) > SLOP * a.size.min(b.size)
            && warm.normal[low] == 0.0
            && manifold.gap(low) < manifold.gap(high) / 2.0
        {
            warm.normal.swap(low, high);
        }
        self.start_from(lane, warm);
    }

    #[inline]
    fn warm(&self, lane: usize) -> WarmStart {
        let warm = WarmStart {
            normal: self.points.each_ref().map(|point| point.impulse[lane]),
            resting: self.points.each_ref().map(|point| point.mass[lane] > 0.0),
            ..self.pairs.warm(lane)
        };
        warm.flipped_if(self.flipped[lane] > 0.0)
    }

    fn has_landed(&self, lane: usize) -> bool {
        (0..2).any(|index| self.arrivals[index] & (1 << lane) != 0 && self.points[index].impulse[lane] > 0.0)
    }

    #[inline(always)]
    fn impulses<S: Simd>(&self, simd: S) -> Along<S> {
        let normal = [self.points[0].impulse.get(simd), self.points[1].impulse.get(simd)];
        Along { normal, tangent: self.pairs.friction.impulse.get(simd) }
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> Float<S> {
        self.points[0].impulse.get(simd) + self.points[1].impulse.get(simd)
    }

    #[inline(always)]
    fn power<S: Simd>(&self, simd: S) -> Float<S> {
        let [left, right] = &self.points;
        left.impulse.get(simd) * left.speed.get(simd) + right.impulse.get(simd) * right.speed.get(simd)
    }

    #[inline(always)]
    fn measure<S: Simd>(
        &mut self,
        simd: S,
        context: &ContactContext,
        start: &SubstepStart,
        against_static: bool,
    ) -> BatchFindings {
        let (h, zero, used) = (context.h as f32, Float::splat(simd, 0.0), self.pairs.used(simd));
        let (mut read, mut flipped) = (self.read(simd, start), 0);
        self.features.fetch(Self::AHEAD);
        if self.pairs.any_resting {
            self.count_outcome(simd, &read.0.velocities);
        }
        let stale = used & self.features.drift(simd, read.0.moved, read.1).simd_gt(self.features.life.get(simd));
        if stale.any_true() {
            let (are_boxes, roles) = (self.features.are_boxes(simd), self.flipped.get(simd));
            let mut has_new_roles = (stale & are_boxes).any_true() && self.refresh_boxes(simd, read.0.moved, read.1);
            if (stale & !are_boxes).any_true() {
                self.refresh((stale & !are_boxes).to_bitmask(), context, start.indexing);
                has_new_roles = true;
            }
            if has_new_roles {
                read = self.read(simd, start);
                flipped = (!self.flipped.get(simd).simd_eq(roles)).to_bitmask();
            }
        }
        self.pairs.fetch_bodies(Self::AHEAD);
        let load = self.load(simd);
        let (pairs, features) = (&mut self.pairs, &self.features);
        let (PairMotions { moved, velocities: velocities @ [a, b], trend, last_change }, rotations, spin_trends) = read;
        let offset = features.origins.get(simd) + moved;
        let normal = rotations[0].rotate(features.normal.get(simd));
        let (size, radius) = (pairs.size.get(simd), features.radius.get(simd));

        let turn = (a.angular.abs() + b.angular.abs()) * h;
        let travel = (b.linear - a.linear).length_bound() * h + turn * features.swing.get(simd);
        // Points keep their identity only while the bodies barely move against each other.
        let is_slow = travel.simd_lt(size * SLOP as f32);
        let is_crushed = pairs.is_crushed(simd, travel);

        let (mut resting, mut candidates, mut overlaps) = ([!used; 2], used & !used, used & !used);
        let mut lowest = Float::splat(simd, f32::MAX);
        for (index, point) in self.points.iter_mut().enumerate() {
            Self::AHEAD.fetch(point);
            let arm = rotations[1].rotate(features.points[index].get(simd));
            let levers = [(offset + arm).cross(normal), arm.cross(normal)];
            let height = normal.dot(offset + arm);
            let speed = speed_along(&velocities, normal, levers);
            // The point's acceleration as seen from the turning face: centripetal, Coriolis and centrifugal.
            let across = normal.cross(b.linear - a.linear) + b.angular * normal.dot(arm);
            let sliding = across - a.angular * height;
            let curvature = a.angular * (across + sliding) - b.angular * b.angular * normal.dot(arm)
                + features.bend.get(simd) * sliding * sliding;
            // Between bodies that move fast, only a point that glides along the face can be told to rest from here.
            let (closing, gliding) = (curvature * (h / 2.0) - speed, size * (GLIDE / h));
            let closing = is_slow.select(closing, closing.max(speed.abs() + curvature.abs() * h - gliding));
            let approach = Approach {
                gap: height - features.height.get(simd) - radius,
                speed,
                closing,
                curvature: curvature.max(size * (-2.0 * SHARPEST_CURVE / (h * h))),
                // A load on the other point counts as pressing too, as it does for impacts.
                pressing: load * pairs.mobility(simd)
                    - (normal.dot(trend) + spin_trends[1] * levers[1] - spin_trends[0] * levers[0]).min(0.0),
                last_change,
                is_inelastic: pairs.is_inelastic(simd),
                size,
                h,
            };
            let exists = features.count.get(simd).simd_gt(index as f32);
            let rests = exists
                & (approach.rests(
                    point.impulse.get(simd),
                    is_slow & point.mass.get(simd).simd_gt(0.0),
                    against_static,
                ) | is_crushed & approach.is_near());
            point.speed.set(speed);
            point.levers[0].set(levers[0]);
            point.levers[1].set(levers[1]);
            point.mass.set(rests.select(1.0 / pairs.mobility_at(simd, levers, levers), zero));
            point.impulse.set(pairs.stays_loaded(simd, rests, speed * h).select(point.impulse.get(simd), zero));
            point.clearance.set(approach.clearance(point.impulse.get(simd)));
            point.excess_overlap.set(approach.excess_overlap());
            resting[index] = rests;
            self.arrivals[index] = approach.arrivals(rests, point.impulse.get(simd)) as u8;
            candidates |= exists & !rests & approach.may_touch();
            overlaps |= rests & approach.overlaps();
            lowest = lowest.min(normal.dot(arm));
        }
        pairs.fetch_friction(Self::AHEAD);
        pairs.normal.set(normal);
        pairs.friction.levers[0].set(normal.dot(offset) + lowest - radius);
        pairs.friction.levers[1].set(lowest - radius);

        // The features tell nothing about a pair that moves far in a substep, unless it slides under load.
        let room = features.separation.get(simd) - features.life.get(simd);
        let tumbles = turn.simd_gt(FAST_TURN) & features.swing.get(simd).simd_gt(0.0);
        candidates |= !is_slow & !is_crushed & travel.simd_gt(room) & (self.load(simd).simd_le(0.0) | tumbles);

        self.pairs.any_resting = (resting[0] | resting[1]).any_true();
        if self.pairs.any_resting {
            self.prepare_block(simd);
            self.pairs.measure_friction(
                simd,
                &velocities,
                resting[0] | resting[1],
                (self.load(simd), None),
                context.proof,
            );
        } else {
            self.pairs.release();
        }
        Self::AHEAD.fetch_between(&self.coupling, &self.pairs);
        self.pairs.fetch_sums(Self::AHEAD);
        BatchFindings {
            arrivals: (self.arrivals[0] | self.arrivals[1]).into(),
            candidates: (used & candidates).to_bitmask(),
            overlaps: overlaps.any_true(),
            flipped,
        }
    }

    #[inline(always)]
    fn speeds<S: Simd>(&mut self, simd: S, bodies: &mut [Twist<S>; 2], ahead: Option<Ahead>) -> Along<S> {
        if let Some(ahead) = ahead {
            ahead.fetch(&self.points);
        }
        self.pairs.solve_rolling(simd, bodies, self.load(simd));
        let ([left, right], direction) = (&self.points, self.pairs.normal.get(simd));
        let normal = [
            left.clearance.get(simd) + speed_along(bodies, direction, left.levers(simd)),
            right.clearance.get(simd) + speed_along(bodies, direction, right.levers(simd)),
        ];
        Along { normal, tangent: self.pairs.slip(simd, bodies) }
    }

    #[inline(always)]
    fn solve<S: Simd>(
        &mut self,
        simd: S,
        speeds: Along<S>,
        effort: Effort,
        ahead: Option<Ahead>,
    ) -> (Along<S>, Float<S>) {
        let [left, right] = &self.points;
        let before = self.impulses(simd).normal;
        let steps = self.solve_block(simd, before, speeds.normal);
        let slip = speeds.tangent + right.slip.get(simd) * steps[1] + left.slip.get(simd) * steps[0];
        let impulses = [before[0] + steps[0], before[1] + steps[1]];
        self.points[0].impulse.set(impulses[0]);
        self.points[1].impulse.set(impulses[1]);
        if let Some(ahead) = ahead {
            ahead.fetch_between(&self.coupling, &self.pairs);
            self.pairs.fetch_bodies(ahead);
        }

        let (normal, load) = ([impulses[0] - before[0], impulses[1] - before[1]], impulses[0] + impulses[1]);
        let tangent = self.pairs.solve_friction(simd, slip, load);
        let largest = normal[0].abs().max(normal[1].abs()).max(tangent.abs());
        (Along { normal, tangent }, self.pairs.unsettled(simd, largest, load * effort.settled()))
    }

    #[inline(always)]
    fn moments<S: Simd>(&self, simd: S, impulses: [Float<S>; 2]) -> Option<[Float<S>; 2]> {
        Some(self.normal_moments(simd, impulses))
    }

    #[inline(always)]
    fn bound<S: Simd>(&self, simd: S, impulse: Vector<S>, [_, moment]: [Float<S>; 2]) -> Float<S> {
        impulse.length_bound().max(moment.abs() / self.pairs.size.get(simd).max(f32::MIN_POSITIVE))
    }

    #[inline(always)]
    fn solve_positions<S: Simd>(&self, simd: S, corrections: &mut [Quad]) -> Float<S> {
        let mut bodies = self.pairs.gather(simd, corrections);
        let ([left, right], normal) = (&self.points, self.pairs.normal.get(simd));
        let gaps = [
            speed_along(&bodies, normal, left.levers(simd)) - left.excess_overlap.get(simd),
            speed_along(&bodies, normal, right.levers(simd)) - right.excess_overlap.get(simd),
        ];
        let pushes = self.solve_block(simd, [Float::splat(simd, 0.0); 2], gaps);
        self.pairs.push(simd, &mut bodies, normal * (pushes[0] + pushes[1]));
        self.pairs.turn(simd, &mut bodies, self.normal_moments(simd, pushes));
        self.pairs.scatter(simd, bodies, corrections);
        (pushes[0] + pushes[1]) * self.pairs.mobility(simd) / self.pairs.size.get(simd).max(f32::MIN_POSITIVE)
    }
}

impl FaceBatch {
    /// Of two normal impulses, about each body's centre.
    #[inline(always)]
    fn normal_moments<S: Simd>(&self, simd: S, [first, second]: [Float<S>; 2]) -> [Float<S>; 2] {
        let (left, right) = (self.points[0].levers(simd), self.points[1].levers(simd));
        [left[0] * first + right[0] * second, left[1] * first + right[1] * second]
    }

    /// The bodies' motions, their rotations, and the last substep's smooth changes of their spins.
    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, start: &SubstepStart) -> (PairMotions<S>, [Vector<S>; 2], [Float<S>; 2]) {
        let [a, b] = self.pairs.columns(simd, start.turns);
        (self.pairs.motions(simd, start), [Vector { x: a[0], y: a[1] }, Vector { x: b[0], y: b[1] }], [a[2], b[2]])
    }

    #[inline]
    fn start_from(&mut self, lane: usize, warm: WarmStart) {
        self.pairs.start_from(lane, warm);
        for (index, point) in self.points.iter_mut().enumerate() {
            (point.impulse[lane], point.mass[lane]) = (warm.normal[index], f32::from(warm.resting[index]));
        }
    }

    /// As [`Self::refresh`], for all the pairs of rectangles. Returns whether any exchanged their roles.
    #[inline(always)]
    fn refresh_boxes<S: Simd>(&mut self, simd: S, moved: Vector<S>, rotations: [Vector<S>; 2]) -> bool {
        let (lanes, size, flipped) = (self.features.are_boxes(simd), self.pairs.size.get(simd), self.flipped.get(simd));
        let (mut boxes, [left, right]) = (self.features.boxes(simd, moved, rotations), &mut self.points);
        let preference = size * (1.0 - flipped * 2.0) * FACE_PREFERENCE as f32;
        let flips = lanes & boxes.reversed().separation().simd_gt(boxes.separation() + preference);
        if flips.any_true() {
            boxes = boxes.reversed_where(flips);
            self.pairs.flip(simd, flips);
            self.features.flip(simd, flips);
            self.flipped.set_where(flips, 1.0 - flipped);
            left.impulse.swap_where(simd, flips, &mut right.impulse);
            left.mass.swap_where(simd, flips, &mut right.mass);
        }
        let BoxFeatures { gaps, has_points, .. } =
            self.features.find_of_boxes(simd, &boxes, size, self.pairs.crushed.get(simd));
        let (low, high) = (gaps[0].min(gaps[1]), gaps[0].max(gaps[1]));
        let on_lower = gaps[0].simd_le(gaps[1]).select(left.impulse.get(simd), right.impulse.get(simd));
        let has_rolled = high.simd_gt(size * SLOP as f32) & on_lower.simd_eq(0.0) & low.simd_lt(high * 0.5);
        left.impulse.swap_where(simd, lanes & has_points & has_rolled, &mut right.impulse);
        flips.any_true()
    }

    #[inline(never)]
    fn refresh(&mut self, lanes: u64, context: &ContactContext, indexing: Indexing) {
        for lane in set_lanes(lanes) {
            self.fill(lane, self.warm(lane), context, indexing);
        }
    }

    #[inline(always)]
    fn prepare_block<S: Simd>(&mut self, simd: S) {
        let [left, right] = &self.points;
        let coupling = self.pairs.mobility_at(simd, left.levers(simd), right.levers(simd));
        let masses = left.mass.get(simd) * right.mass.get(simd);
        let determinant = 1.0 - coupling * coupling * masses;
        let scale = determinant.simd_gt(WELL_CONDITIONED).select(1.0 / determinant, Float::splat(simd, 0.0));
        self.coupling.set(coupling);
        self.inverse[0].set(left.mass.get(simd) * scale);
        self.inverse[1].set(-coupling * masses * scale);
        for point in &mut self.points {
            point.slip.set(self.pairs.turning_mobility(simd, point.levers(simd), self.pairs.friction.levers(simd)));
        }
    }

    /// The changes of the two impulses after which neither pulls and neither point closes. The first is guessed as if
    /// both pushed; the second then follows from it exactly, and the first from the second.
    #[inline(always)]
    fn solve_block<S: Simd>(&self, simd: S, before: [Float<S>; 2], speeds: [Float<S>; 2]) -> [Float<S>; 2] {
        let ([left, right], coupling) = (&self.points, self.coupling.get(simd));
        let masses = [left.mass.get(simd), right.mass.get(simd)];
        let guess = (-self.inverse[0].get(simd) * speeds[0] - self.inverse[1].get(simd) * speeds[1]).max(-before[0]);
        let second = (-masses[1] * speeds[1] - masses[1] * coupling * guess).max(-before[1]);
        let first = (-masses[0] * speeds[0] - masses[0] * coupling * second).max(-before[0]);
        [first, second]
    }
}
