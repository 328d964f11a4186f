//! What is done to a scene: the document, edits, undo and the timeline.

#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports, reason = "only the window edits and rewinds"))]

mod action;
pub(crate) mod bodies;
mod branch;
pub(crate) mod cloth;
mod document;
mod draft;
mod hands;
mod history;
mod keyframes;
mod notices;
mod opening;
mod paper;
mod parameters;
mod perform;
mod queue;
pub(crate) mod refusal;
mod selection;
mod set;
pub(crate) mod ship;
#[cfg(test)]
pub(crate) mod tests;
mod undo;

use bevy::prelude::*;

pub(crate) use action::{Edit, Scope};
pub(crate) use document::{Document, Revision, revision};
pub(crate) use draft::{as_built, replica};
pub(crate) use history::{History, TimelineChanged, follow_step};
pub(crate) use notices::Notices;
pub(crate) use opening::{SceneOpened, capture, open};
pub(crate) use paper::{Describe, SetWorksheet};
pub(crate) use parameters::SetParameters;
pub(crate) use queue::{Edits, apply_edits};
pub(crate) use selection::Selection;
pub(crate) use set::{Set, Target};
pub(crate) use undo::Undo;

/// The document, undo and the timeline. Add it after the physics.
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((queue::plugin, history::plugin))
        .init_resource::<Notices>()
        .init_resource::<Selection>()
        .init_resource::<Undo>()
        .init_resource::<Document>();
}
