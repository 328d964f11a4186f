//! What theory says about a line, as dashed traces.

use std::ops::Range;

use bevy::prelude::*;

use super::{
    lines::{self, Series},
    report::{Entry, Report},
};
use crate::{
    measure::theory::derived,
    scene::prediction::Measure,
    text::t,
    ui::graphs::{axes::Caption, traces::sample},
    view::{
        figure::{Style, Trace},
        palette,
    },
};

pub(super) fn caption() -> Caption {
    Caption("- - ", t!("plots-legend-predicted").into(), palette::TEXT)
}

pub(super) fn dashed(points: Vec<[f64; 2]>) -> Trace {
    Trace::new(t!("plots-predicted"), palette::TEXT, Style::Dashed, points)
}

fn uprights(places: impl Iterator<Item = f64>) -> Trace {
    Trace { style: Style::Uprights, ..dashed(places.map(|x| [x, 0.0]).collect()) }
}

/// The predictions for a line.
pub(super) fn entries<'w>(world: &'w World, series: &Series) -> impl Iterator<Item = &'w Entry> + use<'w> {
    let about = (series.subject, series.quantity().key);
    let entries = world.resource::<Report>().entries.iter();
    entries.filter(move |entry| (entry.prediction.subject, &*entry.prediction.quantity) == about)
}

/// Against time or the quantity `x`. One without an end goes on until `least_end` or the end of the recording.
pub(super) fn traces(
    world: &World,
    series: &Series,
    x: Option<&str>,
    shown: &Range<f64>,
    least_end: f64,
) -> Vec<Trace> {
    let of_entry = |entry: &Entry| {
        let mut theory = entry.theory.clone().ok()?;
        let recorded_end = series.track.seconds(series.track.steps().end).max(least_end);
        let end = if theory.to.is_finite() { theory.to } else { recorded_end };
        let seconds = Some(theory.from.max(shown.start)..end.min(shown.end)).filter(|it| !it.is_empty())?;
        let value = theory.formula.at(0.0);
        let course = || lines::points(series.track, series.quantity().key, x, seconds.clone());
        let level = |level: f64| dashed(sample(seconds.clone(), |_| level));
        Some(match (entry.prediction.measure, x) {
            (Measure::Curve, None) => vec![dashed(sample(seconds.clone(), |time| theory.formula.at(time)))],
            (Measure::Curve, Some(x)) => {
                let mut across = world.resource::<Report>().curve(series.subject, x)?;
                let points = sample(seconds.clone(), |time| theory.formula.at(time));
                vec![dashed(points.into_iter().map(|[time, y]| [across.formula.at(time), y]).collect())]
            }
            (Measure::Peak | Measure::Trough | Measure::Mean, None) => vec![level(value)],
            (Measure::Slope, None) => {
                let [time, mean] = derived::centre(&course())?;
                vec![dashed(sample(seconds.clone(), |at| mean + value * (at - time)))]
            }
            (Measure::Amplitude, None) => {
                let middle = derived::peak(&course())? - derived::amplitude(&course())?;
                vec![level(middle + value), level(middle - value)]
            }
            (Measure::Period, None) => {
                let turns = derived::oscillation(&course())?.turns;
                let beats = (0..turns.len()).map(|index| turns[0][0] + index as f64 * value);
                vec![uprights(beats.filter(|time| seconds.contains(time)))]
            }
            (Measure::Range, Some("x")) => {
                let [[start, _], [next, _], ..] = course()[..] else { return None };
                vec![uprights([start + value.copysign(next - start)].into_iter())]
            }
            _ => Vec::new(),
        })
    };
    entries(world, series).filter_map(of_entry).flatten().collect()
}
