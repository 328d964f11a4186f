//! The histogram of speeds, under its predicted curve.

use bevy::prelude::*;
use bevy_egui::egui::{Stroke, Ui};
use egui_plot::{Bar, BarChart, Line};

use super::{axes, lines, report::Report};
use crate::{
    measure::{
        quantity::{Quantity, speeds::RMS_SPEED},
        recording::{Recording, Tracks},
        theory::histogram::Histogram,
    },
    physics::Clock,
    scene::prediction::{Plot, Subject},
    ui::widgets::format_number,
    view::palette,
};

const DENSITY: Quantity = Quantity::new("density", "Share per m/s", "s/m");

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
        ui.centered_and_justified(|ui| ui.weak("Nothing moves."));
        return;
    };
    let ghost = mean(recording.ghost());
    let entries = world.resource::<Report>().entries.iter().filter(|entry| entry.prediction.subject == Subject::Speeds);
    let measured = (format!("■ mean over the last {:.1} s", (to - shown.start) / 2.0), palette::SKY);
    let legend = [Some(measured), entries.clone().next().map(|_| axes::predicted_entry())].into_iter().flatten();
    axes::legend(ui, legend.chain(ghost.as_ref().map(|_| ("● earlier run".to_owned(), palette::ORANGE))));
    axes::frame("speeds", RMS_SPEED, DENSITY).include_y(0.0).show(ui, |ui| {
        let bar = |[speed, density]: [f64; 2]| {
            let bar = Bar::new(speed, density).width(histogram.width).fill(palette::BLUE);
            bar.stroke(Stroke::new(1.0, palette::SKY))
        };
        let reading = |bar: &Bar, _: &BarChart| {
            format!("{} % near {} m/s", format_number(100.0 * bar.value * bar.bar_width), format_number(bar.argument))
        };
        let bars = BarChart::new("Measured", tops(&histogram).map(bar).collect()).color(palette::SKY);
        ui.bar_chart(bars.element_formatter(Box::new(reading)));
        if let Some(ghost) = ghost {
            ui.line(Line::new("Earlier run", tops(&ghost).collect::<Vec<_>>()).color(palette::ORANGE).width(1.5));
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
