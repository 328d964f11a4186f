//! Scene files: reading, checking, spawning and saving them, and the built-in catalogue.
//!
//! ```
//! use physics_lab::{physics, scene::Scene};
//!
//! let mut app = physics::headless_app();
//! Scene::load("balls")?.spawn(app.world_mut());
//! physics::step(app.world_mut());
//! let saved = Scene::capture(app.world_mut()).to_text();
//! assert_eq!(Scene::parse(&saved)?.to_text(), saved);
//! # Ok::<(), physics_lab::scene::SceneError>(())
//! ```

pub(crate) mod bodies;
pub(crate) mod catalogue;
pub(crate) mod cloth;
pub(crate) mod error;
mod format;
pub(crate) mod invalid;
pub(crate) mod names;
pub(crate) mod pour;
pub(crate) mod prediction;
pub(crate) mod property;
pub(crate) mod rules;
pub(crate) mod ship;
mod state;
mod syntax;

use bevy::prelude::*;

pub(crate) use error::Result;
pub use error::SceneError;
pub(crate) use format::{MAX_FILE_BYTES, Reading, kind_name};
use prediction::NamedWorksheet;
pub(crate) use state::{Contents, State};
pub(crate) use syntax::{Override, Table, Writer};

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
}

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
    /// Reads the text of a scene file.
    pub fn parse(text: &str) -> Result<Self> {
        format::read(text, "scene", Reading::default())
    }

    /// Reads the bytes of a scene file. Errors name it as `origin`.
    pub(crate) fn decode(bytes: Vec<u8>, origin: &str, reading: Reading) -> Result<Self> {
        format::read(&syntax::decode(bytes, origin)?, origin, reading)
    }

    /// The names of the built-in scenes.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        catalogue::BUILT_IN.iter().map(|scene| scene.name)
    }

    /// Copies the scene out of a world that has the [`PhysicsPlugin`](crate::physics::PhysicsPlugin). Bodies and links
    /// that have no `Name`, or the name of another, are given one.
    pub fn capture(world: &mut World) -> Self {
        Self {
            description: world.get_resource::<Description>().cloned().unwrap_or_default(),
            state: State::capture(world),
            start: None,
            worksheet: world.get_resource().map(|worksheet| NamedWorksheet::of(worksheet, &[world])).unwrap_or_default(),
        }
    }

    /// Replaces whatever the world simulates by this scene.
    pub fn spawn(&self, world: &mut World) {
        self.state.spawn(world);
        world.insert_resource(self.description.clone());
        let worksheet = self.worksheet.resolve(&mut [world]);
        world.insert_resource(worksheet);
    }

    /// The text of its file. Reading that text and writing it again gives the same text.
    pub fn to_text(&self) -> String {
        format::write(self)
    }

    /// Its kind.
    pub fn kind(&self) -> SceneKind {
        self.state.clock.kind
    }

    /// Its title and notes.
    pub fn description(&self) -> &Description {
        &self.description
    }
}
