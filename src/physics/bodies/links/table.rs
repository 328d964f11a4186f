//! The friction of a table that is seen from above: a row along the sliding, one across it, and one for the spin.

use bevy::math::{DVec2, DVec3};

use super::{
    constraint::{Attachment, Constraint, Demand, LinkProperties, Reading, Swinging},
    row::{Row, RowKind},
};

/// A body whose speed friction could take within so many substeps is held sideways too.
const NEARLY_STOPPED: f64 = 2.0;
/// At its limit, friction keeps this share for that, so that it can turn with the load. It then holds 0.05% too much.
const LEAST_SIDEWAYS: f64 = 0.03;
/// Below its limit that share grows by this factor in each substep, until it can meet a sudden load from any side.
const RECOVERY: f64 = 1.1;

#[derive(Clone, PartialEq)]
pub struct Table {
    /// The most that friction gives.
    pub force: f64,
    pub torque: f64,
    direction: DVec2,
    /// The share of the force that the row across may give.
    sideways: f64,
}

impl Table {
    pub fn new(force: f64, torque: f64) -> Self {
        Self { force, torque, direction: DVec2::X, sideways: 1.0 }
    }

    /// The direction of a body that does not nearly stop when friction takes `slowing` from its speed.
    #[inline]
    pub fn sliding(velocity: DVec2, slowing: f64) -> Option<DVec2> {
        (velocity.length_squared() > (NEARLY_STOPPED * slowing).powi(2)).then(|| velocity.normalize())
    }

    /// Lines the rows up for a substep: against the velocity halfway through it, or at rest with the `last` impulses.
    /// Returns those impulses in the new rows. They are those of a `whole` substep, of which `h` is a piece.
    pub fn aim(&mut self, velocity: DVec2, mass: f64, last: DVec3, [h, whole]: [f64; 2]) -> DVec3 {
        let held = self.direction.rotate(last.truncate());
        (self.direction, self.sideways) = match Self::sliding(velocity, self.force * h / mass) {
            Some(direction) => (direction, 0.0),
            None => (
                (velocity * mass - held).normalize_or(self.direction),
                self.sideways_after(held.length() / (self.force * whole)),
            ),
        };
        DVec3::new(self.direction.dot(held), self.direction.perp_dot(held), last.z)
    }

    /// Given the share of the force that was `used` in the last substep. With all of it in both rows, linked bodies would
    /// brace each other and hold up to √2 times too much.
    fn sideways_after(&self, used: f64) -> f64 {
        let unused = (1.0 - used * used).max(0.0).sqrt();
        if unused > LEAST_SIDEWAYS { (self.sideways * RECOVERY).clamp(unused, 1.0) } else { LEAST_SIDEWAYS }
    }
}

impl Constraint for Table {
    fn properties(&self) -> LinkProperties {
        LinkProperties { is_live: true, ..LinkProperties::of(&[RowKind::Friction; 3]) }
    }

    fn values(&self, _: &[Attachment; 2]) -> DVec3 {
        DVec3::ZERO
    }

    fn set_jacobians(&self, _: &[Attachment; 2], rows: &mut [Row]) {
        let axes = [self.direction.extend(0.0), self.direction.perp().extend(0.0), DVec3::Z];
        rows.iter_mut().zip(axes).for_each(|(row, axis)| row.jacobian = [axis, DVec3::ZERO]);
    }

    fn demand(&self, substep: &Demand, rows: &mut [Row]) {
        let most = [self.force, self.sideways * self.force, self.torque].map(|most| most * substep.h);
        rows.iter_mut().zip(most).for_each(|(row, most)| row.bounds = [-most, most]);
    }

    fn swing(&self, _: [DVec2; 2], _: &[Row]) -> Swinging {
        Swinging::NONE
    }

    fn reading(&self, _: DVec3) -> Reading {
        Reading::default()
    }
}
