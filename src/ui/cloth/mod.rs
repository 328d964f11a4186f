//! The panel and the input of the cloth.

mod controls;
mod marks;
mod panel;
mod pointer;
mod surroundings;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::egui::{Response, Ui};

use super::keys::Shortcut;
use crate::{
    physics::cloth::{ClothSettings, Sheet},
    text::t,
    view::{
        Canvas,
        cloth::{Look, Orbit, Surface},
    },
};
pub(super) use panel::panel;
use pointer::{Hand, Tool};

const WIREFRAME: Shortcut = Shortcut::new(KeyCode::KeyW, t!("Wireframe on or off"));
const GRAVITY: Shortcut = Shortcut::new(KeyCode::KeyG, t!("Gravity on or off"));

pub(super) const SHORTCUTS: &[Shortcut] =
    &[Tool::Look.key(), Tool::Grab.key(), Tool::Pin.key(), Tool::Cut.key(), WIREFRAME, GRAVITY];
pub(super) const POINTER: &[(&str, &str)] = &[
    ("Left drag", "Orbit the camera, or use the tool"),
    ("Left click", "Select a vertex to plot"),
    ("Right drag", "Grab the cloth and pull"),
    ("Middle drag, Shift+drag", "Pan"),
    ("Wheel", "Zoom"),
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hand>();
}

pub(super) fn canvas(ui: &mut Ui, response: &Response, world: &mut World) {
    if WIREFRAME.pressed(ui.ctx()) {
        world.resource_mut::<Look>().wireframe ^= true;
    }
    if GRAVITY.pressed(ui.ctx()) {
        let is_on = !world.resource::<ClothSettings>().gravity_on;
        controls::adjust(world, "Gravity", move |settings| settings.gravity_on = is_on);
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
    ui.label(format!("{} vertices", surface.positions.len()));
    ui.label(format!("{} links", surface.links));
}

pub(super) fn zoom(world: &mut World, factor: f64) {
    world.resource_mut::<Orbit>().zoom(factor);
}
