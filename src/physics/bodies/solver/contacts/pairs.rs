//! What every contact has, whatever the shapes: two bodies, a normal, friction and rolling resistance.

use fearless_simd::prelude::*;

use super::{breakaway::Breakaway, offsets::Offsets};
use crate::physics::{
    bodies::{
        material::Surface,
        solver::{
            crush::CRUSH_TRAVEL,
            lanes::{Flags, Float, Lanes, Mask, Twist, Vector, VectorLanes, WIDTH, set_lanes},
            solver_bodies::{Indexing, Quad},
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
    pub(super) any_belt: bool,
    /// Whether any has more static than kinetic friction.
    pub(super) any_breakaway: bool,
    pub(super) any_sums: bool,
    pub(super) any_driven: bool,
    /// Where the restitution is zero, and where it is less than one.
    inelastic: Flags,
    pub(super) lossy: Flags,
    /// Where either body is linked and not anchored, and where the pair is in a crush.
    linked: Flags,
    pub crushed: Flags,
    /// In the arrays that the kernels are given. The normal points from the first body to the second.
    offsets: [Offsets; 2],
    pub inverse_mass: [Lanes; 2],
    pub inverse_inertia: [Lanes; 2],
    pub size: Lanes,
    pub friction: Friction,
    pub normal: VectorLanes,
    pub(super) sums: Sums,
    /// From here on they are seldom read.
    pub rolling: Rolling,
    /// The part of the friction's slip that comes from surfaces that run round their bodies.
    pub(super) belt: Lanes,
    pub(super) breakaway: Breakaway,
    /// The bodies' slots, in the order of `Store::ordered`.
    pub slots: [[u32; 2]; WIDTH],
}

#[derive(Clone, Default)]
#[repr(C)]
pub struct Friction {
    /// r × t for each body, where t is the tangent.
    pub levers: [Lanes; 2],
    /// The coefficient where it cannot stick, and the largest with which it does.
    pub(super) yielding: Lanes,
    pub(super) holding: Lanes,
    pub mass: Lanes,
    /// The sliding speed at the start of the substep.
    pub(super) slip: Lanes,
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
pub(super) struct Sums {
    pub(super) whole: VectorLanes,
    pub(super) friction: Lanes,
    /// Twice the energy that the pair's impulses gave the bodies.
    pub(super) energy: Lanes,
}

#[derive(Clone, Default)]
pub struct Rolling {
    /// The largest torque for each newton of normal force, in m.
    pub(super) arm: Lanes,
    /// The relative spin at the start of the substep.
    pub(super) spin: Lanes,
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
            self.offsets[side].set(lane, indexing.of_contact(slots[side] as usize, properties[side]));
            let mobilities = properties[side].mobilities().as_vec3();
            (self.inverse_mass[side][lane], self.inverse_inertia[side][lane]) = (mobilities.x, mobilities.z);
            self.any_driven |= properties[side].is_driven();
        }
        self.size[lane] = properties[0].size.min(properties[1].size) as f32;
        self.linked.set_lane(lane, properties.iter().any(|body| body.is_linked & !body.is_anchored));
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

    /// A quad of each of both bodies, as columns.
    #[inline(always)]
    pub fn columns<S: Simd>(&self, simd: S, quads: &[Quad]) -> [[Float<S>; 4]; 2] {
        [self.offsets[0].gather(simd, quads), self.offsets[1].gather(simd, quads)]
    }

    #[inline(always)]
    pub(super) fn set_columns<S: Simd>(&self, simd: S, [a, b]: [[Float<S>; 4]; 2], quads: &mut [Quad]) {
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
    /// But a light body that the world holds is flung to and fro by every pass, and would never build up its load.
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

    /// On the second body, from its parts along the normal and the tangent.
    #[inline(always)]
    pub fn impulse<S: Simd>(&self, simd: S, load: Float<S>, friction: Float<S>) -> Vector<S> {
        let normal = self.normal.get(simd);
        normal * load + normal.perp() * friction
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
}

/// The speed of the second body's point relative to the first one's, along a line with these levers.
#[inline(always)]
pub fn speed_along<S: Simd>([a, b]: &[Twist<S>; 2], direction: Vector<S>, levers: [Float<S>; 2]) -> Float<S> {
    direction.dot(b.linear - a.linear) + (b.angular * levers[1] - a.angular * levers[0])
}
