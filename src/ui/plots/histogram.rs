//! The histogram of speeds, under its predicted curve.

use bevy::prelude::*;
use bevy_egui::egui::{Stroke, Ui};
use egui_plot::{Bar, BarChart, Line};

use super::{
    axes::{self, Axis, Caption},
    lines,
    report::Report,
};
use crate::{
    measure::{
        quantity::speeds::RMS_SPEED,
        recording::{Recording, Tracks},
        theory::histogram::Histogram,
    },
    physics::Clock,
    scene::prediction::{Plot, Subject},
    text::{self, t},
    view::palette,
};

const DENSITY: Axis = Axis { label: Some(t!("plots-density")), unit: "s/m" };

pub(super) fn show(ui: &mut Ui, world: &World, plot: &Plot) {
    let (recording, now) = (world.resource::<Recording>(), world.resource::<Clock>().seconds());
    let shown = lines::shown_seconds(world, plot);
    // The mean over the later half of what has passed, so that the start fades out as the noise does.
    let to = now.min(shown.end);
    let mean = |tracks: &Tracks| {
        let track = tracks.get(&Subject::Speeds)?;
        let steps = track.steps_within(0, (shown.start + to) / 2.0, to);
        Histogram::new(track, steps)
    };
    let Some(histogram) = mean(recording.tracks()) else {
        ui.centered_and_justified(|ui| ui.weak(t!("plots-nothing-moves")));
        return;
    };
    let ghost = mean(recording.ghost());
    let entries = world.resource::<Report>().entries.iter().filter(|entry| entry.prediction.subject == Subject::Speeds);
    let seconds = text::digits((to - shown.start) / 2.0, 2);
    let captions = [
        Some(Caption("■ ", t!("plots-legend-mean", seconds), palette::SKY)),
        entries.clone().next().map(|_| axes::predicted_caption()),
        ghost.as_ref().map(|_| Caption("● ", t!("plots-legend-ghost").into(), palette::ORANGE)),
    ];
    axes::legend(ui, captions.into_iter().flatten());
    axes::frame(ui, "speeds", RMS_SPEED.into(), DENSITY).include_y(0.0).show(ui, |ui| {
        let bar = |[speed, density]: [f64; 2]| {
            let bar = Bar::new(speed, density).width(histogram.width).fill(palette::BLUE);
            bar.stroke(Stroke::new(1.0, palette::SKY))
        };
        let reading = |bar: &Bar, _: &BarChart| {
            t!("plots-bar", percent = 100.0 * bar.value * bar.bar_width, speed = bar.argument).to_string()
        };
        let bars = BarChart::new(t!("plots-measured"), tops(&histogram).map(bar).collect()).color(palette::SKY);
        ui.bar_chart(bars.element_formatter(Box::new(reading)));
        if let Some(ghost) = ghost {
            ui.line(
                Line::new(t!("plots-ghost-line"), tops(&ghost).collect::<Vec<_>>()).color(palette::ORANGE).width(1.5),
            );
        }
        for entry in entries {
            let Ok(mut theory) = entry.theory.clone() else { continue };
            let speeds = 0.0..histogram.width * histogram.shares.len() as f64;
            axes::predicted(ui, axes::sample(speeds, |speed| theory.formula.at(speed)));
        }
    });
}

/// The middle of each bar's top.
fn tops(histogram: &Histogram) -> impl Iterator<Item = [f64; 2]> + '_ {
    (0_u32..)
        .zip(&histogram.shares)
        .map(|(bin, share)| [(f64::from(bin) + 0.5) * histogram.width, share / histogram.width])
}
