//! A rail keeps its first end on a curve with one row, and rubs against its motion with another.

use std::sync::Arc;

use bevy::math::{DVec2, DVec3};

use super::{
    constraint::{Attachment, Constraint, Demand, LinkProperties, Reading, Rule, Swinging},
    row::{Row, RowKind},
};
use crate::physics::bodies::{
    geometry::{Curve, discrete_gradient},
    tolerance::SLOWEST_IMPACT,
};

#[derive(Clone)]
pub struct Rail {
    pub curve: Arc<Curve>,
    /// Where the end was last seen on it.
    pub s: f64,
    /// Kinetic and static.
    pub friction: [f64; 2],
}

impl PartialEq for Rail {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.curve, &other.curve) && self.friction == other.friction
    }
}

impl Rail {
    /// Notes where the end is now. One that is farther than `reach` from its stretch goes to the nearest of all.
    pub fn follow(&mut self, point: DVec2, reach: f64) {
        let foot = Some(self.s).filter(|s| s.is_finite()).map(|s| self.curve.foot(point, s));
        self.s = foot.filter(|foot| foot.point.distance(point) <= reach).unwrap_or_else(|| self.curve.nearest(point)).s;
    }

    fn distance(&self, point: DVec2) -> f64 {
        let foot = self.curve.foot(point, self.s);
        foot.tangent().perp_dot(point - foot.point)
    }
}

impl Constraint for Rail {
    fn properties(&self) -> LinkProperties {
        let rows = &[RowKind::Equality, RowKind::Friction];
        LinkProperties { friction: Some(self.friction), is_live: true, ..LinkProperties::of(rows) }
    }

    fn values(&self, [a, _]: &[Attachment; 2]) -> DVec3 {
        DVec3::X * self.distance(a.point)
    }

    fn set_jacobians(&self, [a, _]: &[Attachment; 2], rows: &mut [Row]) {
        let tangent = self.curve.foot(a.point, self.s).tangent();
        let normal = discrete_gradient(tangent.perp(), a.point, a.half_move, |point| self.distance(point));
        rows[0].jacobian = [a.along(normal), DVec3::ZERO];
        rows[1].jacobian = [a.along(tangent), DVec3::ZERO];
    }

    fn demand(&self, substep: &Demand, rows: &mut [Row]) {
        // The direct solver goes on to make these bounds follow the load exactly.
        let slides = matches!(substep.rule, Rule::Leapfrog(speeds) if speeds(rows).y.abs() > SLOWEST_IMPACT);
        let most = self.friction[usize::from(!slides)] * rows[0].impulse.abs();
        rows[1].bounds = [-most, most];
    }

    fn swing(&self, [a, _]: [DVec2; 2], _: &[Row]) -> Swinging {
        Swinging { speed: a.length(), radius: 1.0 / self.curve.at(self.s).curvature().abs() }
    }

    fn reading(&self, impulses: DVec3) -> Reading {
        Reading { pull: impulses.truncate().length(), torque: 0.0 }
    }
}
