//! The predictions and plots of a scene of any kind.

use bevy::prelude::*;

use super::{Result, State, Table, Writer};

/// What a scene sets out to measure.
#[derive(Resource, Clone, Default)]
pub(crate) struct Worksheet;

impl Worksheet {
    /// Its keys at the top of the file.
    pub(super) const KEYS: &[&str] = &["prediction", "plot"];

    /// `state` is the experiment as it was built, to check names against.
    pub(super) fn read(root: &Table, _state: &State) -> Result<Self> {
        root.tables("prediction", &[], 0)?;
        root.tables("plot", &[], 0)?;
        Ok(Self)
    }

    pub(super) fn write(&self, _out: &mut Writer) {}

    /// Runs after the rest of the scene is spawned.
    pub(super) fn spawn(&self, world: &mut World) {
        world.insert_resource(self.clone());
    }

    pub(super) fn capture(world: &mut World) -> Self {
        world.get_resource::<Self>().cloned().unwrap_or_default()
    }
}
