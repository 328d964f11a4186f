//! A gesture from one point to another: a drag, or a click at each.

use bevy::math::DVec2;
use bevy_egui::egui::PointerButton;

use super::{Gesture, Hand, Progress};

struct Span<F> {
    pressed_at: DVec2,
    /// Shows what would be made, and makes it when its flag is set.
    sketch: F,
    awaits_click: bool,
}

pub(super) fn begin(hand: &Hand, sketch: impl FnMut(&mut Hand, bool) + Send + Sync + 'static) -> Box<dyn Gesture> {
    Box::new(Span { pressed_at: hand.point, sketch, awaits_click: false })
}

impl<F: FnMut(&mut Hand, bool) + Send + Sync> Gesture for Span<F> {
    fn follow(&mut self, hand: &mut Hand) -> Progress {
        if hand.was_pressed(PointerButton::Secondary) {
            return Progress::Done;
        }
        let is_end = match self.awaits_click {
            true => hand.was_pressed(PointerButton::Primary),
            false => !hand.is_down(PointerButton::Primary),
        };
        let is_done = is_end && hand.has_left(self.pressed_at);
        self.awaits_click |= is_end;
        (self.sketch)(hand, is_done);
        if is_done { Progress::Done } else { Progress::Going }
    }
}
