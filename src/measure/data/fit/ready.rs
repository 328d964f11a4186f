//! The models that need no typing and no guess.

use std::f64::consts::TAU;

use bevy::math::DVec2;

use crate::{
    math,
    measure::theory::derived,
    text::{Phrase, t},
};

/// The frequencies that are tried for a sine: so many for each period that fits into the data, up to so many periods.
const FINENESS: usize = 8;
const MOST_PERIODS: usize = 300;
/// Longer data are thinned out for that.
const MOST_POINTS: usize = 3000;

type Point = [f64; 2];

pub(crate) struct Ready {
    /// Its name in files and on the command line.
    pub(crate) key: &'static str,
    pub(crate) label: Phrase,
    /// In `x`.
    pub(crate) formula: &'static str,
    /// In the order in which the formula names its parameters.
    pub(super) guess: fn(&[Point]) -> Option<Vec<f64>>,
}

pub(crate) static READY: [Ready; 6] = [
    Ready { key: "line", label: t!("fit-line"), formula: "a*x + b", guess: |points| Some(line(points)?.into()) },
    Ready {
        key: "proportion",
        label: t!("fit-proportion"),
        formula: "a*x",
        guess: |points| Some(vec![line(points)?[0]]),
    },
    Ready { key: "parabola", label: t!("fit-parabola"), formula: "a*x^2 + b*x + c", guess: |_| Some(vec![0.0; 3]) },
    Ready { key: "power", label: t!("fit-power"), formula: "a*x^n", guess: |points| by_logarithms(points, math::ln) },
    Ready {
        key: "exponential",
        label: t!("fit-exponential"),
        formula: "a*exp(k*x)",
        guess: |it| by_logarithms(it, |x| x),
    },
    Ready {
        key: "damped-sine",
        label: t!("fit-damped-sine"),
        formula: "A*exp(-k*x)*sin(w*x + φ) + c",
        guess: damped_sine,
    },
];

/// The slope and the intercept.
fn line(points: &[Point]) -> Option<[f64; 2]> {
    let ([x, y], slope) = (derived::centre(points)?, derived::slope(points)?);
    slope.is_finite().then_some([slope, y - slope * x])
}

/// The factor and the exponent, from a line through the logarithms.
fn by_logarithms(points: &[Point], across: fn(f64) -> f64) -> Option<Vec<f64>> {
    let sign = derived::centre(points)?[1].signum();
    let logarithms = points.iter().map(|[x, y]| [across(*x), math::ln(sign * y)]);
    let [slope, intercept] = line(&logarithms.filter(|[x, y]| (x + y).is_finite()).collect::<Vec<_>>())?;
    Some(vec![sign * math::exp(intercept), slope])
}

/// The strongest frequency of the data, and the decay between their two halves.
fn damped_sine(points: &[Point]) -> Option<Vec<f64>> {
    let mut points: Vec<Point> = points.iter().copied().step_by(points.len().div_ceil(MOST_POINTS).max(1)).collect();
    points.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let ([middle, level], length) = (derived::centre(&points)?, points.last()?[0] - points[0][0]);
    // As an amplitude with its phase.
    let wave = |points: &[Point], frequency: f64| {
        let terms = points.iter().map(|[x, y]| (y - level) * math::unit_vector(frequency * x));
        2.0 * terms.sum::<DVec2>() / points.len() as f64
    };
    let tried = FINENESS / 2..FINENESS * MOST_PERIODS.min(points.len() / 2);
    let frequencies = tried.map(|index| TAU * index as f64 / (FINENESS as f64 * length));
    let (frequency, whole) = frequencies
        .map(|frequency| (frequency, wave(&points, frequency)))
        .max_by(|a, b| a.1.length_squared().total_cmp(&b.1.length_squared()))?;
    let (early, late) = points.split_at(points.len() / 2);
    let decay = math::ln(wave(early, frequency).length() / wave(late, frequency).length()) / (length / 2.0);
    let amplitude = whole.length() * math::exp(decay * middle);
    Some(vec![amplitude, decay, frequency, math::atan2(whole.x, whole.y), level])
}
