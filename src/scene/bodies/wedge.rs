//! A right triangle is a wedge, and has an angle and a base that can be typed.

use std::f64::consts::FRAC_PI_2;

use bevy::math::DVec2;

use super::{
    body::BodyParts,
    rules::{self, Rule},
};
use crate::{
    math,
    physics::bodies::{Body, Polygon, PolygonError, Shape},
    scene::{
        invalid::Invalid,
        property::{Access, Property, Range, Value},
    },
    text::t,
};

/// In rad. A wedge that is nearer to level or upright than this has no area to speak of.
const LEAST_ANGLE: f64 = 0.1_f64.to_radians();
/// A side that is off an axis by less than this share of its length lies along it.
const ALONG_AXIS: f64 = 1e-9;

pub(crate) const ROWS: &[Property<BodyParts>] = &[
    Property::new(
        "slope",
        t!("wedge-slope"),
        Range::Angle(Rule::new(LEAST_ANGLE, FRAC_PI_2 - LEAST_ANGLE, "rad"), ""),
        SLOPE,
    )
    .derived(),
    Property::new("base", t!("wedge-base"), Range::Number(rules::SIZE), BASE).derived(),
];

const SLOPE: Access<BodyParts> = Access {
    get: |it| Some(Value::Number(math::angle_of(Wedge::of(&it.body.shape)?.legs.abs()))),
    set: |it, slope| {
        let way = math::unit_vector(slope.numbers()[0]);
        change_legs(&mut it.body, |legs| legs.with_y((legs.x * way.y / way.x).copysign(legs.y)))
    },
};

const BASE: Access<BodyParts> = Access {
    get: |it| Some(Value::Number(Wedge::of(&it.body.shape)?.legs.x.abs())),
    set: |it, base| change_legs(&mut it.body, |legs| legs * base.numbers()[0] / legs.x.abs()),
};

pub(crate) struct Wedge {
    /// The right angle.
    pub(crate) corner: DVec2,
    /// From there to the other corners, along x and along y.
    pub(crate) legs: DVec2,
}

impl Wedge {
    pub(crate) fn of(shape: &Shape) -> Option<Self> {
        let [a, b, c] = shape.corners()[..] else { return None };
        [[a, b, c], [b, c, a], [c, a, b], [a, c, b], [b, a, c], [c, b, a]].into_iter().find_map(|[corner, toe, top]| {
            let (base, side) = (toe - corner, top - corner);
            let is_square = base.y.abs() <= ALONG_AXIS * base.x.abs() && side.x.abs() <= ALONG_AXIS * side.y.abs();
            is_square.then_some(Self { corner, legs: DVec2::new(base.x, side.y) })
        })
    }

    pub(crate) fn body(&self) -> Result<Body, PolygonError> {
        let corners = [DVec2::ZERO, self.legs.with_y(0.0), self.legs.with_x(0.0)].map(|leg| self.corner + leg);
        Polygon::with_centroid(&corners).map(|(polygon, centroid)| Body::new(Shape::Polygon(polygon), centroid))
    }
}

/// The right angle stays where it is, and so the base stays on its floor.
fn change_legs(body: &mut Body, change: impl Fn(DVec2) -> DVec2) -> Result<(), Invalid> {
    if let Some(Wedge { corner, legs }) = Wedge::of(&body.shape) {
        let changed = Wedge { corner, legs: change(legs) }.body()?;
        (body.position, body.shape) = (body.to_world(changed.position), changed.shape);
    }
    Ok(())
}
