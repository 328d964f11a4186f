//! What is done to a simulation and what is read from it: edits, history, measurements and tables.

#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports, reason = "only the window edits and rewinds"))]

pub(crate) mod bodies;
pub(crate) mod cloth;
pub(crate) mod edit;
pub(crate) mod export;
pub(crate) mod formula;
pub(crate) mod history;
mod keyframes;
pub(crate) mod quantity;
pub(crate) mod recording;
mod selection;
pub(crate) mod ship;
mod start;
pub(crate) mod table;
#[cfg(test)]
mod tests;
pub(crate) mod theory;
mod undo;

use bevy::prelude::*;

pub(crate) use crate::scene::prediction::Subject;
pub(crate) use selection::{Selection, subject_name};
pub(crate) use start::{Revision, as_built, revision, scene_loaded, scene_loaded_in_mid_run, worksheet_changed};
pub(crate) use undo::Undo;

/// Edits, undo, the timeline and the recordings. Add it after the physics.
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((edit::plugin, history::plugin, recording::plugin));
    scene_loaded(app.world_mut());
}
