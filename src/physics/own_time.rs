//! Stepping in an app whose time the plugin owns: each run of Bevy's fixed loop is one step.

use std::time::Duration;

use bevy::{
    ecs::{
        message::MessageUpdateSystems,
        schedule::{ScheduleLabel, SingleThreadedExecutor},
    },
    platform::time::Instant,
    prelude::*,
    time::TimeSystems,
};

use super::{Clock, Fault, Playback};

/// Real time beyond this in one frame is dropped.
const LONGEST_FRAME: Duration = Duration::from_millis(100);

/// `add_stages` adds the systems of a step to `FixedUpdate`.
pub(super) fn build(app: &mut App, add_stages: fn(&mut App)) {
    add_stages(app);
    app.add_systems(First, set_frame_limit.after(MessageUpdateSystems).before(TimeSystems))
        .add_systems(RunFixedMainLoop, plan_frame.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop))
        .add_systems(RunFixedMainLoop, end_frame.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop))
        .add_systems(FixedFirst, start_step)
        .add_systems(FixedLast, end_step);
    // The stages form a chain, so a parallel executor would only add hand-overs between threads.
    for label in [
        FixedFirst.intern(),
        FixedPreUpdate.intern(),
        FixedUpdate.intern(),
        FixedPostUpdate.intern(),
        FixedLast.intern(),
    ] {
        app.edit_schedule(label, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    }
}

fn set_frame_limit(playback: Res<Playback>, mut time: ResMut<Time<Virtual>>) {
    time.set_max_delta(LONGEST_FRAME);
    time.set_relative_speed_f64(playback.allowed_speed());
}

fn plan_frame(
    mut playback: ResMut<Playback>,
    clock: Res<Clock>,
    real: Res<Time<Real>>,
    mut passed: ResMut<Time<Virtual>>,
    mut fixed: ResMut<Time<Fixed>>,
) {
    fixed.set_timestep_seconds(1.0 / clock.kind.steps_per_second());
    playback.behind = !playback.paused && real.delta() > LONGEST_FRAME;
    playback.frame_started = (!playback.paused).then(Instant::now);
    let requested_steps = std::mem::take(&mut playback.requested_steps);
    if playback.paused {
        // Set here and not a frame ahead, so that no step slips in after a pause.
        passed.advance_by(Duration::ZERO);
        drop_backlog(&mut fixed);
        let requested = fixed.timestep() * requested_steps;
        fixed.accumulate_overstep(requested);
    }
}

fn start_step(mut playback: ResMut<Playback>) {
    playback.start_step();
}

fn end_step(mut playback: ResMut<Playback>, fault: Res<Fault>, mut fixed: ResMut<Time<Fixed>>) {
    playback.end_step(&fault);
    if playback.gives_up(fixed.overstep() >= fixed.timestep()) {
        drop_backlog(&mut fixed);
    }
}

fn end_frame(mut playback: ResMut<Playback>, fixed: Res<Time<Fixed>>) {
    playback.end_frame(fixed.overstep_fraction_f64());
}

fn drop_backlog(fixed: &mut Time<Fixed>) {
    fixed.discard_overstep(fixed.overstep());
}
