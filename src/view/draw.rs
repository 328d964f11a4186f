//! When in a frame the scene is drawn.

use bevy::prelude::*;

/// The systems in `PostUpdate` that turn the simulation into what Bevy renders. The panels have run by then.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Draw;
