//! The panel and the input of the bodies.

use bevy::prelude::*;
use bevy_egui::egui::{Response, Ui};

use super::keys::Shortcut;

pub(super) const SHORTCUTS: &[Shortcut] = &[];
pub(super) const POINTER: &[(&str, &str)] = &[];

pub(super) fn plugin(_app: &mut App) {}

pub(super) fn panel(_ui: &mut Ui, _world: &mut World) {}

pub(super) fn canvas(_ui: &mut Ui, _response: &Response, _world: &mut World) {}

pub(super) fn fit(_world: &mut World) {}

pub(super) fn status(_ui: &mut Ui, _world: &mut World) {}

pub(super) fn toolbar(_ui: &mut Ui, _world: &mut World) {}
