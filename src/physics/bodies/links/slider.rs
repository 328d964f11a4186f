//! A slider keeps its first end on a line through the second, and its bodies at one angle.

use bevy::math::{DVec2, DVec3};

use super::{
    constraint::{Attachment, Constraint, Demand, LinkProperties, Reading, Swinging, TURNING},
    row::{Row, RowKind},
};

#[derive(Clone, PartialEq)]
pub struct Slider {
    /// Of unit length, in the second body's frame.
    pub axis: DVec2,
    pub angle: f64,
}

impl Constraint for Slider {
    fn properties(&self) -> LinkProperties {
        LinkProperties { collides: false, ..LinkProperties::of(&[RowKind::Equality; 2]) }
    }

    fn values(&self, [a, b]: &[Attachment; 2]) -> DVec3 {
        DVec3::new(a.along_axis_of(b, self.axis.perp()).0, a.angle - b.angle - self.angle, 0.0)
    }

    fn set_jacobians(&self, [a, b]: &[Attachment; 2], rows: &mut [Row]) {
        (rows[0].jacobian, rows[1].jacobian) = (a.along_axis_of(b, self.axis.perp()).1, TURNING);
    }

    fn demand(&self, _: &Demand, _: &mut [Row]) {}

    fn swing(&self, _: [DVec2; 2], _: &[Row]) -> Swinging {
        Swinging::NONE
    }

    fn reading(&self, impulses: DVec3) -> Reading {
        Reading { pull: impulses.x.abs(), torque: impulses.y }
    }
}
