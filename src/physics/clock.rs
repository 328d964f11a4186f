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
    /// Steps in one simulated second.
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
    /// Decides the length of a step.
    pub kind: SceneKind,
    /// Steps made since time zero.
    pub steps: u64,
}

impl Clock {
    /// A clock at time zero.
    pub fn new(kind: SceneKind) -> Self {
        Self { kind, steps: 0 }
    }

    /// Simulated seconds since time zero.
    pub fn seconds(&self) -> f64 {
        self.steps as f64 / self.kind.steps_per_second()
    }

    /// The length of one step in seconds.
    pub fn step_seconds(&self) -> f64 {
        1.0 / self.kind.steps_per_second()
    }

    /// The whole number of steps nearest to a duration.
    pub fn steps_in(&self, seconds: f64) -> u64 {
        (seconds * self.kind.steps_per_second()).round() as u64
    }
}

fn tick(mut clock: ResMut<Clock>) {
    clock.steps += 1;
}
