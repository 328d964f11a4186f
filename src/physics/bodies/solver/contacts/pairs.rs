//! What every contact has, whatever the shapes: two bodies, a normal, friction and rolling resistance.

use bevy::math::DVec2;
use fearless_simd::prelude::*;

use super::{
    breakaway::{Breakaway, Proof, Slipping},
    offsets::Offsets,
    warm_start::WarmStart,
};
use crate::physics::{
    bodies::{
        material::Surface,
        solver::{
            crush::CRUSH_TRAVEL,
            lanes::{Flags, Float, Lanes, Mask, Twist, Vector, VectorLanes, WIDTH, set_lanes},
            solver_bodies::{Indexing, NOBODY, Quad},
            starts::SubstepStart,
        },
        store::BodyProperties,
    },
    prefetch::Ahead,
};

/// A point has been flung off if it parts by this fraction of the size in a substep.
const FLUNG: f32 = 0.015;

/// Eight pairs of bodies, in which no moving body appears twice.
#[derive(Clone, Default)]
#[repr(C)]
pub struct ContactPairs {
    /// The number of lanes in use.
    pub len: usize,
    /// Whether any of them rests in this substep.
    pub any_resting: bool,
    /// Batches of one colour have no moving body in common either.
    pub colour: u16,
    pub any_rolling: bool,
    any_belt: bool,
    /// Whether any has more static than kinetic friction.
    any_breakaway: bool,
    any_sums: bool,
    /// Where the restitution is zero, and where it is less than one.
    inelastic: Flags,
    lossy: Flags,
    /// Where either body is linked, and where the pair is in a crush.
    linked: Flags,
    pub crushed: Flags,
    /// In the arrays that the kernels are given. The normal points from the first body to the second.
    offsets: [Offsets; 2],
    pub inverse_mass: [Lanes; 2],
    pub inverse_inertia: [Lanes; 2],
    pub size: Lanes,
    pub friction: Friction,
    pub normal: VectorLanes,
    sums: Sums,
    /// From here on they are seldom read.
    pub rolling: Rolling,
    /// The part of the friction's slip that comes from surfaces that run round their bodies.
    belt: Lanes,
    breakaway: Breakaway,
    /// The bodies' slots, in the order of `Store::ordered`.
    pub slots: [[u32; 2]; WIDTH],
}

#[derive(Clone, Default)]
#[repr(C)]
pub struct Friction {
    /// r × t for each body, where t is the tangent.
    pub levers: [Lanes; 2],
    /// The coefficient where it cannot stick, and the largest with which it does.
    yielding: Lanes,
    holding: Lanes,
    pub mass: Lanes,
    /// The sliding speed at the start of the substep.
    slip: Lanes,
    pub impulse: Lanes,
}

impl Friction {
    #[inline(always)]
    pub fn levers<S: Simd>(&self, simd: S) -> [Float<S>; 2] {
        [self.levers[0].get(simd), self.levers[1].get(simd)]
    }
}

/// The impulses on the second body in the step's substeps so far.
#[derive(Clone, Default)]
struct Sums {
    whole: VectorLanes,
    friction: Lanes,
    /// Twice the energy that the pair's impulses gave the bodies.
    energy: Lanes,
}

#[derive(Clone, Default)]
pub struct Rolling {
    /// The largest torque for each newton of normal force, in m.
    arm: Lanes,
    /// The relative spin at the start of the substep.
    spin: Lanes,
    pub impulse: Lanes,
}

/// The two bodies of eight pairs at the start of a substep.
pub struct PairMotions<S: Simd> {
    /// How the second will have moved against the first, from their fat AABBs' origins to halfway through.
    pub moved: Vector<S>,
    /// As seen from the first body's centre.
    pub velocities: [Twist<S>; 2],
    /// The last substep's smooth change of the relative velocity.
    pub trend: Vector<S>,
    /// The larger `LastChange` of the two.
    pub last_change: Float<S>,
}

impl ContactPairs {
    /// Fetches the bodies' offsets and masses of a later batch.
    #[inline(always)]
    pub fn fetch_bodies(&self, ahead: Ahead) {
        ahead.fetch_between(self, &self.friction);
    }

    #[inline(always)]
    pub fn fetch_friction(&self, ahead: Ahead) {
        ahead.fetch_between(&self.friction, &self.sums);
    }

    #[inline(always)]
    pub fn fetch_sums(&self, ahead: Ahead) {
        ahead.fetch(&self.sums);
    }

