//! The cloth in a scene file.

use bevy::prelude::*;

use super::{Result, Table, Writer};

#[derive(Clone)]
pub(crate) struct ClothScene;

impl ClothScene {
    /// Its keys at the top of the file.
    pub(super) const KEYS: &[&str] = &["cloth"];

    pub(super) fn read(root: &Table) -> Result<Self> {
        root.table("cloth", &[])?;
        Ok(Self)
    }

    pub(super) fn write(&self, out: &mut Writer) {
        out.table("cloth");
    }

    /// The world has just been reset, and its clock set.
    pub(super) fn spawn(&self, _world: &mut World) {}

    pub(super) fn capture(_world: &mut World) -> Self {
        Self
    }
}
