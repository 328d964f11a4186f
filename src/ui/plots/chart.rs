//! One plot: the measured lines, their ghosts, and the predictions over them.

use std::ops::Range;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Ui, vec2};
use egui_plot::{AxisHints, Corner, HoverPosition, Legend, Line, LineStyle, PlotUi, Points, VLine};

use super::{
    lines::{self, Series},
    report::{Entry, Report},
};
use crate::{
    physics::Clock,
    record::{
        edit::Edits,
        history::History,
        quantity::Quantity,
        recording::Recording,
        theory::derived::{self, Oscillation},
    },
    scene::prediction::{Measure, Plot, Span},
    ui::widgets::format_number,
    view::{paint, palette},
};

const TIME: Quantity = Quantity::new("t", "Time", "s");
/// A predicted curve is drawn through so many points.
const CURVE_POINTS: u32 = 600;
/// The vertical axis covers at least this part of the values on it, and at least this much of their unit, so that
/// rounding in a constant is not blown up into mountains.
const LEAST_HEIGHT: (f64, f64) = (0.02, 1e-3);
/// The time axis of a young run is this long, in s.
const LEAST_SECONDS: f64 = 2.0;
/// Larger values cannot be drawn.
const LARGEST: f64 = 1e30;

pub(super) fn show(ui: &mut Ui, world: &mut World, plot: &Plot) {
    let series = lines::series(world, plot);
    let Some(first) = series.first() else {
        ui.centered_and_justified(|ui| ui.weak("What this plot shows is not in the scene."));
        return;
    };
    let x = plot.x.as_deref().and_then(|key| Some(first.track.quantities()[first.track.column(key)?]));
    let mut y = first.quantity();
    if plot.y.len() > 1 {
        y.label = "";
    }
    let chart = Chart { world, x: x.map(|x| x.key), shown: lines::shown_seconds(world, plot) };
    let last_edit = world.resource::<History>().edits().last().map_or(0.0, |(step, _)| first.track.seconds(step));
    let oscillation = first.oscillation(&chart.shown, last_edit).filter(|_| x.is_none());

    let mut frame = frame((&plot.subjects, &plot.y, &plot.x, format!("{:?}", plot.span)), x.unwrap_or(TIME), y);
    if x.is_none() {
        let least = if let Span::First(seconds) = plot.span { seconds } else { LEAST_SECONDS };
        frame = frame.include_x(chart.shown.start).include_x(chart.shown.start + least);
    }
    if let Some(value) = first.track.value(first.column, world.resource::<Clock>().steps) {
        let half = (LEAST_HEIGHT.0 * value.abs()).max(LEAST_HEIGHT.1) / 2.0;
        frame = frame.include_y(value - half).include_y(value + half);
    }
    let shown = frame.show(ui, |ui| {
        series.iter().for_each(|series| chart.measurement(ui, series));
        series.iter().for_each(|series| chart.predictions(ui, series));
        if let Some(Oscillation { turns, .. }) = &oscillation {
            ui.points(Points::new("", turns.clone()).radius(3.0).filled(false).color(palette::TEXT));
        }
        ui.pointer_coordinate().filter(|_| x.is_none() && ui.response().clicked())
    });
    if let Some(Oscillation { period, .. }) = oscillation {
        let corner = shown.transform.frame().left_top() + vec2(4.0, 4.0);
        paint::tag(ui.painter(), corner, Align2::LEFT_TOP, format!("Period {} s", format_number(period)), first.colour);
    }
    // With Shift, since the first click of a double click, which fits the plot again, would rewind too.
    if let Some(clicked) = shown.inner.filter(|_| ui.input(|input| input.modifiers.shift)) {
        let step = world.resource::<Clock>().steps_in(clicked.x);
        world.resource_mut::<Edits>().seek(step);
    }
}

