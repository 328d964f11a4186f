//! The whole simulation at one instant.

use bevy::prelude::*;

use super::{Clock, Fault, FaultCause, Parameters, StartFormulas, bodies, cloth, fault, ship};

/// Everything that decides what happens next, the solvers' memory included: a restored simulation repeats its
/// run bit for bit.
#[derive(Clone)]
pub struct Snapshot {
    clock: Clock,
    fault: Option<FaultCause>,
    parameters: Parameters,
    start_formulas: StartFormulas,
    bodies: bodies::Snapshot,
    cloth: cloth::Snapshot,
    ship: ship::Snapshot,
}

impl Snapshot {
    /// Copies the simulation out of a world that has the [`PhysicsPlugin`](super::PhysicsPlugin).
    pub fn capture(world: &mut World) -> Self {
        Self {
            clock: *world.resource::<Clock>(),
            fault: Fault::cause(world),
            parameters: world.resource::<Parameters>().clone(),
            start_formulas: world.resource::<StartFormulas>().clone(),
            bodies: bodies::Snapshot::capture(world),
            cloth: cloth::Snapshot::capture(world),
            ship: ship::Snapshot::capture(world),
        }
    }

    /// Puts it back. A body or link that still exists keeps its entity, and every one keeps its [`Id`](super::Id).
    pub fn restore(&self, world: &mut World) {
        world.insert_resource(self.clock);
        fault::restore(world, self.fault.clone());
        world.insert_resource(self.parameters.clone());
        world.insert_resource(self.start_formulas.clone());
        self.bodies.restore(world);
        self.cloth.restore(world);
        self.ship.restore(world);
    }

    /// When it was taken.
    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.bodies.bytes() + self.cloth.bytes() + self.ship.bytes()
    }
}
