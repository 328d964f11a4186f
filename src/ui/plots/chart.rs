//! One plot: the measured lines, their ghosts, and what is drawn over them.

use std::ops::Range;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{
    analysis::Analysis,
    cursor::{self, Curve},
    imported,
    lines::{self, Series},
    predicted,
    shown::Slot,
};
use crate::{
    edit::{Edits, History, Restrictions},
    measure::{recording::Recording, theory::derived::Oscillation},
    physics::Clock,
    scene::{
        lesson::Instrument,
        prediction::{Plot, Span},
    },
    text::{scaled, t},
    ui::graphs::{
        axes::{self, Caption},
        traces,
    },
    view::{
        figure::{Axis, Figure, Style, Trace},
        palette,
    },
};

/// The vertical axis covers at least this part of the values on it, and at the usual time scale this much of their
/// unit, so that rounding in a constant is not blown up into mountains.
const LEAST_HEIGHT: (f64, f64) = (0.02, 1e-3);
/// The time axis of a young run is this long, in seconds of play.
const LEAST_SECONDS: f64 = 2.0;

pub(super) fn show(ui: &mut Ui, world: &mut World, slot: Slot, plot: &Plot) {
    let has_tool = world.get_resource::<Analysis>().is_some_and(|analysis| analysis.slot == slot);
    let mut analysis = has_tool.then(|| world.remove_resource::<Analysis>()).flatten();
    let clicked = match Chart::of(world, plot) {
        Some(chart) => chart.show(ui, &mut analysis),
        None => {
            ui.centered_and_justified(|ui| ui.weak(t!("plots-missing")));
            None
        }
    };
    analysis.into_iter().for_each(|analysis| world.insert_resource(analysis));
    // With Shift, since the first click of a double click, which fits the plot again, would rewind too.
    if let Some(seconds) = clicked.filter(|_| ui.input(|input| input.modifiers.shift)) {
        let step = world.resource::<Clock>().steps_in(seconds);
        world.resource_mut::<Edits>().seek(step);
    }
}

/// All that is recorded of it, with the result of its tool.
pub(super) fn figure(world: &World, slot: Slot, plot: &Plot) -> Option<Figure> {
    let chart = Chart::of(world, plot)?;
    let mut figure = Figure { axes: chart.axes.clone(), traces: chart.traces(chart.shown.end), notes: Vec::new() };
    if let Some(analysis) = world.get_resource::<Analysis>().filter(|analysis| analysis.slot == slot) {
        let (under, over): (Vec<_>, Vec<_>) = analysis.traces.iter().cloned().partition(|it| it.style == Style::Area);
        (figure.traces, figure.notes) = ([under, figure.traces, over].concat(), analysis.notes.clone());
    }
    Some(figure)
}

struct Chart<'a> {
    world: &'a World,
    plot: &'a Plot,
    /// At least one.
    series: Vec<Series<'a>>,
    /// The quantity on the horizontal axis, unless that is time.
    x: Option<&'static str>,
    axes: [Axis; 2],
    shown: Range<f64>,
    data: Option<Trace>,
}

impl<'a> Chart<'a> {
    fn of(world: &'a World, plot: &'a Plot) -> Option<Self> {
        let series = lines::series(world, plot);
        let first = series.first()?;
        let (x, mut y) = (plot.x.as_deref().and_then(|key| first.track.quantity(key)), Axis::from(first.quantity()));
        if plot.y.len() > 1 {
            y.label = lines::family(first.track, &plot.y).map(Into::into);
        }
        let axes = [x.map_or(Axis::new(t!("plots-time"), "s"), Axis::from), y];
        let (shown, data) = (lines::shown_seconds(world, plot), imported::trace(world, plot, &axes));
        Some(Self { world, plot, series, x: x.map(|x| x.key), axes, shown, data })
    }

    /// Gives the time that was clicked.
    fn show(&self, ui: &mut Ui, analysis: &mut Option<Analysis>) -> Option<f64> {
        let (plot, clock, oscillation) = (self.plot, self.world.resource::<Clock>(), self.oscillation());
        axes::legend(ui, self.legend(oscillation.as_ref()));
        let height = analysis.as_mut().and_then(|it| it.show(ui, self.world, plot, &self.series, &self.axes));
        analysis.take_if(|_| height.is_none());
        let now = clock.seconds().max(self.shown.start).min(self.shown.end);
        let mut all = self.traces(now);
        for series in &self.series {
            let present = lines::point(series.track, series.quantity().key, self.x, clock.steps);
            let present = Vec::from_iter(present.filter(|_| now == clock.seconds()));
            all.push(Trace::new(series.name.clone(), series.ink, Style::Dots, present));
        }
        all.extend(oscillation.map(|it| Trace::new("", palette::TEXT, Style::Rings, it.turns)));
        all.extend(analysis.iter().flat_map(|analysis| analysis.traces.clone()));
        let frame = self.frame(ui, height.unwrap_or(ui.available_height()));
        let frame = if analysis.is_some() { frame.allow_drag(false) } else { frame.show_x(false).show_y(false) };
        let drawn = frame.show(ui, |ui| {
            all.iter().for_each(|trace| traces::draw(ui, trace));
            ui.pointer_coordinate().filter(|_| self.x.is_none() && ui.response().clicked())
        });
        if let Some(analysis) = analysis {
            analysis.follow_pointer(ui, &drawn);
        } else if let Some(place) = cursor::place(ui, &drawn) {
            let curve = |it: &Series| Curve(it.name.clone(), it.ink.now(), self.points(it, self.shown.clone()));
            cursor::read(
                ui,
                &drawn,
                place,
                &self.axes,
                self.x.is_none(),
                &self.series.iter().map(curve).collect::<Vec<_>>(),
            );
        }
        drawn.inner.map(|clicked| clicked.x)
    }

