//! The operators, functions and constants that a formula may use.

use std::f64::consts::{E, PI};

use crate::math;

pub(super) const CONSTANTS: [(&str, f64); 3] = [("pi", PI), ("π", PI), ("e", E)];

/// A word processor turns a typed minus into a dash.
pub(super) const MINUS_SIGNS: &str = "-−–—";

/// Each with its signs, from the loosest to the tightest. Their order decides a result's last bits: `a*b/c` is
/// `a*(b/c)`. A leading minus binds tighter than these, and a power tighter still.
pub(super) const OPERATORS: [(&str, fn(f64, f64) -> f64); 4] =
    [("+", |a, b| a + b), (MINUS_SIGNS, |a, b| a - b), ("*·×", |a, b| a * b), ("/", |a, b| a / b)];

/// 1 or 0. What is no number stays none, so that a comparison does not hide it.
pub(super) fn is_less(a: f64, b: f64) -> f64 {
    a.partial_cmp(&b).map_or(f64::NAN, |order| f64::from(order.is_lt()))
}

/// A function, by the number of values that it takes.
#[derive(Clone, Copy)]
pub(super) enum Function {
    One(fn(f64) -> f64),
    Two(fn(f64, f64) -> f64),
    /// Two or more, which it takes in pairs.
    Many(fn(f64, f64) -> f64),
}

const FUNCTIONS: [(&str, Function); 21] = [
    ("sqrt", Function::One(f64::sqrt)),
    ("abs", Function::One(f64::abs)),
    ("sign", Function::One(|x| if x == 0.0 { 0.0 } else { x.signum() })),
    ("floor", Function::One(f64::floor)),
    ("exp", Function::One(math::exp)),
    ("ln", Function::One(math::ln)),
    ("log10", Function::One(math::log10)),
    ("sin", Function::One(math::sin)),
    ("cos", Function::One(math::cos)),
    ("tan", Function::One(math::tan)),
    ("asin", Function::One(math::asin)),
    ("acos", Function::One(math::acos)),
    ("atan", Function::One(math::atan)),
    ("sinh", Function::One(math::sinh)),
    ("cosh", Function::One(math::cosh)),
    ("tanh", Function::One(math::tanh)),
    ("step", Function::One(|x| if x < 0.0 { 0.0 } else { 1.0 })),
    ("K", Function::One(elliptic_k)),
    ("min", Function::Many(f64::min)),
    ("max", Function::Many(f64::max)),
    ("atan2", Function::Two(math::atan2)),
];

/// How textbooks spell some of them, and how a formula must.
pub(super) const TEXTBOOK_NAMES: [(&str, &str); 9] = [
    ("tg", "tan"),
    ("arcsin", "asin"),
    ("arccos", "acos"),
    ("arctan", "atan"),
    ("arctg", "atan"),
    ("sh", "sinh"),
    ("ch", "cosh"),
    ("th", "tanh"),
    ("lg", "log10"),
];

impl Function {
    pub(super) fn named(name: &str) -> Option<Self> {
        FUNCTIONS.iter().find(|(known, _)| *known == name).map(|(_, function)| *function)
    }
}

pub(crate) fn function_names() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.iter().map(|(name, _)| *name)
}

/// The complete elliptic integral of the first kind for the modulus `k`, by the arithmetic-geometric mean.
fn elliptic_k(k: f64) -> f64 {
    // The correct digits double in each round.
    const ROUNDS: usize = 12;
    let (mean, _) = (0..ROUNDS).fold((1.0, (1.0 - k * k).sqrt()), |(a, b), _| ((a + b) / 2.0, f64::sqrt(a * b)));
    PI / (2.0 * mean)
}
