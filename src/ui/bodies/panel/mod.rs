//! The side panel of a rigid-body scene. With nothing selected it shows only the toys; the rest is folded away.

mod aids;
mod body;
mod contacts;
mod link;
mod materials;
mod part;
mod play;
mod selected;
mod surroundings;
mod traps;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

pub(in crate::ui) use aids::aids;

use super::{actions, repeat};
use crate::{
    edit::{
        Selection,
        bodies::{find, with_pieces},
    },
    physics::{Id, Parameters, bodies::Link},
    text::t,
    ui::widgets::section,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<contacts::Touched>().init_resource::<materials::Editor>().init_resource::<traps::Traps>();
}

pub(in crate::ui) fn panel(ui: &mut Ui, world: &mut World) {
    // The controls below keep their identity, and a drag on them goes on, whatever the inspector shows.
    let inspects = ui.push_id("inspector", |ui| inspector(ui, world)).inner;
    let is_busy = inspects || world.resource::<Parameters>().iter().next().is_some();
    ui.push_id(is_busy, |ui| section(ui, t!("section-balls"), !is_busy, |ui| play::balls(ui, world)));
    section(ui, t!("section-gravity"), true, |ui| surroundings::gravity(ui, world));
    ui.push_id("parts", |ui| part::list(ui, world));
    section(ui, t!("section-measure"), false, |ui| aids(ui, world));
    section(ui, t!("section-air"), false, |ui| surroundings::air_and_walls(ui, world));
    section(ui, t!("section-fields"), false, |ui| surroundings::fields(ui, world));
    section(ui, t!("section-materials"), false, |ui| materials::editor(ui, world));
    section(ui, t!("section-solver"), false, |ui| surroundings::solver(ui, world));
}

/// Whether anything is selected.
fn inspector(ui: &mut Ui, world: &mut World) -> bool {
    let bodies: Vec<Id> = actions::selected_bodies(world).map(|(id, ..)| id).collect();
    let links = world
        .resource::<Selection>()
        .links()
        .filter(|id| find::<Link>(world, *id).is_some_and(|(_, link)| !link.is_seam));
    let links: Vec<Id> = links.collect();
    let is_open = match (&bodies[..], &links[..]) {
        ([], []) => {
            let part = world.resource::<Selection>().parts().find(|id| find::<Id>(world, *id).is_some());
            return part
                .inspect(|id| _ = section(ui, t!("section-selected-part"), true, |ui| part::inspect(ui, world, *id)))
                .is_some();
        }
        ([], [id]) => section(ui, t!("section-selected-link"), true, |ui| link::inspect(ui, world, *id)),
        ([id], []) => section(ui, t!("section-selected-body"), true, |ui| body::inspect(ui, world, *id)),
        ([first, ..], []) if with_pieces(world, [*first]).iter().eq(&bodies) => {
            section(ui, t!("section-selected-body"), true, |ui| body::inspect_outline(ui, world, &bodies))
        }
        _ => section(ui, t!("section-selection"), true, |ui| body::inspect_several(ui, world, &bodies, links.len())),
    };
    if links.len() + bodies.len() > 1 {
        link::inspect_several(ui, world, &links);
    }
    if !bodies.is_empty() {
        section(ui, t!("repeat"), false, |ui| repeat::controls(ui, world));
    }
    if let (Some(()), [id], []) = (is_open, &bodies[..], &links[..]) {
        body::details(ui, world, *id);
    }
    true
}
