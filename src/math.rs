//! The functions that each system would round in its own way. These give the same bits everywhere.
//!
//! `clippy.toml` forbids the system's own wherever a result depends on them.

use bevy::math::DVec2;
pub(crate) use libm::{acos, asin, atan, atan2, cos, cosh, exp, expm1, log as ln, log10, pow, sin, sinh, tan, tanh};

/// The unit vector at an angle from the x axis.
pub(crate) fn unit_vector(angle: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(angle);
    DVec2::new(cos, sin)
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
