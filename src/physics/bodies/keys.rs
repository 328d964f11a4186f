//! The keys of the keyboard that forces and motors can be put on.

use bevy::prelude::*;

/// An arrow, a letter or a digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(u8);

impl Key {
    /// As scene files spell them.
    pub const NAMES: [&'static str; 40] = [
        "Left", "Right", "Up", "Down", "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P",
        "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    ];

    /// One of [`Self::NAMES`], in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name)).map(|index| Self(index as u8))
    }

    /// Its entry in [`Self::NAMES`].
    pub fn name(self) -> &'static str {
        Self::NAMES[usize::from(self.0)]
    }
}

/// The keys that are down. The window sets it, and so may a program.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HeldKeys(u64);

impl HeldKeys {
    /// Presses or releases a key.
    pub fn set(&mut self, key: Key, is_down: bool) {
        self.0 = self.0 & !(1 << key.0) | u64::from(is_down) << key.0;
    }

    /// Whether a key is down.
    pub fn contains(self, key: Key) -> bool {
        self.0 & 1 << key.0 != 0
    }
}
