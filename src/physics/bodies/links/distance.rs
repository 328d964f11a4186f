//! The geometry that rods, ropes and springs share: one row, C = |a − b| − length.

use bevy::math::{DVec2, DVec3};

use super::{
    constraint::{Attachment, Swinging},
    row::Row,
};

pub fn values([a, b]: &[Attachment; 2], length: f64) -> DVec3 {
    DVec3::X * (a.point.distance(b.point) - length)
}

pub fn set_jacobians([a, b]: &[Attachment; 2], rows: &mut [Row]) {
    let direction = a.away_from(b);
    rows[0].jacobian = [a.along(direction), b.along(-direction)];
}

pub fn swing([a, b]: [DVec2; 2], rows: &[Row], length: f64) -> Swinging {
    Swinging { speed: (a - b).length(), radius: length + rows[0].value }
}
