//! Convex outlines, and shapes at a place in the world.

use std::hint::select_unpredictable;

use bevy::math::DVec2;
use smallvec::SmallVec;

use crate::math::larger;

/// An outline that turns by less than this at a corner, in rad, goes straight on.
const STRAIGHT: f64 = 1e-4;
/// The cosine of the turn at a blunt corner is above this. That takes in a turn of 30°, and not a chamfer's 45°.
const BLUNT: f64 = 0.85;

/// A convex outline. Face `i` runs from corner `i` to the next, counter-clockwise.
#[derive(Debug)]
pub struct Hull {
    /// Half the width and the height, if it is an upright rectangle around the centre, whose first face is its bottom.
    pub half_size: Option<DVec2>,
    pub corners: SmallVec<[DVec2; 4]>,
    pub normals: SmallVec<[DVec2; 4]>,
}

impl Hull {
    pub fn new(corners: impl Iterator<Item = DVec2>) -> Self {
        let mut corners: SmallVec<[DVec2; 4]> = corners.collect();
        // A corner in the middle of a straight edge would split one face in two, of which a contact holds only one.
        for index in (0..corners.len()).rev() {
            let count = corners.len();
            let (before, after) =
                (corners[index] - corners[(index + count - 1) % count], corners[(index + 1) % count] - corners[index]);
            if count > 3 && before.perp_dot(after) < STRAIGHT * before.dot(after) {
                corners.remove(index);
            }
        }
        let edge = |index: usize| corners[(index + 1) % corners.len()] - corners[index];
        let normals = (0..corners.len()).map(|index| -edge(index).perp().normalize()).collect();
        let half_size = corners.get(2).copied().filter(|&DVec2 { x, y }| {
            corners[..] == [[-x, -y], [x, -y], [x, y], [-x, y]].map(DVec2::from) && x > 0.0 && y > 0.0
        });
        Self { half_size, corners, normals }
    }

    /// The distance from the centre to the nearest face.
    pub fn inner_radius(&self) -> f64 {
        self.corners.iter().zip(&self.normals).map(|(corner, normal)| corner.dot(*normal)).fold(f64::MAX, f64::min)
    }

    /// Whether the outline turns only a little at a corner. The one after the last is the first.
    pub fn is_blunt(&self, corner: usize) -> bool {
        let normal = |face: usize| self.normals[face % self.normals.len()];
        self.half_size.is_none() && normal(corner + self.normals.len() - 1).dot(normal(corner)) > BLUNT
    }

    #[inline]
    pub fn face(&self, index: usize) -> [DVec2; 2] {
        [self.corners[index], *self.corners.get(index + 1).unwrap_or(&self.corners[0])]
    }
}

/// A disc or a hull at a place in the world.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub hull: Option<&'a Hull>,
    /// A disc's radius.
    pub radius: f64,
    pub position: DVec2,
    /// As (cos, sin).
    pub rotation: DVec2,
}

impl Placed<'_> {
    pub fn to_world(self, local: DVec2) -> DVec2 {
        self.position + self.rotation.rotate(local)
    }

    pub fn to_local(self, point: DVec2) -> DVec2 {
        unrotate(self.rotation, point - self.position)
    }

    /// The corners of the upright box around it, measured from its centre.
    pub fn extent(self) -> [DVec2; 2] {
        let Some(hull) = self.hull else { return [DVec2::splat(-self.radius), DVec2::splat(self.radius)] };
        if let Some(half) = hull.half_size {
            let reach = reach_of_box(half, self.rotation);
            return [-reach, reach];
        }
        let corners = hull.corners.iter().map(|corner| self.rotation.rotate(*corner));
        corners.fold([DVec2::ZERO; 2], |[min, max], corner| [min.min(corner), max.max(corner)])
    }
}

/// How far a rectangle that is turned by this (cos, sin) reaches along x and y.
#[inline]
pub fn reach_of_box(half_size: DVec2, rotation: DVec2) -> DVec2 {
    rotation.x.abs() * half_size + rotation.y.abs() * DVec2::new(half_size.y, half_size.x)
}

/// Undoes a rotation given as (cos, sin).
pub fn unrotate(rotation: DVec2, vector: DVec2) -> DVec2 {
    DVec2::new(rotation.x, -rotation.y).rotate(vector)
}

/// The place and the value of the first largest value.
pub fn largest(values: impl Iterator<Item = f64>) -> (usize, f64) {
    values.enumerate().fold((0, f64::MIN), |best, next| {
        (select_unpredictable(next.1 > best.1, next.0, best.0), larger(best.1, next.1))
    })
}
