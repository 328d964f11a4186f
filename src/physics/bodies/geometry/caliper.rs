//! A *rotating caliper*: how far a hull reaches along a direction that keeps turning counter-clockwise.
//!
//! The farthest corner goes round with the direction. Following it makes a whole turn cost as much as one search.

use bevy::math::DVec2;

use super::hull::{Hull, largest};
use crate::math::larger;

/// Up to so many corners, looking at all is quicker than the branches of following one.
const FEW_CORNERS: usize = 8;

pub struct Caliper<'a> {
    corners: &'a [DVec2],
    farthest: Option<usize>,
}

impl<'a> Caliper<'a> {
    pub fn on(hull: &'a Hull) -> Self {
        Self { corners: &hull.corners, farthest: None }
    }

    /// The `direction` has turned by less than half a turn since the last call.
    #[inline(always)]
    pub fn reach(&mut self, direction: DVec2) -> f64 {
        let count = self.corners.len();
        if count <= FEW_CORNERS {
            return self.corners.iter().map(|corner| direction.dot(*corner)).fold(f64::MIN, larger);
        }
        let reach = |index: usize| direction.dot(self.corners[index]);
        let next = |index: usize| if index + 1 == count { 0 } else { index + 1 };
        let mut farthest = self.farthest.unwrap_or_else(|| largest((0..count).map(reach)).0);
        while reach(next(farthest)) > reach(farthest) {
            farthest = next(farthest);
        }
        self.farthest = Some(farthest);
        reach(farthest)
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn it_finds_what_a_look_at_every_corner_does() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(15);
        let mut oval = || {
            let (count, flatness) = (random.random_range(3..=64), random.random_range(0.05..1.0));
            let (turn, unevenness) = (DVec2::from_angle(random.random_range(0.0..TAU)), random.random_range(-0.9..0.9));
            let angles = (0..count).map(|corner| TAU * f64::from(corner) / f64::from(count));
            let on_circle = angles.map(|angle| DVec2::from_angle(angle + unevenness * angle.sin()));
            Hull::new(on_circle.map(|point| turn.rotate(point * DVec2::new(1.0, flatness))))
        };
        for _ in 0..2000 {
            let (hull, other) = (oval(), oval());
            let mut caliper = Caliper::on(&hull);
            for normal in other.normals.iter().chain(&other.normals) {
                let farthest = hull.corners.iter().map(|corner| normal.dot(*corner)).fold(f64::MIN, f64::max);
                assert_eq!(caliper.reach(*normal), farthest);
            }
        }
    }
}
