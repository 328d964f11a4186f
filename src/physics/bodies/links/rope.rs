//! A rope pulls when taut and never pushes.

use bevy::math::{DVec2, DVec3};

use super::{
    constraint::{Attachment, Constraint, Demand, LinkProperties, Reading, Swinging},
    distance,
    row::{Row, RowKind},
};

pub struct Rope {
    pub length: f64,
}

impl Constraint for Rope {
    fn properties(&self) -> LinkProperties {
        LinkProperties {
            rows: &[RowKind::Inequality],
            kept_length: self.length,
            stiffness: None,
            damping: 0.0,
            collides: true,
        }
    }

    fn span(&self, a: DVec2, b: DVec2) -> f64 {
        a.distance(b)
    }

    fn energy(&self, _: f64) -> f64 {
        0.0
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
