//! The part of a shape that lies inside an upright rectangle.

use std::f64::consts::PI;

use bevy::math::DVec2;
use smallvec::SmallVec;

use super::hull::Placed;
use crate::{
    math,
    physics::bodies::shape::{MAX_POLYGON_VERTICES, edges},
};

type Corners = SmallVec<[DVec2; MAX_POLYGON_VERTICES + 32]>;

/// Its area, and that times its centroid as seen from the shape's centre.
pub fn submerged(shape: Placed, [min, max]: [DVec2; 2]) -> (f64, DVec2) {
    let [low, high] = shape.extent();
    let (min, max) = ((min - shape.position).max(2.0 * low), (max - shape.position).min(2.0 * high));
    if min.cmpge(max.min(high)).any() || max.cmple(low).any() {
        return (0.0, DVec2::ZERO);
    }
    let sum = |(area, moment): (f64, DVec2), (more, its_moment): (f64, DVec2)| (area + more, moment + its_moment);
    let Some(hull) = shape.hull else {
        if min.cmple(low).all() && max.cmpge(high).all() {
            return (PI * shape.radius * shape.radius, DVec2::ZERO);
        }
        let corners = [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)];
        return edges(&corners).flat_map(|edge| within_disc(edge, shape.radius)).fold((0.0, DVec2::ZERO), sum);
    };
    let mut corners: Corners = hull.corners.iter().map(|corner| shape.rotation.rotate(*corner)).collect();
    let sides = [(DVec2::X, max, high), (DVec2::Y, max, high), (-DVec2::X, min, low), (-DVec2::Y, min, low)];
    for (outwards, side, _) in sides.into_iter().filter(|(outwards, side, end)| outwards.dot(*end - *side) > 0.0) {
        corners = clip(&corners, |point| outwards.dot(point - side));
    }
    edges(&corners).map(triangle).fold((0.0, DVec2::ZERO), sum)
}

/// The signed area and moment of the triangle between the origin and an edge.
fn triangle((a, b): (DVec2, DVec2)) -> (f64, DVec2) {
    let area = a.perp_dot(b) / 2.0;
    (area, (a + b) * (area / 3.0))
}

/// The same for what a disc around the origin holds of it: a sector, a triangle and a sector.
fn within_disc((a, b): (DVec2, DVec2), radius: f64) -> [(f64, DVec2); 3] {
    let sector = |from: DVec2, to: DVec2| match (from.try_normalize(), to.try_normalize()) {
        (Some(from), Some(to)) => {
            (radius * radius * math::angle_between(from, to) / 2.0, (from - to).perp() * (radius.powi(3) / 3.0))
        }
        _ => (0.0, DVec2::ZERO),
    };
    let nearest = -a.dot(b - a) / a.distance_squared(b);
    let half_chord = ((radius * radius - a.lerp(b, nearest).length_squared()).max(0.0) / a.distance_squared(b)).sqrt();
    let [enters, leaves] = [nearest - half_chord, nearest + half_chord].map(|at| a.lerp(b, at.clamp(0.0, 1.0)));
    [sector(a, enters), triangle((enters, leaves)), sector(leaves, b)]
}

/// The part of a convex polygon where `height` is not positive.
fn clip(corners: &[DVec2], height: impl Fn(DVec2) -> f64) -> Corners {
    let mut kept = Corners::new();
    for (a, b) in edges(corners) {
        kept.extend((height(a) <= 0.0).then_some(a));
        kept.extend(((height(a) <= 0.0) != (height(b) <= 0.0)).then(|| a.lerp(b, height(a) / (height(a) - height(b)))));
    }
    kept
}
