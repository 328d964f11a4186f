//! The line along the bottom: the state of the run and its counters.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, TextStyle, Ui};

use super::Kind;
use crate::{
    physics::{Fault, Playback},
    ui::screenshot::Unattended,
    view::palette,
};

/// The figures are renewed this often, in seconds, so that they can be read.
const READING_TIME: f64 = 0.5;

#[derive(Resource, Default)]
pub(super) struct FrameRate {
    frames: u32,
    late_frames: u32,
    seconds: f64,
    per_second: f64,
    step_seconds: f64,
    is_behind: bool,
}

pub(super) fn measure_frame_rate(mut rate: ResMut<FrameRate>, time: Res<Time<Real>>, playback: Res<Playback>) {
    rate.frames += 1;
    rate.late_frames += u32::from(playback.is_behind());
    rate.seconds += time.delta_secs_f64();
    if rate.seconds >= READING_TIME {
        *rate = FrameRate {
            per_second: f64::from(rate.frames) / rate.seconds,
            step_seconds: playback.step_seconds(),
            is_behind: rate.late_frames > 0,
            ..default()
        };
    }
}

pub(super) fn bar(ui: &mut Ui, world: &mut World) {
    ui.style_mut().override_text_style = Some(TextStyle::Small);
    ui.visuals_mut().override_text_color = Some(palette::MUTED);
    ui.spacing_mut().item_spacing.x = 14.0;
    ui.horizontal(|ui| {
        (Kind::of(world).status)(ui, world);
        let rate = world.resource::<FrameRate>();
        ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
            // The few frames before a screenshot are no measure of anything.
            if !world.contains_resource::<Unattended>() {
                ui.label(format!("{:.0} frames/s", rate.per_second));
                ui.label(format!("{:.2} ms a step", 1e3 * rate.step_seconds));
            }
            if world.resource::<Fault>().0.is_some() {
                ui.colored_label(palette::ERROR, "Stopped");
            } else if world.resource::<Playback>().paused {
                ui.colored_label(palette::ACCENT, "Paused");
            } else if rate.is_behind {
                ui.colored_label(palette::WARNING, "⚠ Running behind real time")
                    .on_hover_text("The computer cannot keep up, so the scene plays slower. The numbers are the same.");
            }
        });
    });
}
