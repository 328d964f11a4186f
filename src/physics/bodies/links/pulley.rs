//! A pulley has a row for its rope, and for each end a stop that keeps it from running through its wheel.

use bevy::math::{DVec2, DVec3};

use super::{
    constraint::{Attachment, Constraint, Demand, LinkProperties, Reading, Swinging},
    row::{Row, RowKind},
};

/// A load stops this fraction of the rope's length from its wheel.
const STOP: f64 = 0.01;

#[derive(Clone, PartialEq)]
pub struct Pulley {
    pub length: f64,
    pub wheels: [DVec2; 2],
}

impl Constraint for Pulley {
    fn properties(&self) -> LinkProperties {
        LinkProperties { kept_length: self.length, is_slender: true, ..LinkProperties::of(&[RowKind::Inequality; 3]) }
    }

    fn values(&self, [a, b]: &[Attachment; 2]) -> DVec3 {
        let (first, second) = (a.point.distance(self.wheels[0]), b.point.distance(self.wheels[1]));
        DVec3::new(first + second - self.length, STOP * self.length - first, STOP * self.length - second)
    }

    fn set_jacobians(&self, [a, b]: &[Attachment; 2], rows: &mut [Row]) {
        let [over_a, over_b] = self.wheels.map(|wheel| Attachment::at(wheel, DVec2::ZERO));
        let (down_a, down_b) = (a.away_from(&over_a), b.away_from(&over_b));
        rows[0].jacobian = [a.along(down_a), b.along(down_b)];
        rows[1].jacobian = [a.along(-down_a), DVec3::ZERO];
        rows[2].jacobian = [DVec3::ZERO, b.along(-down_b)];
    }

    fn demand(&self, substep: &Demand, rows: &mut [Row]) {
        rows.iter_mut().for_each(|row| row.only_pull(substep.h, substep.tolerance));
    }

    fn swing(&self, [a, b]: [DVec2; 2], rows: &[Row]) -> Swinging {
        let shorter_part = STOP * self.length - rows[1].value.max(rows[2].value);
        Swinging { speed: a.length().max(b.length()), radius: shorter_part }
    }

    fn reading(&self, impulses: DVec3) -> Reading {
        Reading::along_length(impulses)
    }
}
