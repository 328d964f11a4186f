//! Opening and saving, and the guards that keep unsaved edits from being lost.

mod buttons;
mod export;
mod guard;
mod import;
mod kinds;
mod menu;
mod offers;
mod open_file;
mod picker;
mod prompts;
mod questions;
mod recovery;
mod share;
#[cfg(test)]
mod tests;
mod typed_path;

use std::path::Path;

use bevy::{
    prelude::*,
    window::{FileDragAndDrop, WindowCloseRequested},
};
use bevy_egui::egui::Context;

use super::{embedded::Embedded, language, screenshot::Unattended};
use crate::{
    edit::Document,
    platform::{Home, Preferences},
    scene::{SceneError, catalogue, names},
};
pub(super) use export::Export;
pub(super) use guard::{
    ask_for_table, ask_to_quit, export, export_picture, export_table, figure_buttons, request_open, request_quit,
};
pub(super) use import::TableImported;
pub(super) use kinds::FileKind;
pub(super) use menu::{SHORTCUTS, menu, share};
use open_file::{OpenFile, Source};
use questions::{Dialogs, Shown};
use recovery::Recovery;

/// The end of a frame, in which the recovery copy is seen to.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct KeepCopy;

pub(super) fn plugin(app: &mut App) {
    // A screenshot leaves no trace, and shows none of earlier sessions.
    let home = Home::of_user().filter(|_| !app.world().contains_resource::<Unattended>());
    let is_embedded = app.world().contains_resource::<Embedded>();
    #[cfg(not(target_family = "wasm"))]
    app.add_plugins(recovery::outlive_the_renderer);
    app.insert_resource(Preferences::load(home.clone()))
        .insert_resource(Recovery::new(home.filter(|_| !is_embedded)))
        .init_resource::<OpenFile>()
        .init_resource::<Shown>()
        .init_resource::<Dialogs>()
        .add_plugins(language::plugin)
        .add_systems(
            PostUpdate,
            (
                names::name_newcomers,
                open_dropped_file.run_if(on_message::<FileDragAndDrop>),
                request_quit.run_if(on_message::<WindowCloseRequested>),
                open_file::watch_the_file,
                open_file::entitle_window,
            )
                .chain(),
        )
        .add_systems(Last, recovery::keep_a_copy.in_set(KeepCopy));
}

pub(super) fn dialogs(ctx: &Context, world: &mut World) {
    picker::hear_late_dialogs(world);
    prompts::run(ctx, world);
    offers::show(ctx, world);
    if !world.contains_resource::<Embedded>() {
        menu::follow_keys(ctx, world);
    }
}

/// Whether a dialog or the recovery copy needs further frames.
pub(super) fn is_waiting(world: &World) -> bool {
    questions::awaits_dialog(world) || recovery::is_behind(world)
}

/// The title and the notes of the open scene.
pub(super) fn heading(world: &World) -> (String, String) {
    let description = world.resource::<Document>().description();
    let file = world.resource::<OpenFile>();
    let (title, notes) = (catalogue::translated(&description.title), catalogue::translated(&description.notes));
    let (title, notes) = match (description.title.trim(), file.built_in) {
        ("", Some(built_in)) if description.notes.is_empty() => (built_in.title().into(), built_in.notes().into()),
        ("", _) => (file.name(), notes),
        _ => (title, notes),
    };
    (title.to_string(), notes.to_string())
}

/// Opens the scene that the command line names.
pub(super) fn open_first(world: &mut World, scene: Option<&Path>) -> Result<(), SceneError> {
    let source = scene.map_or(Ok(Source::BuiltIn(&catalogue::BUILT_IN[0])), Source::named)?;
    open_file::open(world, &source)
}

#[cfg(target_family = "wasm")]
pub(super) fn restore(world: &mut World, copy: crate::platform::Orphan) {
    guard::request(world, questions::Intent::Open(Source::Rescued(copy)));
}

/// What follows the `#` in a link to the scene as it was opened. It is empty for a file.
#[cfg(target_family = "wasm")]
pub(super) fn opened_fragment(world: &World) -> &str {
    &world.resource::<OpenFile>().fragment
}

fn open_dropped_file(world: &mut World) {
    let dropped = world.resource_mut::<Messages<FileDragAndDrop>>().drain().find_map(|event| match event {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf),
        _ => None,
    });
    if let Some(path) = dropped {
        guard::take_dropped(world, path);
    }
}
