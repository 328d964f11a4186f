//! The cloth's keys.

use bevy::prelude::*;

use super::tool::Tool;
use crate::{text::t, ui::keys::Shortcut};

pub(super) const WIREFRAME: Shortcut = Shortcut::new(KeyCode::KeyW, t!("cloth-wireframe-key"));
pub(super) const GRAVITY: Shortcut = Shortcut::new(KeyCode::KeyG, t!("cloth-gravity-key"));

pub(in crate::ui) const SHORTCUTS: &[Shortcut] =
    &[Tool::Look.key(), Tool::Grab.key(), Tool::Pin.key(), Tool::Cut.key(), WIREFRAME, GRAVITY];
