//! A rope from the second end that is wound on the first body. Another row keeps that end off the drum.

use std::f64::consts::{PI, TAU};

use bevy::math::{DVec2, DVec3};

use super::{
    constraint::{Attachment, Constraint, Demand, LinkProperties, Reading, Swinging},
    row::{Row, RowKind},
};
use crate::{math, physics::bodies::geometry::discrete_gradient};

/// The end stops this many radii from the drum's centre.
const STOP: f64 = 1.01;

#[derive(Clone, Copy, PartialEq)]
pub struct Drum {
    pub radius: f64,
    /// 1 if the rope runs onto the drum counter-clockwise, and else −1.
    pub sense: f64,
    /// The rope that is free while the drum has this angle and the rope runs to it in this direction.
    pub length: f64,
    pub angle: f64,
    pub heading: f64,
}

impl Drum {
    /// The rope's way from its end to the drum, whose centre is at this offset from that end.
    pub fn rope(&self, offset: DVec2) -> DVec2 {
        let straight = (offset.length_squared() - self.radius * self.radius).max(0.0).sqrt();
        self.direction(offset) * straight
    }

    /// The rope that is free now. Turning the drum winds it up, and so does swinging the rope round the other way.
    pub fn free_length(&self, offset: DVec2, angle: f64) -> f64 {
        self.length - self.sense * self.radius * (angle - self.angle - self.swung(offset))
    }

    /// How far the rope has swung from its heading, within half a turn.
    pub fn swung(&self, offset: DVec2) -> f64 {
        let swung = math::angle_of(self.direction(offset)) - self.heading;
        if swung.abs() <= PI { swung } else { (swung + PI).rem_euclid(TAU) - PI }
    }

    pub fn direction(&self, offset: DVec2) -> DVec2 {
        let sin = (self.radius / offset.length()).min(1.0);
        DVec2::new((1.0 - sin * sin).sqrt(), -self.sense * sin).rotate(offset.normalize_or(DVec2::NEG_Y))
    }

    fn excess(&self, offset: DVec2, angle: f64) -> f64 {
        self.rope(offset).length() - self.free_length(offset, angle)
    }
}

impl Constraint for Drum {
    fn properties(&self) -> LinkProperties {
        LinkProperties { kept_length: self.length.max(self.radius), ..LinkProperties::of(&[RowKind::Inequality; 2]) }
    }

    fn values(&self, [a, b]: &[Attachment; 2]) -> DVec3 {
        DVec3::new(self.excess(a.point - b.point, a.angle), STOP * self.radius - a.point.distance(b.point), 0.0)
    }

    fn set_jacobians(&self, [a, b]: &[Attachment; 2], rows: &mut [Row]) {
        let (offset, half_move) = (a.point - b.point, a.half_move - b.half_move);
        let along =
            discrete_gradient(self.direction(offset), offset, half_move, |offset| self.excess(offset, self.angle));
        rows[0].jacobian = [a.along(along) + DVec3::Z * self.sense * self.radius, b.along(-along)];
        let outwards = a.away_from(b);
        rows[1].jacobian = [a.along(-outwards), b.along(outwards)];
    }

    fn demand(&self, substep: &Demand, rows: &mut [Row]) {
        rows.iter_mut().for_each(|row| row.only_pull(substep.h, substep.tolerance));
    }

    fn swing(&self, [a, b]: [DVec2; 2], rows: &[Row]) -> Swinging {
        Swinging { speed: (a - b).length(), radius: STOP * self.radius - rows[1].value }
    }

    fn reading(&self, impulses: DVec3) -> Reading {
        Reading::along_length(impulses)
    }
}
