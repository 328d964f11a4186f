//! Opening and saving, and the guards that keep unsaved edits from being lost.

mod document;
mod export;
mod guard;
mod offers;
mod picker;
mod preferences;
mod prompts;
mod recovery;
#[cfg(test)]
mod tests;
mod typed_path;

use std::path::Path;

use bevy::{
    prelude::*,
    window::{FileDragAndDrop, WindowCloseRequested},
};
use bevy_egui::egui::{Button, Context, Ui};

use super::{keys::Shortcut, screenshot::Unattended};
use crate::{
    edit::{Notices, Selection},
    scene::{Description, catalogue, names},
    text::t,
};
use document::{Document, Source};
pub(super) use export::export_table;
use guard::Intent;
use picker::Purpose;
use preferences::Preferences;
use prompts::Prompt;

const NEW: Shortcut = Shortcut::new(KeyCode::KeyN, t!("New scene")).command();
const OPEN: Shortcut = Shortcut::new(KeyCode::KeyO, t!("Open…")).command();
const SAVE: Shortcut = Shortcut::new(KeyCode::KeyS, t!("Save")).command();
const SAVE_AS: Shortcut = Shortcut::new(KeyCode::KeyS, t!("Save as…")).command().shift();
const QUIT: Shortcut = Shortcut::new(KeyCode::KeyQ, t!("Quit")).command();
pub(super) const SHORTCUTS: &[Shortcut] = &[NEW, OPEN, SAVE, SAVE_AS];

const COMMANDS: [(Shortcut, fn(&mut World)); 4] = [
    (NEW, |world| request_open(world, Path::new("empty"))),
    (OPEN, |world| picker::ask(world, Purpose::Open)),
    (SAVE, |world| guard::save(world, None)),
    (SAVE_AS, |world| picker::ask(world, Purpose::Save { then: None })),
];

pub(super) fn plugin(app: &mut App) {
    // A screenshot leaves no trace, and shows none of earlier sessions.
    let folders = directories::ProjectDirs::from("", "", "physics-lab");
    let folders = folders.filter(|_| !app.world().contains_resource::<Unattended>());
    app.insert_resource(Preferences::load(folders.as_ref().map(|folders| folders.config_dir())))
        .insert_resource(recovery::Recovery::new(folders.as_ref().map(|folders| folders.data_local_dir())))
        .init_resource::<Document>()
        .init_resource::<prompts::Shown>()
        .add_systems(
            PostUpdate,
            (
                names::name_newcomers,
                open_dropped_file.run_if(on_message::<FileDragAndDrop>),
                request_quit.run_if(on_message::<WindowCloseRequested>),
                document::watch_the_file,
                document::entitle_window,
            )
                .chain(),
        )
        .add_systems(Last, recovery::keep_a_copy);
}

pub(super) fn menu(ui: &mut Ui, world: &mut World) {
    let entry = |ui: &mut Ui, key: Shortcut| ui.add(Button::new(key.action).shortcut_text(key.label())).clicked();
    for (key, run) in COMMANDS {
        if entry(ui, key) {
            run(world);
        }
        if key == OPEN {
            recent_files(ui, world);
            ui.separator();
        }
    }
    if ui.button("Title and notes…").clicked() {
        prompts::show(world, Prompt::Describe(world.resource::<Description>().clone()));
    }
    ui.separator();
    if ui.button("Export the recording as CSV…").clicked() {
        let selected: Vec<_> = world.resource::<Selection>().0.iter().copied().collect();
        let (columns, rows) = crate::measure::export::table(world, &selected);
        export_table(world, columns, rows);
    }
    if ui.button("Export the view as PNG…").clicked() {
        picker::ask(world, Purpose::Picture);
    }
    export::dialect_checkbox(ui, world);
    ui.separator();
    if entry(ui, QUIT) {
        request_quit(world);
    }
}

fn recent_files(ui: &mut Ui, world: &mut World) {
    let recent = world.resource::<Preferences>().recent().to_vec();
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        ui.menu_button("Open recent", |ui| {
            for path in recent {
                if ui.button(file_name(&path)).on_hover_text(path.display().to_string()).clicked() {
                    guard::request(world, Intent::Open(Source::File(path)));
                }
            }
        })
    });
}

pub(super) fn dialogs(ctx: &Context, world: &mut World) {
    prompts::run(ctx, world);
    offers::show(ctx, world);
    COMMANDS.iter().filter(|(key, _)| key.pressed(ctx)).for_each(|(_, run)| run(world));
}

/// The title and the notes of the open scene.
pub(super) fn heading(world: &World) -> (String, String) {
    let Description { title, notes, .. } = world.resource::<Description>();
    (if title.trim().is_empty() { world.resource::<Document>().name() } else { title.clone() }, notes.clone())
}

/// Opens the scene that the command line names.
pub(super) fn open_first(world: &mut World, scene: Option<&Path>) -> Result<(), String> {
    let source = match scene {
        Some(path) => match catalogue::resolve(path).map_err(|error| error.to_string())? {
            Some(built_in) => Source::BuiltIn(built_in),
            None => Source::File(path.to_owned()),
        },
        None => Source::BuiltIn(&catalogue::BUILT_IN[0]),
    };
    document::open(world, source).map_err(|error| error.to_string())
}

/// Switches to the built-in scene of that name, or else to that file, once the open scene's edits are safe.
pub(super) fn request_open(world: &mut World, scene: &Path) {
    let built_in = catalogue::BUILT_IN.iter().find(|built_in| scene == Path::new(built_in.name));
    guard::request(world, Intent::Open(built_in.map_or_else(|| Source::File(scene.to_owned()), Source::BuiltIn)));
}

pub(super) fn request_quit(world: &mut World) {
    guard::request(world, Intent::Quit);
}

fn open_dropped_file(world: &mut World) {
    let dropped = world.resource_mut::<Messages<FileDragAndDrop>>().drain().find_map(|event| match event {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf),
        _ => None,
    });
    if let Some(path) = dropped {
        guard::request(world, Intent::Open(Source::File(path)));
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

fn notify(world: &mut World, message: String) {
    world.resource_mut::<Notices>().tell(message);
}
