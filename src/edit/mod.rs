//! What is done to a scene: the document, edits, undo and the timeline.

#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports, reason = "only the window edits and rewinds"))]

mod action;
pub(crate) mod bodies;
mod branch;
pub(crate) mod cloth;
mod document;
mod draft;
mod handout;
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
mod restrictions;
mod selection;
mod set;
pub(crate) mod ship;
#[cfg(test)]
pub(crate) mod tests;
mod undo;
mod variables;

use bevy::prelude::*;

pub(crate) use action::{Edit, Scope};
pub(crate) use document::{Document, Preview, Revision, own_revision, revision};
pub(crate) use draft::{as_built, replica, replica_of};
pub(crate) use handout::{begin_preview, draw_hidden, end_preview, enrol, handout};
pub(crate) use history::{History, TimelineChanged, follow_step};
pub(crate) use notices::Notices;
pub(crate) use opening::{SceneOpened, capture, open};
pub(crate) use paper::{Describe, SetWorksheet};
pub(crate) use parameters::SetParameters;
pub(crate) use queue::{Edits, apply_edits};
pub(crate) use restrictions::Restrictions;
pub(crate) use selection::Selection;
pub(crate) use set::{Set, Several, Target};
pub(crate) use undo::Undo;
pub(crate) use variables::{Variable, Vary};

/// The document, undo and the timeline. Add it after the physics.
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((queue::plugin, history::plugin))
        .init_resource::<Notices>()
        .init_resource::<Selection>()
        .init_resource::<Undo>()
        .init_resource::<Document>();
}
