//! The closest features of two shapes: a plane on one, and up to two points on the other.

use std::hint::select_unpredictable;

use bevy::math::DVec2;

use super::{
    caliper::Caliper,
    hull::{Hull, Placed, largest, reach_of_box, unrotate},
};
use crate::math::larger;
use crate::physics::bodies::tolerance::{FACE_PREFERENCE, GRAZE};

/// The *reference* shape lies behind a plane; the points belong to the *incident* shape. All is in world space.
#[derive(Clone, Copy, Debug)]
pub struct Manifold {
    /// Whether the second shape is the reference.
    pub flipped: bool,
    /// The plane's unit normal, towards the incident shape.
    pub normal: DVec2,
    /// A point on the plane.
    pub plane: DVec2,
    /// How far the face runs from there along `normal.perp()`. Zero around a corner or a disc.
    pub face_length: f64,
    /// The shapes are at least this far apart; negative where they overlap.
    pub separation: f64,
    /// Points on the incident outline, in order along `normal.perp()`, or the centre of a disc.
    pub points: [DVec2; 2],
    /// One where only two corners meet, or none if either is sharp: those pass each other.
    pub count: usize,
    /// The radius of an incident disc.
    pub radius: f64,
    /// The curvature of the path of a disc that rolls around a corner or another disc, in 1/m. Zero on a face.
    pub bend: f64,
}

impl Manifold {
    /// `size` scales the tolerances.
    pub fn between(first: Placed, second: Placed, size: f64) -> Self {
        Self::within(f64::INFINITY, first, second, size).unwrap_or_else(Self::apart)
    }

    /// `None` if they are farther apart than `reach`, which is told sooner.
    #[inline(always)]
    pub fn within(reach: f64, first: Placed, second: Placed, size: f64) -> Option<Self> {
        let manifold = match (first.hull, second.hull) {
            (None, None) => Self::around(first.position, first.radius, second),
            (Some(hull), None) => Self::hull_and_disc(first, hull, second),
            (None, Some(hull)) => Self { flipped: true, ..Self::hull_and_disc(second, hull, first) },
            (Some(first_hull), Some(second_hull)) => {
                let of_first = Face::best(first, first_hull, second, second_hull);
                let of_second = Face::best(second, second_hull, first, first_hull);
                if larger(of_first.separation, of_second.separation) > reach {
                    return None;
                }
                let flipped = of_second.separation > of_first.separation + FACE_PREFERENCE * size;
                return Some(select_unpredictable(flipped, &of_second, &of_first).clip(flipped, size));
            }
        };
        if manifold.separation > reach { None } else { Some(manifold) }
    }

    /// For two things that cannot touch.
    pub fn apart() -> Self {
        let point = Placed { hull: None, radius: 0.0, position: DVec2::ZERO, rotation: DVec2::X };
        Self { count: 0, separation: f64::INFINITY, ..Self::for_disc(DVec2::Y, DVec2::ZERO, 0.0, point) }
    }

    /// The distance from the plane to the incident surface at one of the points.
    pub fn gap(&self, index: usize) -> f64 {
        self.normal.dot(self.points[index] - self.plane) - self.radius
    }

    /// Where the incident surface is at one of the points.
    pub fn surface(&self, index: usize) -> DVec2 {
        self.points[index] - self.normal * self.radius
    }

    /// Whether a disc with this relative velocity passes a corner, or another disc, too shallowly to count.
    pub fn grazes(&self, velocity: DVec2, size: f64) -> bool {
        // It will cut closing²/(2·curvature) deeper than it is now.
        let curvature = self.bend * self.normal.perp_dot(velocity).powi(2);
        self.normal.dot(velocity).powi(2) < 2.0 * curvature * (GRAZE * size + self.gap(0))
    }

    /// The reference and the incident one of two things that are given in the shapes' order.
    pub fn roles<T>(&self, [first, second]: [T; 2]) -> [T; 2] {
        if self.flipped { [second, first] } else { [first, second] }
    }

    /// From the first shape to the second, whichever is the reference.
    #[inline]
    pub fn normal_from_first(&self) -> DVec2 {
        if self.flipped { -self.normal } else { self.normal }
    }

    pub(super) fn for_disc(normal: DVec2, plane: DVec2, bend: f64, disc: Placed) -> Self {
        let separation = normal.dot(disc.position - plane) - disc.radius;
        let points = [disc.position; 2];
        Self {
            flipped: false,
            normal,
            plane,
            face_length: 0.0,
            separation,
            points,
            count: 1,
            radius: disc.radius,
            bend,
        }
    }

