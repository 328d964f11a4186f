//! The free hinges of a batch, and their bodies. A hinge's two rows are known from its arms alone, and have neither bounds
//! nor offsets.

use bevy::math::DVec2;

use super::{
    entry::Square,
    joint::{FASTEST_CORRECTION, Joint, LENGTH_TOLERANCE},
    member::Member,
    wide::{Twist, Vector, Wide},
};
use crate::physics::bodies::{solver::solver_bodies::Quad, store::Motion};

/// The same [`Member`] of each linkage.
#[derive(Clone)]
#[repr(C, align(32))]
pub struct PinnedBody<const N: usize> {
    inverse_mass: Wide<N>,
    pub inverse_inertia: Wide<N>,
    /// The longest of its hinges' arms.
    reach: Wide<N>,
    /// Halfway through the substep.
    position: Vector<N>,
    rotation: Vector<N>,
    velocity: Twist<N>,
    /// The velocity change or position correction that is being solved for.
    pub change: Twist<N>,
    /// The change of spin for which the curvature is worked out.
    assumed: Wide<N>,
    /// The mean velocity of the tip of an arm of unit length as it turns for a substep: ahead, and inwards.
    sweep: Vector<N>,
    pub slots: [u32; N],
    /// Where they are among the solver bodies.
    pub indices: [u32; N],
}

impl<const N: usize> PinnedBody<N> {
    pub fn new(members: [&Member; N]) -> Self {
        Self {
            inverse_mass: Wide(members.map(|it| it.inverse_masses.x)),
            inverse_inertia: Wide(members.map(|it| it.inverse_masses.z)),
            reach: Wide::ZERO,
            position: Vector::default(),
            rotation: Vector::from_fn(|_| DVec2::X),
            velocity: Twist::default(),
            change: Twist::default(),
            assumed: Wide::ZERO,
            sweep: Vector::default(),
            slots: members.map(|it| it.slot as u32),
            indices: members.map(|it| it.index as u32),
        }
    }

    /// Its entries among the solver bodies.
    #[inline(always)]
    pub fn read(&self, quads: &[Quad]) -> Twist<N> {
        let quads = self.indices.map(|index| quads[index as usize]);
        Twist::from_fn(|lane| quads[lane].widened())
    }

    /// See [`Quad::push`].
    #[inline(always)]
    pub fn pushed(&self, lane: usize, velocity_changes: &[Quad]) -> f64 {
        velocity_changes[self.indices[lane] as usize].push(self.change.lane(lane), self.reach[lane])
    }

    /// It expects the spin to change as it did in the last substep.
    #[inline(always)]
    pub fn start_substep(&mut self, motions: &[Motion], h: f64) {
        let motions = self.slots.map(|slot| &motions[slot as usize]);
        self.velocity = Twist::from_fn(|lane| motions[lane].twist());
        self.assumed = Wide::from_fn(|lane| motions[lane].angular_acceleration) * h;
        let halfway = Twist::from_fn(|lane| motions[lane].pose()) + self.velocity * (h / 2.0);
        (self.position, self.rotation) = (halfway.linear, halfway.angular.unit_vector());
    }

    /// Finds its [`Self::sweep`], without the curvature from the `fastest` spin on. Returns how fast its arms turn.
    #[inline(always)]
    pub fn look_ahead(&mut self, fastest: Wide<N>, [h, rate]: [f64; 2]) -> Wide<N> {
        let spin = self.velocity.angular + self.assumed;
        let turn = Wide::from_fn(|lane| if spin[lane].abs() >= fastest[lane] { 0.0 } else { spin[lane] });
        let later = (turn * h).slight_unit_vector();
        let beyond = self.velocity.angular + self.change.angular - turn;
        self.sweep = Vector { x: later.y * rate + beyond, y: (Wide([1.0; N]) - later.x) * rate };
        Wide::from_fn(|lane| if self.reach[lane] > 0.0 { spin[lane].abs() } else { 0.0 })
    }

    /// Returns by how much the assumption was off: in the speed between the ends of a hinge, and in the spin.
    #[inline(always)]
    pub fn assume_change(&mut self, lanes: [bool; N]) -> [Wide<N>; 2] {
        let assumed = Wide::from_fn(|lane| if lanes[lane] { self.change.angular[lane] } else { self.assumed[lane] });
        let error = (assumed - std::mem::replace(&mut self.assumed, assumed)).abs();
        [error * self.reach * 2.0, error]
    }

    #[inline(always)]
    fn push(&mut self, impulse: Vector<N>, moment: Wide<N>) {
        self.change =
            self.change + Twist { linear: impulse * self.inverse_mass, angular: moment * self.inverse_inertia };
    }
}

/// The same [`Joint`] of each linkage.
#[derive(Clone)]
#[repr(C, align(32))]
pub struct Pin<const N: usize> {
    anchors: [Vector<N>; 2],
    pub scale: Wide<N>,
    /// How its gap changes with the angle of each body.
    pub levers: [Vector<N>; 2],
    /// From its second end to its first.
    gap: Vector<N>,
    /// On its first body: in this substep, and in those that are not yet booked.
    pub impulse: Vector<N>,
    pub unbooked: Vector<N>,
    /// See [`Row::slip`](crate::physics::bodies::links::Row::slip).
    slip: Vector<N>,
    pub members: [usize; 2],
    /// Their places among all links.
    pub records: [u32; N],
}

