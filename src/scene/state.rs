//! One moment of a simulation, of any kind.

use bevy::prelude::*;

use super::{Result, Table, Writer, bodies::BodiesScene, cloth::ClothScene, rules, ship::ShipScene};
use crate::physics::{self, Clock, SceneKind};

/// The time and everything that is simulated.
#[derive(Clone)]
pub(crate) struct State {
    pub(crate) clock: Clock,
    pub(crate) contents: Contents,
}

#[derive(Clone)]
pub(crate) enum Contents {
    Bodies(Box<BodiesScene>),
    Ship(Box<ShipScene>),
    Cloth(Box<ClothScene>),
}

impl State {
    /// The keys that hold a state of this kind.
    pub(super) fn keys(kind: SceneKind) -> Vec<&'static str> {
        let own = match kind {
            SceneKind::Bodies => BodiesScene::KEYS,
            SceneKind::Ship => ShipScene::KEYS,
            SceneKind::Cloth => ClothScene::KEYS,
        };
        [&["time"], own].concat()
    }

    pub(super) fn read(table: &Table, kind: SceneKind) -> Result<Self> {
        let mut clock = Clock::new(kind);
        let time = table.number("time", rules::TIME)?;
        clock.steps = clock.steps_in(time.unwrap_or(0.0));
        let contents = match kind {
            SceneKind::Bodies => {
                Contents::Bodies(Box::new(BodiesScene::read(table, time.is_some_and(|time| time > 0.0))?))
            }
            SceneKind::Ship => Contents::Ship(Box::new(ShipScene::read(table, time.is_some())?)),
            SceneKind::Cloth => Contents::Cloth(Box::new(ClothScene::read(table)?)),
        };
        Ok(Self { clock, contents })
    }

    pub(super) fn write(&self, out: &mut Writer) {
        out.put_unless("time", self.clock.seconds(), 0.0);
        match &self.contents {
            Contents::Bodies(bodies) => bodies.write(out),
            Contents::Ship(ship) => ship.write(out),
            Contents::Cloth(cloth) => cloth.write(out),
        }
    }

    pub(crate) fn spawn(&self, world: &mut World) {
        physics::reset(world, self.clock.kind);
        world.insert_resource(self.clock);
        match &self.contents {
            Contents::Bodies(bodies) => bodies.spawn(world),
            Contents::Ship(ship) => ship.spawn(world),
            Contents::Cloth(cloth) => cloth.spawn(world),
        }
    }

    pub(crate) fn capture(world: &mut World) -> Self {
        let clock = *world.resource::<Clock>();
        let contents = match clock.kind {
            SceneKind::Bodies => Contents::Bodies(Box::new(BodiesScene::capture(world))),
            SceneKind::Ship => Contents::Ship(Box::new(ShipScene::capture(world))),
            SceneKind::Cloth => Contents::Cloth(Box::new(ClothScene::capture(world))),
        };
        Self { clock, contents }
    }
}
