//! Stepping in an app that keeps its own time: each of its fixed ticks makes the steps that have fallen due.

use std::time::Duration;

use bevy::{
    ecs::{change_detection::CheckChangeTicks, schedule::SingleThreadedExecutor},
    platform::time::Instant,
    prelude::*,
};

use super::{Clock, Fault, PhysicsSet, Playback, stages};

/// `add_stages` adds the systems of a step to `FixedUpdate`.
pub(super) fn build(app: &mut App, add_stages: fn(&mut App)) {
    let stages = collect_apart(app, add_stages);
    let host_is_paused = |time: Res<Time<Virtual>>| time.is_paused();
    app.insert_resource(Stepper { stages, backlog: Duration::ZERO })
        // Bevy does this only for the schedules that it holds. During a step the stepper is out of the world.
        .add_observer(|check: On<CheckChangeTicks>, mut stepper: If<ResMut<Stepper>>| {
            stepper.stages.check_change_ticks(*check);
        })
        // The host's systems are ordered against the same sets. The last one that simulates holds all the steps.
        .configure_sets(FixedUpdate, stages::order())
        .add_systems(FixedUpdate, make_due_steps.in_set(PhysicsSet::Ship))
        .add_systems(RunFixedMainLoop, start_frame.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop))
        .add_systems(
            RunFixedMainLoop,
            (make_requested_steps.run_if(host_is_paused), end_frame)
                .chain()
                .in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
        );
}

/// Lets `add_stages` fill a `FixedUpdate` of its own, while the host's is put aside.
fn collect_apart(app: &mut App, add_stages: fn(&mut App)) -> Schedule {
    let hosts = app.world_mut().resource_mut::<Schedules>().remove(FixedUpdate);
    add_stages(app);
    let mut schedules = app.world_mut().resource_mut::<Schedules>();
    let mut stages = schedules.remove(FixedUpdate).expect("the stages were just added");
    stages.set_executor(SingleThreadedExecutor::new());
    if let Some(hosts) = hosts {
        schedules.insert(hosts);
    }
    stages
}

#[derive(Resource)]
struct Stepper {
    stages: Schedule,
    /// Simulated time that the host's ticks have granted and no step has used yet.
    backlog: Duration,
}

impl Stepper {
    fn step(&mut self, world: &mut World) {
        world.resource_mut::<Playback>().start_step();
        self.stages.run(world);
        let fault = world.resource::<Fault>().clone();
        world.resource_mut::<Playback>().end_step(&fault);
    }

    fn catch_up(&mut self, world: &mut World, granted: Duration) {
        self.backlog += granted;
        while let Some(rest) = self.backlog.checked_sub(step_length(world.resource())) {
            self.backlog = rest;
            self.step(world);
            let owes_a_step = rest >= step_length(world.resource());
            if world.resource_mut::<Playback>().gives_up(owes_a_step) {
                self.backlog = Duration::ZERO;
            }
        }
    }
}

/// Rounded as Bevy rounds a timestep, so that a host that ticks at the rate of the steps gets one in each tick.
fn step_length(clock: &Clock) -> Duration {
    Duration::from_secs_f64(1.0 / clock.kind.steps_per_second())
}

fn start_frame(mut playback: ResMut<Playback>, real: Res<Time<Real>>, passed: Res<Time<Virtual>>) {
    playback.behind = !playback.paused && !passed.is_paused() && real.delta() > passed.max_delta();
    playback.frame_started = Some(Instant::now());
}

fn make_due_steps(world: &mut World) {
    let playback = world.resource::<Playback>();
    if playback.frame_started.is_none() {
        // No frame is under way: the program is stepping by hand.
        return world.resource_scope(|world, mut stepper: Mut<Stepper>| stepper.step(world));
    }
    if !playback.paused {
        let granted = world.resource::<Time<Fixed>>().delta().mul_f64(playback.allowed_speed());
        world.resource_mut::<Playback>().requested_steps = 0;
        return world.resource_scope(|world, mut stepper: Mut<Stepper>| stepper.catch_up(world, granted));
    }
    make_requested_steps(world);
}

fn make_requested_steps(world: &mut World) {
    let mut playback = world.resource_mut::<Playback>();
    let requested_steps = std::mem::take(&mut playback.requested_steps);
    if playback.paused {
        world.resource_scope(|world, mut stepper: Mut<Stepper>| {
            stepper.backlog = Duration::ZERO;
            (0..requested_steps).for_each(|_| stepper.step(world));
        });
    }
}

fn end_frame(mut playback: ResMut<Playback>, stepper: Res<Stepper>, clock: Res<Clock>, fixed: Res<Time<Fixed>>) {
    let owed = stepper.backlog + fixed.overstep().mul_f64(playback.allowed_speed());
    playback.end_frame(owed.div_duration_f64(step_length(&clock)));
}