    /// A disc against a circle, or against a corner, which is a circle of no radius.
    fn around(centre: DVec2, radius: f64, disc: Placed) -> Self {
        let offset = disc.position - centre;
        let distance = offset.length();
        let normal = if distance > 0.0 { offset / distance } else { DVec2::Y };
        Self::for_disc(normal, centre + normal * radius, 1.0 / distance.max(disc.radius), disc)
    }

    pub(super) fn hull_and_disc(shape: Placed, hull: &Hull, disc: Placed) -> Self {
        let centre = shape.to_local(disc.position);
        let (index, height) =
            largest(hull.corners.iter().zip(&hull.normals).map(|(at, normal)| normal.dot(centre - *at)));
        let [start, end] = hull.face(index);
        if height > 0.0 {
            for (corner, other) in [(start, end), (end, start)] {
                if (centre - corner).dot(other - corner) < 0.0 {
                    return Self::around(shape.to_world(corner), 0.0, disc);
                }
            }
        }
        let normal = shape.rotation.rotate(hull.normals[index]);
        let face_length = hull.normals[index].perp_dot(end - start);
        Self { face_length, ..Self::for_disc(normal, shape.to_world(start), 0.0, disc) }
    }
}

/// The face of one hull that keeps another hull farthest out: the separating axis.
struct Face<'a> {
    owner: Placed<'a>,
    hull: &'a Hull,
    other: Placed<'a>,
    other_hull: &'a Hull,
    index: usize,
    separation: f64,
}

impl<'a> Face<'a> {
    #[inline(always)]
    fn best(owner: Placed<'a>, hull: &'a Hull, other: Placed<'a>, other_hull: &'a Hull) -> Self {
        let turn = unrotate(other.rotation, owner.rotation);
        let centre = owner.to_local(other.position);
        let (index, separation) = match hull.half_size.zip(other_hull.half_size) {
            Some((half, other_half)) => facing_side(centre, half + reach_of_box(other_half, turn)),
            None => {
                let mut caliper = Caliper::on(other_hull);
                let faces = hull.corners.iter().zip(&hull.normals);
                largest(faces.map(|(at, normal)| normal.dot(centre - *at) - caliper.reach(-turn.rotate(*normal))))
            }
        };
        Self { owner, hull, other, other_hull, index, separation }
    }

    /// Cuts the edge of the other hull that faces this face down to the part that lies over it.
    #[inline(always)]
    fn clip(&self, flipped: bool, size: f64) -> Manifold {
        let normal = self.owner.rotation.rotate(self.hull.normals[self.index]);
        let [start, end] = self.hull.face(self.index).map(|corner| self.owner.to_world(corner));
        let inwards = -unrotate(self.other.rotation, normal);
        let (facing, _) = match self.other_hull.half_size {
            Some(_) => facing_side(inwards, DVec2::ZERO),
            None => largest(self.other_hull.normals.iter().map(|normal| inwards.dot(*normal))),
        };
        // Facing edges run in opposite directions.
        let [last, first] = self.other_hull.face(facing).map(|corner| self.other.to_world(corner));

        let along = |point: DVec2| normal.perp().dot(point - start);
        let (from, to) = (along(first).max(0.0), along(last).min(along(end)));
        let edge = along(last) - along(first);
        let wholly_over_face = edge > 0.0 && to - from >= edge;
        let (count, points) = if to - from > GRAZE * size || wholly_over_face {
            (2, [from, to].map(|at| first.lerp(last, (at - along(first)) / edge)))
        } else {
            // Two blunt corners have nowhere to pass, and would sink into each other.
            let is_at_end = along(first) + along(last) > along(end);
            let are_blunt = self.hull.is_blunt(self.index + usize::from(is_at_end))
                && self.other_hull.is_blunt(facing + usize::from(is_at_end));
            if are_blunt { (1, [if is_at_end { first } else { last }; 2]) } else { (0, [first; 2]) }
        };
        Manifold {
            flipped,
            normal,
            plane: start,
            face_length: along(end),
            separation: self.separation,
            points,
            count,
            radius: 0.0,
            bend: 0.0,
        }
    }
}

/// The side of an upright rectangle that a point lies farthest outside, counted from the bottom, and how far.
#[inline]
fn facing_side(point: DVec2, half_size: DVec2) -> (usize, f64) {
    let outside = point.abs() - half_size;
    let sides = [1 + 2 * usize::from(point.x < 0.0), 2 * usize::from(point.y > 0.0)];
    (select_unpredictable(outside.x > outside.y, sides[0], sides[1]), larger(outside.y, outside.x))
}
