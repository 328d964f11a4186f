//! The path of one centre as seen from another, and where two discs meet along it.

use bevy::math::DVec2;

use crate::physics::bodies::store::Motion;

/// By its state at the end of the substep.
#[derive(Clone, Copy)]
pub struct Parabola {
    pub end: DVec2,
    pub velocity: DVec2,
    pub acceleration: DVec2,
}

impl Parabola {
    #[inline(always)]
    pub fn between([a, b]: [&Motion; 2]) -> Self {
        Self {
            end: b.position - a.position,
            velocity: b.velocity - a.velocity,
            acceleration: b.acceleration - a.acceleration,
        }
    }

    /// Over the last `seconds`.
    #[inline(always)]
    pub fn travel(&self, seconds: f64) -> DVec2 {
        (self.velocity - self.acceleration * (seconds / 2.0)) * seconds
    }
}

/// The terms of |start + s·travel|² = (r_a + r_b)², for the fraction s of the way along a chord of the parabola.
pub struct Chord {
    travel_squared: f64,
    approach: f64,
    outside: f64,
}

impl Chord {
    /// That of the last `left` seconds, for two discs whose radii add up to `radii`.
    #[inline(always)]
    pub fn of(ends: [&Motion; 2], radii: f64, left: f64) -> Self {
        let path = Parabola::between(ends);
        let travel = path.travel(left);
        let start = path.end - travel;
        Self {
            travel_squared: travel.length_squared(),
            approach: -start.dot(travel),
            outside: start.length_squared() - radii * radii,
        }
    }

    #[inline(always)]
    pub fn meets(&self) -> bool {
        let Self { travel_squared, approach, outside } = *self;
        let stops_short = (outside > 2.0 * approach - travel_squared) & (approach >= travel_squared);
        !((approach <= 0.0) | (self.discriminant() < 0.0) | stops_short)
    }

    /// The first s at which it does.
    #[inline(always)]
    pub fn way(&self) -> f64 {
        self.outside.max(0.0) / (self.approach + self.discriminant().sqrt())
    }

    #[inline(always)]
    fn discriminant(&self) -> f64 {
        self.approach * self.approach - self.travel_squared * self.outside
    }
}
