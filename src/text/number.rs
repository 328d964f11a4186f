//! Numbers as a user reads and types them.

use super::message::{Text, t};

/// Five significant digits at most, without trailing zeros: `9.81`, `20000`, `1.5e-7`.
pub(crate) fn number(value: f64) -> Text {
    digits(value, 5)
}

/// Rounds to significant digits, but never within the whole part of a number that is written out.
pub(crate) fn digits(value: f64, digits: usize) -> Text {
    let rounded: f64 = format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    Text::Decimal(match rounded.abs() {
        0.0 => "0".to_owned(),
        size if !(1e-4..1e7).contains(&size) => format!("{rounded:e}"),
        size if size >= 10_f64.powi(digits as i32) => format!("{value:.0}"),
        _ => rounded.to_string(),
    })
}

/// To so many significant digits of itself, or of a larger value that it stands beside. Rounding errors become zero.
pub(crate) fn rounded_beside(value: f64, other: f64, digits: usize) -> f64 {
    let exponent =
        format!("{:e}", value.abs().max(other.abs())).split_once('e').and_then(|(_, it)| it.parse::<i32>().ok());
    let last_digit = 10_f64.powi(exponent.unwrap_or(0) + 1 - digits as i32);
    if last_digit.is_normal() { (value / last_digit).round() * last_digit + 0.0 } else { value }
}

/// With so many decimals, so that the digits of a changing value stay in their places.
pub(crate) fn fixed(value: f64, decimals: usize) -> Text {
    Text::Decimal(format!("{value:.decimals$}"))
}

/// Reads a finite number with a decimal point or a decimal comma.
pub(crate) fn parse_number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").replace('−', "-").parse().ok().filter(|value: &f64| value.is_finite())
}

impl From<f64> for Text {
    fn from(value: f64) -> Self {
        number(value)
    }
}

/// Such as `(1.5, 2)`.
pub(crate) fn vector(x: impl Into<Text>, y: impl Into<Text>) -> Text {
    t!("vector", x = x.into(), y = y.into())
}
