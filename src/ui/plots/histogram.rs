//! The histogram of speeds, under its predicted curve.

use bevy::prelude::*;
use bevy_egui::egui::{Stroke, Ui};
use egui_plot::{Bar, BarChart};

use super::{lines, predicted, report::Report};
use crate::{
    measure::{
        quantity::speeds::RMS_SPEED,
        recording::{Recording, Tracks},
        theory::histogram::Histogram,
    },
    physics::Clock,
    scene::prediction::{Plot, Subject},
    text::{self, Text, t},
    ui::graphs::{
        axes::{self, Caption},
        traces,
    },
    view::{
        figure::{Axis, Figure, Style, Trace},
        palette,
    },
};

struct Speeds {
    histogram: Histogram,
    caption: Text,
    /// The ghost and the predictions.
    others: Vec<Trace>,
}

impl Speeds {
    fn of(world: &World, plot: &Plot) -> Option<Self> {
        let (recording, now) = (world.resource::<Recording>(), world.resource::<Clock>().seconds());
        let shown = lines::shown_seconds(world, plot);
        // The mean over the later half of what has passed, so that the start fades out as the noise does.
        let to = now.min(shown.end);
        let mean = |tracks: &Tracks| {
            let track = tracks.get(&Subject::Speeds)?;
            Histogram::new(track, track.steps_within(0, (shown.start + to) / 2.0, to))
        };
        let histogram = mean(recording.tracks())?;
        let ghost = mean(recording.ghost())
            .map(|ghost| Trace::new(t!("plots-ghost-line"), palette::ORANGE, Style::Faint, tops(&ghost).collect()));
        let entries = world.resource::<Report>().entries.iter().filter(|it| it.prediction.subject == Subject::Speeds);
        let curves = entries.filter_map(|entry| entry.theory.clone().ok()).map(|mut theory| {
            let speeds = 0.0..histogram.width * histogram.shares.len() as f64;
            predicted::dashed(traces::sample(speeds, |speed| theory.formula.at(speed)))
        });
        let caption = t!("plots-legend-mean", seconds = text::digits((to - shown.start) / 2.0, 2));
        Some(Self { others: ghost.into_iter().chain(curves).collect(), histogram, caption })
    }
}

fn axes() -> [Axis; 2] {
    [RMS_SPEED.into(), Axis::new(t!("plots-density"), "s/m")]
}

pub(super) fn show(ui: &mut Ui, world: &World, plot: &Plot) {
    let Some(Speeds { histogram, caption, others }) = Speeds::of(world, plot) else {
        ui.centered_and_justified(|ui| ui.weak(t!("plots-nothing-moves")));
        return;
    };
    let has = |style| others.iter().any(|trace| trace.style == style);
    let captions = [
        Some(Caption("■ ", caption, palette::SKY)),
        has(Style::Dashed).then(predicted::caption),
        has(Style::Faint).then(|| Caption("● ", t!("plots-legend-ghost").into(), palette::ORANGE)),
    ];
    axes::legend(ui, captions.into_iter().flatten());
    axes::frame(ui, "speeds", axes(), ui.available_height()).include_y(0.0).show(ui, |ui| {
        let bar = |[speed, density]: [f64; 2]| {
            let bar = Bar::new(speed, density).width(histogram.width).fill(palette::BLUE.now());
            bar.stroke(Stroke::new(1.0, palette::SKY.now()))
        };
        let reading = |bar: &Bar, _: &BarChart| {
            t!("plots-bar", percent = 100.0 * bar.value * bar.bar_width, speed = bar.argument).to_string()
        };
        let bars = BarChart::new(t!("plots-measured"), tops(&histogram).map(bar).collect()).color(palette::SKY.now());
        ui.bar_chart(bars.element_formatter(Box::new(reading)));
        others.iter().for_each(|trace| traces::draw(ui, trace));
    });
}

pub(super) fn figure(world: &World, plot: &Plot) -> Option<Figure> {
    let Speeds { histogram, caption, others } = Speeds::of(world, plot)?;
    let corners = tops(&histogram).flat_map(|[x, y]| [-0.5, 0.5].map(|side| [x + side * histogram.width, y]));
    let bars = Trace::new(caption, palette::SKY, Style::Area, corners.collect());
    Some(Figure { axes: axes(), traces: [vec![bars], others].concat(), notes: Vec::new() })
}

/// The middle of each bar's top.
fn tops(histogram: &Histogram) -> impl Iterator<Item = [f64; 2]> + '_ {
    (0_u32..)
        .zip(&histogram.shares)
        .map(|(bin, share)| [(f64::from(bin) + 0.5) * histogram.width, share / histogram.width])
}
