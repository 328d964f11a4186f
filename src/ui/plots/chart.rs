//! One plot: the measured lines, their ghosts, and the predictions over them.

use std::ops::Range;

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Ui};
use egui_plot::{Line, PlotUi, Points};

use super::{
    axes::{self, Axis, Caption, predicted, predicted_place, sample},
    finger::{self, Curve},
    lines::{self, Series},
    report::{Entry, Report},
};
use crate::{
    edit::{Edits, History},
    measure::{
        recording::Recording,
        theory::derived::{self, Oscillation},
    },
    physics::Clock,
    scene::prediction::{Measure, Plot, Span},
    text::{Text, scaled, t},
    view::palette,
};

const TIME: Axis = Axis { label: Some(t!("plots-time")), unit: "s" };
/// The vertical axis covers at least this part of the values on it, and at the usual time scale this much of their
/// unit, so that rounding in a constant is not blown up into mountains.
const LEAST_HEIGHT: (f64, f64) = (0.02, 1e-3);
/// The time axis of a young run is this long, in seconds of play.
const LEAST_SECONDS: f64 = 2.0;

pub(super) fn show(ui: &mut Ui, world: &mut World, plot: &Plot) {
    let series = lines::series(world, plot);
    let Some(first) = series.first() else {
        ui.centered_and_justified(|ui| ui.weak(t!("plots-missing")));
        return;
    };
    let x = plot.x.as_deref().and_then(|key| first.track.quantity(key));
    let mut y = Axis::from(first.quantity());
    if plot.y.len() > 1 {
        y.label = lines::family(first.track, &plot.y);
    }
    let chart = Chart { world, x: x.map(|x| x.key), shown: lines::shown_seconds(world, plot) };
    let last_edit = world.resource::<History>().edits().last().map_or(0.0, |(step, _)| first.track.seconds(step));
    let oscillation = first.oscillation(&chart.shown, last_edit, world.resource()).filter(|_| x.is_none());

    let mut legend = chart.legend(&series);
    if let Some(Oscillation { period, .. }) = &oscillation {
        legend.insert(1, Caption("○ ", t!("plots-legend-period", time = scaled(*period, "s")), Color32::WHITE));
    }
    axes::legend(ui, legend);
    let length = if let Span::Last(seconds) = plot.span { seconds.to_bits() } else { 0 };
    let identity = (&plot.subjects, &plot.y, &plot.x, std::mem::discriminant(&plot.span), length);
    let across = x.map_or(TIME, Axis::from);
    let has_hover = !ui.input(|input| input.any_touches());
    let mut frame = axes::frame(ui, identity, across, y).show_x(has_hover).show_y(has_hover);
    if x.is_none() {
        let end = if plot.span == Span::Predicted { chart.shown.end } else { chart.least_end() };
        frame = frame.include_x(chart.shown.start).include_x(end);
    }
    if let Some(value) = first.track.value(first.column, world.resource::<Clock>().steps) {
        let floor = if world.resource::<Clock>().time_scale() == 1.0 { LEAST_HEIGHT.1 } else { 0.0 };
        let half = (LEAST_HEIGHT.0 * value.abs()).max(floor) / 2.0;
        frame = frame.include_y(value - half).include_y(value + half);
    }
    let drawn = frame.show(ui, |ui| {
        series.iter().for_each(|series| chart.measurement(ui, series));
        series.iter().for_each(|series| chart.predictions(ui, series));
        if let Some(Oscillation { turns, .. }) = &oscillation {
            ui.points(Points::new("", turns.clone()).radius(3.0).filled(false).color(palette::TEXT));
        }
        ui.pointer_coordinate().filter(|_| x.is_none() && ui.response().clicked())
    });
    if let Some(place) = finger::touched(ui, &drawn) {
        let curves: Vec<_> = series.iter().map(|series| chart.curve(series)).collect();
        finger::read(ui, &drawn, place, [across, y], x.is_none(), &curves);
    }
    // With Shift, since the first click of a double click, which fits the plot again, would rewind too.
    if let Some(clicked) = drawn.inner.filter(|_| ui.input(|input| input.modifiers.shift)) {
        let step = world.resource::<Clock>().steps_in(clicked.x);
        world.resource_mut::<Edits>().seek(step);
    }
}

struct Chart<'a> {
    world: &'a World,
    /// The quantity on the horizontal axis, unless that is time.
    x: Option<&'static str>,
    shown: Range<f64>,
}

