//! What is done to a scene: the document, edits, undo and the timeline.

#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports, reason = "only the window edits and rewinds"))]

pub(crate) mod bodies;
pub(crate) mod cloth;
mod document;
mod history;
mod keyframes;
mod queue;
mod selection;
pub(crate) mod ship;
mod start;
#[cfg(test)]
pub(crate) mod tests;
mod undo;

use bevy::prelude::*;

pub(crate) use document::{Describe, Document, SceneOpened, SetWorksheet, capture, open};
pub(crate) use history::{History, TimelineChanged, follow_step};
pub(crate) use queue::{Edit, Edits, Notices, Scope, apply_edits};
pub(crate) use selection::{Selection, subject_name};
pub(crate) use start::{Revision, as_built, replica, revision};
pub(crate) use undo::Undo;

/// The document, undo and the timeline. Add it after the physics.
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((queue::plugin, history::plugin)).init_resource::<Document>();
    start::scene_loaded(app.world_mut());
}
