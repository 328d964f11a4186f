//! What the parts of the ship's panel share.

use bevy::prelude::*;

use crate::{
    edit::{Edits, ship::ShipEdit},
    physics::ship::Flight,
    ui::widgets::Change,
};

/// A part of the panel reads the flight and asks for edits through this.
pub(super) struct Desk<'a> {
    pub(super) flight: &'a Flight,
    pub(super) world: &'a mut World,
}

impl Desk<'_> {
    pub(super) fn push(&mut self, edit: ShipEdit) {
        self.world.resource_mut::<Edits>().push(edit);
    }

    /// Makes an edit of what a control gives, if it gives anything.
    pub(super) fn offer<T>(&mut self, change: Option<Change<T>>, edit: impl FnOnce(T) -> ShipEdit) {
        if let Some(Change { value, gesture }) = change {
            self.world.resource_mut::<Edits>().push_in_gesture(edit(value), gesture);
        }
    }
}
