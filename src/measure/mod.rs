//! What is read from a simulation: quantities, recordings, predictions and tables.

#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports, reason = "only the window plots"))]

pub(crate) mod export;
pub(crate) mod quantity;
pub(crate) mod recording;
pub(crate) mod table;
pub(crate) mod theory;

use bevy::prelude::*;

/// Records the run. Add it after the edits.
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(recording::plugin);
}
