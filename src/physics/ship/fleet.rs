//! The ships of a world, and which engine drives which.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Progress, Ship, Side, Thruster};

/// Mounts a [`Thruster`] on a ship. One without it drives the oldest ship, if that has no engine on its side.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[relationship(relationship_target = Engines)]
pub struct EngineOf(Entity);

impl EngineOf {
    /// Mounts an engine on this ship.
    pub fn new(ship: Entity) -> Self {
        Self(ship)
    }

    /// The ship that the engine drives.
    pub fn ship(&self) -> Entity {
        self.0
    }
}

/// The entities of a ship's engines. They outlive the ship unless you call `despawn_related::<Engines>()` on it.
#[derive(Component, Debug)]
#[relationship_target(relationship = EngineOf)]
pub struct Engines(Vec<Entity>);

/// Spawns a ship and its two engines, each of which gives at most `max_thrust` newtons.
pub fn spawn(world: &mut World, ship: Ship, max_thrust: f64) -> Entity {
    let ship = world.spawn(ship).id();
    for side in Side::BOTH {
        world.spawn((Thruster::new(side, max_thrust), EngineOf(ship)));
    }
    ship
}

/// Every ship with its progress, oldest first. For the oldest, the [`Progress`] resource is the truth.
#[derive(Resource, Default)]
pub(super) struct Fleet(pub(super) Vec<(Entity, Progress)>);

impl Fleet {
    pub(super) fn oldest(&self) -> Option<Entity> {
        self.0.first().map(|(ship, _)| *ship)
    }

    pub(super) fn place_of(&self, ship: Entity) -> Option<usize> {
        self.0.iter().position(|(member, _)| *member == ship)
    }
}

impl Progress {
    /// How far one of several ships has come. The resource is that of the oldest.
    pub fn of(world: &World, ship: Entity) -> Option<Self> {
        let fleet = world.resource::<Fleet>();
        fleet.place_of(ship).map(|place| if place == 0 { *world.resource::<Self>() } else { fleet.0[place].1 })
    }
}

pub(super) fn join(added: On<Add, Ship>, mut fleet: ResMut<Fleet>) {
    fleet.0.push((added.entity, Progress::default()));
}

pub(super) fn leave(removed: On<Remove, Ship>, mut fleet: ResMut<Fleet>, mut progress: ResMut<Progress>) {
    let Some(place) = fleet.place_of(removed.entity) else { return };
    fleet.0.remove(place);
    if let (0, Some((_, successors))) = (place, fleet.0.first()) {
        *progress = *successors;
    }
}

/// Finds a ship's engines.
#[derive(SystemParam)]
pub(super) struct Mounts<'w, 's> {
    thrusters: Query<'w, 's, (Entity, &'static Thruster)>,
    mounted: Query<'w, 's, &'static Engines>,
    loose: Query<'w, 's, (Entity, &'static Thruster), Without<EngineOf>>,
}

impl Mounts<'_, '_> {
    pub(super) fn engine(&self, ship: Entity, side: Side, is_oldest: bool) -> Option<(Entity, &Thruster)> {
        let mounted = self.thrusters.iter_many(self.mounted.get(ship).map_or(&[][..], |engines| &engines.0));
        mounted.chain(self.loose.iter().take_while(|_| is_oldest)).find(|(_, engine)| engine.side == side)
    }
}
