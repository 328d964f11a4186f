//! Every way of leaving a scene passes through here, and stops at a question if there are unsaved edits.

use std::path::{Path, PathBuf};

use bevy::{prelude::*, window::PrimaryWindow};
use bevy_egui::egui::Ui;

use super::{
    export::Export,
    import,
    kinds::FileKind,
    open_file::{self, OpenFile, Source, file_name},
    questions::{self, Intent, PathPrompt, Prompt, Purpose},
    recovery,
    typed_path::TypedPath,
};
use crate::{
    edit::Notices,
    platform::{self, Dialog, DialogRequest, FileError, IN_BROWSER, PathKind, Preferences},
    scene::{SceneError, catalogue},
    text::{Text, t, worded},
    ui::pictures::{self, Shot},
    view::figure::Figure,
};

worded! {
    pub(super) enum Mishap {
        Scene { cause: SceneError } => t!("files-bad-scene"),
        Export { file: String, cause: FileError } => t!("files-not-saved"),
        Import { cause: Text } => t!("files-bad-table"),
    }
}

impl From<SceneError> for Mishap {
    fn from(cause: SceneError) -> Self {
        Self::Scene { cause }
    }
}

/// Switches to the built-in scene of that name, or else to that link or file, once the open scene's edits are safe. A
/// table joins the open scene.
pub(in crate::ui) fn request_open(world: &mut World, scene: &Path) {
    let built_in = catalogue::BUILT_IN.iter().find(|built_in| scene == Path::new(built_in.name));
    or_report(world, |world| {
        if import::is_table(scene) {
            return fulfil(world, &Purpose::Import, scene);
        }
        let source = built_in.map_or_else(|| Source::named(scene), |built_in| Ok(Source::BuiltIn(built_in)))?;
        attempt(world, Intent::Open(source))
    });
}

pub(super) fn take_dropped(world: &mut World, path: PathBuf) {
    if import::is_table(&path) { request_open(world, &path) } else { request(world, Intent::Open(Source::File(path))) }
}

pub(in crate::ui) fn request_quit(world: &mut World) {
    request(world, Intent::Quit);
}

/// For a key that is easily pressed once too often.
pub(in crate::ui) fn ask_to_quit(world: &mut World) {
    if open_file::is_edited(world) { request_quit(world) } else { questions::show(world, Prompt::Quit) }
}

pub(super) fn request(world: &mut World, intent: Intent) {
    or_report(world, |world| attempt(world, intent));
}

pub(super) fn or_report(world: &mut World, act: impl FnOnce(&mut World) -> Result<(), Mishap>) {
    if let Err(mishap) = act(world) {
        questions::show(world, Prompt::Failure(mishap.into()));
    }
}

fn attempt(world: &mut World, intent: Intent) -> Result<(), Mishap> {
    if !open_file::is_edited(world) {
        return proceed(world, &intent);
    }
    // Nobody should be asked to give up their edits for a file that does not open.
    if let Intent::Open(source) = &intent {
        source.load()?;
    }
    questions::show(world, Prompt::Unsaved(intent));
    Ok(())
}

/// Goes ahead, whatever is lost.
pub(super) fn proceed(world: &mut World, intent: &Intent) -> Result<(), Mishap> {
    match intent {
        Intent::Open(source) => {
            open_file::open(world, source)?;
            if let Source::Rescued(orphan) = source {
                recovery::adopt(world, orphan);
            }
        }
        Intent::Quit => {
            open_file::discard_edits(world);
            world.write_message(AppExit::Success);
        }
    }
    Ok(())
}

/// Saves to the open file, or asks for one, and goes on with `then` only once that has worked.
pub(super) fn save(world: &mut World, then: Option<Intent>) {
    let (file, purpose) = (world.resource::<OpenFile>(), Purpose::Save { then });
    match file.path.clone() {
        None => ask_for_path(world, purpose),
        Some(path) if file.is_outdated() => {
            let warning = t!("files-replace-changed", file = file_name(&path));
            questions::show(world, Prompt::Replace { path, purpose, warning });
        }
        Some(path) => or_report(world, |world| fulfil(world, &purpose, &path)),
    }
}

/// Asks for a path and writes the table there. A value that is not a number leaves its cell empty.
pub(in crate::ui) fn export_table(world: &mut World, columns: Vec<String>, rows: Vec<Vec<f64>>) {
    if rows.is_empty() {
        return world.resource_mut::<Notices>().tell(t!("files-nothing-recorded"));
    }
    export(world, Export::table(columns, rows));
}

pub(in crate::ui) fn export(world: &mut World, export: Export) {
    ask_for_path(world, Purpose::Export(export));
}

pub(in crate::ui) fn export_picture(world: &mut World, shot: Shot) {
    ask_for_path(world, Purpose::Picture(shot));
}

pub(in crate::ui) fn ask_for_table(world: &mut World) {
    ask_for_path(world, Purpose::Import);
}

/// The entries of a menu that export a graph.
pub(in crate::ui) fn figure_buttons(ui: &mut Ui, world: &mut World, figure: impl Fn(&World) -> Option<Figure>) {
    for (kind, words) in [(FileKind::SVG, t!("files-export-svg")), (FileKind::PNG, t!("files-export-png"))] {
        if ui.button(words).clicked() {
            match figure(world) {
                Some(figure) => export(world, Export::figure(figure, kind)),
                None => world.resource_mut::<Notices>().tell(t!("files-nothing-recorded")),
            }
        }
    }
}

/// The system's dialog and a box to type in are open together, because the dialog may never appear.
pub(super) fn ask_for_path(world: &mut World, purpose: Purpose) {
    let window = world.query_filtered::<Entity, With<PrimaryWindow>>().single(world).ok();
    let (file, FileKind { name: file_type, endings }) = (world.resource::<OpenFile>(), purpose.kind());
    let last_file = file.path.as_ref().or(world.resource::<Preferences>().recent().first());
    let folder = last_file.and_then(|path| path.parent()).filter(|it| platform::path_kind(it) == PathKind::Folder);
    let folder = folder.map_or_else(platform::current_folder, Path::to_owned);
    let suffix =
        if let Purpose::Export(Export { suffix: Some(it), .. }) = &purpose { format!("-{it}") } else { String::new() };
    let name = purpose.writes().then(|| format!("{}{suffix}.{}", file.name(), endings[0]));
    let request = DialogRequest { title: purpose.title(), file_type, endings, folder: &folder, name: name.as_deref() };
    let dialog = window.and_then(|window| Dialog::open(window, &request));
    if IN_BROWSER && !purpose.writes() {
        return;
    }
    let typed = TypedPath::new(folder, name.unwrap_or_default(), endings);
    questions::show(world, Prompt::Path(Box::new(PathPrompt { purpose, typed, dialog, failure: None })));
}

/// Does what the path was asked for.
pub(super) fn fulfil(world: &mut World, purpose: &Purpose, path: &Path) -> Result<(), Mishap> {
    match purpose {
        Purpose::Open => attempt(world, Intent::Open(Source::named(path)?))?,
        Purpose::Save { then } => {
            open_file::save(world, path)?;
            then.iter().for_each(|intent| request(world, intent.clone()));
        }
        Purpose::Import => import::import(world, path, None).map_err(|cause| Mishap::Import { cause })?,
        Purpose::Export(export) => {
            export.write(world, path).map_err(|cause| Mishap::Export { file: platform::shown(path), cause })?;
        }
        Purpose::Picture(shot) => pictures::begin(world, shot.clone(), path.to_owned()),
    }
    Ok(())
}
