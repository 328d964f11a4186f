//! The impulses that a contact carries from one list of pairs to the next.

use bevy::platform::collections::HashMap;

/// By the slots or the keys of their pairs.
pub type WarmStarts = HashMap<[u32; 2], WarmStart>;

/// What a pair remembers when the list of pairs is made anew, for its bodies in the order of `Store::ordered`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WarmStart {
    /// The impulses of the last substep, from which the next one starts.
    pub normal: [f32; 2],
    pub friction: f32,
    pub rolling: f32,
    pub resting: [bool; 2],
    /// See [`Breakaway::overloads`](super::breakaway::Breakaway::overloads).
    pub overloads: u8,
}

impl WarmStart {
    /// The whole normal impulse.
    pub fn load(self) -> f32 {
        self.normal[0] + self.normal[1]
    }

    /// The same impulses with the bodies' roles exchanged.
    pub fn flipped_if(self, flipped: bool) -> Self {
        let Self { normal: [left, right], resting: [rests_left, rests_right], rolling, .. } = self;
        if flipped {
            Self { normal: [right, left], resting: [rests_right, rests_left], rolling: -rolling, ..self }
        } else {
            self
        }
    }
}
