//! Simulated time, counted in whole steps so that it never drifts.

use bevy::prelude::*;

use super::PhysicsSet;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Clock>().add_systems(FixedUpdate, tick.in_set(PhysicsSet::Tick));
}

/// The three kinds of scene.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SceneKind {
    /// 2D rigid bodies.
    #[default]
    Bodies,
    /// The two-engine spaceship.
    Ship,
    /// The 3D cloth.
    Cloth,
}

impl SceneKind {
    /// Steps in one second of play. Each is as long in simulated time, unless the [`Clock`] has a step of its own.
    pub fn steps_per_second(self) -> f64 {
        match self {
            Self::Bodies | Self::Ship => 120.0,
            Self::Cloth => 60.0,
        }
    }
}

/// The kind of scene that runs and how far it has come. During a step it reads the step's start.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// Decides the usual length of a step.
    pub kind: SceneKind,
    /// Steps made since time zero.
    pub steps: u64,
    /// The bits of a step's length, unless that is the usual one.
    step: Option<u64>,
}

impl Clock {
    /// A clock at time zero.
    pub fn new(kind: SceneKind) -> Self {
        Self { kind, steps: 0, step: None }
    }

    /// The same clock with steps of so many seconds, for rigid bodies at another scale. Steps are played at the usual
    /// rate whatever their length. A length that is not positive and finite stands for the usual one.
    pub fn with_step(self, seconds: f64) -> Self {
        let is_own = seconds > 0.0 && seconds.is_finite() && seconds != Self::new(self.kind).step_seconds();
        Self { step: (is_own && self.kind == SceneKind::Bodies).then_some(seconds.to_bits()), ..self }
    }

    /// The same clock after so many steps.
    pub(crate) fn at(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// The simulated seconds in one second of play.
    pub fn time_scale(&self) -> f64 {
        self.own_step().map_or(1.0, |step| step * self.kind.steps_per_second())
    }

    fn own_step(&self) -> Option<f64> {
        self.step.map(f64::from_bits)
    }

    /// Simulated seconds since time zero.
    pub fn seconds(&self) -> f64 {
        self.own_step().map_or(self.steps as f64 / self.kind.steps_per_second(), |step| self.steps as f64 * step)
    }

    /// The length of one step in seconds.
    pub fn step_seconds(&self) -> f64 {
        self.own_step().unwrap_or(1.0 / self.kind.steps_per_second())
    }

    /// The whole number of steps nearest to a duration.
    pub fn steps_in(&self, seconds: f64) -> u64 {
        self.steps_in_play(seconds / self.time_scale())
    }

    /// The same for seconds of play.
    pub(crate) fn steps_in_play(&self, seconds: f64) -> u64 {
        (seconds * self.kind.steps_per_second()).round() as u64
    }
}

fn tick(mut clock: ResMut<Clock>) {
    clock.steps += 1;
}
