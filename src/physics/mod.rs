//! The simulation: components, settings and the order of a step.

pub mod bodies;
mod clock;
pub mod cloth;
mod compute;
mod fault;
mod identity;
mod playback;
pub mod ship;
mod snapshot;
mod stages;

use bevy::{
    app::FixedMain,
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
    time::TimePlugin,
};

pub use clock::{Clock, SceneKind};
pub use compute::Compute;
use fault::Faults;
pub use fault::{Fault, FaultCause};
pub use identity::{Id, Ids};
pub use playback::Playback;
pub use snapshot::Snapshot;
use stages::ClothTurn;
pub use stages::PhysicsSet;

/// All of the physics. It needs Bevy's `TimePlugin` and nothing else.
#[derive(Default)]
#[non_exhaustive]
pub struct PhysicsPlugin;

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        use PhysicsSet::*;
        fault::restore(app.world_mut(), None);
        app.init_resource::<Ids>()
            .init_resource::<Compute>()
            .configure_sets(
                FixedUpdate,
                (Gather, Broadphase, Contacts, ImpulseSolve, PbdConstraints, Ship, WriteBack, Tick).chain(),
            )
            .add_plugins((clock::plugin, playback::plugin, bodies::plugin, cloth::plugin, ship::plugin));
        // The stages form a chain, so a parallel executor would only add hand-overs between threads.
        for label in [
            FixedFirst.intern(),
            FixedPreUpdate.intern(),
            FixedUpdate.intern(),
            FixedPostUpdate.intern(),
            FixedLast.intern(),
        ] {
            app.edit_schedule(label, |schedule| {
                schedule.set_executor(SingleThreadedExecutor::new());
            });
        }
    }
}

/// An app that holds the physics and no window. Advance it with [`step`].
pub fn headless_app() -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, PhysicsPlugin));
    app
}

/// Makes one step now, whatever [`Playback`] says.
pub fn step(world: &mut World) {
    world.run_schedule(FixedMain);
}

/// Removes everything simulated and starts an empty scene of the given kind at time zero.
pub fn reset(world: &mut World, kind: SceneKind) {
    bodies::clear(world);
    cloth::clear(world);
    ship::clear(world);
    world.resource_mut::<Ids>().restart_at(Id::FIRST);
    fault::restore(world, None);
    world.insert_resource(Clock::new(kind));
}
