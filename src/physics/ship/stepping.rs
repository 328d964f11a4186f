//! Between the components, which are the truth, and the [`Flight`] that is stepped.

use bevy::{ecs::system::SystemParam, math::DVec2, prelude::*};

use super::{
    Assist, EngineOf, Flight, FlightLog, FlightPlan, Goal, Progress, Ship, Side, Space, Thruster,
    fleet::{self, Fleet, Mounts},
};
use crate::physics::{Clock, FaultCause, Faults};

/// Where the oldest ship was before the last step, for drawing it between two steps.
#[derive(Resource, Clone, Copy, Default)]
pub(crate) struct LastPose(pub(crate) Option<(DVec2, f64)>);

/// All that a step reads and does not change.
#[derive(SystemParam)]
pub(super) struct Conditions<'w, 's> {
    mounts: Mounts<'w, 's>,
    clock: Res<'w, Clock>,
    plan: Res<'w, FlightPlan>,
    space: Res<'w, Space>,
    assist: Res<'w, Assist>,
    goal: Res<'w, Goal>,
}

impl Conditions<'_, '_> {
    /// A side without an engine gives no thrust.
    fn flight(&self, entity: Entity, is_oldest: bool, ship: Ship, progress: Progress) -> Flight {
        let engine = |side| self.mounts.engine(entity, side, is_oldest).map_or(Thruster::new(side, 0.0), |it| *it.1);
        Flight {
            clock: *self.clock,
            ship,
            engines: Side::BOTH.map(engine),
            plan: self.plan.clone(),
            space: *self.space,
            assist: *self.assist,
            goal: self.goal.clone(),
            progress,
        }
    }
}

pub(super) fn fly(
    mut ships: Query<&mut Ship>,
    mut fleet: ResMut<Fleet>,
    conditions: Conditions,
    mut oldest_progress: ResMut<Progress>,
    mut log: ResMut<FlightLog>,
    mut last_pose: ResMut<LastPose>,
    mut faults: Faults,
) {
    for (place, (entity, progress)) in fleet.0.iter_mut().enumerate() {
        let Ok(mut ship) = ships.get_mut(*entity) else { continue };
        let is_oldest = place == 0;
        let progress = if is_oldest { &mut *oldest_progress } else { progress };
        let mut flight = conditions.flight(*entity, is_oldest, *ship, *progress);
        if is_oldest {
            last_pose.0 = Some((ship.position, ship.angle));
            flight.step(&mut log);
        } else {
            flight.step(&mut FlightLog::default());
        }
        let Ship { position, velocity, angle, spin, .. } = flight.ship;
        if position.is_finite() && velocity.is_finite() && angle.is_finite() && spin.is_finite() {
            (*ship, *progress) = (flight.ship, flight.progress);
        } else {
            faults.set(Some(FaultCause::ShipNotFinite));
        }
    }
}

impl Flight {
    /// The flight of the oldest ship, if there is one.
    pub(crate) fn gather(world: &mut World) -> Option<Self> {
        let oldest = world.resource::<Fleet>().oldest()?;
        Self::gather_ship(world, oldest)
    }

    pub(super) fn gather_ship(world: &mut World, entity: Entity) -> Option<Self> {
        let (ship, progress) = (*world.get::<Ship>(entity)?, Progress::of(world, entity)?);
        let gather =
            |In((entity, ship, progress)): In<(Entity, Ship, Progress)>, conditions: Conditions, fleet: Res<Fleet>| {
                conditions.flight(entity, fleet.oldest() == Some(entity), ship, progress)
            };
        world.run_system_cached_with(gather, (entity, ship, progress)).ok()
    }

    /// Makes this the flight of the oldest ship, apart from its clock. Entities that exist are kept.
    pub(crate) fn install(&self, world: &mut World) {
        let oldest = world.resource::<Fleet>().oldest().unwrap_or_else(|| fleet::spawn(world, self.ship, 0.0));
        self.install_ship(world, oldest);
        world.insert_resource(self.plan.clone());
        world.insert_resource(self.space);
        world.insert_resource(self.assist);
        world.insert_resource(self.goal.clone());
        world.insert_resource(self.progress);
        world.insert_resource(LastPose(None));
    }

    /// Writes the ship and its engines, and nothing that all ships share.
    pub(super) fn install_ship(&self, world: &mut World, ship: Entity) {
        world.entity_mut(ship).insert(self.ship);
        let find = |In(ship): In<Entity>, mounts: Mounts, fleet: Res<Fleet>| {
            Side::BOTH.map(|side| mounts.engine(ship, side, fleet.oldest() == Some(ship)).map(|it| it.0))
        };
        let found: [Option<Entity>; 2] = world.run_system_cached_with(find, ship).unwrap_or_default();
        for (engine, entity) in self.engines.into_iter().zip(found) {
            match entity {
                Some(entity) => _ = world.entity_mut(entity).insert(engine),
                None if engine.max_thrust > 0.0 => _ = world.spawn((engine, EngineOf::new(ship))),
                None => {}
            }
        }
    }
}
