//! Outlines, with their area and inertia.

use std::{
    f64::consts::{PI, TAU},
    sync::Arc,
};

use bevy::math::DVec2;
use smallvec::SmallVec;

use crate::math;

/// Bodies are slabs of this thickness in m, which turns a density into a mass.
pub const SLAB_THICKNESS: f64 = 0.1;
/// The most corners that a polygon may have.
pub const MAX_POLYGON_VERTICES: usize = 64;
/// Lengths and turns below this fraction of a polygon's size count as none.
const DEGENERATE: f64 = 1e-9;

/// The outline of a body, centred on its centre of mass. Sizes are in m.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A solid disc of this radius.
    Circle(f64),
    /// A rectangle of this width and height.
    Box(DVec2),
    /// A convex polygon.
    Polygon(Polygon),
}

impl Shape {
    /// In m².
    pub fn area(&self) -> f64 {
        match self {
            Self::Circle(radius) => PI * radius * radius,
            Self::Box(size) => size.x * size.y,
            Self::Polygon(polygon) => edges(polygon.vertices()).map(|(a, b)| a.perp_dot(b) / 2.0).sum(),
        }
    }

    /// The moment of inertia of the uniform shape about its centre, divided by its mass, in m².
    pub fn inertia_per_mass(&self) -> f64 {
        match self {
            Self::Circle(radius) => radius * radius / 2.0,
            Self::Box(size) => size.length_squared() / 12.0,
            Self::Polygon(polygon) => {
                let of_triangle = |(a, b): (DVec2, DVec2)| a.perp_dot(b) * (a.dot(a) + a.dot(b) + b.dot(b)) / 12.0;
                edges(polygon.vertices()).map(of_triangle).sum::<f64>() / self.area()
            }
        }
    }

    /// The mean distance of its points from the centre: the arm of a table's friction against its spin.
    pub(super) fn mean_radius(&self) -> f64 {
        let of_triangle = |(a, b): (DVec2, DVec2)| {
            let along = (b - a).normalize();
            let height = a.perp_dot(along);
            let integral = |p: DVec2| p.length() * along.dot(p) + height * height * (along.dot(p) / height).asinh();
            height * (integral(b) - integral(a)) / 6.0
        };
        match self {
            Self::Circle(radius) => 2.0 * radius / 3.0,
            Self::Box(_) | Self::Polygon(_) => edges(&self.corners()).map(of_triangle).sum::<f64>() / self.area(),
        }
    }

    /// The distance from the centre to the farthest point.
    pub fn bounding_radius(&self) -> f64 {
        match self {
            Self::Circle(radius) => *radius,
            Self::Box(size) => size.length() / 2.0,
            Self::Polygon(polygon) => polygon.vertices().iter().map(|vertex| vertex.length()).fold(0.0, f64::max),
        }
    }

    /// Whether a point in the body's frame lies inside.
    pub fn contains(&self, point: DVec2) -> bool {
        match self {
            Self::Circle(radius) => point.length() <= *radius,
            Self::Box(_) | Self::Polygon(_) => edges(&self.corners()).all(|(a, b)| (b - a).perp_dot(point - a) >= 0.0),
        }
    }

    /// The corners, counter-clockwise; a circle has none.
    pub(crate) fn corners(&self) -> SmallVec<[DVec2; 8]> {
        match self {
            Self::Circle(_) => SmallVec::new(),
            Self::Box(size) => [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
                .into_iter()
                .map(|corner| *size * DVec2::from(corner))
                .collect(),
            Self::Polygon(polygon) => SmallVec::from_slice(polygon.vertices()),
        }
    }
}

/// A convex polygon, counter-clockwise around its centroid.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon(Arc<[DVec2]>);

/// Why some corners do not make a convex polygon. Corners are counted from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PolygonError {
    /// Too few or too many corners.
    #[error("a polygon needs 3 to {MAX_POLYGON_VERTICES} corners, and this one has {0}")]
    Count(usize),
    /// A coordinate is infinite or not a number.
    #[error("corner {0} is not a finite point")]
    NotFinite(usize),
    /// Two neighbouring corners coincide.
    #[error("corner {0} repeats the corner before it; remove one of the two")]
    Repeated(usize),
    /// All corners lie on one line.
    #[error("the polygon is degenerate: it encloses no area; list corners in order around it, not on one line")]
    Flat,
    /// A corner points inwards.
    #[error("the polygon is concave at corner {0}; move that corner outwards, or build the shape from convex parts")]
    Concave(usize),
    /// The outline goes round more than once.
    #[error("the polygon's edges cross; list the corners in order around it")]
    SelfCrossing,
}

impl Polygon {
    /// Takes corners in order, either way round, and moves them so that their centroid is the origin.
    pub fn new(corners: &[DVec2]) -> Result<Self, PolygonError> {
        Self::with_centroid(corners).map(|(polygon, _)| polygon)
    }

    /// Like [`Self::new`], and also returns where the centroid was.
    pub fn with_centroid(corners: &[DVec2]) -> Result<(Self, DVec2), PolygonError> {
        let count = corners.len();
        if !(3..=MAX_POLYGON_VERTICES).contains(&count) {
            return Err(PolygonError::Count(count));
        }
        if let Some(index) = corners.iter().position(|corner| !corner.is_finite()) {
            return Err(PolygonError::NotFinite(index + 1));
        }
        let origin = corners[0];
        let size = corners.iter().map(|corner| corner.distance(origin)).fold(0.0, f64::max);
        if let Some(index) = edges(corners).position(|(a, b)| a.distance(b) <= DEGENERATE * size) {
            return Err(PolygonError::Repeated((index + 1).min(count - 1) + 1));
        }
        let fan = || edges(corners).map(|(a, b)| (a - origin, b - origin));
        let twice_area: f64 = fan().map(|(a, b)| a.perp_dot(b)).sum();
        if twice_area.abs() <= DEGENERATE * size * size {
            return Err(PolygonError::Flat);
        }
        check_convex(corners, twice_area.signum())?;

        let centroid = origin + fan().map(|(a, b)| (a + b) * a.perp_dot(b)).sum::<DVec2>() / (3.0 * twice_area);
        // Centred corners are kept to the last bit, so that saving and loading changes nothing.
        let centroid = if centroid.length() < DEGENERATE * size { DVec2::ZERO } else { centroid };
        let mut vertices: Vec<DVec2> = corners.iter().map(|corner| *corner - centroid).collect();
        if twice_area < 0.0 {
            vertices.reverse();
        }
        Ok((Self(vertices.into()), centroid))
    }

    /// The corners, counter-clockwise.
    pub fn vertices(&self) -> &[DVec2] {
        &self.0
    }
}

fn check_convex(corners: &[DVec2], winding: f64) -> Result<(), PolygonError> {
    let count = corners.len();
    let mut turned = 0.0;
    for (index, corner) in corners.iter().enumerate() {
        let (before, after) = (*corner - corners[(index + count - 1) % count], corners[(index + 1) % count] - *corner);
        let turn = winding * math::angle_between(before, after);
        if turn < -DEGENERATE {
            return Err(PolygonError::Concave(index + 1));
        }
        turned += turn;
    }
    if turned > 1.5 * TAU { Err(PolygonError::SelfCrossing) } else { Ok(()) }
}

pub(super) fn edges(corners: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> + '_ {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}
