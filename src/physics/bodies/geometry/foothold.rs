//! Where a shape may touch a curve. A shape can have several such places at once, each with a normal of its own.

use bevy::math::DVec2;

use super::{
    curve::Curve,
    hull::{Hull, Placed},
    manifold::Manifold,
    piece::{Place, discrete_gradient},
};
use crate::physics::bodies::tolerance::{GRAZE, TOUCH};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// A disc's rim against the curve.
    Rim,
    /// This corner of a polygon against the curve.
    Corner(usize),
    /// This face of a polygon against a bulge of the curve.
    Face(usize),
    /// Any face against an end of the curve.
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Foothold {
    pub feature: Feature,
    /// The place on the curve.
    pub s: f64,
    /// 1 if the shape is on the curve's left, and else −1.
    side: f64,
}

impl Foothold {
    /// Calls `found` with each one whose gap may be less than `reach`.
    pub fn find_all(curve: &Curve, shape: Placed, reach: f64, mut found: impl FnMut(Self)) {
        let mut add = |feature, place: Place| {
            found(Self { feature, s: place.s, side: place.velocity.perp_dot(shape.position - place.point).signum() });
        };
        let Some(hull) = shape.hull else {
            return curve.feet(shape.position, shape.radius + reach).for_each(|foot| add(Feature::Rim, foot));
        };
        let is_near = |place: &Place| place.point.distance(shape.position) <= shape.radius + reach;
        for (index, (corner, normal)) in hull.corners.iter().zip(&hull.normals).enumerate() {
            curve.feet(shape.to_world(*corner), reach).for_each(|foot| add(Feature::Corner(index), foot));
            let dips = curve.dips(shape.rotation.rotate(*normal), shape.position, shape.radius + reach);
            dips.filter(is_near).for_each(|dip| add(Feature::Face(index), dip));
        }
        curve.ends().filter(is_near).for_each(|end| add(Feature::End, end));
    }

    /// Follows the shape to where it is now. The curve is the first of the two; there is one point, or none where this
    /// feature is not the one that would touch.
    pub fn manifold(&mut self, curve: &Curve, shape: Placed, size: f64) -> Manifold {
        match (self.feature, shape.hull) {
            (Feature::Corner(index), Some(hull)) => self.of_corner(curve, shape.to_world(hull.corners[index]), size),
            (Feature::Face(index), Some(hull)) => {
                let dip = curve.lowest(shape.rotation.rotate(hull.normals[index]), self.s);
                let (curvature, face) = (dip.curvature().abs(), hull.face(index));
                // A stretch that is as good as straight is held by the corners.
                let bulges = !curve.is_end(dip.s) && curvature * face[0].distance_squared(face[1]) > TOUCH * size;
                let manifold = against_point(shape, hull, dip.point, 0.0);
                self.s = dip.s;
                if !bulges || manifold.plane != shape.to_world(face[0]) {
                    return Manifold { count: 0, ..manifold };
                }
                // The osculating circle rolls on the face as the curve does.
                Manifold { points: [dip.point + manifold.normal / curvature; 2], radius: 1.0 / curvature, ..manifold }
            }
            (Feature::End, Some(hull)) => against_point(shape, hull, curve.at(self.s).point, GRAZE * size),
            (Feature::Rim, _) | (_, None) => {
                let foot = curve.foot(shape.position, self.s);
                let (offset, left) = (shape.position - foot.point, foot.tangent().perp());
                let bulge = -foot.curvature() * left.dot(offset).signum();
                let bend = if curve.is_end(foot.s) { 1.0 / offset.length() } else { bend(bulge, offset.length()) };
                self.s = foot.s;
                Manifold::for_disc(offset.normalize_or(left), foot.point, bend, shape)
            }
        }
    }

    /// Whether the point that touches belongs to the shape, and so slides along the curve.
    pub fn follows_curve(&self) -> bool {
        matches!(self.feature, Feature::Rim | Feature::Corner(_))
    }

    /// For such a point: the gradient of its gap over a move, and the unit normal halfway.
    pub fn gradient(&self, curve: &Curve, halfway: DVec2, half_move: DVec2) -> [DVec2; 2] {
        let measure = |point: DVec2| {
            let foot = curve.foot(point, self.s);
            let outwards = foot.tangent().perp() * self.side;
            let normal =
                if self.feature == Feature::Rim { (point - foot.point).normalize_or(outwards) } else { outwards };
            (normal, normal.dot(point - foot.point))
        };
        let normal = measure(halfway).0;
        [discrete_gradient(normal, halfway, half_move, |point| measure(point).1), normal]
    }

    /// How much faster its place moves along the curve than a point at this distance from it does.
    pub fn gearing(&self, curve: &Curve, distance: f64) -> f64 {
        if curve.is_end(self.s) { 0.0 } else { 1.0 / (1.0 - curve.at(self.s).curvature() * self.side * distance).abs() }
    }

    fn of_corner(&mut self, curve: &Curve, corner: DVec2, size: f64) -> Manifold {
        let foot = curve.foot(corner, self.s);
        let point = Placed { hull: None, radius: 0.0, position: corner, rotation: DVec2::X };
        let bend = (-foot.curvature() * self.side).clamp(0.0, 1.0 / size);
        let manifold = Manifold::for_disc(foot.tangent().perp() * self.side, foot.point, bend, point);
        self.s = foot.s;
        // It is held a little beyond an end, until that end is under a face.
        let is_over = foot.tangent().dot(corner - foot.point).abs() <= 2.0 * GRAZE * size;
        match is_over && manifold.separation > -size {
            true => manifold,
            false => Manifold { count: 0, separation: corner.distance(foot.point), ..manifold },
        }
    }
}

/// The curvature of the path at a distance from a curve that bulges so much, or zero in a hollow.
fn bend(bulge: f64, distance: f64) -> f64 {
    bulge.max(0.0) / (1.0 + bulge.max(0.0) * distance)
}

/// A point of the curve against the face that it is farthest out of, unless it is within `margin` of a corner.
fn against_point(shape: Placed, hull: &Hull, position: DVec2, margin: f64) -> Manifold {
    let manifold =
        Manifold::hull_and_disc(shape, hull, Placed { hull: None, radius: 0.0, position, rotation: DVec2::X });
    let along = manifold.normal.perp_dot(position - manifold.plane);
    let is_on_face = manifold.face_length > 0.0 && (margin..=manifold.face_length - margin).contains(&along);
    Manifold { flipped: true, count: usize::from(is_on_face), bend: 0.0, ..manifold }
}
