//! What the solver asks of a kind of link.

use bevy::math::{DVec2, DVec3};

use super::row::{Row, RowKind};

/// The equations of a kind of link, as up to three [`Row`]s. No function has a default, so that a new kind must
/// answer each.
pub trait Constraint {
    fn properties(&self) -> LinkProperties;

    /// Its length when its ends are at these world points.
    fn span(&self, a: DVec2, b: DVec2) -> f64;

    /// The energy that it stores at that length.
    fn energy(&self, span: f64) -> f64;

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
}

/// An end of a link in world space, at an instant or as its mean over an interval.
#[derive(Clone, Copy)]
pub struct Attachment {
    pub point: DVec2,
    /// From the body's centre of mass to the point.
    pub arm: DVec2,
    /// Half of the point's move over the interval.
    pub half_move: DVec2,
}

impl Attachment {
    /// A point that has no body, or is taken at an instant.
    pub fn at(point: DVec2, arm: DVec2) -> Self {
        Self { point, arm, half_move: DVec2::ZERO }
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

/// The impulses behind `LinkState`'s tension and torque.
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
