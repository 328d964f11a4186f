//! Asks for a path. The system's dialog and a box to type in are open together, because nothing tells a system
//! that has no dialog from a user who cancels it, except how soon the answer comes.

use std::{
    env,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};
use bevy_egui::egui::{RichText, Ui};

use super::{
    Preferences,
    document::{self, Document, Source},
    export::{self, Export},
    guard::{self, Intent},
    prompts::{self, Answer, Prompt},
    typed_path::TypedPath,
};
use crate::{ui::screenshot, view::palette};

/// Nobody cancels a dialog sooner than this, so there was none.
const QUICKEST_CANCEL: Duration = Duration::from_millis(700);

/// What the path is for.
#[derive(Clone)]
pub(super) enum Purpose {
    Open,
    Save { then: Option<Intent> },
    Table(Export),
    Picture,
}

impl Purpose {
    /// The dialog's title, the name of the file type and its ending.
    fn words(&self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Open => ("Open a scene", "Scenes", "toml"),
            Self::Save { .. } => ("Save the scene", "Scenes", "toml"),
            Self::Table(_) => ("Export the recording", "Tables", "csv"),
            Self::Picture => ("Export the view", "Pictures", "png"),
        }
    }

    fn writes(&self) -> bool {
        !matches!(self, Self::Open)
    }

    fn fulfil(&self, world: &mut World, path: &Path) -> Result<(), String> {
        match self {
            Self::Open => guard::attempt(world, Intent::Open(Source::File(path.to_owned()))),
            Self::Save { then } => {
                document::save(world, path).map_err(|error| error.to_string())?;
                then.iter().for_each(|intent| guard::request(world, intent.clone()));
                Ok(())
            }
            Self::Table(table) => table.write(world, path),
            Self::Picture => {
                screenshot::export_view(world, path.to_owned());
                Ok(())
            }
        }
    }

    pub(super) fn fulfil_or_report(&self, world: &mut World, path: &Path) {
        if let Err(message) = self.fulfil(world, path) {
            prompts::show(world, Prompt::Failure(message));
        }
    }
}

pub(super) struct Picker {
    purpose: Purpose,
    typed: TypedPath,
    /// Gives the path that was chosen, and how long the dialog was open.
    system_dialog: Option<Task<(Option<PathBuf>, Duration)>>,
    failure: Option<String>,
}

pub(super) fn ask(world: &mut World, purpose: Purpose) {
    let (document, (.., ending)) = (world.resource::<Document>(), purpose.words());
    let last_file = document.path.as_ref().or(world.resource::<Preferences>().recent().first());
    let folder = last_file.and_then(|path| path.parent()).filter(|folder| folder.is_dir()).map(Path::to_owned);
    let folder = folder.or_else(|| env::current_dir().ok()).unwrap_or_default();
    let name = if purpose.writes() { format!("{}.{ending}", document.name()) } else { String::new() };
    let is_attended = !world.contains_resource::<screenshot::Unattended>();
    let system_dialog = (is_attended && may_have_system_dialog()).then(|| open_system_dialog(&purpose, &folder, &name));
    let picker = Picker { typed: TypedPath::new(folder, name, ending), purpose, system_dialog, failure: None };
    prompts::show(world, Prompt::Path(Box::new(picker)));
}

impl Picker {
    /// Whether it is still needed.
    pub(super) fn run(&mut self, ui: &mut Ui, world: &mut World) -> bool {
        ui.heading(self.purpose.words().0);
        if self.system_dialog.is_some() {
            ui.label("Choose a file in the system's dialog, or type its path here.");
        }
        let is_chosen = self.typed.show(ui);
        if matches!(self.purpose, Purpose::Table(_)) {
            export::dialect_checkbox(ui, world);
        }
        if let Some(failure) = &self.failure {
            ui.label(RichText::new(failure).color(palette::ERROR));
        }
        let answer = prompts::buttons(ui, if self.purpose.writes() { "Save" } else { "Open" }, None);
        if let Some((path, open_for)) = self.system_dialog.as_mut().and_then(check_ready) {
            self.system_dialog = None;
            return path.map_or(open_for < QUICKEST_CANCEL, |path| !self.accept(world, &path, true));
        }
        if is_chosen || answer == Some(Answer::Yes) {
            return self.typed.take().is_none_or(|path| !self.accept(world, &path, false));
        }
        answer.is_none()
    }

    /// Whether the path was taken. The system's dialog asks by itself before it replaces a file.
    fn accept(&mut self, world: &mut World, chosen: &Path, may_replace: bool) -> bool {
        let (.., ending) = self.purpose.words();
        let has_ending = chosen.extension().is_some_and(|given| given.eq_ignore_ascii_case(ending));
        let is_complete = has_ending || !self.purpose.writes() && chosen.exists();
        let path = if is_complete { chosen.to_owned() } else { chosen.with_added_extension(ending) };
        if self.purpose.writes() && path.exists() && !(may_replace && is_complete) {
            prompts::show(world, Prompt::Replace { path, purpose: self.purpose.clone(), why: "exists already" });
            return true;
        }
        self.failure = self.purpose.fulfil(world, &path).err();
        self.failure.is_none()
    }
}

/// On Linux the dialog comes from the desktop's message bus, or else from `zenity`.
fn may_have_system_dialog() -> bool {
    let has_bus = env::var_os("DBUS_SESSION_BUS_ADDRESS").is_some()
        || env::var_os("XDG_RUNTIME_DIR").is_some_and(|folder| Path::new(&folder).join("bus").exists());
    let has_zenity = || env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|f| f.join("zenity").exists());
    !cfg!(target_os = "linux") || has_bus || has_zenity()
}

fn open_system_dialog(purpose: &Purpose, folder: &Path, name: &str) -> Task<(Option<PathBuf>, Duration)> {
    let (title, kind, ending) = purpose.words();
    let dialog = rfd::AsyncFileDialog::new().set_title(title).add_filter(kind, &[ending]).set_directory(folder);
    let name = purpose.writes().then(|| name.to_owned());
    IoTaskPool::get().spawn(async move {
        let opened = Instant::now();
        let file = match name {
            Some(name) => dialog.set_file_name(name).save_file().await,
            None => dialog.pick_file().await,
        };
        (file.map(|file| file.path().to_owned()), opened.elapsed())
    })
}
