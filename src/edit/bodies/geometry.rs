//! Where a body is, for picking it and for making room.

use bevy::math::DVec2;

use crate::physics::bodies::{Body, Shape};

/// A straight side of a body, counter-clockwise round it.
#[derive(Clone, Copy)]
pub(crate) struct Face(pub(crate) [DVec2; 2]);

impl Face {
    pub(crate) fn way(self) -> DVec2 {
        self.0[1] - self.0[0]
    }

    /// Outwards.
    pub(crate) fn normal(self) -> DVec2 {
        -self.way().perp().normalize_or_zero()
    }

    /// How far a point is outside its line.
    pub(crate) fn height_of(self, point: DVec2) -> f64 {
        self.normal().dot(point - self.0[0])
    }

    /// Where the foot of a point is: 0 at its start and 1 at its end.
    pub(crate) fn share_at(self, point: DVec2) -> f64 {
        (point - self.0[0]).dot(self.way()) / self.way().length_squared().max(f64::MIN_POSITIVE)
    }

    pub(crate) fn nearest(self, point: DVec2) -> DVec2 {
        self.0[0] + self.way() * self.share_at(point).clamp(0.0, 1.0)
    }
}

/// A ball has none.
pub(crate) fn faces(body: &Body) -> Vec<Face> {
    let corners: Vec<_> = body.shape.corners().into_iter().map(|corner| body.to_world(corner)).collect();
    faces_of(&corners).collect()
}

pub(crate) fn faces_of(corners: &[DVec2]) -> impl Iterator<Item = Face> + Clone + '_ {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| Face([*a, *b]))
}

/// How far a body reaches from its centre in a direction.
pub(crate) fn reach(body: &Body, direction: DVec2) -> f64 {
    match body.shape {
        Shape::Circle(radius) => radius,
        _ => body
            .shape
            .corners()
            .into_iter()
            .map(|corner| direction.dot(body.to_world(corner) - body.position))
            .fold(0.0, f64::max),
    }
}

/// How deep two bodies lie in each other, in m. It is negative if they are apart.
pub(crate) fn overlap(a: &Body, b: &Body) -> f64 {
    let across_faces_of = |body: &Body, other: &Body| match body.shape {
        Shape::Circle(radius) => radius - distance_to_body(other, body.position),
        _ => faces(body)
            .into_iter()
            .map(|face| reach(other, -face.normal()) - face.height_of(other.position))
            .fold(f64::INFINITY, f64::min),
    };
    across_faces_of(a, b).min(across_faces_of(b, a))
}

/// The corners of the box around some points.
pub(crate) fn enclose(points: impl Iterator<Item = DVec2>) -> Option<[DVec2; 2]> {
    points
        .filter(|point| point.is_finite())
        .map(|point| [point; 2])
        .reduce(|[min, max], [point, _]| [min.min(point), max.max(point)])
}

pub(crate) fn boxes_meet(a: [DVec2; 2], b: [DVec2; 2]) -> bool {
    a[0].cmple(b[1]).all() && b[0].cmple(a[1]).all()
}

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
    point.distance(Face([a, b]).nearest(point))
}
