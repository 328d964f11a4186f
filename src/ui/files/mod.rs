//! Opening and saving.

use std::path::Path;

use bevy::{prelude::*, window::WindowCloseRequested};
use bevy_egui::egui::{Context, Ui};

use super::keys::Shortcut;
use crate::physics::{self, SceneKind};

pub(super) const SHORTCUTS: &[Shortcut] = &[];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, request_quit.run_if(on_message::<WindowCloseRequested>));
}

pub(super) fn menu(_ui: &mut Ui, _world: &mut World) {}

pub(super) fn dialogs(_ctx: &Context, _world: &mut World) {}

/// The title and the notes of the open scene.
pub(super) fn heading(_world: &World) -> (String, String) {
    ("Untitled".to_owned(), String::new())
}

pub(super) fn open_first(world: &mut World, scene: Option<&Path>) -> Result<(), String> {
    request_open(world, scene.unwrap_or(Path::new("balls")));
    Ok(())
}

pub(super) fn request_open(world: &mut World, scene: &Path) {
    let kind = match scene.to_str() {
        Some("ship") => SceneKind::Ship,
        Some("cloth") => SceneKind::Cloth,
        _ => SceneKind::Bodies,
    };
    physics::reset(world, kind);
    super::frame::scene_opened(world);
}

pub(super) fn request_quit(world: &mut World) {
    world.write_message(AppExit::Success);
}
