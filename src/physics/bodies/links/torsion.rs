//! What resists a hinge's turning: a torsion spring in one row, and dry friction in another.

use bevy::math::{DVec2, DVec3};

use super::{
    constraint::{Attachment, Constraint, Demand, LinkProperties, Reading, Swinging, TURNING},
    row::{Row, RowKind},
    spring::Spring,
};

/// A hinge's spring, friction and stops. The default has none of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Torsion {
    /// The first body's angle less the second's at which the spring is at rest, in rad.
    pub rest_angle: f64,
    /// In N·m/rad.
    pub stiffness: f64,
    /// In N·m·s/rad.
    pub damping: f64,
    /// The most that dry friction holds, in N·m.
    pub friction_torque: f64,
    /// How far it may turn from the rest angle, clockwise and counter-clockwise, in rad: `[-1.0, 1.0]`.
    pub limits: Option<[f64; 2]>,
}

impl Torsion {
    /// Whether its rest angle makes a difference.
    pub(crate) fn needs_angle(&self) -> bool {
        self.stiffness != 0.0 || self.limits.is_some()
    }
}

impl Constraint for Torsion {
    fn properties(&self) -> LinkProperties {
        let (stiffness, damping) = (Some(self.stiffness), self.damping);
        LinkProperties {
            stiffness,
            damping,
            is_torsional: true,
            ..LinkProperties::of(&[RowKind::Soft, RowKind::Friction])
        }
    }

    fn values(&self, [a, b]: &[Attachment; 2]) -> DVec3 {
        DVec3::X * (a.angle - b.angle - self.rest_angle)
    }

    fn set_jacobians(&self, _: &[Attachment; 2], rows: &mut [Row]) {
        rows.iter_mut().for_each(|row| row.jacobian = TURNING);
    }

    fn demand(&self, substep: &Demand, rows: &mut [Row]) {
        Spring { length: 0.0, stiffness: self.stiffness, damping: self.damping }.demand(substep, rows);
        let most = self.friction_torque.abs() * substep.h;
        rows[1].bounds = [-most, most];
    }

    fn swing(&self, _: [DVec2; 2], _: &[Row]) -> Swinging {
        Swinging::NONE
    }

    fn reading(&self, impulses: DVec3) -> Reading {
        Reading { pull: 0.0, torque: impulses.x + impulses.y }
    }
}
