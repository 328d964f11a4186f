//! Restart, pause, step and speed, beside the timeline.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Slider, Ui, vec2};

use super::{actions, workspace::is_narrow};
use crate::{
    physics::Playback,
    text::{number, t},
    ui::timeline,
};

pub(super) fn bar(ui: &mut Ui, world: &mut World) {
    ui.horizontal(|ui| {
        let paused = world.resource::<Playback>().paused;
        actions::RESTART.button(ui, world, Button::new(t!("transport-restart")));
        let pause = Button::new(if paused { t!("transport-play") } else { t!("transport-pause") })
            .selected(paused)
            .min_size(vec2(76.0, 0.0));
        actions::PAUSE.button(ui, world, pause);
        ui.add_enabled_ui(paused, |ui| actions::STEP.button(ui, world, Button::new(t!("transport-step"))));
        ui.separator();
        speed(ui, &mut world.resource_mut::<Playback>().speed);
        if !is_narrow(ui.ctx()) {
            ui.separator();
            timeline::bar(ui, world);
        }
    });
    if is_narrow(ui.ctx()) {
        ui.horizontal(|ui| timeline::bar(ui, world));
    }
}

fn speed(ui: &mut Ui, speed: &mut f64) {
    if !is_narrow(ui.ctx()) {
        ui.label(t!("transport-speed"));
    }
    ui.scope(|ui| {
        ui.spacing_mut().slider_width = (ui.available_width() - 56.0).clamp(30.0, 90.0);
        let slider = Slider::new(speed, Playback::SPEEDS).logarithmic(true).max_decimals(2).show_value(false);
        ui.add(slider).on_hover_text(t!("transport-speed-hint"));
    });
    let readout = Button::new(format!("{}×", number(*speed))).min_size(vec2(48.0, 0.0));
    if ui.add(readout).on_hover_text(t!("transport-real-time")).clicked() {
        *speed = 1.0;
    }
}
