//! Which shortcut a key stands for, whatever the keyboard's layout.
//!
//! On a layout with Latin letters a key is what it types. On any other it is the key that a US keyboard has there.

use bevy::input::keyboard::{Key as Typed, KeyCode, KeyboardInput};
use bevy_egui::{
    egui::{Key, Modifiers},
    helpers::{bevy_to_egui_key, bevy_to_egui_physical_key},
};

/// The system does not name its layout, so the last letter that was typed tells.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum KeyboardLayout {
    #[default]
    Latin,
    Other,
}

impl KeyboardLayout {
    pub(super) fn learn(&mut self, input: &KeyboardInput) {
        match character(input) {
            Some(letter) if letter.is_ascii_alphabetic() => *self = Self::Latin,
            // Accented Latin letters come before Greek, but for one block.
            Some('\u{1e00}'..='\u{1eff}') => {}
            Some(letter @ '\u{370}'..) if letter.is_alphabetic() => *self = Self::Other,
            _ => {}
        }
    }

    /// The key as shortcuts name it, and the modifiers without those that were only needed to type it.
    pub(super) fn meaning(self, input: &KeyboardInput, held: Modifiers) -> Option<(Key, Modifiers)> {
        let position = bevy_to_egui_physical_key(&input.key_code);
        let by_position = position.map(|key| (key, held));
        let sign = |key| Some((key, Modifiers { shift: false, alt: false, ..held }));
        let is_digit_key = position.is_some_and(|key| key.name().starts_with(|it: char| it.is_ascii_digit()));
        let Some(typed) = character(input) else {
            let is_accent = matches!(input.logical_key, Typed::Dead(_)) && self == Self::Latin && !is_digit_key;
            return bevy_to_egui_key(&input.logical_key).map(|key| (key, held)).or(by_position.filter(|_| !is_accent));
        };
        let named = || Key::from_name(typed.encode_utf8(&mut [0; 4]));
        match (typed, input.key_code) {
            ('a'..='z' | 'A'..='Z', _) => Some((named()?, held)),
            // French keyboards need Shift for digits.
            ('0'..='9', _) => Some((named()?, Modifiers { shift: false, ..held })),
            // Czech ones have a plus where the 1 is.
            ('+', KeyCode::Digit1) if !held.shift => by_position,
            ('+' | '=', _) => sign(Key::Equals),
            ('-', _) => sign(Key::Minus),
            _ if self == Self::Other => by_position,
            ('[' | ']' | ',', _) => sign(named()?),
            // What the comma's key types with Shift on English, German and French keyboards.
            ('<', _) | (';', KeyCode::Comma) | ('?', KeyCode::KeyM) if held.shift => Some((Key::Comma, held)),
            _ => by_position.filter(|_| is_digit_key),
        }
    }
}

fn character(input: &KeyboardInput) -> Option<char> {
    if let Typed::Character(text) = &input.logical_key { text.chars().next() } else { None }
}
