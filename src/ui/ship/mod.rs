//! The ship's panel, keys and camera.

mod banner;
mod camera;
mod design;
mod goal;
mod instruments;
mod pilot;
mod plan;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::egui::{Response, Ui};

use super::{
    keys::Shortcut,
    widgets::{self, Form, section},
};
use crate::{
    edit::ship::TheFlight,
    physics::ship::Flight,
    text::{Phrase, t, vector},
    view::{self, ship::Shown},
};
use camera::FOLLOW;
pub(super) use camera::fit;

pub(super) const SHORTCUTS: &[Shortcut] = &[
    pilot::LEFT[0],
    pilot::LEFT[1],
    pilot::RIGHT[0],
    pilot::RIGHT[1],
    pilot::BOTH[0],
    pilot::BOTH[1],
    pilot::STOP_SPIN,
    pilot::HOLD_HEADING,
    pilot::POINT_FORWARDS,
    FOLLOW,
];
pub(super) const POINTER: &[(Phrase, Phrase)] =
    &[(t!("mouse-wheel"), t!("mouse-zooms")), (t!("mouse-drag"), t!("ship-look-around"))];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<pilot::HeldEngines>();
}

pub(super) fn panel(ui: &mut Ui, world: &mut World) {
    let Some(form) = &Form::of(world, TheFlight) else { return };
    section(ui, t!("ship-section-engines"), true, |ui| pilot::controls(ui, world, form));
    section(ui, t!("ship-section-ship"), true, |ui| design::ship(ui, world, form));
    section(ui, t!("ship-section-plan"), true, |ui| plan::table(ui, world, &form.item));
    section(ui, t!("ship-section-gravity"), false, |ui| design::gravity(ui, world, form));
    section(ui, t!("ship-section-goal"), false, |ui| goal::editor(ui, world, form));
    section(ui, t!("ship-section-motion"), false, |ui| design::motion(ui, world, form));
    section(ui, t!("ship-section-show"), false, |ui| {
        let shown = world.resource_mut::<Shown>().into_inner();
        ui.checkbox(&mut shown.follow, FOLLOW.action).on_hover_text(widgets::hint(&FOLLOW));
        ui.checkbox(&mut shown.forces, t!("ship-show-forces"));
        ui.checkbox(&mut shown.trail, t!("ship-show-trail"));
        ui.checkbox(&mut shown.forecast, t!("ship-show-forecast"));
    });
}

pub(super) fn canvas(ui: &mut Ui, response: &Response, world: &mut World) {
    let Some(flight) = &Flight::gather(world) else { return };
    pilot::follow_keys(ui.ctx(), world, flight);
    camera::follow_input(response, world);
    view::ship::paint(ui.painter(), world, flight);
    instruments::paint(ui.painter(), flight);
    banner::paint(ui.painter(), flight);
}

pub(super) fn status(ui: &mut Ui, world: &mut World) {
    let Some(Flight { ship, plan, .. }) = Flight::gather(world) else { return };
    let [x, y] = ship.position.to_array().map(instruments::reading);
    ui.label(t!("ship-is-at", position = vector(x, y)));
    ui.label(t!("count-burns", count = plan.burns().len()));
}
