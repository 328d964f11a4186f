//! The side panel of a rigid-body scene. With nothing selected it shows only the toys; the rest is folded away.

mod aids;
mod body;
mod contacts;
mod link;
mod materials;
mod play;
mod selected;
mod surroundings;
mod traps;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::actions;
use crate::{
    edit::{Selection, bodies::find},
    physics::{Id, bodies::Link},
    text::t,
    ui::widgets::section,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<contacts::Touched>().init_resource::<materials::Editor>().init_resource::<traps::Traps>();
}

pub(in crate::ui) fn panel(ui: &mut Ui, world: &mut World) {
    // The controls below keep their identity, and a drag on them goes on, whatever the inspector shows.
    let inspects = ui.push_id("inspector", |ui| inspector(ui, world)).inner;
    ui.push_id(inspects, |ui| section(ui, t!("section-balls"), !inspects, |ui| play::balls(ui, world)));
    section(ui, t!("section-gravity"), true, |ui| surroundings::gravity(ui, world));
    section(ui, t!("section-measure"), false, |ui| aids::aids(ui, world));
    section(ui, t!("section-air"), false, |ui| surroundings::air_and_walls(ui, world));
    section(ui, t!("section-materials"), false, |ui| materials::editor(ui, world));
    section(ui, t!("section-solver"), false, |ui| surroundings::solver(ui, world));
}

/// Whether anything is selected.
fn inspector(ui: &mut Ui, world: &mut World) -> bool {
    let bodies: Vec<Id> = actions::selected_bodies(world).map(|(id, ..)| id).collect();
    let links = world.resource::<Selection>().links().filter(|id| find::<Link>(world, *id).is_some());
    let links: Vec<Id> = links.collect();
    let is_open = match (&bodies[..], &links[..]) {
        ([], []) => return false,
        ([], [id]) => section(ui, t!("section-selected-link"), true, |ui| link::inspect(ui, world, *id)),
        ([id], []) => section(ui, t!("section-selected-body"), true, |ui| body::inspect(ui, world, *id)),
        _ => section(ui, t!("section-selection"), true, |ui| body::inspect_several(ui, world, &bodies, links.len())),
    };
    if let (Some(()), [id], []) = (is_open, &bodies[..], &links[..]) {
        body::details(ui, world, *id);
    }
    true
}
