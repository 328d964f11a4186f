//! The operators, functions and constants that a formula may use.

use std::f64::consts::{E, PI};

use exmex::{BinOp, MakeOperators, Operator};

pub(super) const CONSTANTS: [(&str, f64); 3] = [("pi", PI), ("π", PI), ("e", E)];

pub(super) const OF_ONE: [(&str, fn(f64) -> f64); 18] = [
    ("sqrt", f64::sqrt),
    ("abs", f64::abs),
    ("sign", |x| if x == 0.0 { 0.0 } else { x.signum() }),
    ("floor", f64::floor),
    ("exp", f64::exp),
    ("ln", f64::ln),
    ("log10", f64::log10),
    ("sin", f64::sin),
    ("cos", f64::cos),
    ("tan", f64::tan),
    ("asin", f64::asin),
    ("acos", f64::acos),
    ("atan", f64::atan),
    ("sinh", f64::sinh),
    ("cosh", f64::cosh),
    ("tanh", f64::tanh),
    ("step", |x| if x < 0.0 { 0.0 } else { 1.0 }),
    ("K", elliptic_k),
];

/// Each with the sign that stands for it between its arguments, since exmex cannot nest calls of two arguments.
pub(super) const OF_TWO: [(&str, &str, fn(f64, f64) -> f64); 3] =
    [("min", "<", f64::min), ("max", ">", f64::max), ("atan2", "@", f64::atan2)];

pub(crate) fn function_names() -> impl Iterator<Item = &'static str> {
    OF_ONE.iter().map(|(name, _)| *name).chain(OF_TWO.iter().map(|(name, ..)| *name))
}

/// The complete elliptic integral of the first kind for the modulus `k`, by the arithmetic-geometric mean.
fn elliptic_k(k: f64) -> f64 {
    // The correct digits double in each round.
    const ROUNDS: usize = 12;
    let (mean, _) = (0..ROUNDS).fold((1.0, (1.0 - k * k).sqrt()), |(a, b), _| ((a + b) / 2.0, f64::sqrt(a * b)));
    PI / (2.0 * mean)
}

#[derive(Clone, Debug)]
pub(super) struct Operators;

impl MakeOperators<f64> for Operators {
    fn make<'a>() -> Vec<Operator<'a, f64>> {
        let binary = |sign, prio, apply| Operator::make_bin(sign, BinOp { apply, prio, is_commutative: false });
        let arithmetic = [
            binary("+", 1, |a, b| a + b),
            binary("-", 2, |a, b| a - b),
            binary("*", 3, |a, b| a * b),
            binary("/", 4, |a, b| a / b),
            // `0~x` is the sign of −x. exmex's own binds tighter than a power, which would make −x² positive.
            binary("~", 5, |_, x: f64| -x),
            binary("^", 6, f64::powf),
            // The same in an exponent.
            binary("_", 7, |_, x: f64| -x),
        ];
        let of_one = OF_ONE.map(|(name, apply)| Operator::make_unary(name, apply));
        let of_two = OF_TWO.map(|(_, sign, apply)| binary(sign, 0, apply));
        arithmetic.into_iter().chain(of_one).chain(of_two).collect()
    }
}
