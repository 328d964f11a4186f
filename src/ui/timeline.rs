//! The timeline.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

pub(super) fn plugin(_app: &mut App) {}

pub(super) fn bar(_ui: &mut Ui, _world: &mut World) {}
