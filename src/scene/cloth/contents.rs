//! All that a cloth scene holds.

use bevy::prelude::*;

use super::{motion::Motion, obstacle, settings, wind};
use crate::{
    physics::cloth::{self, ClothSettings},
    scene::{
        Result, Table, Writer,
        invalid::Invalid,
        property::{self, Context},
    },
};

#[derive(Clone)]
pub(crate) struct ClothScene {
    settings: ClothSettings,
    motion: Motion,
}

/// The settings as their file gave them, for the button that resets the parameters.
#[derive(Resource, Clone, Default)]
pub(crate) struct LoadedSettings(pub(crate) ClothSettings);

/// Whether a file could hold these settings.
pub(crate) fn check(cloth: &ClothSettings) -> std::result::Result<(), Invalid> {
    property::check(settings::PROPERTIES, cloth, false)?;
    property::check(wind::PROPERTIES, cloth, false)?;
    cloth.obstacles.iter().try_for_each(|it| property::check(obstacle::PROPERTIES, it, false))
}

impl ClothScene {
    /// Its keys at the top of the file.
    pub(in crate::scene) const KEYS: &[&str] = &["cloth", "wind", "obstacle", "state"];

    pub(in crate::scene) fn read(root: &Table) -> Result<Self> {
        let settings = property::read_table(root, "cloth", settings::PROPERTIES, default(), Context::default())?;
        let mut settings = wind::read(root, settings)?;
        settings.obstacles = obstacle::read(root)?;
        Ok(Self { motion: Motion::read(root, &settings.layout)?, settings })
    }

    pub(in crate::scene) fn write(&self, out: &mut Writer) {
        out.table("cloth");
        property::write(out, settings::PROPERTIES, &self.settings, default(), Context::default());
        wind::write(&self.settings, out);
        obstacle::write(&self.settings.obstacles, out);
        self.motion.write(out);
    }

    /// The world has just been reset, and its clock set.
    pub(in crate::scene) fn spawn(&self, world: &mut World) {
        cloth::spawn(world, self.settings.clone());
        self.motion.apply(world);
        world.insert_resource(LoadedSettings(self.settings.clone()));
    }

    pub(in crate::scene) fn capture(world: &mut World) -> Self {
        cloth::follow_layout(world);
        Self { settings: world.resource::<ClothSettings>().clone(), motion: Motion::capture(world) }
    }
}
