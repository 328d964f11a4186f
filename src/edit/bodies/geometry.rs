//! Where a body is, for picking it and for making room.

use bevy::math::DVec2;

use crate::physics::bodies::{Body, Shape};

/// The lower left and upper right corners of the smallest upright box around a body.
pub(crate) fn bounds(body: &Body) -> [DVec2; 2] {
    match body.shape {
        Shape::Circle(radius) => [body.position - radius, body.position + radius],
        _ => {
            let corners = body.shape.corners().into_iter().map(|corner| body.to_world(corner));
            corners.fold([body.position; 2], |[min, max], corner| [min.min(corner), max.max(corner)])
        }
    }
}

/// How far a point is from a body, in m; zero inside it.
pub(crate) fn distance_to_body(body: &Body, point: DVec2) -> f64 {
    match body.shape {
        Shape::Circle(radius) => (body.position.distance(point) - radius).max(0.0),
        _ if body.contains(point) => 0.0,
        _ => {
            let (point, corners) = (body.to_local(point), body.shape.corners());
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            edges.map(|(a, b)| distance_to_segment(point, *a, *b)).fold(f64::INFINITY, f64::min)
        }
    }
}

/// The distance between two bodies that do not cross, in m.
pub(crate) fn gap(a: &Body, b: &Body) -> f64 {
    let from_outline_of = |body: &Body, other: &Body| match body.shape {
        Shape::Circle(radius) => distance_to_body(other, body.position) - radius,
        _ => {
            let corners = body.shape.corners().into_iter();
            corners.map(|corner| distance_to_body(other, body.to_world(corner))).fold(f64::INFINITY, f64::min)
        }
    };
    from_outline_of(a, b).min(from_outline_of(b, a))
}

pub(crate) fn distance_to_segment(point: DVec2, a: DVec2, b: DVec2) -> f64 {
    let along = (point - a).dot(b - a) / a.distance_squared(b).max(f64::MIN_POSITIVE);
    point.distance(a.lerp(b, along.clamp(0.0, 1.0)))
}
