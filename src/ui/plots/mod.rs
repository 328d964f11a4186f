//! Live plots.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

pub(super) fn plugin(_app: &mut App) {}

pub(super) fn is_open(_world: &World) -> bool {
    false
}

pub(super) fn toggle(_world: &mut World) {}

pub(super) fn panel(_ui: &mut Ui, _world: &mut World) {}
