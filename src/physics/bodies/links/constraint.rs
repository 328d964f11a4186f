//! What the solver asks of a kind of link.

use bevy::math::{DVec2, DVec3};

use super::row::{Row, RowKind};
use crate::math;

/// The equations of a kind of link, as up to three [`Row`]s. No function has a default, so that a new kind must
/// answer each.
pub trait Constraint {
    fn properties(&self) -> LinkProperties;

    /// The value of each row: the position error C.
    fn values(&self, ends: &[Attachment; 2]) -> DVec3;

    /// Sets the Jacobian of each row: dC/dt = J·v.
    fn set_jacobians(&self, ends: &[Attachment; 2], rows: &mut [Row]);

    /// Sets the offsets, compliances and bounds for a substep. A row that is left alone keeps its value as it is.
    fn demand(&self, substep: &Demand, rows: &mut [Row]);

    /// How its ends swing, given the velocities of their bodies.
    fn swing(&self, velocities: [DVec2; 2], rows: &[Row]) -> Swinging;

    /// What its rows' impulses mean to a user.
    fn reading(&self, impulses: DVec3) -> Reading;
}

/// What does not depend on where the bodies are.
#[derive(Clone, Copy)]
pub struct LinkProperties {
    pub rows: &'static [RowKind],
    /// The length that it keeps, or zero. Tolerances are fractions of it, or of the bodies if they are larger.
    pub kept_length: f64,
    /// In N/m, if it is elastic.
    pub stiffness: Option<f64>,
    /// In N·s/m.
    pub damping: f64,
    /// Whether its two bodies collide with each other.
    pub collides: bool,
    /// Under tension it vibrates sideways like a string, and may give a little where that is too fast to follow.
    pub is_slender: bool,
    /// Its rows turn the bodies, and do not move them.
    pub is_torsional: bool,
    /// The kinetic and static coefficients by which the impulse of its first row bounds that of its second.
    pub friction: Option<[f64; 2]>,
    /// It changes from one substep to the next.
    pub is_live: bool,
}

impl LinkProperties {
    /// With these rows, and nothing else to say.
    pub const fn of(rows: &'static [RowKind]) -> Self {
        Self {
            rows,
            kept_length: 0.0,
            stiffness: None,
            damping: 0.0,
            collides: true,
            is_slender: false,
            is_torsional: false,
            friction: None,
            is_live: false,
        }
    }

    /// The energy that it stores when its rows have these values.
    pub fn energy(&self, values: DVec3) -> f64 {
        self.stiffness.map_or(0.0, |stiffness| stiffness * values.x.powi(2) / 2.0)
    }
}

/// Where a body is.
#[derive(Clone, Copy)]
pub struct Pose {
    pub position: DVec2,
    pub angle: f64,
    /// The cos and sin of the angle.
    pub rotation: DVec2,
}

impl Default for Pose {
    fn default() -> Self {
        Self::new(DVec3::ZERO)
    }
}

impl Pose {
    /// From x, y and the angle.
    #[inline]
    pub fn new(pose: DVec3) -> Self {
        Self { position: pose.truncate(), angle: pose.z, rotation: math::unit_vector(pose.z) }
    }

    /// The same by [`math::quick_unit_vector`].
    #[inline(always)]
    pub fn quick(pose: DVec3) -> Self {
        Self { position: pose.truncate(), angle: pose.z, rotation: math::quick_unit_vector(pose.z) }
    }

    #[inline]
    pub fn moved(&self, by: DVec3) -> Self {
        let rotation = self.rotation.rotate(math::unit_vector(by.z));
        Self { position: self.position + by.truncate(), angle: self.angle + by.z, rotation }
    }
}

/// An end of a link in world space, at an instant or as its mean over an interval.
#[derive(Clone, Copy)]
pub struct Attachment {
    pub point: DVec2,
    /// From the body's centre of mass to the point.
    pub arm: DVec2,
    /// Half of the point's move over the interval.
    pub half_move: DVec2,
    /// The body's angle, and half of its turn over the interval.
    pub angle: f64,
    pub half_turn: f64,
}

impl Attachment {
    /// A point that has no body, or is taken at an instant.
    pub fn at(point: DVec2, arm: DVec2) -> Self {
        Self { point, arm, half_move: DVec2::ZERO, angle: 0.0, half_turn: 0.0 }
    }

    /// A point of a body.
    #[inline]
    pub fn on(pose: &Pose, anchor: DVec2) -> Self {
        let arm = pose.rotation.rotate(anchor);
        Self { angle: pose.angle, ..Self::at(pose.position + arm, arm) }
    }

    /// The value and the Jacobians of the way from `origin` along a direction that is fixed in its body.
    pub fn along_axis_of(&self, origin: &Self, axis: DVec2) -> (f64, [DVec3; 2]) {
        let (axis, offset) = (math::unit_vector(origin.angle).rotate(axis), self.point - origin.point);
        let DVec2 { x: cos, y: sin } = math::unit_vector(origin.half_turn);
        let sinc = if sin == 0.0 { 1.0 } else { sin / origin.half_turn };
        (
            axis.dot(offset),
            [self.along(axis * cos), origin.along(-axis * cos) + DVec3::Z * axis.perp_dot(offset) * sinc],
        )
    }

    /// The Jacobian of the point's motion along a direction.
    pub fn along(&self, direction: DVec2) -> DVec3 {
        direction.extend(self.arm.perp_dot(direction))
    }

    /// The gradient of the distance from `origin`: the unit vector at an instant, and over an interval the slightly
    /// shorter one that turns the move into exactly the change of the distance.
    pub fn away_from(&self, origin: &Self) -> DVec2 {
        let (offset, half_move) = (self.point - origin.point, self.half_move - origin.half_move);
        let distance = match half_move {
            DVec2::ZERO => offset.length(),
            _ => (offset - half_move).length().midpoint((offset + half_move).length()),
        };
        if distance > 0.0 { offset * distance.recip() } else { DVec2::Y }
    }
}

/// What a link may need to know about the coming substep.
pub struct Demand<'a> {
    pub h: f64,
    /// A smaller error of length counts as none, in m.
    pub tolerance: f64,
    /// The diagonal of M⁻¹ for each body.
    pub inverse_masses: [DVec3; 2],
    pub rule: Rule<'a>,
}

/// Which speeds the rows are solved for. Only a soft row needs to know.
#[derive(Clone, Copy)]
pub enum Rule<'a> {
    /// Those from the middle of this substep to the middle of the next. It gives those since the middle of the last.
    Leapfrog(&'a dyn Fn(&[Row]) -> DVec3),
    /// The means over the interval that starts now.
    Midpoint,
    /// Those at the end of that interval, once the rows have its impulses.
    End,
}

/// The ends move on arcs no tighter than `radius`, at no more than `speed`.
pub struct Swinging {
    pub speed: f64,
    pub radius: f64,
}

impl Swinging {
    pub const NONE: Self = Self { speed: 0.0, radius: f64::INFINITY };
}

/// The Jacobians of the first body's angle against the second's.
pub const TURNING: [DVec3; 2] = [DVec3::Z, DVec3::NEG_Z];

/// The impulses behind `LinkState`'s tension and torque.
#[derive(Default)]
pub struct Reading {
    pub pull: f64,
    pub torque: f64,
}

impl Reading {
    /// For a link whose first row is its length.
    pub fn along_length(impulses: DVec3) -> Self {
        // A plain negation would give −0 for a slack rope.
        Self { pull: 0.0 - impulses.x, torque: 0.0 }
    }
}
