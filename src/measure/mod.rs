//! What is read from a simulation: quantities, recordings, predictions, tables, sweeps, fits, and how far to trust them.

#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports, reason = "only the window plots"))]

pub(crate) mod audit;
pub(crate) mod balance;
pub(crate) mod data;
pub(crate) mod diagram;
pub(crate) mod export;
mod fault;
pub(crate) mod live;
pub(crate) mod quantity;
pub(crate) mod recording;
pub(crate) mod study;
mod subject;
pub(crate) mod table;
pub(crate) mod theory;
pub(crate) mod traps;

use bevy::prelude::*;

pub(crate) use fault::fault;
pub(crate) use subject::{subject_key, subject_label};

/// Records the run. Add it after the edits.
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((recording::plugin, balance::plugin));
}