impl Chart<'_> {
    fn least_end(&self) -> f64 {
        self.shown.start + LEAST_SECONDS * self.world.resource::<Clock>().time_scale()
    }

    fn legend(&self, series: &[Series]) -> Vec<Caption> {
        let mut captions: Vec<_> = series.iter().map(|it| Caption("● ", it.short_name.clone(), it.colour)).collect();
        if series.iter().any(|series| self.entries(series).next().is_some()) {
            captions.push(axes::predicted_caption());
        }
        let ghost = self.world.resource::<Recording>().ghost();
        if series.iter().any(|series| ghost.contains_key(&series.subject)) {
            captions.push(Caption("", t!("plots-legend-faint").into(), palette::MUTED));
        }
        captions
    }

    /// The predictions for a line.
    fn entries(&self, series: &Series) -> impl Iterator<Item = &Entry> {
        let about = (series.subject, series.quantity().key);
        let entries = self.world.resource::<Report>().entries.iter();
        entries.filter(move |entry| (entry.prediction.subject, &*entry.prediction.quantity) == about)
    }

    fn curve(&self, series: &Series) -> Curve {
        let points = lines::points(series.track, series.quantity().key, self.x, self.shown.clone());
        Curve(series.name.clone(), series.colour, points)
    }

    fn measurement(&self, ui: &mut PlotUi, series: &Series) {
        let (clock, key) = (self.world.resource::<Clock>(), series.quantity().key);
        let line = |name: Text, track, seconds| Line::new(name, lines::points(track, key, self.x, seconds));
        if let Some(ghost) = self.world.resource::<Recording>().ghost().get(&series.subject) {
            let line = line(t!("plots-ghost-line").into(), ghost, self.shown.clone());
            ui.line(line.color(series.colour.lerp_to_gamma(palette::BACKGROUND, 0.55)).width(1.5));
        }
        let now = clock.seconds().max(self.shown.start).min(self.shown.end);
        ui.line(line(series.name.clone(), series.track, self.shown.start..now).color(series.colour).width(2.5));
        let ahead = line(series.name.clone(), series.track, now..self.shown.end);
        ui.line(ahead.color(series.colour).width(0.8));
        let present = lines::point(series.track, key, self.x, clock.steps).filter(|_| now == clock.seconds());
        ui.points(Points::new(series.name.clone(), Vec::from_iter(present)).radius(4.0).color(series.colour));
    }

    fn predictions(&self, ui: &mut PlotUi, series: &Series) {
        for entry in self.entries(series) {
            let Ok(mut theory) = entry.theory.clone() else { continue };
            let recorded_end = series.track.seconds(series.track.steps().end).max(self.least_end());
            let end = if theory.to.is_finite() { theory.to } else { recorded_end };
            let seconds = theory.from.max(self.shown.start)..end.min(self.shown.end);
            if seconds.is_empty() {
                continue;
            }
            let value = theory.formula.at(0.0);
            let course = || lines::points(series.track, series.quantity().key, None, seconds.clone());
            match (entry.prediction.measure, self.x) {
                (Measure::Curve, None) => predicted(ui, sample(seconds, |time| theory.formula.at(time))),
                (Measure::Curve, Some(x)) => {
                    let Some(mut across) = self.world.resource::<Report>().curve(series.subject, x) else { continue };
                    let points = sample(seconds, |time| theory.formula.at(time));
                    predicted(ui, points.into_iter().map(|[time, y]| [across.formula.at(time), y]).collect());
                }
                (Measure::Peak | Measure::Trough | Measure::Mean, None) => predicted(ui, sample(seconds, |_| value)),
                (Measure::Slope, None) => {
                    let Some([time, level]) = derived::centre(&course()) else { continue };
                    predicted(ui, sample(seconds, |at| level + value * (at - time)));
                }
                (Measure::Amplitude, None) => {
                    let Some(middle) = derived::peak(&course()).zip(derived::amplitude(&course())) else { continue };
                    for side in [value, -value] {
                        predicted(ui, sample(seconds.clone(), |_| middle.0 - middle.1 + side));
                    }
                }
                (Measure::Period, None) => {
                    let Some(Oscillation { turns, .. }) = derived::oscillation(&course()) else { continue };
                    let beats = (0..turns.len()).map(|index| turns[0][0] + index as f64 * value);
                    beats.filter(|time| seconds.contains(time)).for_each(|time| predicted_place(ui, time));
                }
                (Measure::Range, Some("x")) => {
                    let path = lines::points(series.track, series.quantity().key, self.x, seconds);
                    let [[start, _], [next, _], ..] = path[..] else { continue };
                    predicted_place(ui, start + value.copysign(next - start));
                }
                _ => {}
            }
        }
    }
}
