//! Draws a ship scene. It has few parts, so egui's painter draws them all, with smooth edges.

mod course;
mod hull;
mod stars;
mod track;

use bevy::prelude::*;
use bevy_egui::egui::Painter;

use super::{Overlay, View2d};
use crate::physics::{
    PhysicsSet, Playback,
    ship::{Flight, LastPose, Ship},
};
use track::Forecast;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Shown>()
        .init_resource::<stars::Stars>()
        .init_resource::<track::Trail>()
        .init_resource::<Forecast>()
        .add_observer(track::forget_trail)
        .add_systems(FixedUpdate, track::extend_trail.after(PhysicsSet::Tick));
}

/// What the user has chosen to see.
#[derive(Resource)]
pub(crate) struct Shown {
    /// The camera keeps the ship in the middle.
    pub(crate) follow: bool,
    pub(crate) forces: bool,
    pub(crate) trail: bool,
    pub(crate) forecast: bool,
}

impl Default for Shown {
    fn default() -> Self {
        Self { follow: true, forces: true, trail: true, forecast: true }
    }
}

pub(crate) fn paint(painter: &Painter, world: &mut World, flight: &Flight) {
    let ship = between_steps(world, flight.ship);
    let Shown { follow, forces, trail, forecast } = *world.resource();
    if follow {
        world.resource_mut::<View2d>().look_at(ship.position);
    }
    let view = &world.resource::<View2d>().clone();
    world.resource_mut::<stars::Stars>().paint(painter, view);
    course::paint(painter, view, flight);
    if trail {
        world.resource::<track::Trail>().paint(painter, view, flight.clock.steps, ship.position);
    }
    if forecast {
        let mut forecast = world.resource_mut::<Forecast>();
        forecast.update(flight);
        forecast.paint(painter, view, flight);
    }
    let drawing = hull::Drawing::new(painter, view, flight, ship);
    drawing.ship();
    if forces {
        drawing.forces();
    }
    if world.resource::<Overlay>().0 {
        drawing.overlay();
    }
}

fn between_steps(world: &World, ship: Ship) -> Ship {
    let blend = world.resource::<Playback>().blend();
    let (position, angle) = world.resource::<LastPose>().0.unwrap_or((ship.position, ship.angle));
    Ship { position: position.lerp(ship.position, blend), angle: angle + (ship.angle - angle) * blend, ..ship }
}
