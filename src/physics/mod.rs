//! The simulation: components, settings and the order of a step.

pub mod bodies;
mod clock;
pub mod cloth;
mod compute;
mod identity;
mod playback;
pub mod ship;
mod snapshot;

use bevy::{
    app::FixedMain,
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
    time::TimePlugin,
};

pub use clock::{Clock, SceneKind};
pub use compute::Compute;
pub use identity::{Id, Ids};
pub use playback::Playback;
pub use snapshot::Snapshot;

/// The stages of one step in `FixedUpdate`, in the order in which they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PhysicsSet {
    /// Components are copied into the solvers' flat arrays.
    Gather,
    /// Finds the pairs of rigid bodies that are close enough to meet.
    Broadphase,
    /// Turns those pairs into contact points.
    Contacts,
    /// The rigid bodies' substeps: forces, links, contact impulses and impacts.
    ImpulseSolve,
    /// The cloth's substeps.
    PbdConstraints,
    /// The ship's flight.
    Ship,
    /// Results are copied back into the components.
    WriteBack,
    /// The clock advances. Systems that read a finished step run after this.
    Tick,
}

/// The cloth's part of a stage that it shares with the rigid bodies, which go first.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct ClothTurn(PhysicsSet);

/// All of the physics. It needs Bevy's `TimePlugin` and nothing else.
#[derive(Default)]
#[non_exhaustive]
pub struct PhysicsPlugin;

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        use PhysicsSet::*;
        app.init_resource::<Fault>()
            .init_resource::<Ids>()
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

/// Why the simulation cannot go on, such as a body whose position is no longer a finite number.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Fault(pub Option<String>);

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
    world.insert_resource(Fault::default());
    world.insert_resource(Clock::new(kind));
}
