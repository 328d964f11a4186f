//! The side panel of a rigid-body scene. With nothing selected it shows only the toys; the rest is folded away.

mod aids;
mod body;
mod contacts;
mod controls;
mod link;
mod materials;
mod play;
mod surroundings;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::actions;
use crate::{
    edit::{Selection, bodies::find},
    physics::{Id, bodies::Link},
    ui::widgets::{self, section},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<contacts::Touched>().init_resource::<materials::Editor>();
}

pub(in crate::ui) fn panel(ui: &mut Ui, world: &mut World) {
    // The controls below keep their identity, and a drag on them goes on, whatever the inspector shows.
    let inspects = ui.push_id("inspector", |ui| inspector(ui, world)).inner;
    ui.push_id(inspects, |ui| section(ui, "Balls", !inspects, |ui| play::balls(ui, world)));
    section(ui, "Gravity", true, |ui| surroundings::gravity(ui, world));
    section(ui, "Measure", false, |ui| aids::aids(ui, world));
    section(ui, "Air and walls", false, |ui| surroundings::air_and_walls(ui, world));
    section(ui, "Materials", false, |ui| materials::editor(ui, world));
    section(ui, "Solver", false, |ui| surroundings::solver(ui, world));
}

/// Whether anything is selected.
fn inspector(ui: &mut Ui, world: &mut World) -> bool {
    let bodies: Vec<Id> = actions::selected_bodies(world).map(|(id, ..)| id).collect();
    let links = world.resource::<Selection>().links().filter(|id| find::<Link>(world, *id).is_some());
    let links: Vec<Id> = links.collect();
    let is_open = match (&bodies[..], &links[..]) {
        ([], []) => return false,
        ([], [id]) => section(ui, "Selected link", true, |ui| link::inspect(ui, world, *id)),
        ([id], []) => section(ui, "Selected body", true, |ui| body::inspect(ui, world, *id)),
        _ => section(ui, "Selection", true, |ui| body::inspect_several(ui, world, &bodies, links.len())),
    };
    if let (Some(()), [id], []) = (is_open, &bodies[..], &links[..]) {
        body::details(ui, world, *id);
    }
    true
}

/// The buttons that every selection has.
fn selection_buttons(ui: &mut Ui, world: &mut World) {
    ui.horizontal_wrapped(|ui| {
        if actions::selected_bodies(world).next().is_some() {
            for (text, key, sense) in [("↺", actions::TURN_LEFT, 1.0), ("↻", actions::TURN_RIGHT, -1.0)] {
                if widgets::button(ui, text, &key) {
                    actions::turn(world, sense * actions::TURN_STEP);
                }
            }
            if widgets::button(ui, "Duplicate", &actions::DUPLICATE) {
                actions::duplicate(world);
            }
        }
        if widgets::button(ui, "Delete", &actions::DELETE) {
            actions::delete(world);
        }
        if ui.button("✖").on_hover_text("Select nothing").clicked() {
            world.resource_mut::<Selection>().0.clear();
        }
    });
}
