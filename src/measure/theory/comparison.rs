//! How far a measurement lies from its prediction.

use super::{derived, histogram::Histogram, setup::Theory};
use crate::{
    math,
    measure::recording::Track,
    scene::prediction::{Measure, Prediction, Subject},
    text::{self, Text, t, worded},
};

/// A prediction below this, in the quantity's own unit, is one of zero.
const ZERO: f64 = 1e-9;
/// Against a prediction of zero, the error is a share of the largest value of the run, or of this if that is less.
const LEAST_SCALE: f64 = 1e-3;

worded! {
    /// Why a prediction has no comparison, or none so far.
    pub(crate) enum NoComparison {
        NoSubject => t!("theory-no-subject"),
        UnknownQuantity { key: String, known: Text } => t!("theory-unknown-quantity"),
        Mistake => t!("theory-mistake"),
        BackwardRange => t!("theory-backward-range"),
        NothingYet => t!("theory-nothing-yet"),
        NoPeriodYet => t!("theory-no-period-yet"),
        NoLandingYet => t!("theory-no-range-yet"),
        NothingMoves => t!("theory-nothing-moves"),
        NotFinite => t!("theory-not-finite"),
        EndsTooLate { seconds: f64 } => t!("theory-ends-too-late"),
        TooLongToRecord => t!("theory-too-long"),
        Stopped { cause: Text } => t!("theory-stopped"),
    }
}

/// For a curve or a distribution, the values are those at the place where they differ most.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Comparison {
    pub(crate) predicted: f64,
    pub(crate) measured: f64,
    pub(crate) unit: String,
    /// The difference as a share of the largest predicted value.
    pub(crate) error: f64,
    /// Whether the recording has reached the end of the time range.
    pub(crate) is_final: bool,
}

impl Comparison {
    pub(crate) fn new(
        prediction: &Prediction,
        theory: &mut Theory,
        track: Option<&Track>,
    ) -> Result<Self, NoComparison> {
        let track = track.ok_or(NoComparison::NoSubject)?;
        let column = column(track, &prediction.quantity)?;
        if theory.from > theory.to {
            return Err(NoComparison::BackwardRange);
        }
        let steps = track.steps_within(column, theory.from, theory.to);
        let course: Vec<[f64; 2]> = steps.clone().filter_map(|step| track.point(column, step)).collect();
        if course.len() < 2 {
            return Err(NoComparison::NothingYet);
        }

        let formula = &mut theory.formula;
        let mut unit = track.quantities()[column].unit.to_owned();
        let mut single = |measured: Option<f64>| Ok(vec![(formula.at(0.0), measured.ok_or(NoComparison::NothingYet)?)]);
        let pairs: Vec<(f64, f64)> = match prediction.measure {
            _ if prediction.subject == Subject::Speeds => {
                unit.clear();
                Histogram::new(track, steps)
                    .map(|histogram| histogram.cumulated(formula))
                    .ok_or(NoComparison::NothingMoves)
            }
            Measure::Curve => Ok(course.iter().map(|[time, value]| (formula.at(*time), *value)).collect()),
            Measure::Peak => single(derived::peak(&course)),
            Measure::Trough => single(derived::trough(&course)),
            Measure::Amplitude => single(derived::amplitude(&course)),
            Measure::Mean => single(derived::centre(&course).map(|[_, value]| value)),
            Measure::Period => {
                unit = "s".to_owned();
                single(derived::oscillation(&course).map(|oscillation| oscillation.period))
                    .or(Err(NoComparison::NoPeriodYet))
            }
            Measure::Slope => {
                unit = quotient(&unit, "s");
                single(derived::slope(&course))
            }
            Measure::Range => {
                unit = "m".to_owned();
                let x = self::column(track, "x")?;
                let path = steps.filter_map(|step| Some([track.value(x, step)?, track.value(column, step)?]));
                single(derived::range(&path.collect::<Vec<_>>())).or(Err(NoComparison::NoLandingYet))
            }
        }?;
        if pairs.iter().any(|(predicted, _)| !predicted.is_finite()) {
            return Err(NoComparison::NotFinite);
        }

        let gap = |(predicted, measured): &(f64, f64)| (measured - predicted).abs();
        let (predicted, measured) = pairs.iter().copied().max_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or_default();
        let mut scale = pairs.iter().fold(0.0, |largest, (predicted, _)| predicted.abs().max(largest));
        if scale == 0.0 || scale < ZERO && !track.is_scaled() {
            let least = if track.is_scaled() { f64::MIN_POSITIVE } else { LEAST_SCALE };
            scale = track.steps().filter_map(|step| track.value(column, step)).map(f64::abs).fold(least, f64::max);
        }
        let is_final = track.seconds(track.steps().end) > theory.to;
        Ok(Self { predicted, measured, unit, error: (measured - predicted).abs() / scale, is_final })
    }
}

/// A share as a percentage with two significant digits, down to where it no longer matters.
pub(crate) fn percent(share: f64) -> Text {
    const LEAST: f64 = 1e-4;
    match 100.0 * share {
        ..LEAST => t!("theory-below-percent", value = LEAST),
        percent => {
            t!("theory-percent", value = text::fixed(percent, (1.0 - math::log10(percent).floor()).max(0.0) as usize))
        }
    }
}

pub(super) fn column(track: &Track, key: &str) -> Result<usize, NoComparison> {
    track.column(key).ok_or_else(|| {
        let mut keys: Vec<&str> = track.quantities().iter().map(|quantity| quantity.key).collect();
        keys.dedup();
        NoComparison::UnknownQuantity { key: key.to_owned(), known: Text::list(keys) }
    })
}

/// The unit of a slope.
pub(crate) fn quotient(up: &str, across: &str) -> String {
    match (up, across) {
        _ if up == across => String::new(),
        (_, "") => up.to_owned(),
        ("", _) if !across.contains(['/', '·']) => format!("1/{across}"),
        (_, "s") if up.ends_with("/s") => format!("{up}²"),
        (_, "s") if up.ends_with("/s²") => up.replace("/s²", "/s³"),
        _ => {
            let whole =
                |unit: &str, signs: &[char]| if unit.contains(signs) { format!("({unit})") } else { unit.to_owned() };
            format!("{}/{}", whole(if up.is_empty() { "1" } else { up }, &['/']), whole(across, &['/', '·']))
        }
    }
}
