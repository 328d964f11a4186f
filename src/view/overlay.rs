//! The switch of the debug overlay, which each kind of scene draws in its own way.

use bevy::prelude::*;

/// Whether the debug overlay is shown.
#[derive(Resource, Default)]
pub(crate) struct Overlay(pub(crate) bool);
