//! The parts of the panel that set up the ship and its surroundings.

use bevy::math::DVec2;
use bevy_egui::egui::{Button, Ui};

use super::{desk::Desk, pilot::DEGREES};
use crate::{
    edit::ship::ShipEdit,
    physics::ship::{Fuel, MassModel, Planet, Ship, Space},
    scene::{
        rules,
        ship::{EXHAUST_VELOCITY, FUEL, MAX_THRUST, MU, PLANET_RADIUS},
    },
    ui::widgets::{log_slider, number, row, vector},
};

/// Of a kerosene rocket, in m/s.
const USUAL_EXHAUST_VELOCITY: f64 = 3000.0;
/// In m/s².
const SURFACE_GRAVITY: [(&str, f64); 4] = [("None", 0.0), ("Moon", 1.62), ("Mars", 3.71), ("Earth", 9.81)];

pub(super) fn ship(ui: &mut Ui, desk: &mut Desk) {
    let ship = desk.flight.ship;
    let mass_label = if ship.fuel.is_some() { "Dry mass" } else { "Mass m" };
    desk.offer(log_slider(ui, mass_label, ship.mass, 100.0..=10_000.0, rules::MASS), ShipEdit::Mass);
    desk.offer(log_slider(ui, "Base D", ship.base, 5.0..=500.0, rules::SIZE), ShipEdit::Base);
    desk.offer(log_slider(ui, "Engine limit", desk.flight.max_thrust(), 1e3..=1e5, MAX_THRUST), ShipEdit::MaxThrust);
    row(ui, "Inertia", |ui| {
        for (model, name, formula) in [
            (MassModel::Points, "Two points", "Half of the mass at each engine: I = m·r²"),
            (MassModel::Plate, "Plate", "A uniform triangular plate: I = m·r²/3"),
        ] {
            if ui.add(Button::new(name).selected(model == ship.mass_model)).on_hover_text(formula).clicked() {
                desk.push(ShipEdit::MassModel(model));
            }
        }
    });
    let mut has_fuel = ship.fuel.is_some();
    if ui.checkbox(&mut has_fuel, "Limited fuel").changed() {
        desk.push(ShipEdit::Fuel(has_fuel.then(|| Fuel::new(ship.mass / 2.0, USUAL_EXHAUST_VELOCITY))));
    }
    if let Some(fuel) = ship.fuel {
        desk.offer(number(ui, "Fuel", fuel.mass, FUEL), |mass| ShipEdit::Fuel(Some(Fuel { mass, ..fuel })));
        desk.offer(number(ui, "Exhaust speed", fuel.exhaust_velocity, EXHAUST_VELOCITY), ShipEdit::ExhaustVelocity);
    }
}

pub(super) fn gravity(ui: &mut Ui, desk: &mut Desk) {
    let space = desk.flight.space;
    let with_gravity = |gravity| ShipEdit::Space(Space { gravity, ..space });
    ui.horizontal(|ui| {
        for (name, g) in SURFACE_GRAVITY {
            let gravity = DVec2::new(0.0, 0.0 - g);
            if ui.add(Button::new(name).selected(gravity == space.gravity)).clicked() {
                desk.push(with_gravity(gravity));
            }
        }
    });
    desk.offer(vector(ui, "Uniform", space.gravity, rules::GRAVITY), with_gravity);
    let mut has_planet = space.planet.is_some();
    if ui.checkbox(&mut has_planet, "A planet").changed() {
        desk.push(ShipEdit::Space(Space { planet: has_planet.then(|| planet_below(&desk.flight.ship)), ..space }));
    }
    let Some(planet) = space.planet else { return };
    let with = |planet| ShipEdit::Space(Space { planet: Some(planet), ..space });
    desk.offer(vector(ui, "Centre", planet.position, rules::POSITION), |position| with(Planet { position, ..planet }));
    desk.offer(number(ui, "Radius", planet.radius, PLANET_RADIUS), |radius| with(Planet { radius, ..planet }));
    desk.offer(number(ui, "G·M", planet.mu, MU), |mu| with(Planet { mu, ..planet }));
}

/// A planet in proportion to the ship, which pulls it with about 1 m/s².
fn planet_below(ship: &Ship) -> Planet {
    let distance = 10.0 * ship.base;
    Planet::new(
        within_reach(ship.position - DVec2::Y * distance),
        (distance / 2.0).max(PLANET_RADIUS.min),
        distance * distance,
    )
}

/// The nearest point that a scene file may hold.
pub(super) fn within_reach(point: DVec2) -> DVec2 {
    point.clamp(DVec2::splat(rules::POSITION.min), DVec2::splat(rules::POSITION.max))
}

pub(super) fn motion(ui: &mut Ui, desk: &mut Desk) {
    let ship = desk.flight.ship;
    desk.offer(vector(ui, "Position", ship.position, rules::POSITION), ShipEdit::Position);
    desk.offer(vector(ui, "Velocity", ship.velocity, rules::VELOCITY), ShipEdit::Velocity);
    desk.offer(number(ui, "Angle φ", ship.angle.to_degrees(), DEGREES), |angle| ShipEdit::Angle(angle.to_radians()));
    desk.offer(number(ui, "Spin ω", ship.spin, rules::SPIN), ShipEdit::Spin);
    ui.weak("Set at time zero, these become the start.");
}
