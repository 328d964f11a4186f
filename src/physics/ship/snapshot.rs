//! The ships at one instant.

use bevy::prelude::*;

use super::{
    Assist, Engines, Flight, FlightLog, FlightPlan, Goal, LastPose, Progress, Ship, Space, Thruster,
    fleet::{self, Fleet},
};

#[derive(Clone)]
pub(in crate::physics) struct Snapshot {
    /// Oldest first.
    flights: Vec<(Entity, Flight)>,
    log: FlightLog,
}

impl Snapshot {
    pub(in crate::physics) fn capture(world: &mut World) -> Self {
        let fleet = world.resource::<Fleet>().0.clone();
        let flights = fleet.into_iter().filter_map(|(ship, _)| Some((ship, Flight::gather_ship(world, ship)?)));
        Self { flights: flights.collect(), log: world.resource::<FlightLog>().clone() }
    }

    /// A ship that still exists keeps its entity. One that does not takes a newer ship's, or a new one.
    pub(in crate::physics) fn restore(&self, world: &mut World) {
        let Some((_, oldest)) = self.flights.first() else { return clear(world) };
        let existing = world.resource::<Fleet>().0.iter().map(|(ship, _)| *ship);
        let (kept, mut newer): (Vec<_>, Vec<_>) =
            existing.partition(|ship| self.flights.iter().any(|(saved, _)| saved == ship));
        let mut members = Vec::new();
        for (saved, flight) in &self.flights {
            let ship = if kept.contains(saved) { Some(*saved) } else { newer.pop() };
            let ship = ship.unwrap_or_else(|| fleet::spawn(world, flight.ship, 0.0));
            members.push((ship, flight.progress));
        }
        for ship in newer {
            world.entity_mut(ship).despawn_related::<Engines>();
            world.despawn(ship);
        }
        world.insert_resource(Fleet(members.clone()));
        oldest.install(world);
        for ((ship, _), (_, flight)) in members.into_iter().zip(&self.flights).skip(1) {
            flight.install_ship(world, ship);
        }
        world.insert_resource(self.log.clone());
    }

    pub(in crate::physics) fn bytes(&self) -> usize {
        size_of_val(&self.flights[..]) + size_of_val(self.log.burns())
    }
}

/// Restores a world to having no ship.
pub(in crate::physics) fn clear(world: &mut World) {
    let mut parts = world.query_filtered::<Entity, Or<(With<Ship>, With<Thruster>)>>();
    for entity in parts.iter(world).collect::<Vec<_>>() {
        world.despawn(entity);
    }
    world.insert_resource(FlightPlan::default());
    world.insert_resource(FlightLog::default());
    world.insert_resource(Space::default());
    world.insert_resource(Assist::default());
    world.insert_resource(Goal::default());
    world.insert_resource(Progress::default());
    world.insert_resource(LastPose::default());
}
