//! Something that happens once in a run.

use bevy::prelude::*;

use crate::{physics::Id, text::Text};

/// Happens once, at a time or when a condition first holds.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[require(Id)]
#[non_exhaustive]
pub struct SceneEvent {
    /// In s. With a condition, the time from which that counts.
    pub at: f64,
    /// A formula that is positive once the event is due, such as `ball.y < 0.1`. Empty for an event at a time.
    pub when: String,
    /// Links break, forces end, and anything else is despawned.
    pub remove: Vec<Id>,
    /// In N·s. The two bodies of each removed weld are thrown apart along the line of their centres.
    pub push: f64,
    /// Whether it pauses the [`Playback`](crate::physics::Playback).
    pub pause: bool,
    /// Whether it is over.
    pub has_happened: bool,
    pub(crate) changes: Changes,
}

impl SceneEvent {
    /// An event at so many seconds, which does nothing yet.
    pub fn at(seconds: f64) -> Self {
        Self { at: seconds, ..default() }
    }

    /// An event on a condition, which does nothing yet.
    pub fn when(condition: &str) -> Self {
        Self { when: condition.to_owned(), ..default() }
    }
}

/// What an event sets, as `KEY=VALUE`. Only scene files know those keys, so they bring the function that does it.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    pub(crate) assignments: Vec<String>,
    pub(crate) make: Option<MakeChanges>,
}

pub type MakeChanges = fn(&mut World, &[String]) -> Result<(), Text>;

impl PartialEq for Changes {
    fn eq(&self, other: &Self) -> bool {
        self.assignments == other.assignments
    }
}
