//! Opening and saving.

use std::path::Path;

use bevy::{prelude::*, window::WindowCloseRequested};
use bevy_egui::egui::{Context, Ui};

use super::keys::Shortcut;
use crate::{
    physics::Playback,
    scene::{Description, Scene},
};

pub(super) const SHORTCUTS: &[Shortcut] = &[];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, request_quit.run_if(on_message::<WindowCloseRequested>));
}

pub(super) fn menu(_ui: &mut Ui, _world: &mut World) {}

pub(super) fn dialogs(_ctx: &Context, _world: &mut World) {}

/// The title and the notes of the open scene.
pub(super) fn heading(world: &World) -> (String, String) {
    let description = world.resource::<Description>();
    (description.title.clone(), description.notes.clone())
}

pub(super) fn open_first(world: &mut World, scene: Option<&Path>) -> Result<(), String> {
    Scene::load(scene.unwrap_or(Path::new("balls"))).map_err(|error| error.to_string())?.spawn(world);
    world.resource_mut::<Playback>().paused = world.resource::<Description>().paused;
    crate::record::scene_loaded(world);
    super::frame::scene_opened(world);
    Ok(())
}

pub(super) fn request_open(world: &mut World, scene: &Path) {
    _ = open_first(world, Some(scene));
}

pub(super) fn request_quit(world: &mut World) {
    world.write_message(AppExit::Success);
}
