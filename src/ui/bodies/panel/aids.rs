//! The measuring aids: arrows, trails, the ruler and the stopwatch.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::{
    scene::rules::Rule,
    ui::{
        bodies::{bench::Bench, stopwatch, tool::Tool, tools::Ruler},
        widgets,
    },
    view::bodies::{Aids, MOST_TRAILS},
};

const ARROW_SECONDS: Rule = Rule::new(1e-4, 1e3, "s");

pub(super) fn aids(ui: &mut Ui, world: &mut World) {
    let aids = world.resource_mut::<Aids>().into_inner();
    ui.checkbox(&mut aids.forces, "Force arrows on the selection");
    let when = format!("With more than {MOST_TRAILS} moving bodies, only selected ones leave a trail");
    ui.checkbox(&mut aids.trails, "Trails").on_hover_text(when);
    ui.checkbox(&mut aids.velocities, "Velocity arrows");
    if let Some(change) = widgets::log_slider(ui, "Arrow spans", aids.arrow_seconds, 0.02..=2.0, ARROW_SECONDS) {
        aids.arrow_seconds = change.value;
    }
    widgets::row(ui, "Ruler", |ui| match world.resource::<Ruler>().reading() {
        Some(_) if ui.button("Remove").clicked() => world.resource_mut::<Ruler>().0 = None,
        None if ui.button("Take the ruler").clicked() => world.resource_mut::<Bench>().tool = Tool::Ruler,
        _ => {}
    });
    stopwatch::controls(ui, world);
}
