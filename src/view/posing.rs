//! The scene while its picture is taken.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{edit::Selection, scene::prediction::Subject};

/// While it is present, nothing is drawn that serves only to edit the scene: no handle, hint, highlight or message.
#[derive(Resource)]
pub(crate) struct Posing {
    pub(crate) is_light: bool,
}

/// What is drawn as selected.
#[derive(SystemParam)]
pub(super) struct Highlight<'w> {
    selection: Res<'w, Selection>,
    posing: Option<Res<'w, Posing>>,
}

impl Highlight<'_> {
    pub(super) fn selection(&self) -> Option<&Selection> {
        self.posing.is_none().then_some(&self.selection)
    }

    pub(super) fn has(&self, subject: Subject) -> bool {
        self.selection().is_some_and(|selection| selection.0.contains(&subject))
    }
}
