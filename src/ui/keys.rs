//! Keyboard shortcuts. They name the keys of a US keyboard, and `input` finds those on the user's own.

use bevy::input::keyboard::KeyCode;
use bevy_egui::{
    egui::{Context, Id, Key, Modifiers},
    helpers::bevy_to_egui_physical_key,
};

use crate::{
    platform::{self, IN_BROWSER},
    text::{Phrase, Text, t},
};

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

    /// In a browser, whose own shortcut this is, Shift and that key stand in for it.
    pub(crate) const fn in_browser(self, key: KeyCode) -> Self {
        if IN_BROWSER { Self { key, command: false, shift: true, ..self } } else { self }
    }

    /// Fires again and again while the key is held.
    pub(crate) const fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// True in exactly one pass for each press.
    pub(crate) fn pressed(&self, ctx: &Context) -> bool {
        Keys::with(ctx, |keys| keys.press).is_some_and(|Press { key, modifiers, repeat }| {
            (Some(key), modifiers.command, modifiers.shift) == (self.named_key(), self.command, self.shift)
                && !modifiers.alt
                && (self.repeats || !repeat)
        })
    }

    pub(crate) fn held(&self, ctx: &Context) -> bool {
        Keys::with(ctx, |keys| keys.held.iter().any(|(_, key)| Some(*key) == self.named_key()))
    }

    /// Such as `Ctrl+Shift+Z`. What is printed on a key is the same in every language.
    pub(crate) fn label(&self) -> Text {
        let key: Text = match self.key {
            KeyCode::Space => t!("keycap-space").into(),
            KeyCode::Comma => t!("keycap-comma").into(),
            KeyCode::Escape => "Esc".into(),
            KeyCode::ArrowLeft => "←".into(),
            KeyCode::ArrowRight => "→".into(),
            KeyCode::ArrowUp => "↑".into(),
            KeyCode::ArrowDown => "↓".into(),
            _ => self.named_key().map_or("?", Key::symbol_or_name).into(),
        };
        let command = if platform::is_mac() { "Cmd" } else { "Ctrl" };
        let parts = [self.command.then(|| command.into()), self.shift.then(|| "Shift".into()), Some(key)];
        Text::Joined(parts.into_iter().flatten().collect(), "+")
    }

    fn named_key(&self) -> Option<Key> {
        bevy_to_egui_physical_key(&self.key)
    }
}

pub(crate) fn is_any_pressed(ctx: &Context) -> bool {
    Keys::with(ctx, |keys| keys.press.is_some())
}

/// Whether Esc was pressed and nothing else has taken it. Call it only with something to cancel: an Esc that
/// nobody claims quits.
pub(crate) fn claim_escape(ctx: &Context) -> bool {
    Keys::with(ctx, |keys| keys.press.take_if(|press| press.key == Key::Escape && !press.repeat).is_some())
}

/// The keyboard as one pass of the interface sees it. It is kept in egui's memory, where every widget can reach it.
#[derive(Clone, Default)]
pub(super) struct Keys {
    pub(super) press: Option<Press>,
    /// Each key's position, and what it meant when it went down.
    pub(super) held: Vec<(KeyCode, Key)>,
    /// Counts what the user begins: a click, a drag or a key stroke.
    pub(super) gesture: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Press {
    pub(super) key: Key,
    pub(super) modifiers: Modifiers,
    pub(super) repeat: bool,
}

impl Keys {
    pub(super) fn with<R>(ctx: &Context, read: impl FnOnce(&mut Self) -> R) -> R {
        ctx.data_mut(|data| read(data.get_temp_mut_or_default(Id::NULL)))
    }
}
