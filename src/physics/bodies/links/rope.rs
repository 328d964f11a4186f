//! A rope pulls when taut and never pushes.

use bevy::math::{DVec2, DVec3};

use super::{
    constraint::{Attachment, Constraint, Demand, LinkProperties, Reading, Swinging},
    distance,
    row::{Row, RowKind},
};

#[derive(Clone, PartialEq)]
pub struct Rope {
    pub length: f64,
}

impl Constraint for Rope {
    fn properties(&self) -> LinkProperties {
        LinkProperties { kept_length: self.length, is_slender: true, ..LinkProperties::of(&[RowKind::Inequality]) }
    }

    fn values(&self, ends: &[Attachment; 2]) -> DVec3 {
        distance::values(ends, self.length)
    }

    fn set_jacobians(&self, ends: &[Attachment; 2], rows: &mut [Row]) {
        distance::set_jacobians(ends, rows);
    }

    fn demand(&self, substep: &Demand, rows: &mut [Row]) {
        rows[0].only_pull(substep.h, substep.tolerance);
    }

    fn swing(&self, velocities: [DVec2; 2], rows: &[Row]) -> Swinging {
        distance::swing(velocities, rows, self.length)
    }

    fn reading(&self, impulses: DVec3) -> Reading {
        Reading::along_length(impulses)
    }
}
