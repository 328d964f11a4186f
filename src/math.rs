//! The functions that each system would round in its own way. These give the same bits everywhere.
//!
//! `clippy.toml` forbids the system's own wherever a result depends on them.

use std::f64::consts::{FRAC_1_SQRT_2, PI};

use bevy::math::DVec2;
pub(crate) use libm::{acos, asin, atan, atan2, cos, cosh, exp, expm1, log as ln, log10, pow, sin, sinh, tan, tanh};

/// Up to this angle, in rad, five terms of the series for cos and sin leave only rounding.
pub(crate) const SMALL_ANGLE: f64 = 0.1;

/// The unit vectors at the multiples of π/16.
static DIRECTIONS: [DVec2; 32] = {
    let cosines = [
        1.0,
        0.980_785_280_403_230_4,
        0.923_879_532_511_286_7,
        0.831_469_612_302_545_2,
        FRAC_1_SQRT_2,
        0.555_570_233_019_602_2,
        0.382_683_432_365_089_8,
        0.195_090_322_016_128_28,
        0.0,
    ];
    let (mut directions, mut step) = ([DVec2::ZERO; 32], 0);
    while step < 32 {
        directions[step] = match step {
            0..8 => DVec2::new(cosines[step], cosines[8 - step]),
            _ => DVec2::new(-directions[step - 8].y, directions[step - 8].x),
        };
        step += 1;
    }
    directions
};

/// The unit vector at an angle from the x axis.
#[inline]
pub(crate) fn unit_vector(angle: f64) -> DVec2 {
    if angle.abs() <= SMALL_ANGLE {
        return small_unit_vector(angle);
    }
    let (sin, cos) = libm::sincos(angle);
    DVec2::new(cos, sin)
}

/// The same with one more rounding and no branch: the nearest of 32 directions, turned by the small angle that is left.
#[inline(always)]
pub(crate) fn quick_unit_vector(angle: f64) -> DVec2 {
    /// π/16 in two parts. The first is short, so that its multiples are exact.
    const STEP: [f64; 2] = [0.196_349_540_841_765_7, 7.596_375_633_132_74e-12];
    /// Adding this rounds to a whole number, which is then in the last bits.
    const ROUNDER: f64 = 1.5 / f64::EPSILON;
    let rounded = angle * (16.0 / PI) + ROUNDER;
    let steps = rounded - ROUNDER;
    let rest = smaller(larger(angle - steps * STEP[0] - steps * STEP[1], -SMALL_ANGLE), SMALL_ANGLE);
    DIRECTIONS[rounded.to_bits() as usize % DIRECTIONS.len()].rotate(small_unit_vector(rest))
}

/// The same for an angle up to [`SMALL_ANGLE`].
#[inline(always)]
pub(crate) fn small_unit_vector(angle: f64) -> DVec2 {
    const TERMS: [DVec2; 4] = [
        DVec2::new(-1.0 / 2.0, -1.0 / 6.0),
        DVec2::new(1.0 / 24.0, 1.0 / 120.0),
        DVec2::new(-1.0 / 720.0, -1.0 / 5040.0),
        DVec2::new(1.0 / 40_320.0, 1.0 / 362_880.0),
    ];
    let (first, square) = (DVec2::new(1.0, angle), angle * angle);
    let rest = (TERMS[0] + TERMS[1] * square) + (TERMS[2] + TERMS[3] * square) * (square * square);
    first + first * square * rest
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

    #[test]
    fn any_angle_has_its_direction_but_for_rounding() {
        for angle in (-200_000..=200_000).map(|step| f64::from(step) * 1e-4).chain([1234.5, -98_765.432_1]) {
            let (found, (sin, cos)) = (super::quick_unit_vector(angle), libm::sincos(angle));
            assert!((found.x - cos).abs().max((found.y - sin).abs()) <= f64::EPSILON, "{angle}");
        }
        for angle in [1e9, -1e17, f64::MAX] {
            assert!((super::quick_unit_vector(angle).length() - 1.0).abs() <= f64::EPSILON, "{angle}");
        }
        assert!(super::quick_unit_vector(f64::NAN).is_nan());
    }
}
