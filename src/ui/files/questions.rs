//! Questions that must be answered before anything else happens. One is shown at a time.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{export::Recorded, open_file::Source, share::Sharing, typed_path::TypedPath};
use crate::{
    platform::Dialog,
    scene::Description,
    text::{Phrase, Text, t},
};

/// What the user is about to do.
#[derive(Clone)]
pub(super) enum Intent {
    Open(Source),
    Quit,
}

/// What a path is for.
#[derive(Clone)]
pub(super) enum Purpose {
    Open,
    Save { then: Option<Intent> },
    Table(Recorded),
    Picture,
}

impl Purpose {
    pub(super) fn title(&self) -> Phrase {
        match self {
            Self::Open => t!("files-open-title"),
            Self::Save { .. } => t!("files-save-title"),
            Self::Table(_) => t!("files-table-title"),
            Self::Picture => t!("files-picture-title"),
        }
    }

    /// Its name and its ending.
    pub(super) fn file_type(&self) -> (Phrase, &'static str) {
        match self {
            Self::Open | Self::Save { .. } => (t!("files-type-scenes"), "toml"),
            Self::Table(_) => (t!("files-type-tables"), "csv"),
            Self::Picture => (t!("files-type-pictures"), "png"),
        }
    }

    pub(super) fn writes(&self) -> bool {
        !matches!(self, Self::Open)
    }
}

pub(super) enum Prompt {
    Unsaved(Intent),
    Path(Box<PathPrompt>),
    Replace { path: PathBuf, purpose: Purpose, warning: Text },
    Describe(Description),
    Share(Sharing),
    Failure(Text),
}

pub(super) struct PathPrompt {
    pub(super) purpose: Purpose,
    pub(super) typed: TypedPath,
    /// The system's dialog, while that is open too.
    pub(super) dialog: Option<Dialog>,
    pub(super) failure: Option<Text>,
}

#[derive(Resource, Default)]
pub(super) struct Shown(pub(super) Option<Prompt>);

/// The system's dialogs that have outlived their prompts. What is chosen in them still counts.
#[derive(Resource, Default)]
pub(super) struct Dialogs(pub(super) Vec<(Dialog, Purpose)>);

pub(super) fn show(world: &mut World, prompt: Prompt) {
    if let Some(replaced) = world.resource_mut::<Shown>().0.replace(prompt) {
        close(world, replaced);
    }
}

pub(super) fn close(world: &mut World, prompt: Prompt) {
    if let Prompt::Path(prompt) = prompt
        && let Some(dialog) = prompt.dialog
    {
        // The user has turned from what was to follow the save.
        let purpose =
            if let Purpose::Save { .. } = prompt.purpose { Purpose::Save { then: None } } else { prompt.purpose };
        world.resource_mut::<Dialogs>().0.push((dialog, purpose));
    }
}

/// Whether any of the system's dialogs is open.
pub(super) fn awaits_dialog(world: &World) -> bool {
    matches!(&world.resource::<Shown>().0, Some(Prompt::Path(prompt)) if prompt.dialog.is_some())
        || !world.resource::<Dialogs>().0.is_empty()
}
