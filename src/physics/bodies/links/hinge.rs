//! A hinge keeps its ends together, with a row for each axis and a third for its motor.

use bevy::math::{DVec2, DVec3};

use super::{
    constraint::{Attachment, Constraint, Demand, LinkProperties, Reading, Swinging, TURNING},
    row::{Row, RowKind},
};
use crate::physics::bodies::keys::{HeldKeys, Key};

/// Turns a hinge's first body against its second.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motor {
    /// The spin of the first body less that of the second, in rad/s.
    pub speed: f64,
    /// The most torque that it gives, in N·m.
    pub max_torque: f64,
    /// It runs only while this is held, and otherwise lets the hinge turn freely.
    pub key: Option<Key>,
    /// It runs the other way while this is held.
    pub reverse_key: Option<Key>,
}

impl Motor {
    /// A motor with a speed in rad/s and a torque limit in N·m.
    pub fn new(speed: f64, max_torque: f64) -> Self {
        Self { speed, max_torque, key: None, reverse_key: None }
    }

    /// As it runs while these keys are held, if it does.
    pub(crate) fn running(self, keys: HeldKeys) -> Option<Self> {
        let [forwards, back] = [self.key, self.reverse_key].map(|key| key.is_some_and(|key| keys.contains(key)));
        let is_on = forwards != back || self.key.or(self.reverse_key).is_none();
        is_on.then_some(Self { speed: if back { -self.speed } else { self.speed }, ..self })
    }
}

#[derive(Clone, PartialEq)]
pub struct Hinge {
    pub motor: Option<Motor>,
}

impl Constraint for Hinge {
    fn properties(&self) -> LinkProperties {
        let rows: &[RowKind] = match self.motor {
            Some(_) => &[RowKind::Equality, RowKind::Equality, RowKind::Motor],
            None => &[RowKind::Equality, RowKind::Equality],
        };
        LinkProperties { collides: false, is_slender: true, ..LinkProperties::of(rows) }
    }

    #[inline]
    fn values(&self, [a, b]: &[Attachment; 2]) -> DVec3 {
        (a.point - b.point).extend(0.0)
    }

    #[inline]
    fn set_jacobians(&self, [a, b]: &[Attachment; 2], rows: &mut [Row]) {
        rows[0].jacobian = [a.along(DVec2::X), b.along(-DVec2::X)];
        rows[1].jacobian = [a.along(DVec2::Y), b.along(-DVec2::Y)];
        if self.motor.is_some() {
            rows[2].jacobian = TURNING;
        }
    }

    #[inline]
    fn demand(&self, substep: &Demand, rows: &mut [Row]) {
        if let Some(motor) = self.motor {
            let most = motor.max_torque.abs() * substep.h;
            (rows[2].offset, rows[2].bounds) = (-motor.speed, [-most, most]);
        }
    }

    #[inline]
    fn swing(&self, _: [DVec2; 2], _: &[Row]) -> Swinging {
        Swinging::NONE
    }

    #[inline]
    fn reading(&self, impulses: DVec3) -> Reading {
        Reading { pull: impulses.truncate().length(), torque: impulses.z }
    }
}
