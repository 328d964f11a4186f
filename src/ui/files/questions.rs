//! Questions that must be answered before anything else happens. One is shown at a time.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{export::Export, kinds::FileKind, open_file::Source, share::Sharing, typed_path::TypedPath};
use crate::{
    platform::Dialog,
    scene::Description,
    text::{Phrase, Text, t},
    ui::pictures::{Shot, ShotKind},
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
    Import,
    Export(Export),
    Picture(Shot),
}

impl Purpose {
    pub(super) fn title(&self) -> Phrase {
        match self {
            Self::Open => t!("files-open-title"),
            Self::Save { .. } => t!("files-save-title"),
            Self::Import => t!("files-import-title"),
            Self::Export(export) => export.title,
            Self::Picture(Shot { kind: ShotKind::Page(_), .. }) => t!("files-report-title"),
            Self::Picture(_) => t!("files-picture-title"),
        }
    }

    pub(super) fn kind(&self) -> FileKind {
        match self {
            Self::Open | Self::Save { .. } => FileKind::SCENE,
            Self::Import => FileKind::ANY_TABLE,
            Self::Export(export) => export.kind,
            Self::Picture(shot) => match shot.kind {
                ShotKind::Still => FileKind::PNG,
                ShotKind::Film(_) => FileKind::GIF,
                ShotKind::Page(_) => FileKind::HTML,
            },
        }
    }

    pub(super) fn writes(&self) -> bool {
        !matches!(self, Self::Open | Self::Import)
    }
}

pub(super) enum Prompt {
    Unsaved(Intent),
    Quit,
    Path(Box<PathPrompt>),
    Replace {
        path: PathBuf,
        purpose: Purpose,
        warning: Text,
    },
    /// A table could be read in two ways.
    DecimalSign {
        path: PathBuf,
        doubt: Text,
    },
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
