//! Between the components, which are the truth, and the [`Flight`] that is stepped.

use bevy::{ecs::system::SystemParam, math::DVec2, prelude::*};

use super::{Assist, Flight, FlightLog, FlightPlan, Goal, Progress, Ship, Side, Space, Thruster};
use crate::physics::{Clock, FaultCause, Faults};

/// Where the ship was before the last step, for drawing it between two steps.
#[derive(Resource, Clone, Copy, Default)]
pub(crate) struct LastPose(pub(crate) Option<(DVec2, f64)>);

/// All that a step reads and does not change.
#[derive(SystemParam)]
pub(super) struct Conditions<'w, 's> {
    engines: Query<'w, 's, &'static Thruster>,
    clock: Res<'w, Clock>,
    plan: Res<'w, FlightPlan>,
    space: Res<'w, Space>,
    assist: Res<'w, Assist>,
    goal: Res<'w, Goal>,
}

impl Conditions<'_, '_> {
    /// A side without an engine gives no thrust.
    fn flight(&self, ship: Ship, progress: Progress) -> Flight {
        let engine = |side| self.engines.iter().find(|it| it.side == side).copied().unwrap_or(Thruster::new(side, 0.0));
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
    mut ship: Single<&mut Ship>,
    conditions: Conditions,
    mut progress: ResMut<Progress>,
    mut log: ResMut<FlightLog>,
    mut last_pose: ResMut<LastPose>,
    mut faults: Faults,
) {
    let mut flight = conditions.flight(**ship, *progress);
    last_pose.0 = Some((ship.position, ship.angle));
    flight.step(&mut log);
    let Ship { position, velocity, angle, spin, .. } = flight.ship;
    if position.is_finite() && velocity.is_finite() && angle.is_finite() && spin.is_finite() {
        (**ship, *progress) = (flight.ship, flight.progress);
    } else {
        faults.set(Some(FaultCause::ShipNotFinite));
    }
}

impl Flight {
    /// Nothing unless the world holds exactly one ship.
    pub(crate) fn gather(world: &mut World) -> Option<Self> {
        let gather = |ship: Query<&Ship>, conditions: Conditions, progress: Res<Progress>| {
            Some(conditions.flight(*ship.single().ok()?, *progress))
        };
        world.run_system_cached(gather).unwrap_or(None)
    }

    /// Makes the world hold this flight, apart from its clock. Entities that exist are kept.
    pub(crate) fn install(&self, world: &mut World) {
        match world.query::<&mut Ship>().iter_mut(world).next() {
            Some(mut ship) => *ship = self.ship,
            None => _ = super::spawn(world, self.ship, 0.0),
        }
        for mut engine in world.query::<&mut Thruster>().iter_mut(world) {
            *engine = self.engines[engine.side as usize];
        }
        world.insert_resource(self.plan.clone());
        world.insert_resource(self.space);
        world.insert_resource(self.assist);
        world.insert_resource(self.goal.clone());
        world.insert_resource(self.progress);
        world.insert_resource(LastPose(None));
    }
}
