//! Reads the values of options.

use crate::{
    measure::{data::import::DecimalSign, study::Goal},
    physics::Compute,
    scene::bodies::rules::TIME as DURATION,
    text::{Language, Text, worded},
};

worded! {
    pub(super) enum BadValue {
        DecimalComma { corrected: String } => t!("cli-decimal-comma"),
        OutOfRange { lowest: Text, highest: Text } => t!("cli-out-of-range"),
        NoSweep { most: usize } => t!("cli-no-sweep"),
        NoRange => t!("cli-no-range"),
        NoGoal => t!("cli-no-goal"),
        NoDecimalSign => t!("cli-no-decimal-sign"),
        NoInterval => t!("cli-no-interval"),
        NoThreadCount { most: usize } => t!("cli-no-thread-count"),
        UnknownLanguage { known: Text } => t!("cli-unknown-language"),
    }
}

pub(super) fn seconds(text: &str) -> Result<f64, BadValue> {
    if text.contains(',') {
        return Err(BadValue::DecimalComma { corrected: text.replace(',', ".") });
    }
    let seconds = text.trim().parse().ok().filter(|seconds| DURATION.allows(*seconds));
    seconds.ok_or_else(|| BadValue::OutOfRange { lowest: DURATION.lowest(), highest: DURATION.highest() })
}

pub(super) fn interval(text: &str) -> Result<f64, BadValue> {
    Some(seconds(text)?).filter(|interval| *interval > 0.0).ok_or(BadValue::NoInterval)
}

pub(super) fn threads(text: &str) -> Result<usize, BadValue> {
    let most = Compute::MAX_THREADS;
    text.parse().ok().filter(|count| (1..=most).contains(count)).ok_or(BadValue::NoThreadCount { most })
}

pub(super) fn goal(text: &str) -> Result<Goal, BadValue> {
    Goal::parse(text).ok_or(BadValue::NoGoal)
}

pub(super) fn decimal_sign(text: &str) -> Result<DecimalSign, BadValue> {
    match text {
        "point" | "." => Ok(DecimalSign::Point),
        "comma" | "," => Ok(DecimalSign::Comma),
        _ => Err(BadValue::NoDecimalSign),
    }
}

pub(super) fn language(tag: &str) -> Result<Language, BadValue> {
    Language::from_tag(tag).ok_or_else(|| BadValue::UnknownLanguage { known: languages() })
}

pub(super) fn languages() -> Text {
    Text::list(Language::all().map(Language::tag))
}
