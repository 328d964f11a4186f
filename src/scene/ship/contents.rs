//! All that a ship scene holds.

use bevy::prelude::*;

use super::{burn, craft, goal, space};
use crate::{
    physics::ship::{Flight, MAX_BURNS, Side, Thruster},
    scene::{
        Result, Table, Writer,
        invalid::Invalid,
        property::{self, Context},
    },
};

/// In N.
const DEFAULT_MAX_THRUST: f64 = 20_000.0;

#[derive(Clone)]
pub(crate) struct ShipScene(Flight);

fn default_flight() -> Flight {
    let (clock, ship, plan, space, assist, goal, progress) = default();
    let engines = Side::BOTH.map(|side| Thruster::new(side, DEFAULT_MAX_THRUST));
    Flight { clock, ship, engines, plan, space, assist, goal, progress }
}

/// Whether a file could hold a flight.
pub(crate) fn check(flight: &Flight) -> std::result::Result<(), Invalid> {
    if flight.plan.burns().len() > MAX_BURNS {
        return Err(Invalid::TooManyBurns { limit: MAX_BURNS });
    }
    for properties in [craft::PROPERTIES, space::WORLD, space::PLANET] {
        property::check(properties, flight, flight.clock.steps > 0)?;
    }
    for burn in flight.plan.burns() {
        property::check(burn::PROPERTIES, burn, false)?;
        burn::check(burn, flight.max_thrust())?;
    }
    goal::check(flight)
}

impl ShipScene {
    /// Its keys at the top of the file.
    pub(in crate::scene) const KEYS: &[&str] = &["ship", "burn", "world", "planet", "gate", "pad", "orbit", "progress"];

    pub(in crate::scene) fn read(root: &Table, has_run: bool) -> Result<Self> {
        let mut flight = craft::read(root, default_flight(), Context { materials: None, has_run })?;
        flight.plan = burn::read(root, flight.max_thrust())?;
        goal::read(root, space::read(root, flight)?).map(Self)
    }

    pub(in crate::scene) fn write(&self, out: &mut Writer) {
        out.table("ship");
        property::write(out, craft::PROPERTIES, &self.0, default_flight(), Context::default());
        space::write(&self.0, out);
        goal::write(&self.0, out);
        burn::write(&self.0.plan, out);
    }

    /// The world has just been reset, and its clock set.
    pub(in crate::scene) fn spawn(&self, world: &mut World) {
        self.0.install(world);
    }

    /// A key that is held is not part of the scene.
    pub(in crate::scene) fn capture(world: &mut World) -> Self {
        let mut flight = Flight::gather(world).unwrap_or_else(default_flight);
        flight.let_go();
        Self(flight)
    }
}
