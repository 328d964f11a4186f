//! A link of any kind between two members of a block. Velocities hold those of x, y and the angle.

use std::ops::Range;

use bevy::math::{DVec2, DVec3};

use super::record::LinkRecord;
use crate::physics::bodies::{
    links::{AnyConstraint, Attachment, Demand, LinkProperties, Pose, Rod, Rope, Row, RowKind, Rule, Spring},
    store::Store,
};

/// A length is corrected once it is off by this fraction of it. Less is the chord of the arc that an end moves on.
pub const LENGTH_TOLERANCE: f64 = 2e-5;
/// A wrong length is corrected by at most this fraction of it in a substep.
pub const FASTEST_CORRECTION: f64 = 0.02;
/// Under load, a rope keeps a slack up to the first fraction of its length, and a stop a gap up to the second, or so many
/// radians. The position passes remove it as for a rod. If the load fell through every such gap and were lifted out of every
/// stretch, the solver's noise would pump energy into it.
const TAUT: [f64; 2] = [2e-3, 0.02];
/// A link that turns more than this in a substep, in rad, is treated as if it moved straight.
pub const LARGEST_TURN: f64 = 0.7;

#[derive(Clone)]
pub struct Joint {
    /// Its place among all links.
    pub index: usize,
    pub kind: AnyConstraint,
    pub properties: LinkProperties,
    /// The ends, as members of the block and points in their frames.
    pub members: [usize; 2],
    pub anchors: [DVec2; 2],
    /// How far they are from their bodies' centres.
    pub arms: [f64; 2],
    /// The angles of the static bodies among them.
    pub angles: [f64; 2],
    /// The length that tolerances are fractions of.
    pub scale: f64,
    /// In a block, its copy of [`LinkMemory::give`](super::LinkMemory::give).
    pub give: DVec3,
    /// Its first row in the block.
    pub row: usize,
}

impl Joint {
    /// `ends` are the slots of its bodies, or `None` for the world, and `member` numbers those that move.
    pub fn new(
        index: usize,
        record: &LinkRecord,
        ends: [Option<usize>; 2],
        store: &Store,
        mut member: impl FnMut(usize) -> usize,
    ) -> Self {
        let properties = record.kind.properties();
        let (kind, anchors, scale) = (record.kind.clone(), record.anchors, properties.kept_length);
        let mut joint = Self {
            index,
            kind,
            properties,
            members: [0; 2],
            anchors,
            arms: anchors.map(DVec2::length),
            angles: [0.0; 2],
            scale,
            give: DVec3::ZERO,
            row: 0,
        };
        for (end, slot) in ends.into_iter().enumerate().filter_map(|(end, slot)| Some((end, slot?))) {
            if store.properties[slot].is_static() {
                let Attachment { point, angle, .. } =
                    Attachment::on(&Pose::new(store.motions[slot].pose()), record.anchors[end]);
                (joint.anchors[end], joint.angles[end]) = (point, angle);
            } else {
                (joint.scale, joint.members[end]) = (joint.scale.max(store.properties[slot].radius), member(slot));
            }
        }
        joint
    }

    /// With its rows after those of the `last` one.
    pub fn after(self, last: Option<&Self>) -> Self {
        Self { row: last.map_or(0, |last| last.rows().end), ..self }
    }

