//! What a press begins.

use bevy::prelude::*;
use bevy_egui::egui::PointerButton;

use super::pointer::CanvasPointer;

/// It owns the pointer until it is done or cancelled.
pub(super) trait Gesture: Send + Sync {
    /// Called in every pass, from that of the press on.
    fn follow(&mut self, pointer: &mut CanvasPointer) -> GestureState;

    /// Ends it early. `take_back` is false when the scene has jumped, and what it did is gone already.
    fn cancel(&mut self, _world: &mut World, _take_back: bool) {}
}

#[derive(PartialEq)]
pub(super) enum GestureState {
    Going,
    Done,
}

impl GestureState {
    pub(super) fn while_held(pointer: &CanvasPointer) -> Self {
        if pointer.is_down(PointerButton::Primary) { Self::Going } else { Self::Done }
    }
}
