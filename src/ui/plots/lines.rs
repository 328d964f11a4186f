//! The points of a plot's lines.

use std::ops::Range;

use bevy::prelude::*;

use super::report::Report;
use crate::{
    measure::{
        quantity::Quantity,
        recording::{Recording, Track},
        subject_label,
        theory::derived::{self, Oscillation},
    },
    physics::Clock,
    scene::prediction::{Plot, Span, Subject},
    text::{Phrase, Text, t},
    view::palette::{Ink, SERIES},
};

/// A longer line is thinned out to about this many points.
const MOST_POINTS: usize = 2600;
/// The period is read from no more than the last so many seconds of play that are shown.
const PERIOD_SECONDS: f64 = 60.0;
/// A plot of what is predicted goes on for this part of its length, to show how the experiment ends.
const AFTERMATH: f64 = 0.25;

/// One quantity of one subject.
pub(super) struct Series<'a> {
    pub(super) name: Text,
    /// What tells it from the other lines of its plot.
    pub(super) short_name: Text,
    pub(super) ink: Ink,
    pub(super) subject: Subject,
    pub(super) track: &'a Track,
    pub(super) column: usize,
}

impl Series<'_> {
    pub(super) fn quantity(&self) -> Quantity {
        self.track.quantities()[self.column]
    }

    /// Its regular swing within a range of seconds, since the last edit if there is one after that.
    pub(super) fn oscillation(&self, shown: &Range<f64>, last_edit: f64, clock: &Clock) -> Option<Oscillation> {
        let from = if shown.contains(&last_edit) { last_edit } else { shown.start };
        let steps =
            self.track.steps_within(self.column, from.max(shown.end - PERIOD_SECONDS * clock.time_scale()), shown.end);
        derived::oscillation(&steps.filter_map(|step| self.track.point(self.column, step)).collect::<Vec<_>>())
    }
}

pub(super) fn series<'a>(world: &'a World, plot: &Plot) -> Vec<Series<'a>> {
    let tracks = world.resource::<Recording>().tracks();
    let pairs = plot.subjects.iter().flat_map(|subject| plot.y.iter().map(move |key| (*subject, key)));
    let series = |((subject, key), ink): ((Subject, &String), &Ink)| {
        let track = tracks.get(&subject)?;
        let column = track.column(key)?;
        let (quantity, owner) = (track.quantities()[column], subject_label(world, subject));
        let owned = |label: Phrase| t!("plots-series", subject = owner.clone(), quantity = label);
        // The axis names the family, so the legend need not.
        let short_label = if family(track, &plot.y).is_some() { quantity.short_label } else { quantity.label };
        let name = if subject == Subject::Total { quantity.label.into() } else { owned(quantity.label) };
        let short_name = match (plot.subjects.len(), plot.y.len()) {
            (_, 1) => owner,
            (1, _) => short_label.into(),
            _ => owned(short_label),
        };
        Some(Series { name, short_name, ink: *ink, subject, track, column })
    };
    pairs.zip(SERIES.iter().cycle()).filter_map(series).collect()
}

/// What the quantities with these keys are called together, if they are all of one family.
pub(super) fn family(track: &Track, keys: &[String]) -> Option<Phrase> {
    let families = keys.iter().map(|key| track.quantity(key)?.family);
    families.reduce(|all, one| all.filter(|_| all == one))?
}

/// The seconds that a plot covers. They may reach beyond the recording.
pub(super) fn shown_seconds(world: &World, plot: &Plot) -> Range<f64> {
    let (recording, now) = (world.resource::<Recording>(), world.resource::<Clock>().seconds());
    let recorded = |track: &Track| (track.seconds(track.steps().start), track.seconds(track.steps().end));
    let tracks = plot.subjects.iter().filter_map(|subject| recording.tracks().get(subject));
    let (first, last) = tracks.map(recorded).fold((now, now), |all, one| (all.0.min(one.0), all.1.max(one.1)));
    match (plot.span, world.resource::<Report>().end(world.resource())) {
        (Span::Predicted, Some(end)) if end > first => first..end + AFTERMATH * (end - first),
        (Span::Last(seconds), _) => {
            let seconds = seconds * world.resource::<Clock>().time_scale();
            let from = (last.min(now + seconds / 2.0) - seconds).max(first);
            from..from + seconds
        }
        _ => first..last,
    }
}

/// A point of a quantity against time, or against the quantity `x`.
pub(super) fn point(track: &Track, key: &str, x: Option<&str>, step: u64) -> Option<[f64; 2]> {
    let [time, value] = track.point(track.column(key)?, step)?;
    Some([x.map_or(Some(time), |x| track.value(track.column(x)?, step))?, value])
}

/// Those points over a range of seconds.
pub(super) fn points(track: &Track, key: &str, x: Option<&str>, seconds: Range<f64>) -> Vec<[f64; 2]> {
    let (Some(column), x) = (track.column(key), x.map(|x| track.column(x))) else { return Vec::new() };
    let steps = track.steps_within(column, seconds.start, seconds.end);
    let stride = (2 * steps.clone().count() / MOST_POINTS).max(1) as u64;
    let mut points = Vec::new();
    // Each stretch gives its lowest and its highest point, so that no impact is lost. The stretches are counted from
    // time zero, so that the line does not flicker as it scrolls.
    for first in (steps.start - steps.start % stride..steps.end).step_by(stride as usize) {
        let stretch = first.max(steps.start)..(first + stride).min(steps.end);
        let values = stretch.filter_map(|step| Some((track.value(column, step)?, step)));
        let by_value = |a: &(f64, u64), b: &(f64, u64)| a.0.total_cmp(&b.0);
        let (Some((_, low)), Some((_, high))) = (values.clone().min_by(by_value), values.max_by(by_value)) else {
            continue;
        };
        for step in [low.min(high), low.max(high)].into_iter().skip(usize::from(low == high)) {
            let across = |time| x.map_or(Some(time), |x| track.value(x?, step));
            points.extend(track.point(column, step).and_then(|[time, value]| Some([across(time)?, value])));
        }
    }
    points
}

impl Series<'_> {
    /// To five digits of the largest value that it has had, so that the rounding errors of a zero read as zero.
    pub(super) fn rounded(&self, value: f64) -> f64 {
        let largest = self.track.extremes(self.column).map_or(0.0, |[low, high]| high.max(-low));
        // On a bench, a quantity that has been nothing but rounding errors.
        crate::text::rounded_beside(value, largest.max(if self.track.is_scaled() { 0.0 } else { 1e-2 }), 5)
    }
}
