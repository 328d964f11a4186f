//! A whole scene, and its way into a world and out of it.

use bevy::{math::DVec2, prelude::*};

use super::{prediction::NamedWorksheet, state::State};
use crate::physics::SceneKind;

/// What the scene that runs says about itself.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Description {
    /// One line; may be empty.
    pub title: String,
    /// What to try and what to look for; may be empty.
    pub notes: String,
    /// The window opens it paused.
    pub paused: bool,
    pub(crate) view: Option<Framing>,
}

/// Two opposite corners of what the window shows first, in m.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Framing(pub(crate) [DVec2; 2]);

// They are finite.
impl Eq for Framing {}

/// A checked scene of any kind, apart from any world.
#[derive(Clone)]
pub struct Scene {
    pub(crate) description: Description,
    pub(crate) state: State,
    /// The experiment as it was built, if `state` is a later moment of it.
    pub(crate) start: Option<State>,
    pub(crate) worksheet: NamedWorksheet,
}

impl Scene {
    /// Copies the scene out of a world that has the [`PhysicsPlugin`](crate::physics::PhysicsPlugin). Bodies and links
    /// that have no `Name`, or the name of another, are given one.
    pub fn capture(world: &mut World) -> Self {
        Self {
            description: world.get_resource::<Description>().cloned().unwrap_or_default(),
            state: State::capture(world),
            start: None,
            worksheet: world
                .get_resource()
                .map(|worksheet| NamedWorksheet::of(worksheet, &[world]))
                .unwrap_or_default(),
        }
    }

    /// Replaces whatever the world simulates by this scene.
    pub fn spawn(&self, world: &mut World) {
        self.state.spawn(world);
        world.insert_resource(self.description.clone());
        let worksheet = self.worksheet.resolve(&mut [world]);
        world.insert_resource(worksheet);
    }

    /// Its kind.
    pub fn kind(&self) -> SceneKind {
        self.state.clock.kind
    }

    /// Whether it is a student's copy of an assignment.
    pub(crate) fn is_handed_out(&self) -> bool {
        self.worksheet.lesson().is_handed_out()
    }

    /// Its title and notes.
    pub fn description(&self) -> &Description {
        &self.description
    }
}
