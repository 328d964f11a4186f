//! A gesture from one point to another: a drag, or a click at each.

use bevy::math::DVec2;
use bevy_egui::egui::PointerButton;

use super::{
    gesture::{Gesture, GestureState},
    pointer::CanvasPointer,
};

struct TwoPoints<F> {
    pressed_at: DVec2,
    /// Shows what would be made, and makes it when its flag is set.
    sketch: F,
    awaits_click: bool,
}

pub(super) fn begin(
    pointer: &CanvasPointer,
    sketch: impl FnMut(&mut CanvasPointer, bool) + Send + Sync + 'static,
) -> Box<dyn Gesture> {
    Box::new(TwoPoints { pressed_at: pointer.point, sketch, awaits_click: false })
}

impl<F: FnMut(&mut CanvasPointer, bool) + Send + Sync> Gesture for TwoPoints<F> {
    fn follow(&mut self, pointer: &mut CanvasPointer) -> GestureState {
        if pointer.was_pressed(PointerButton::Secondary) {
            return GestureState::Done;
        }
        let is_end = match self.awaits_click {
            true => pointer.was_pressed(PointerButton::Primary),
            false => !pointer.is_down(PointerButton::Primary),
        };
        let is_done = is_end && pointer.has_left(self.pressed_at);
        self.awaits_click |= is_end;
        (self.sketch)(pointer, is_done);
        if is_done { GestureState::Done } else { GestureState::Going }
    }
}
