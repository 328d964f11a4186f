//! Decides how many steps a frame makes. It never changes what a step does.

use std::{ops::RangeInclusive, time::Duration};

use bevy::{ecs::message::MessageUpdateSystems, platform::time::Instant, prelude::*, time::TimeSystems};

use super::{Clock, Fault};

/// Real time beyond this in one frame is dropped.
const LONGEST_FRAME: Duration = Duration::from_millis(100);
/// A frame stops catching up after this much computing, so that the window stays responsive.
const STEPPING_BUDGET: Duration = Duration::from_millis(50);
/// The weight of the newest step in the running mean of step times.
const STEP_TIME_SMOOTHING: f64 = 0.05;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Playback>()
        .add_systems(First, set_frame_limit.after(MessageUpdateSystems).before(TimeSystems))
        .add_systems(RunFixedMainLoop, plan_frame.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop))
        .add_systems(RunFixedMainLoop, end_frame.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop))
        .add_systems(FixedFirst, start_step)
        .add_systems(FixedLast, end_step);
}

/// Pause, speed and single steps.
#[derive(Resource, Debug)]
pub struct Playback {
    /// While set, only [`Self::request_step`] advances the simulation.
    pub paused: bool,
    /// Simulated seconds per real second, within [`Self::SPEEDS`].
    pub speed: f64,
    requested_steps: u32,
    behind: bool,
    step_seconds: f64,
    blend: f64,
    frame_started: Option<Instant>,
    step_started: Option<Instant>,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            paused: false,
            speed: 1.0,
            requested_steps: 0,
            behind: false,
            step_seconds: 0.0,
            blend: 1.0,
            frame_started: None,
            step_started: None,
        }
    }
}

impl Playback {
    /// The range of [`Self::speed`].
    pub const SPEEDS: RangeInclusive<f64> = 0.1..=4.0;

    /// Makes one step in the next frame, if paused.
    pub fn request_step(&mut self) {
        self.requested_steps += 1;
    }

    /// Whether the last frame dropped simulated time.
    pub fn is_behind(&self) -> bool {
        self.behind
    }

    /// The running mean of the real seconds that one step takes.
    pub fn step_seconds(&self) -> f64 {
        self.step_seconds
    }

    /// Where to draw between the previous step (0) and the latest (1).
    pub fn blend(&self) -> f64 {
        self.blend
    }
}

fn set_frame_limit(playback: Res<Playback>, mut time: ResMut<Time<Virtual>>) {
    let (slowest, fastest) = Playback::SPEEDS.into_inner();
    time.set_max_delta(LONGEST_FRAME);
    time.set_relative_speed_f64(playback.speed.max(slowest).min(fastest));
}

fn plan_frame(
    mut playback: ResMut<Playback>,
    clock: Res<Clock>,
    real: Res<Time<Real>>,
    mut passed: ResMut<Time<Virtual>>,
    mut fixed: ResMut<Time<Fixed>>,
) {
    fixed.set_timestep_seconds(clock.step_seconds());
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
    playback.step_started = Some(Instant::now());
}

fn end_step(mut playback: ResMut<Playback>, fault: Res<Fault>, mut fixed: ResMut<Time<Fixed>>) {
    if let Some(started) = playback.step_started {
        playback.step_seconds += STEP_TIME_SMOOTHING * (started.elapsed().as_secs_f64() - playback.step_seconds);
    }
    playback.paused |= fault.0.is_some();
    let Some(frame_started) = playback.frame_started else { return };
    let out_of_time = frame_started.elapsed() > STEPPING_BUDGET && fixed.overstep() >= fixed.timestep();
    playback.behind |= out_of_time;
    if out_of_time || playback.paused {
        drop_backlog(&mut fixed);
    }
}

fn end_frame(mut playback: ResMut<Playback>, fixed: Res<Time<Fixed>>) {
    playback.frame_started = None;
    playback.blend = if playback.paused || playback.behind { 1.0 } else { fixed.overstep_fraction_f64() };
}

fn drop_backlog(fixed: &mut Time<Fixed>) {
    fixed.discard_overstep(fixed.overstep());
}
