//! Every way of leaving a scene passes through here, and stops at a question if there are unsaved edits.

use std::path::Path;

use bevy::{prelude::*, window::PrimaryWindow};

use super::{
    export::Recorded,
    open_file::{self, OpenFile, Source, file_name},
    questions::{self, Intent, PathPrompt, Prompt, Purpose},
    recovery,
    typed_path::TypedPath,
};
use crate::{
    edit::Notices,
    platform::{self, Dialog, DialogRequest, FileError, IN_BROWSER, PathKind, Preferences},
    scene::{SceneError, catalogue},
    text::{t, worded},
    ui::screenshot,
};

worded! {
    pub(super) enum Mishap {
        Scene { cause: SceneError } => t!("files-bad-scene"),
        Table { file: String, cause: FileError } => t!("files-not-saved"),
    }
}

impl From<SceneError> for Mishap {
    fn from(cause: SceneError) -> Self {
        Self::Scene { cause }
    }
}

/// Switches to the built-in scene of that name, or else to that link or file, once the open scene's edits are safe.
pub(in crate::ui) fn request_open(world: &mut World, scene: &Path) {
    let built_in = catalogue::BUILT_IN.iter().find(|built_in| scene == Path::new(built_in.name));
    or_report(world, |world| {
        let source = built_in.map_or_else(|| Source::named(scene), |built_in| Ok(Source::BuiltIn(built_in)))?;
        attempt(world, Intent::Open(source))
    });
}

pub(in crate::ui) fn request_quit(world: &mut World) {
    request(world, Intent::Quit);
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
    ask_for_path(world, Purpose::Table(Recorded { columns, rows: rows.into() }));
}

/// The system's dialog and a box to type in are open together, because the dialog may never appear.
pub(super) fn ask_for_path(world: &mut World, purpose: Purpose) {
    let window = world.query_filtered::<Entity, With<PrimaryWindow>>().single(world).ok();
    let (file, (file_type, ending)) = (world.resource::<OpenFile>(), purpose.file_type());
    let last_file = file.path.as_ref().or(world.resource::<Preferences>().recent().first());
    let folder = last_file.and_then(|path| path.parent()).filter(|it| platform::path_kind(it) == PathKind::Folder);
    let folder = folder.map_or_else(platform::current_folder, Path::to_owned);
    let name = purpose.writes().then(|| format!("{}.{ending}", file.name()));
    let request = DialogRequest { title: purpose.title(), file_type, ending, folder: &folder, name: name.as_deref() };
    let dialog = window.and_then(|window| Dialog::open(window, &request));
    if IN_BROWSER && !purpose.writes() {
        return;
    }
    let typed = TypedPath::new(folder, name.unwrap_or_default(), ending);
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
        Purpose::Table(table) => {
            table.write(world, path).map_err(|cause| Mishap::Table { file: platform::shown(path), cause })?;
        }
        Purpose::Picture => screenshot::export_view(world, path.to_owned()),
    }
    Ok(())
}
