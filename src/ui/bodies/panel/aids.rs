//! The measuring aids: arrows, trails, the ruler and the stopwatch.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::{
    scene::rules::Rule,
    text::t,
    ui::{
        bodies::{bench::Bench, stopwatch, tool::Tool, tools::Ruler},
        widgets,
    },
    view::bodies::{Aids, MOST_TRAILS},
};

const ARROW_SECONDS: Rule = Rule::new(1e-4, 1e3, "s");

pub(super) fn aids(ui: &mut Ui, world: &mut World) {
    let aids = world.resource_mut::<Aids>().into_inner();
    ui.checkbox(&mut aids.forces, t!("aids-forces"));
    ui.checkbox(&mut aids.trails, t!("aids-trails")).on_hover_text(t!("aids-trails-hint", most = MOST_TRAILS));
    ui.checkbox(&mut aids.velocities, t!("aids-velocities"));
    if let Some(change) =
        widgets::log_slider(ui, t!("aids-arrow-seconds"), aids.arrow_seconds, 0.02..=2.0, ARROW_SECONDS)
    {
        aids.arrow_seconds = change.value;
    }
    widgets::row(ui, t!("tool-ruler"), |ui| match world.resource::<Ruler>().reading() {
        Some(_) if ui.button(t!("panel-remove")).clicked() => world.resource_mut::<Ruler>().0 = None,
        None if ui.button(t!("aids-take-ruler")).clicked() => world.resource_mut::<Bench>().tool = Tool::Ruler,
        _ => {}
    });
    stopwatch::controls(ui, world);
}