/// Axes with units, a legend, and values under the pointer. A new `identity` fits the view afresh.
pub(super) fn frame<'a>(identity: impl bevy_egui::egui::AsId, x: Quantity, y: Quantity) -> egui_plot::Plot<'a> {
    let title = |quantity: Quantity| match (quantity.label, quantity.unit) {
        (text, "") | ("", text) => text.to_owned(),
        (label, unit) => format!("{label} ({unit})"),
    };
    let reading = move |hover: &HoverPosition| {
        let (name, at) = match hover {
            HoverPosition::NearDataPoint { plot_name, position, .. } if !plot_name.is_empty() => (*plot_name, position),
            HoverPosition::NearDataPoint { position, .. } | HoverPosition::Elsewhere { position } => {
                (y.label, position)
            }
        };
        Some(format!("{name} {} {}\n{} {} {}", format_number(at.y), y.unit, x.label, format_number(at.x), x.unit))
    };
    let tick = |mark: egui_plot::GridMark, _: &std::ops::RangeInclusive<f64>| paint::format_digits(mark.value, 9);
    egui_plot::Plot::new(identity)
        .custom_x_axes(vec![AxisHints::new_x().label(title(x)).formatter(tick).label_spacing(30.0..=40.0)])
        .custom_y_axes(vec![
            AxisHints::new_y().label(title(y)).formatter(tick).label_spacing(14.0..=20.0).min_thickness(34.0),
        ])
        .label_formatter(reading)
        .legend(
            Legend::default()
                .position(Corner::RightTop)
                .follow_insertion_order(true)
                .text_style(bevy_egui::egui::TextStyle::Small),
        )
        .grid_color(palette::LINE)
        .grid_spacing(14.0..=120.0)
        .set_margin_fraction(vec2(0.02, 0.12))
        .allow_scroll(false)
        .min_size(vec2(10.0, 10.0))
}

/// Draws what theory says. Dashes are kept for the fitted view, since a deep zoom would make millions of them.
pub(super) fn predicted(ui: &mut PlotUi, mut points: Vec<[f64; 2]>) {
    points.retain(|point| point.iter().all(|value| value.abs() < LARGEST));
    let style = if ui.auto_bounds().all() { LineStyle::Dashed { length: 6.0 } } else { LineStyle::Solid };
    ui.line(Line::new("Predicted", points).color(palette::TEXT).width(1.2).style(style));
}

/// A function at evenly spaced places.
pub(super) fn sample(range: Range<f64>, mut function: impl FnMut(f64) -> f64) -> Vec<[f64; 2]> {
    let place = |index| range.start + (range.end - range.start) * f64::from(index) / f64::from(CURVE_POINTS);
    (0..=CURVE_POINTS).map(place).map(|x| [x, function(x)]).collect()
}

struct Chart<'a> {
    world: &'a World,
    /// The quantity on the horizontal axis, unless that is time.
    x: Option<&'static str>,
    shown: Range<f64>,
}

impl Chart<'_> {
    fn measurement(&self, ui: &mut PlotUi, series: &Series) {
        let (clock, key) = (self.world.resource::<Clock>(), series.quantity().key);
        let line = |name: &str, track, seconds| Line::new(name, lines::points(track, key, self.x, seconds));
        if let Some(ghost) = self.world.resource::<Recording>().ghost().get(&series.subject) {
            let line = line("Earlier run", ghost, self.shown.clone());
            ui.line(line.color(series.colour.lerp_to_gamma(palette::BACKGROUND, 0.55)).width(1.5));
        }
        let now = clock.seconds().clamp(self.shown.start, self.shown.end);
        // A single line is named by its axis.
        ui.line(line(&series.name, series.track, self.shown.start..now).color(series.colour).width(2.5));
        let ahead = line(&series.name, series.track, now..self.shown.end);
        ui.line(ahead.color(series.colour).width(0.8));
        let present = lines::point(series.track, key, self.x, clock.steps).filter(|_| now == clock.seconds());
        ui.points(Points::new("", Vec::from_iter(present)).radius(4.0).color(series.colour));
    }

    fn predictions(&self, ui: &mut PlotUi, series: &Series) {
        let is_about = |entry: &&Entry| {
            (entry.prediction.subject, &*entry.prediction.quantity) == (series.subject, series.quantity().key)
        };
        for entry in self.world.resource::<Report>().entries.iter().filter(is_about) {
            let Ok(mut theory) = entry.theory.clone() else { continue };
            let recorded_end = series.track.seconds(series.track.steps().end).max(self.shown.start + LEAST_SECONDS);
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
                    beats.filter(|time| seconds.contains(time)).for_each(|time| mark(ui, time));
                }
                (Measure::Range, Some("x")) => {
                    let path = lines::points(series.track, series.quantity().key, self.x, seconds);
                    let [[start, _], [next, _], ..] = path[..] else { continue };
                    mark(ui, start + value.copysign(next - start));
                }
                _ => {}
            }
        }
    }
}

/// A predicted place on the horizontal axis.
fn mark(ui: &mut PlotUi, x: f64) {
    if x.abs() < LARGEST {
        ui.vline(VLine::new("Predicted", x).color(palette::TEXT).width(0.8).style(LineStyle::Dashed { length: 4.0 }));
    }
}
