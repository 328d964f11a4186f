//! The line along the bottom: the state of the run and its counters.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, TextStyle, Ui};

use super::{kind::KindUi, workspace::is_narrow};
use crate::{
    physics::{Fault, Playback},
    text::{fixed, t},
    ui::{pictures, screenshot::Unattended},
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
    // A paused window draws only on input, so its frames tell nothing of the computer.
    if playback.paused {
        return;
    }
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
    ui.visuals_mut().override_text_color = Some(palette::MUTED.now());
    ui.spacing_mut().item_spacing.x = 14.0;
    ui.horizontal(|ui| {
        if pictures::progress(ui, world) {
            return;
        }
        (KindUi::of(world).status)(ui, world);
        let (rate, is_paused) = (world.resource::<FrameRate>(), world.resource::<Playback>().paused);
        ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
            // Neither a pause nor the few frames before a screenshot are a measure of anything.
            if !is_paused && !is_narrow(ui.ctx()) && !world.contains_resource::<Unattended>() {
                ui.label(t!("status-frame-rate", rate = fixed(rate.per_second, 0)));
                ui.label(t!("status-step-time", milliseconds = fixed(1e3 * rate.step_seconds, 2)));
            }
            if world.resource::<Fault>().0.is_some() {
                ui.colored_label(palette::ERROR.now(), t!("status-stopped"));
            } else if is_narrow(ui.ctx()) {
                // The counters fill the line.
            } else if is_paused {
                ui.colored_label(palette::ACCENT.now(), t!("status-paused"));
            } else if rate.is_behind {
                ui.colored_label(palette::WARNING.now(), t!("status-behind")).on_hover_text(t!("status-behind-hint"));
            }
        });
    });
}
