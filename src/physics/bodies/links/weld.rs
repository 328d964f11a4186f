//! A weld keeps its ends together and its bodies at one angle.

use bevy::math::{DVec2, DVec3};

use super::{
    constraint::{Attachment, Constraint, Demand, LinkProperties, Reading, Swinging, TURNING},
    row::{Row, RowKind},
};

#[derive(Clone, PartialEq)]
pub struct Weld {
    pub angle: f64,
}

impl Constraint for Weld {
    fn properties(&self) -> LinkProperties {
        LinkProperties { collides: false, ..LinkProperties::of(&[RowKind::Equality; 3]) }
    }

    fn values(&self, [a, b]: &[Attachment; 2]) -> DVec3 {
        (a.point - b.point).extend(a.angle - b.angle - self.angle)
    }

    fn set_jacobians(&self, [a, b]: &[Attachment; 2], rows: &mut [Row]) {
        rows[0].jacobian = [a.along(DVec2::X), b.along(-DVec2::X)];
        rows[1].jacobian = [a.along(DVec2::Y), b.along(-DVec2::Y)];
        rows[2].jacobian = TURNING;
    }

    fn demand(&self, _: &Demand, _: &mut [Row]) {}

    fn swing(&self, _: [DVec2; 2], _: &[Row]) -> Swinging {
        Swinging::NONE
    }

    fn reading(&self, impulses: DVec3) -> Reading {
        Reading { pull: impulses.truncate().length(), torque: impulses.z }
    }
}
