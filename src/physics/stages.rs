//! The order of a step.

use bevy::{
    ecs::schedule::{InternedSystemSet, ScheduleConfigs, ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

/// The stages of one step in `FixedUpdate`, in the order in which they run. A system of your own goes before
/// [`Self::Gather`] or after [`Self::Tick`]; [`PhysicsPlugin`](super::PhysicsPlugin) says how often it then runs.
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
pub(super) struct ClothTurn(pub(super) PhysicsSet);

/// A schedule that runs right before every step, whatever the rate of the app's `FixedUpdate`. The step lasts
/// [`Clock::step_seconds`](super::Clock::step_seconds).
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct BeforeStep;

/// A schedule that runs right after every step, whatever the rate of the app's `FixedUpdate`.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct AfterStep;

pub(super) fn plugin(app: &mut App) {
    for label in [BeforeStep.intern(), AfterStep.intern()] {
        app.edit_schedule(label, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    }
    let before = (|world: &mut World| world.run_schedule(BeforeStep)).before(PhysicsSet::Gather);
    let after = (|world: &mut World| world.run_schedule(AfterStep)).after(PhysicsSet::Tick);
    app.configure_sets(FixedUpdate, order()).add_systems(FixedUpdate, (before, after).ambiguous_with_all());
}

pub(super) fn order() -> ScheduleConfigs<InternedSystemSet> {
    use PhysicsSet::*;
    (Gather, Broadphase, Contacts, ImpulseSolve, PbdConstraints, Ship, WriteBack, Tick).chain()
}
