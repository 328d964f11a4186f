//! The cloth in a scene file.

mod motion;
pub(crate) mod rules;
mod settings;
mod surroundings;

use bevy::prelude::*;

use super::{Result, Table, Writer};
use crate::physics::cloth::{self, ClothSettings};
use motion::Motion;

#[derive(Clone)]
pub(crate) struct ClothScene {
    settings: ClothSettings,
    motion: Motion,
}

/// The settings as their file gave them, for the button that resets the parameters.
#[cfg(feature = "gui")]
#[derive(Resource, Clone, Default)]
pub(crate) struct LoadedSettings(pub(crate) ClothSettings);

impl ClothScene {
    /// Its keys at the top of the file.
    pub(super) const KEYS: &[&str] = &["cloth", "wind", "obstacle", "state"];

    pub(super) fn read(root: &Table) -> Result<Self> {
        let mut settings = settings::read(root)?;
        settings.wind = surroundings::read_wind(root)?;
        settings.obstacles = surroundings::read_obstacles(root)?;
        Ok(Self { motion: Motion::read(root, &settings.layout)?, settings })
    }

    pub(super) fn write(&self, out: &mut Writer) {
        settings::write(&self.settings, out);
        surroundings::write(&self.settings, out);
        self.motion.write(out);
    }

    /// The world has just been reset, and its clock set.
    pub(super) fn spawn(&self, world: &mut World) {
        cloth::spawn(world, self.settings.clone());
        self.motion.apply(world);
        #[cfg(feature = "gui")]
        world.insert_resource(LoadedSettings(self.settings.clone()));
    }

    pub(super) fn capture(world: &mut World) -> Self {
        cloth::follow_layout(world);
        Self { settings: world.resource::<ClothSettings>().clone(), motion: Motion::capture(world) }
    }
}
