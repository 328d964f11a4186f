//! Decides how many steps a frame makes. It never changes what a step does.

use std::{ops::RangeInclusive, time::Duration};

use bevy::{platform::time::Instant, prelude::*};

use super::Fault;

/// A frame stops catching up after this much computing, so that the window stays responsive.
const STEPPING_BUDGET: Duration = Duration::from_millis(50);
/// The weight of the newest step in the running mean of step times.
const STEP_TIME_SMOOTHING: f64 = 0.05;

/// Pause, speed and single steps. They apply to the simulation alone, unless the plugin
/// [owns time](super::PhysicsPlugin::owning_time).
#[derive(Resource, Debug)]
pub struct Playback {
    /// While set, only [`Self::request_step`] advances the simulation.
    pub paused: bool,
    /// Seconds of play per real second, within [`Self::SPEEDS`].
    pub speed: f64,
    pub(super) requested_steps: u32,
    pub(super) behind: bool,
    /// Set while the fixed loop of a frame is catching up with real time.
    pub(super) frame_started: Option<Instant>,
    step_started: Option<Instant>,
    step_seconds: f64,
    blend: f64,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            paused: false,
            speed: 1.0,
            requested_steps: 0,
            behind: false,
            frame_started: None,
            step_started: None,
            step_seconds: 0.0,
            blend: 1.0,
        }
    }
}

impl Playback {
    /// The range of [`Self::speed`].
    pub const SPEEDS: RangeInclusive<f64> = 0.1..=4.0;

    /// Makes one step when `FixedUpdate` next runs, if paused. Where it would not run, because the plugin owns time
    /// or the host's is paused, that is in the next frame.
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

    /// Unlike `clamp`, this makes a speed of a NaN too.
    pub(super) fn allowed_speed(&self) -> f64 {
        self.speed.max(*Self::SPEEDS.start()).min(*Self::SPEEDS.end())
    }

    pub(super) fn start_step(&mut self) {
        self.step_started = Some(Instant::now());
    }

    pub(super) fn end_step(&mut self, fault: &Fault) {
        if let Some(started) = self.step_started {
            self.step_seconds += STEP_TIME_SMOOTHING * (started.elapsed().as_secs_f64() - self.step_seconds);
        }
        self.paused |= fault.0.is_some();
    }

    /// Whether a frame that is catching up should drop the time that it still owes.
    pub(super) fn gives_up(&mut self, owes_a_step: bool) -> bool {
        let Some(frame_started) = self.frame_started else { return false };
        let out_of_time = owes_a_step && frame_started.elapsed() > STEPPING_BUDGET;
        self.behind |= out_of_time;
        out_of_time || self.paused
    }

    /// `steps_owed` is the time that has passed and is not simulated yet.
    pub(super) fn end_frame(&mut self, steps_owed: f64) {
        self.frame_started = None;
        self.blend = if self.paused || self.behind { 1.0 } else { steps_owed.min(1.0) };
    }
}
