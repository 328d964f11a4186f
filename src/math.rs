//! The functions that each system would round in its own way. These give the same bits everywhere.
//!
//! `clippy.toml` forbids the system's own wherever a result depends on them.

use bevy::math::DVec2;
pub(crate) use libm::{acos, asin, atan, atan2, cos, cosh, exp, expm1, log as ln, log10, pow, sin, sinh, tan, tanh};

/// Up to this angle, in rad, five terms of the series for cos and sin leave only rounding.
const SMALL_ANGLE: f64 = 0.1;

/// The unit vector at an angle from the x axis.
#[inline]
pub(crate) fn unit_vector(angle: f64) -> DVec2 {
    if angle.abs() <= SMALL_ANGLE {
        const TERMS: [DVec2; 4] = [
            DVec2::new(-1.0 / 2.0, -1.0 / 6.0),
            DVec2::new(1.0 / 24.0, 1.0 / 120.0),
            DVec2::new(-1.0 / 720.0, -1.0 / 5040.0),
            DVec2::new(1.0 / 40_320.0, 1.0 / 362_880.0),
        ];
        let (first, square) = (DVec2::new(1.0, angle), angle * angle);
        let rest = (TERMS[0] + TERMS[1] * square) + (TERMS[2] + TERMS[3] * square) * (square * square);
        return first + first * square * rest;
    }
    let (sin, cos) = libm::sincos(angle);
    DVec2::new(cos, sin)
}

/// Gives [`unit_vector`] sooner for an angle that changes little from call to call. No error builds up.
#[derive(Clone, Copy)]
pub(crate) struct Bearing {
    angle: f64,
    direction: DVec2,
}

impl Default for Bearing {
    fn default() -> Self {
        Self { angle: 0.0, direction: DVec2::X }
    }
}

impl Bearing {
    #[inline(always)]
    pub fn unit_vector(&mut self, angle: f64) -> DVec2 {
        if (angle - self.angle).abs() > SMALL_ANGLE {
            *self = Self { angle, direction: unit_vector(angle) };
        }
        self.direction.rotate(unit_vector(angle - self.angle))
    }
}

/// Quicker than `max`. It gives `a` if either is no number.
#[inline(always)]
pub(crate) fn larger<T: PartialOrd>(a: T, b: T) -> T {
    if b > a { b } else { a }
}

/// The same for `min`.
#[inline(always)]
pub(crate) fn smaller<T: PartialOrd>(a: T, b: T) -> T {
    if b < a { b } else { a }
}

/// From the x axis.
pub(crate) fn angle_of(vector: DVec2) -> f64 {
    atan2(vector.y, vector.x)
}

/// Counter-clockwise.
pub(crate) fn angle_between(from: DVec2, to: DVec2) -> f64 {
    atan2(from.perp_dot(to), from.dot(to))
}

pub(crate) fn power_of_two(exponent: i32) -> f64 {
    libm::ldexp(1.0, exponent)
}

/// The least power of two that is at least a positive value.
pub(crate) fn next_power_of_two(value: f64) -> f64 {
    let (fraction, exponent) = libm::frexp(value);
    power_of_two(exponent - i32::from(fraction == 0.5))
}

/// With an exponent that is not a constant, `powi` is the system's `pow` on Windows.
pub(crate) fn whole_power(base: f64, exponent: usize) -> f64 {
    std::iter::repeat_n(base, exponent).product()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_series_for_small_angles_leaves_only_rounding() {
        for angle in (-1100..=1100).map(|step| f64::from(step) * 1e-4) {
            let (found, (sin, cos)) = (super::unit_vector(angle), libm::sincos(angle));
            assert!(
                (found.x - cos).abs() <= f64::EPSILON && (found.y - sin).abs() <= f64::EPSILON * sin.abs(),
                "{angle}"
            );
        }
    }
}
