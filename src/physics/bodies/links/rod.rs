//! A rod keeps its ends a fixed distance apart.

use bevy::math::{DVec2, DVec3};

use super::{
    constraint::{Attachment, Constraint, Demand, LinkProperties, Reading, Swinging},
    distance,
    row::{Row, RowKind},
};

#[derive(Clone, PartialEq)]
pub struct Rod {
    pub length: f64,
}

impl Constraint for Rod {
    fn properties(&self) -> LinkProperties {
        LinkProperties { kept_length: self.length, is_slender: true, ..LinkProperties::of(&[RowKind::Equality]) }
    }

    fn values(&self, ends: &[Attachment; 2]) -> DVec3 {
        distance::values(ends, self.length)
    }

    fn set_jacobians(&self, ends: &[Attachment; 2], rows: &mut [Row]) {
        distance::set_jacobians(ends, rows);
    }

    fn demand(&self, _: &Demand, _: &mut [Row]) {}

    fn swing(&self, velocities: [DVec2; 2], rows: &[Row]) -> Swinging {
        distance::swing(velocities, rows, self.length)
    }

    fn reading(&self, impulses: DVec3) -> Reading {
        Reading::along_length(impulses)
    }
}
