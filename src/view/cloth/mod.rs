//! Draws the cloth.

use bevy::prelude::*;

pub(super) fn plugin(_app: &mut App) {}