    fn frame<'p>(&self, ui: &Ui, height: f32) -> egui_plot::Plot<'p> {
        let (plot, first, clock) = (self.plot, &self.series[0], self.world.resource::<Clock>());
        let length = if let Span::Last(seconds) = plot.span { seconds.to_bits() } else { 0 };
        let identity = (&plot.subjects, &plot.y, &plot.x, std::mem::discriminant(&plot.span), length);

        let mut frame = axes::frame(ui, identity, self.axes.clone(), height);
        if self.x.is_none() {
            let end = if plot.span == Span::Predicted { self.shown.end } else { self.least_end() };
            frame = frame.include_x(self.shown.start).include_x(end);
        }
        if let Some(value) = first.track.value(first.column, clock.steps) {
            let floor = if clock.time_scale() == 1.0 { LEAST_HEIGHT.1 } else { 0.0 };
            let half = (LEAST_HEIGHT.0 * value.abs()).max(floor) / 2.0;
            frame = frame.include_y(value - half).include_y(value + half);
        }
        frame
    }

    fn least_end(&self) -> f64 {
        self.shown.start + LEAST_SECONDS * self.world.resource::<Clock>().time_scale()
    }

    /// A student whose timer has noise, or who has none, gets no period from here.
    fn oscillation(&self) -> Option<Oscillation> {
        let (first, history) = (&self.series[0], self.world.resource::<History>());
        let last_edit = history.edits().last().map_or(0.0, |(step, _)| first.track.seconds(step));
        let is_exact = |it: &Restrictions| it.assignment.noise(Instrument::Period.key()) == Some(0.0);
        let is_wanted = self.x.is_none() && self.world.get_resource().is_none_or(is_exact);
        is_wanted.then(|| first.oscillation(&self.shown, last_edit, self.world.resource()))?
    }

    fn legend(&self, oscillation: Option<&Oscillation>) -> Vec<Caption> {
        let mut captions: Vec<_> =
            self.series.iter().map(|it| Caption(traces::shape_of(it.ink).1, it.short_name.clone(), it.ink)).collect();
        if let Some(Oscillation { period, .. }) = oscillation {
            captions.insert(1, Caption("○ ", t!("plots-legend-period", time = scaled(*period, "s")), palette::STARK));
        }
        if self.series.iter().any(|series| predicted::entries(self.world, series).next().is_some()) {
            captions.push(predicted::caption());
        }
        captions.extend(self.data.iter().map(|data| Caption("• ", data.name.clone(), data.ink)));
        let ghost = self.world.resource::<Recording>().ghost();
        if self.series.iter().any(|series| ghost.contains_key(&series.subject)) {
            captions.push(Caption("", t!("plots-legend-faint").into(), palette::MUTED));
        }
        captions
    }

    fn points(&self, series: &Series, seconds: Range<f64>) -> Vec<[f64; 2]> {
        lines::points(series.track, series.quantity().key, self.x, seconds)
    }

    /// The lines are thin from `now` on.
    fn traces(&self, now: f64) -> Vec<Trace> {
        let (mut all, ghosts) = (Vec::new(), self.world.resource::<Recording>().ghost());
        for series in &self.series {
            for (seconds, width) in [(self.shown.start..now, 2.5), (now..self.shown.end, 0.8)] {
                all.push(Trace::new(series.name.clone(), series.ink, Style::Line(width), self.points(series, seconds)));
            }
        }
        let faint = self.series.iter().filter_map(|series| {
            let points = lines::points(ghosts.get(&series.subject)?, series.quantity().key, self.x, self.shown.clone());
            Some(Trace::new(t!("plots-ghost-line"), series.ink.faded(0.55), Style::Faint, points))
        });
        let predicted =
            self.series.iter().flat_map(|it| predicted::traces(self.world, it, self.x, &self.shown, self.least_end()));
        faint.chain(all).chain(predicted).chain(self.data.clone()).collect()
    }
}
