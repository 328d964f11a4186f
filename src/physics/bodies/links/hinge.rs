//! A hinge keeps its ends together, with a row for each axis and a third for its motor.

use bevy::math::{DVec2, DVec3};

use super::{
    constraint::{Attachment, Constraint, Demand, LinkProperties, Reading, Swinging},
    row::{Row, RowKind},
};

/// Turns a hinge's first body against its second.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motor {
    /// The spin of the first body less that of the second, in rad/s.
    pub speed: f64,
    /// The most torque that it gives, in N·m.
    pub max_torque: f64,
}

impl Motor {
    /// A motor with a speed in rad/s and a torque limit in N·m.
    pub fn new(speed: f64, max_torque: f64) -> Self {
        Self { speed, max_torque }
    }
}

pub struct Hinge {
    pub motor: Option<Motor>,
}

impl Constraint for Hinge {
    fn properties(&self) -> LinkProperties {
        let rows: &[RowKind] = match self.motor {
            Some(_) => &[RowKind::Equality, RowKind::Equality, RowKind::Motor],
            None => &[RowKind::Equality, RowKind::Equality],
        };
        LinkProperties { rows, kept_length: 0.0, stiffness: None, damping: 0.0, collides: false }
    }

    fn span(&self, a: DVec2, b: DVec2) -> f64 {
        a.distance(b)
    }

    fn energy(&self, _: f64) -> f64 {
        0.0
    }

    fn values(&self, [a, b]: &[Attachment; 2]) -> DVec3 {
        (a.point - b.point).extend(0.0)
    }

    fn set_jacobians(&self, [a, b]: &[Attachment; 2], rows: &mut [Row]) {
        rows[0].jacobian = [a.along(DVec2::X), b.along(-DVec2::X)];
        rows[1].jacobian = [a.along(DVec2::Y), b.along(-DVec2::Y)];
        if self.motor.is_some() {
            rows[2].jacobian = [DVec3::Z, -DVec3::Z];
        }
    }

    fn demand(&self, substep: &Demand, rows: &mut [Row]) {
        if let Some(motor) = self.motor {
            let most = motor.max_torque.abs() * substep.h;
            (rows[2].offset, rows[2].bounds) = (-motor.speed, [-most, most]);
        }
    }

    fn swing(&self, _: [DVec2; 2], _: &[Row]) -> Swinging {
        Swinging { speed: 0.0, radius: f64::INFINITY }
    }

    fn reading(&self, impulses: DVec3) -> Reading {
        Reading { pull: impulses.truncate().length(), torque: impulses.z }
    }
}
