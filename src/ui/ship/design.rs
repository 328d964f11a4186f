//! The parts of the panel that set up the ship and its surroundings.

use bevy::{math::DVec2, prelude::World};
use bevy_egui::egui::Ui;

use crate::{
    edit::ship::TheFlight,
    scene::{
        property::Value,
        ship::{craft, space},
    },
    text::t,
    ui::widgets::{self, Form, PLACES},
};

pub(super) fn ship(ui: &mut Ui, world: &mut World, form: &Form<TheFlight>) {
    let has_fuel = form.item.ship.fuel.is_some();
    form.row(ui, world, if has_fuel { craft::MASS.labelled(t!("ship-dry-mass")) } else { craft::MASS });
    form.rows(ui, world, craft::DESIGN);
    ui.scope(|ui| form.row(ui, world, craft::INERTIA)).response.on_hover_text(t!("ship-inertia-formulas"));
    form.rows(ui, world, craft::FUEL);
}

pub(super) fn gravity(ui: &mut Ui, world: &mut World, form: &Form<TheFlight>) {
    let places = [(t!("place-none"), 0.0)].into_iter().chain(PLACES);
    let options = places.map(|(name, g)| (name, DVec2::new(0.0, 0.0 - g)));
    let change = widgets::buttons(ui, options, |gravity| *gravity == form.item.space.gravity);
    form.set(world, space::GRAVITY, change.map(|change| change.map(Value::Vector)));
    form.row(ui, world, space::GRAVITY);
    form.rows(ui, world, space::PLANET[0]);
}

pub(super) fn motion(ui: &mut Ui, world: &mut World, form: &Form<TheFlight>) {
    form.rows(ui, world, craft::MOTION);
    ui.weak(t!("ship-motion-note"));
}