impl<const N: usize> Pin<N> {
    pub fn new(joints: [&Joint; N], bodies: &mut [PinnedBody<N>]) -> Self {
        for (end, member) in joints[0].members.into_iter().enumerate() {
            bodies[member].reach = bodies[member].reach.max(Wide(joints.map(|it| it.arms[end])));
        }
        Self {
            anchors: [0, 1].map(|end| Vector::from_fn(|lane| joints[lane].anchors[end])),
            scale: Wide(joints.map(|it| it.scale)),
            levers: Default::default(),
            gap: Vector::default(),
            impulse: Vector::default(),
            unbooked: Vector::default(),
            slip: Vector::default(),
            members: joints[0].members,
            records: joints.map(|it| it.index as u32),
        }
    }

    /// Measures it at its bodies' poses. Returns by how much it is more open than needs no correction.
    #[inline(always)]
    pub fn start_substep(&mut self, bodies: &[PinnedBody<N>]) -> Wide<N> {
        let (a, b) = (&bodies[self.members[0]], &bodies[self.members[1]]);
        let arms = [a.rotation.rotate(self.anchors[0]), b.rotation.rotate(self.anchors[1])];
        let gap = (a.position + arms[0]) - (b.position + arms[1]);
        (self.gap, self.levers, self.impulse) = (gap, [arms[0].perp(), -arms[1].perp()], Vector::default());
        gap.largest() - self.scale * LENGTH_TOLERANCE
    }

    /// The mean rate at which it would open in a substep.
    #[inline(always)]
    pub fn residual(&self, bodies: &[PinnedBody<N>]) -> Vector<N> {
        let (a, b) = (&bodies[self.members[0]], &bodies[self.members[1]]);
        let of_centres = (a.velocity.linear - b.velocity.linear) + (a.change.linear - b.change.linear);
        of_centres + (a.sweep.rotate(self.levers[0]) + b.sweep.rotate(self.levers[1]))
    }

    /// What the position passes have yet to add to its gap, after its bodies' changes. See [`Joint::part_of`].
    #[inline(always)]
    pub fn error(&self, bodies: &[PinnedBody<N>]) -> Vector<N> {
        let limits = Vector { x: self.scale.max(self.gap.x.abs()), y: self.scale.max(self.gap.y.abs()) };
        let limits = limits * FASTEST_CORRECTION;
        let part = Vector { x: self.gap.x.max(-limits.x).min(limits.x), y: self.gap.y.max(-limits.y).min(limits.y) };
        -part - self.rate(bodies)
    }

    /// Takes what its bodies' changes do as its slip, and returns the heat of this substep's impulse.
    #[inline(always)]
    pub fn note_slip(&mut self, bodies: &[PinnedBody<N>]) -> Wide<N> {
        let slip = self.rate(bodies);
        self.impulse.dot(std::mem::replace(&mut self.slip, slip) + slip) * -0.5
    }

    /// What its bodies' changes add to its gap, or to how fast that grows.
    #[inline(always)]
    fn rate(&self, bodies: &[PinnedBody<N>]) -> Vector<N> {
        let (a, b) = (bodies[self.members[0]].change, bodies[self.members[1]].change);
        (a.linear - b.linear) + (self.levers[0] * a.angular + self.levers[1] * b.angular)
    }

    /// The changes of its rates that unit impulses of another pin make, through the body at these ends of the two.
    #[inline(always)]
    pub fn coupling(&self, other: &Self, bodies: &[PinnedBody<N>], [end, other_end]: [usize; 2]) -> Square<N> {
        let body = &bodies[self.members[end]];
        let (turn, lever) = (self.levers[end] * body.inverse_inertia, other.levers[other_end]);
        let along = body.inverse_mass * if end == other_end { 1.0 } else { -1.0 };
        let mut square = Square { left: turn * lever.x, right: turn * lever.y };
        square.left.x += along;
        square.right.y += along;
        square
    }

    /// See [`Joint::sway_squared`].
    #[inline(always)]
    pub fn sway_squared(&self, impulse: Vector<N>, bodies: &[PinnedBody<N>]) -> Wide<N> {
        let of_end = |end: usize| impulse.cross(self.levers[end]).abs() * bodies[self.members[end]].inverse_inertia;
        (of_end(0) + of_end(1)) * 2.0
    }

    /// Adds what an impulse does to its bodies' changes.
    #[inline(always)]
    pub fn apply(&self, impulse: Vector<N>, bodies: &mut [PinnedBody<N>]) {
        let moments = [self.levers[0].dot(impulse), self.levers[1].dot(impulse)];
        bodies[self.members[0]].push(impulse, moments[0]);
        bodies[self.members[1]].push(-impulse, moments[1]);
    }
}
