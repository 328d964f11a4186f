//! The list of tools, with their keys and words.

use bevy::prelude::*;

use crate::{
    text::{Phrase, t},
    ui::keys::Shortcut,
};

/// What the left button does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tool {
    #[default]
    Look,
    Grab,
    Pin,
    Cut,
}

impl Tool {
    pub(super) const ALL: [Self; 4] = [Self::Look, Self::Grab, Self::Pin, Self::Cut];

    pub(super) fn name(self) -> Phrase {
        match self {
            Self::Look => t!("cloth-look"),
            Self::Grab => t!("cloth-grab"),
            Self::Pin => t!("cloth-pin"),
            Self::Cut => t!("cloth-cut"),
        }
    }

    pub(super) const fn key(self) -> Shortcut {
        match self {
            Self::Look => Shortcut::new(KeyCode::Digit1, t!("cloth-look-key")),
            Self::Grab => Shortcut::new(KeyCode::Digit2, t!("cloth-grab-key")),
            Self::Pin => Shortcut::new(KeyCode::Digit3, t!("cloth-pin-key")),
            Self::Cut => Shortcut::new(KeyCode::Digit4, t!("cloth-cut-key")),
        }
    }

    pub(super) fn advice(self) -> Phrase {
        match self {
            Self::Look => t!("cloth-look-advice"),
            Self::Grab => t!("cloth-grab-advice"),
            Self::Pin => t!("cloth-pin-advice"),
            Self::Cut => t!("cloth-cut-advice"),
        }
    }
}
