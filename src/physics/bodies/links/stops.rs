//! Stops keep a hinge, a slider or a bead between two limits. They do not bounce.

use bevy::math::{DVec2, DVec3};

use super::{
    constraint::{Attachment, Constraint, Demand, LinkProperties, Reading, Swinging, TURNING},
    rail::Rail,
    row::{Row, RowKind},
};

#[derive(Clone, PartialEq)]
pub struct Stops {
    pub travel: Travel,
    pub limits: [f64; 2],
}

/// What is limited.
#[derive(Clone, PartialEq)]
pub enum Travel {
    Angle,
    /// The way along this axis of the second body.
    Axis(DVec2),
    /// The length along a rail.
    Rail(Rail),
}

impl Stops {
    /// The travel, and its Jacobians.
    fn measure(&self, [a, b]: &[Attachment; 2]) -> (f64, [DVec3; 2]) {
        match &self.travel {
            Travel::Angle => (a.angle - b.angle, TURNING),
            Travel::Axis(axis) => a.along_axis_of(b, *axis),
            Travel::Rail(rail) => {
                let foot = rail.curve.foot(a.point, rail.s);
                (foot.s + foot.tangent().dot(a.point - foot.point), [a.along(foot.tangent()), DVec3::ZERO])
            }
        }
    }
}

impl Constraint for Stops {
    fn properties(&self) -> LinkProperties {
        LinkProperties {
            is_torsional: self.travel == Travel::Angle,
            is_live: matches!(self.travel, Travel::Rail(_)),
            ..LinkProperties::of(&[RowKind::Inequality; 2])
        }
    }

    fn values(&self, ends: &[Attachment; 2]) -> DVec3 {
        let travel = self.measure(ends).0;
        DVec3::new(self.limits[0] - travel, travel - self.limits[1], 0.0)
    }

    fn set_jacobians(&self, ends: &[Attachment; 2], rows: &mut [Row]) {
        let jacobians = self.measure(ends).1;
        (rows[0].jacobian, rows[1].jacobian) = (jacobians.map(|it| -it), jacobians);
    }

    fn demand(&self, substep: &Demand, rows: &mut [Row]) {
        rows.iter_mut().for_each(|row| row.only_pull(substep.h, substep.tolerance));
    }

    fn swing(&self, _: [DVec2; 2], _: &[Row]) -> Swinging {
        Swinging::NONE
    }

    fn reading(&self, impulses: DVec3) -> Reading {
        Reading { pull: 0.0, torque: if self.travel == Travel::Angle { impulses.y - impulses.x } else { 0.0 } }
    }
}
