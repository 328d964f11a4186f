//! How a prediction fares, in a mark and a line of words.

use bevy_egui::egui::RichText;

use super::report::Entry;
use crate::{
    measure::theory::percent,
    scene::prediction::Measure,
    text::{self, Text, t},
    view::palette,
};

/// The error with its mark, and a line of details.
pub(super) fn verdict(Entry { prediction, theory, comparison }: &Entry) -> (RichText, Text) {
    let comparison = match comparison {
        Ok(comparison) => comparison,
        Err(reason) if theory.is_err() => {
            return (RichText::new("⚠").color(palette::WARNING.now()), reason.clone().into());
        }
        Err(reason) => return (RichText::new("…").weak(), reason.clone().into()),
    };
    let is_course = prediction.measure == Measure::Curve;
    let is_decided = comparison.is_final || prediction.to.trim().is_empty();
    let (mark, colour) = match comparison.error <= prediction.tolerance {
        true if is_decided => ("✔", palette::GOOD.now()),
        false if is_decided => ("✖", palette::ERROR.now()),
        true => ("…", palette::GOOD.now()),
        false => ("…", palette::MUTED.now()),
    };
    let (predicted, measured, unit) = (comparison.predicted, comparison.measured, &comparison.unit);
    let details = if is_course {
        t!("prediction-gap", gap = text::amount(text::digits((measured - predicted).abs(), 2), unit))
    } else {
        t!("prediction-values", predicted, measured = text::amount(measured, unit))
    };
    (RichText::new(format!("{} {mark}", percent(comparison.error))).color(colour), details)
}
