//! Draws the bodies.

use bevy::prelude::*;

pub(super) fn plugin(_app: &mut App) {}
