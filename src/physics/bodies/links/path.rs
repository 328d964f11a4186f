//! A drive's path over one substep, which its body follows whatever that takes.

use bevy::math::{DVec2, DVec3};

use super::{
    constraint::{Attachment, Constraint, Demand, LinkProperties, Reading, Swinging},
    row::{Row, RowKind},
};

/// A polynomial for x, y and the angle, in the time since the substep began.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Path(pub [DVec3; 6]);

impl Path {
    /// The pose after a time.
    pub fn end(&self, h: f64) -> DVec3 {
        self.0[0] + self.velocity(0.0, h) * h
    }

    /// The mean velocity between two times, which may be the same.
    pub fn velocity(&self, from: f64, to: f64) -> DVec3 {
        // (toⁿ − fromⁿ)/(to − from), without the division.
        let (mut sum, mut quotient, mut power) = (DVec3::ZERO, 1.0, 1.0);
        for term in &self.0[1..] {
            sum += *term * quotient;
            power *= from;
            quotient = quotient * to + power;
        }
        sum
    }
}

impl Constraint for Path {
    fn properties(&self) -> LinkProperties {
        LinkProperties { is_live: true, ..LinkProperties::of(&[RowKind::Drive; 3]) }
    }

    fn values(&self, _: &[Attachment; 2]) -> DVec3 {
        DVec3::ZERO
    }

    fn set_jacobians(&self, _: &[Attachment; 2], rows: &mut [Row]) {
        rows.iter_mut().zip(DVec3::AXES).for_each(|(row, axis)| row.jacobian = [axis, DVec3::ZERO]);
    }

    fn demand(&self, _: &Demand, _: &mut [Row]) {}

    fn swing(&self, _: [DVec2; 2], _: &[Row]) -> Swinging {
        Swinging::NONE
    }

    fn reading(&self, impulses: DVec3) -> Reading {
        Reading { pull: 0.0, torque: impulses.z }
    }
}