    /// Puts two bodies in a lane.
    pub fn set_bodies(&mut self, lane: usize, slots: [u32; 2], properties: [&BodyProperties; 2], indexing: Indexing) {
        for side in 0..2 {
            self.offsets[side]
                .set(lane, if properties[side].is_static() { NOBODY } else { indexing.index(slots[side] as usize) });
            self.inverse_mass[side][lane] = properties[side].inverse_mass as f32;
            self.inverse_inertia[side][lane] = properties[side].inverse_inertia as f32;
        }
        self.size[lane] = properties[0].size.min(properties[1].size) as f32;
        self.linked.set_lane(lane, properties[0].is_linked | properties[1].is_linked);
    }

    /// `radius` is that of the disc that rolls, or zero.
    pub fn set_surface(&mut self, lane: usize, surface: &Surface, radius: f64, belt_speed: f64) {
        self.belt[lane] = belt_speed as f32;
        self.any_belt |= belt_speed != 0.0;
        self.inelastic.set_lane(lane, surface.restitution == 0.0);
        self.lossy.set_lane(lane, surface.restitution < 1.0);
        self.friction.yielding[lane] = surface.friction as f32;
        self.friction.holding[lane] = surface.static_friction as f32;
        self.any_breakaway |= surface.static_friction > surface.friction;
        self.breakaway.kinetic[lane] = surface.friction as f32;
        self.rolling.arm[lane] = (surface.rolling_resistance * radius) as f32;
        self.any_rolling |= self.rolling.arm[lane] > 0.0;
    }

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

    /// A quad of each of both bodies, as columns.
    #[inline(always)]
    pub fn columns<S: Simd>(&self, simd: S, quads: &[Quad]) -> [[Float<S>; 4]; 2] {
        [self.offsets[0].gather(simd, quads), self.offsets[1].gather(simd, quads)]
    }

    #[inline(always)]
    fn set_columns<S: Simd>(&self, simd: S, [a, b]: [[Float<S>; 4]; 2], quads: &mut [Quad]) {
        self.offsets[0].scatter(simd, a, quads);
        self.offsets[1].scatter(simd, b, quads);
    }

    #[inline(always)]
    pub fn gather<S: Simd>(&self, simd: S, quads: &[Quad]) -> [Twist<S>; 2] {
        let [a, b] = self.columns(simd, quads);
        [
            Twist { linear: Vector { x: a[0], y: a[1] }, angular: a[2] },
            Twist { linear: Vector { x: b[0], y: b[1] }, angular: b[2] },
        ]
    }

    #[inline(always)]
    pub fn scatter<S: Simd>(&self, simd: S, [a, b]: [Twist<S>; 2], quads: &mut [Quad]) {
        self.set_columns(
            simd,
            [[a.linear.x, a.linear.y, a.angular, a.angular], [b.linear.x, b.linear.y, b.angular, b.angular]],
            quads,
        );
    }

    /// Reads what [`SubstepStart`] holds for every shape.
    #[inline(always)]
    pub fn motions<S: Simd>(&self, simd: S, start: &SubstepStart) -> PairMotions<S> {
        let [x, y, speed_x, speed_y] = Offsets::gather_difference(simd, &self.offsets, start.paths);
        let [a, b] = self.columns(simd, start.trends);
        PairMotions {
            moved: Vector { x, y },
            velocities: [
                Twist { angular: a[2], ..Twist::zero(simd) },
                Twist { linear: Vector { x: speed_x, y: speed_y }, angular: b[2] },
            ],
            trend: Vector { x: b[0] - a[0], y: b[1] - a[1] },
            last_change: a[3].max(b[3]),
        }
    }

    #[inline(always)]
    pub fn is_inelastic<S: Simd>(&self, simd: S) -> Mask<S> {
        self.inelastic.get(simd)
    }

    /// Where a pair is in a crush, and its `travel` in a substep is short enough for the contact solver to take it.
    #[inline(always)]
    pub fn is_crushed<S: Simd>(&self, simd: S, travel: Float<S>) -> Mask<S> {
        if !self.crushed.any() {
            return self.crushed.get(simd);
        }
        self.crushed.get(simd) & travel.simd_lt(self.size.get(simd) * CRUSH_TRAVEL as f32)
    }

    /// Which of the `resting` points start from their last impulses, given how far they part in a substep. A blow on a
    /// linkage takes the passes long to undo, since they see the mass of one limb alone, and meanwhile it would add energy.
    #[inline(always)]
    pub fn stays_loaded<S: Simd>(&self, simd: S, resting: Mask<S>, parting: Float<S>) -> Mask<S> {
        if !self.linked.any() {
            return resting;
        }
        resting & (!self.linked.get(simd) | parting.simd_le(self.size.get(simd) * FLUNG))
    }

    #[inline(always)]
    pub fn used<S: Simd>(&self, simd: S) -> Mask<S> {
        self.size.get(simd).simd_gt(0.0)
    }

