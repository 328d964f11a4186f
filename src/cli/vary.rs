//! Reads `--vary`.

use std::str::FromStr;

use super::values::BadValue;
use crate::{
    measure::study::{MOST_RUNS, evenly},
    scene::Override,
};

/// `KEY=FROM:TO:COUNT` or `KEY=A,B,C`.
#[derive(Clone)]
pub(super) struct Varied {
    pub(super) key: String,
    /// As `--set` takes them.
    pub(super) values: Vec<String>,
}

/// `KEY=FROM:TO`.
#[derive(Clone)]
pub(super) struct Interval {
    pub(super) key: String,
    pub(super) ends: [f64; 2],
}

fn split(argument: &str) -> Option<(String, &str)> {
    let (key, values) = argument.rsplit_once('=').filter(|_| argument.parse::<Override>().is_ok())?;
    Some((key.trim().to_owned(), values.trim()))
}

fn numbers<const N: usize>(text: &str) -> Result<Option<[f64; N]>, BadValue> {
    if text.contains(',') {
        return Err(BadValue::DecimalComma { corrected: text.replace(',', ".") });
    }
    let numbers = text.split(':').map(|part| part.trim().parse().ok().filter(|it: &f64| it.is_finite()));
    Ok(numbers.collect::<Option<Vec<_>>>().and_then(|numbers| numbers.try_into().ok()))
}

impl FromStr for Varied {
    type Err = BadValue;

    fn from_str(argument: &str) -> Result<Self, BadValue> {
        let bad = BadValue::NoSweep { most: MOST_RUNS };
        let (key, text) = split(argument).ok_or(bad.clone())?;
        let values: Vec<String> = if text.contains(':') {
            let fits = |[from, to, count]: &[f64; 3]| {
                count.fract() == 0.0 && (if from == to { 1.0 } else { 2.0 }..=MOST_RUNS as f64).contains(count)
            };
            let [from, to, count] = numbers(text)?.filter(fits).ok_or(bad.clone())?;
            evenly([from, to], count as usize).map(|value| format!("{value:?}")).collect()
        } else {
            // The commas of a vector such as [0,-1.62] part no values.
            let mut depth = 0;
            let parts = |sign: char| {
                depth += i32::from(sign == '[') - i32::from(sign == ']');
                sign == ',' && depth == 0
            };
            text.split(parts).map(|value| value.trim().to_owned()).collect()
        };
        if values.iter().any(String::is_empty) { Err(bad) } else { Ok(Self { key, values }) }
    }
}

impl FromStr for Interval {
    type Err = BadValue;

    fn from_str(argument: &str) -> Result<Self, BadValue> {
        let (key, text) = split(argument).ok_or(BadValue::NoRange)?;
        Ok(Self { key, ends: numbers(text)?.filter(|[from, to]| from != to).ok_or(BadValue::NoRange)? })
    }
}
