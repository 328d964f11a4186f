//! The panel and the input of the cloth.

mod marks;
mod obstacles;
mod panel;
mod pointer;
mod shortcuts;
#[cfg(test)]
mod tests;
mod tool;

use bevy::prelude::*;
use bevy_egui::egui::{Response, Ui};

use crate::{
    edit::{Edits, Set, cloth::TheCloth},
    physics::cloth::{ClothSettings, Sheet},
    scene::{cloth::settings::GRAVITY_ON, property::Value},
    text::{Phrase, t},
    view::{
        Canvas,
        cloth::{Look, Orbit, Surface},
    },
};
pub(super) use panel::panel;
use pointer::PointerState;
pub(super) use shortcuts::SHORTCUTS;
use shortcuts::{GRAVITY, WIREFRAME};

pub(super) const POINTER: &[(Phrase, Phrase)] = &[
    (t!("mouse-left-drag"), t!("cloth-orbit")),
    (t!("mouse-left-click"), t!("cloth-select-vertex")),
    (t!("mouse-right-drag"), t!("cloth-pull")),
    (t!("mouse-middle-or-shift-drag"), t!("mouse-pans")),
    (t!("mouse-wheel"), t!("mouse-zooms")),
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PointerState>();
}

pub(super) fn canvas(ui: &mut Ui, response: &Response, world: &mut World) {
    if WIREFRAME.pressed(ui.ctx()) {
        world.resource_mut::<Look>().wireframe ^= true;
    }
    if GRAVITY.pressed(ui.ctx()) {
        let is_on = !world.resource::<ClothSettings>().gravity_on;
        world.resource_mut::<Edits>().push(Set::new(TheCloth, GRAVITY_ON, Value::Flag(is_on)));
    }
    pointer::handle(response, world);
    marks::paint(ui.painter(), response.rect, world);
}

pub(super) fn fit(world: &mut World) {
    let rect = world.resource::<Canvas>().rect;
    let aspect = if rect.is_positive() { rect.aspect_ratio() } else { 1.0 };
    let orbit = Orbit::framing(world.resource(), &Sheet::positions(world), aspect);
    world.insert_resource(orbit);
    world.resource_mut::<Look>().forget_range();
}

pub(super) fn status(ui: &mut Ui, world: &mut World) {
    let surface = world.resource::<Surface>();
    ui.label(t!("count-vertices", count = surface.positions.len()));
    ui.label(t!("count-cloth-links", count = surface.links));
}

pub(super) fn zoom(world: &mut World, factor: f64) {
    world.resource_mut::<Orbit>().zoom(factor);
}

pub(super) fn drop_tool(world: &mut World) -> bool {
    std::mem::take(&mut world.resource_mut::<PointerState>().tool) != tool::Tool::Look
}