    /// The change of relative speed that a unit impulse through the centres makes.
    #[inline(always)]
    pub fn mobility<S: Simd>(&self, simd: S) -> Float<S> {
        self.inverse_mass[0].get(simd) + self.inverse_mass[1].get(simd)
    }

    /// The same along two parallel lines with these levers: 1/m_a + 1/m_b + (r_a × n)²/I_a + (r_b × n)²/I_b.
    #[inline(always)]
    pub fn mobility_at<S: Simd>(&self, simd: S, one: [Float<S>; 2], other: [Float<S>; 2]) -> Float<S> {
        self.mobility(simd) + self.turning_mobility(simd, one, other)
    }

    /// The part of that which comes from turning. It is all that two lines at right angles have.
    #[inline(always)]
    pub fn turning_mobility<S: Simd>(&self, simd: S, one: [Float<S>; 2], other: [Float<S>; 2]) -> Float<S> {
        self.inverse_inertia[0].get(simd) * one[0] * other[0] + self.inverse_inertia[1].get(simd) * one[1] * other[1]
    }

    /// The speed that a pass's `change` of an impulse makes, less the part that is `negligible`.
    #[inline(always)]
    pub fn unsettled<S: Simd>(&self, simd: S, change: Float<S>, negligible: Float<S>) -> Float<S> {
        (change - negligible) * self.mobility(simd)
    }

    /// Gives the second body an impulse and the first one its opposite.
    #[inline(always)]
    pub fn push<S: Simd>(&self, simd: S, [a, b]: &mut [Twist<S>; 2], impulse: Vector<S>) {
        a.linear = a.linear - impulse * self.inverse_mass[0].get(simd);
        b.linear = b.linear + impulse * self.inverse_mass[1].get(simd);
    }

    /// The turning that goes with [`Self::push`], given the impulse's moment about each centre.
    #[inline(always)]
    pub fn turn<S: Simd>(&self, simd: S, [a, b]: &mut [Twist<S>; 2], moments: [Float<S>; 2]) {
        a.angular -= moments[0] * self.inverse_inertia[0].get(simd);
        b.angular += moments[1] * self.inverse_inertia[1].get(simd);
    }

    /// Notes how the surfaces slide and roll, and keeps the last substep's friction where they still rest. `load` and `power` are those of
    /// its normal impulses.
    #[inline(always)]
    pub fn measure_friction<S: Simd>(
        &mut self,
        simd: S,
        velocities: &[Twist<S>; 2],
        resting: Mask<S>,
        [load, power]: [Float<S>; 2],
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
        self.count_energy(simd, power);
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

    /// On the second body, from its parts along the normal and the tangent.
    #[inline(always)]
    pub fn impulse<S: Simd>(&self, simd: S, load: Float<S>, friction: Float<S>) -> Vector<S> {
        let normal = self.normal.get(simd);
        normal * load + normal.perp() * friction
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
    fn count_energy<S: Simd>(&mut self, simd: S, of_normals: Float<S>) {
        let mut energy = self.lossy.get(simd).select(of_normals, Float::splat(simd, 0.0))
            + self.friction.impulse.get(simd) * self.friction.slip.get(simd);
        if self.any_rolling {
            energy += self.rolling.impulse.get(simd) * self.rolling.spin.get(simd);
        }
        self.sums.energy.set(self.sums.energy.get(simd) + energy);
    }

    /// Lets the two bodies exchange their roles in some lanes.
    #[inline(always)]
    pub fn flip<S: Simd>(&mut self, simd: S, lanes: Mask<S>) {
        let [first, second] = &mut self.offsets;
        set_lanes(lanes.to_bitmask()).for_each(|lane| first.swap(lane, second));
        for [first, second] in [&mut self.inverse_mass, &mut self.inverse_inertia] {
            first.swap_where(simd, lanes, second);
        }
        self.sums.whole.negate_where(simd, lanes);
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
        let Sums { energy, friction, .. } = std::mem::take(&mut self.sums);
        let belts = (0..WIDTH).filter(|_| self.any_belt).map(|lane| f64::from(friction[lane] * self.belt[lane]));
        DVec2::new((0..WIDTH).map(|lane| energy[lane]).sum::<f32>() as f64 / -2.0, -belts.sum::<f64>())
    }

    /// Drops the friction of a batch in which nothing rests.
    pub fn release(&mut self) {
        (self.friction.impulse, self.rolling.impulse) = Default::default();
    }
}

/// The speed of the second body's point relative to the first one's, along a line with these levers.
#[inline(always)]
pub fn speed_along<S: Simd>([a, b]: &[Twist<S>; 2], direction: Vector<S>, levers: [Float<S>; 2]) -> Float<S> {
    direction.dot(b.linear - a.linear) + (b.angular * levers[1] - a.angular * levers[0])
}
