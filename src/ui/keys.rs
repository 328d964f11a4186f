//! Keyboard shortcuts. They name physical keys, so they work with any layout.

use bevy::input::keyboard::KeyCode;
use bevy_egui::egui::{Context, Id, Modifiers};

use crate::text::Phrase;

/// A key, and what it does in the words of the help card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shortcut {
    key: KeyCode,
    command: bool,
    shift: bool,
    repeats: bool,
    pub(crate) action: Phrase,
}

impl Shortcut {
    pub(crate) const fn new(key: KeyCode, action: Phrase) -> Self {
        Self { key, command: false, shift: false, repeats: false, action }
    }

    /// With Ctrl, or with Cmd on a Mac.
    pub(crate) const fn command(self) -> Self {
        Self { command: true, ..self }
    }

    pub(crate) const fn shift(self) -> Self {
        Self { shift: true, ..self }
    }

    /// Fires again and again while the key is held.
    pub(crate) const fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// True in exactly one pass for each press.
    pub(crate) fn pressed(&self, ctx: &Context) -> bool {
        Keys::with(ctx, |keys| keys.press).is_some_and(|Press { key, modifiers, repeat }| {
            (key, modifiers.command, modifiers.shift) == (self.key, self.command, self.shift)
                && !modifiers.alt
                && (self.repeats || !repeat)
        })
    }

    pub(crate) fn held(&self, ctx: &Context) -> bool {
        Keys::with(ctx, |keys| keys.held.contains(&self.key))
    }

    /// Such as `Ctrl+Shift+Z`.
    pub(crate) fn label(&self) -> String {
        let name = format!("{:?}", self.key);
        let key = match self.key {
            KeyCode::Escape => "Esc",
            KeyCode::ArrowLeft => "←",
            KeyCode::ArrowRight => "→",
            KeyCode::ArrowUp => "↑",
            KeyCode::ArrowDown => "↓",
            KeyCode::Minus => "−",
            KeyCode::Equal => "=",
            KeyCode::BracketLeft => "[",
            KeyCode::BracketRight => "]",
            _ => name.trim_start_matches("Key").trim_start_matches("Digit"),
        };
        let command = if cfg!(target_os = "macos") { "Cmd+" } else { "Ctrl+" };
        [if self.command { command } else { "" }, if self.shift { "Shift+" } else { "" }, key].concat()
    }
}

/// Whether Esc was pressed and nothing else has taken it. Call it only with something to cancel: an Esc that
/// nobody claims quits.
pub(crate) fn claim_escape(ctx: &Context) -> bool {
    Keys::with(ctx, |keys| keys.press.take_if(|press| press.key == KeyCode::Escape && !press.repeat).is_some())
}

/// The keyboard as one pass of the interface sees it. It is kept in egui's memory, where every widget can reach it.
#[derive(Clone, Default)]
pub(super) struct Keys {
    pub(super) press: Option<Press>,
    pub(super) held: Vec<KeyCode>,
    /// Counts what the user begins: a click, a drag or a key stroke.
    pub(super) gesture: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Press {
    pub(super) key: KeyCode,
    pub(super) modifiers: Modifiers,
    pub(super) repeat: bool,
}

impl Keys {
    pub(super) fn with<R>(ctx: &Context, read: impl FnOnce(&mut Self) -> R) -> R {
        ctx.data_mut(|data| read(data.get_temp_mut_or_default(Id::NULL)))
    }
}