    pub fn new_rows(&self) -> impl Iterator<Item = Row> + '_ {
        self.properties.rows.iter().map(|kind| Row { kind: *kind, members: self.members, ..Row::default() })
    }

    pub fn rows(&self) -> Range<usize> {
        self.row..self.row + self.properties.rows.len()
    }

    /// Whether its second row is friction under the load of its first.
    pub fn has_friction(&self) -> bool {
        self.properties.friction.is_some_and(|[_, holding]| holding > 0.0)
    }

    pub fn tolerance(&self) -> f64 {
        LENGTH_TOLERANCE * self.scale
    }

    /// See [`TAUT`].
    pub fn taut_slack(&self) -> f64 {
        let is_stop = matches!(self.kind, AnyConstraint::Stops(_));
        TAUT[usize::from(is_stop)] * if self.properties.is_torsional { 1.0 } else { self.scale }
    }

    #[inline(always)]
    pub fn values(&self, ends: &[Attachment; 2]) -> DVec3 {
        self.kind.with(|constraint| constraint.values(ends)) - self.give
    }

    /// Sets the rows' values and Jacobians, and returns the ends.
    #[inline(always)]
    pub fn linearise(&self, poses: [&Pose; 2], rows: &mut [Row]) -> [Attachment; 2] {
        let ends = self.ends(poses);
        rows.iter_mut().zip(self.values(&ends).to_array()).for_each(|(row, value)| row.value = value);
        self.kind.with(|constraint| constraint.set_jacobians(&ends, rows));
        ends
    }

    pub fn keeps_angle(&self) -> bool {
        matches!(self.kind, AnyConstraint::Weld(_) | AnyConstraint::Slider(_))
    }

    /// Sets what the rows demand in a substep of length `h`.
    #[inline(always)]
    pub fn demand(&self, rule: Rule, inverse_masses: [DVec3; 2], h: f64, rows: &mut [Row]) {
        for row in rows.iter_mut() {
            (row.offset, row.compliance, row.is_held) = (0.0, 0.0, false);
            row.bounds = [f64::NEG_INFINITY, f64::INFINITY];
        }
        let substep = Demand { h, tolerance: self.tolerance(), inverse_masses, rule };
        self.kind.with(|constraint| constraint.demand(&substep, rows));
    }

    /// Gives a drive's rows their mean speeds between two times of the substep, which may be the same.
    pub fn set_drive(&self, from: f64, to: f64, rows: &mut [Row]) {
        if let AnyConstraint::Path(path) = &self.kind {
            rows.iter_mut().zip(path.velocity(from, to).to_array()).for_each(|(row, speed)| row.drive = speed);
        }
    }

    /// The mean rates at which the rows' values change while the bodies coast to other poses, and how fast the link turns.
    /// With those comes one over the time that it takes. Without them the rates are those of the moment.
    ///
    /// Holding the mean rates at zero is SHAKE: it keeps a pendulum's length and its energy.
    #[inline]
    pub fn mean_speeds(&self, velocities: [DVec3; 2], later: Option<([&Pose; 2], f64)>, rows: &[Row]) -> (DVec3, f64) {
        let turning = self.turning(velocities, rows);
        let later = later.filter(|(_, rate)| turning < LARGEST_TURN * rate.abs());
        let later = later.map(|(poses, rate)| (self.values(&self.ends(poses)), rate));
        let speed = |index: usize| match (rows.get(index), later) {
            (None, _) => 0.0,
            (Some(row), Some((values, rate))) if row.kind.has_value() => (values[index] - row.value) * rate,
            (Some(row), _) => row.jacobian[0].dot(velocities[0]) + row.jacobian[1].dot(velocities[1]),
        };
        (DVec3::new(speed(0), speed(1), speed(2)), turning)
    }

    /// Whether it is far enough from its length to be corrected.
    #[inline]
    pub fn is_stretched(&self, rows: &[Row]) -> bool {
        rows.iter().any(|row| row.value.abs() > self.tolerance() && self.correction(row) != 0.0)
    }

    /// The part of a row's error that the position passes remove in this substep.
    pub fn correction(&self, row: &Row) -> f64 {
        let is_taut = row.impulse < 0.0 && row.offset == 0.0;
        let error = if row.kind == RowKind::Inequality && !is_taut { row.value.max(0.0) } else { row.value };
        if row.is_rigid(self.tolerance()) { self.part_of(error) } else { 0.0 }
    }

    /// The same for a rigid row with this error.
    pub fn part_of(&self, error: f64) -> f64 {
        let limit = FASTEST_CORRECTION * self.scale.max(error.abs());
        error.max(-limit).min(limit)
    }

    /// At most the angular frequency at which an elastic link vibrates along its length.
    pub fn axial_frequency(&self, inverse_masses: [DVec3; 2]) -> f64 {
        self.properties.stiffness.map_or(0.0, |stiffness| (stiffness * self.axial_mobility(inverse_masses)).sqrt())
    }

    /// At most the mobility of its first row, in any direction.
    #[inline]
    pub fn axial_mobility(&self, inverse_masses: [DVec3; 2]) -> f64 {
        let of_end = |end: usize| match self.properties.is_torsional {
            true => inverse_masses[end].z,
            false => inverse_masses[end].x + self.anchors[end].length_squared() * inverse_masses[end].z,
        };
        of_end(0) + of_end(1)
    }

    /// Whether its ends are one point, so that its tension can only turn its bodies.
    pub fn is_pin(&self) -> bool {
        matches!(self.kind, AnyConstraint::Hinge(_))
    }

    /// If it is a rod, a rope or a spring from the centre of one member to that of the other.
    #[inline]
    pub fn length_between_centres(&self) -> Option<f64> {
        let (AnyConstraint::Rod(Rod { length })
        | AnyConstraint::Rope(Rope { length })
        | AnyConstraint::Spring(Spring { length, .. })) = self.kind
        else {
            return None;
        };
        (self.anchors == [DVec2::ZERO; 2]).then_some(length)
    }

    /// A pin without a motor.
    pub fn is_free_pin(&self) -> bool {
        self.is_pin() && self.properties.rows.len() == 2
    }

    /// For a pin that gives these impulses: adds to each of its members the moment that turns it back, for each radian.
    pub fn add_stiffnesses(&self, impulses: DVec3, rows: &[Row], stiffnesses: &mut [f64]) {
        for (end, member) in self.members.into_iter().enumerate() {
            stiffnesses[member] += stiffness(&impulses.to_array(), rows, end);
        }
    }

    /// The square of its [`Self::transverse_frequency`] under these impulses of its rows. Of a pin's, only the part along its
    /// arms counts.
    #[inline]
    pub fn sway_squared(&self, impulses: &[f64], inverse_masses: [DVec3; 2], rows: &[Row]) -> f64 {
        if !self.is_pin() {
            return self.squared_frequency(impulses[0].abs(), inverse_masses, rows);
        }
        let of_end = |end: usize| stiffness(impulses, rows, end).abs() * inverse_masses[end].z;
        2.0 * (of_end(0) + of_end(1))
    }

    /// The angular frequency at which its ends would vibrate sideways under this tension, like a string's.
    #[inline(always)]
    pub fn transverse_frequency(&self, tension: f64, inverse_masses: [DVec3; 2], rows: &[Row]) -> f64 {
        self.squared_frequency(tension, inverse_masses, rows).sqrt()
    }

    #[inline(always)]
    fn squared_frequency(&self, tension: f64, inverse_masses: [DVec3; 2], rows: &[Row]) -> f64 {
        if !self.properties.is_slender {
            return 0.0;
        }
        let radius = match self.length_between_centres() {
            Some(length) => length + rows[0].value,
            None => self.kind.with(|constraint| constraint.swing([DVec2::ZERO; 2], rows)).radius,
        };
        let sideways = tension / radius.max(f64::MIN_POSITIVE);
        let sideways = self.properties.stiffness.map_or(sideways, |stiffness| sideways.min(stiffness));
        let of_end = |end: usize| sideways * inverse_masses[end].x + tension * self.arms[end] * inverse_masses[end].z;
        2.0 * (of_end(0) + of_end(1))
    }

    #[inline]
    pub fn ends(&self, poses: [&Pose; 2]) -> [Attachment; 2] {
        let end = |end: usize| Attachment {
            angle: poses[end].angle + self.angles[end],
            ..Attachment::on(poses[end], self.anchors[end])
        };
        [end(0), end(1)]
    }

    /// At most how fast the link and its arms turn, in rad/s.
    #[inline]
    pub fn turning(&self, [a, b]: [DVec3; 2], rows: &[Row]) -> f64 {
        let of_arm = |end: usize, spin: f64| if self.anchors[end] == DVec2::ZERO { 0.0 } else { spin.abs() };
        let swing = self.kind.with(|constraint| constraint.swing([a.truncate(), b.truncate()], rows));
        let of_arms = of_arm(0, a.z).max(of_arm(1, b.z));
        if swing.speed == 0.0 { of_arms } else { of_arms.max(swing.speed / swing.radius.max(f64::MIN_POSITIVE)) }
    }
}

/// The moment by which the impulses of a pin's rows turn the body at one end back, for each radian.
fn stiffness(impulses: &[f64], rows: &[Row], end: usize) -> f64 {
    impulses[0] * rows[1].jacobian[end].z - impulses[1] * rows[0].jacobian[end].z
}
