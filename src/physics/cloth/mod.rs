//! The cloth.

use bevy::prelude::*;

pub(super) fn plugin(_app: &mut App) {}

pub(super) fn clear(_world: &mut World) {}

#[derive(Clone)]
pub(super) struct Snapshot;

impl Snapshot {
    pub(super) fn capture(_world: &mut World) -> Self {
        Self
    }

    pub(super) fn restore(&self, _world: &mut World) {}

    pub(super) fn bytes(&self) -> usize {
        0
    }
}
