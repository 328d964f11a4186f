//! The units that the solver works in. They are powers of two, so converting changes no digit; they keep `f32` in range
//! and make each tolerance as strict for protons or galaxies as it is on a bench.

use bevy::math::DVec3;

use crate::{math, physics::Clock};

/// A scene with the usual step keeps the metre and the second while its bodies are of these sizes, as powers of two.
const ORDINARY_SIZES: std::ops::RangeInclusive<i32> = -9..=4;
/// The same for the kilogram.
const ORDINARY_MASSES: std::ops::RangeInclusive<i32> = -20..=30;
/// In any other scene the bodies get this size.
const USUAL_SIZE: i32 = -3;
/// A short step may make the unit of speed smaller than the bodies and the step suggest, by up to this factor.
const FINEST_SPEED: f64 = 1e-6;
/// Units are kept through an edit unless they would change by more than this factor.
const SLACK: f64 = 16.0;

/// What one of each is, in SI.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Units {
    pub length: f64,
    pub time: f64,
    pub mass: f64,
}

impl Default for Units {
    fn default() -> Self {
        Self { length: 1.0, time: 1.0, mass: 1.0 }
    }
}

impl Units {
    /// For moving bodies with these radii, masses and speeds.
    pub fn suiting(bodies: impl Iterator<Item = [f64; 3]>, gravity: f64, clock: Clock) -> Self {
        let (mut count, mut sizes, mut masses, mut fastest) = (0, 0, 0, 0.0_f64);
        for [radius, mass, speed] in bodies.filter(|[radius, mass, _]| radius.is_normal() && mass.is_normal()) {
            (count, fastest) = (count + 1, fastest.max(speed));
            (sizes, masses) = (sizes + i64::from(exponent(radius)), masses + i64::from(exponent(mass)));
        }
        let [size, mass] = [sizes, masses].map(|sum| sum.div_euclid(count.max(1)) as i32);
        let mass = if ORDINARY_MASSES.contains(&mass) { 1.0 } else { math::power_of_two(mass) };
        if ORDINARY_SIZES.contains(&size) && clock.time_scale() == 1.0 {
            return Self { mass, ..Self::default() };
        }
        let length = math::power_of_two(size - USUAL_SIZE);
        let by_step = length / clock.time_scale();
        let by_motion = if gravity > 0.0 { (gravity * length).sqrt() / 2.0 } else { fastest };
        let speed = if by_motion > 0.0 { by_motion.min(by_step).max(FINEST_SPEED * by_step) } else { by_step };
        Self { length, time: length / math::power_of_two(exponent(speed)), mass }
    }

    pub fn is_near(self, other: Self) -> bool {
        let ratios = [self.length / other.length, self.speed() / other.speed(), (self.mass / other.mass).sqrt().sqrt()];
        ratios.iter().all(|ratio| (1.0 / SLACK..=SLACK).contains(ratio))
    }

    pub fn speed(self) -> f64 {
        self.length / self.time
    }

    pub fn acceleration(self) -> f64 {
        self.speed() / self.time
    }

    pub fn impulse(self) -> f64 {
        self.mass * self.speed()
    }

    pub fn force(self) -> f64 {
        self.mass * self.acceleration()
    }

    /// Of a torque too.
    pub fn energy(self) -> f64 {
        self.force() * self.length
    }

    pub fn inertia(self) -> f64 {
        self.mass * self.length * self.length
    }

    /// Of x, y and an angle.
    pub fn pose(self) -> DVec3 {
        DVec3::new(self.length, self.length, 1.0)
    }

    /// Of a force and its torque.
    pub fn load(self) -> DVec3 {
        DVec3::new(self.force(), self.force(), self.energy())
    }
}

/// ⌊log₂|value|⌋
fn exponent(value: f64) -> i32 {
    (value.abs().to_bits() >> 52) as i32 - 1023
}
