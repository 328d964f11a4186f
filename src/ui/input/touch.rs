//! A touch screen: the first finger is the left mouse button, and a second one pinches.

use bevy::{
    input::{ButtonState, gestures::PinchGesture, mouse::MouseButtonInput, touch::TouchPhase},
    prelude::*,
    window::WindowEvent,
};

/// Fingers count as at least this many pixels apart, so that two which meet do not zoom without end.
const NARROWEST_PINCH: f32 = 20.0;

#[derive(Default)]
pub(super) struct Fingers {
    /// Each with its place, in the order in which they came down.
    down: Vec<(u64, Vec2)>,
    /// The one that is the mouse.
    leading: Option<u64>,
}

impl Fingers {
    /// What a mouse and a trackpad would report for this.
    pub(super) fn as_mouse(&mut self, touch: &TouchInput) -> Vec<WindowEvent> {
        let TouchInput { id, phase, position, window, .. } = *touch;
        if phase == TouchPhase::Started && self.down.is_empty() {
            self.leading = Some(id);
        }
        let moved = CursorMoved { window, position, delta: None }.into();
        let button = |state| MouseButtonInput { button: MouseButton::Left, state, window }.into();
        // egui is told of this one finger, since it scrolls a panel only under a touch.
        let mut events = match phase {
            _ if self.leading != Some(id) => Vec::new(),
            TouchPhase::Started => vec![(*touch).into(), moved, button(ButtonState::Pressed)],
            TouchPhase::Moved => vec![moved],
            TouchPhase::Ended | TouchPhase::Canceled => {
                self.leading = None;
                vec![moved, button(ButtonState::Released), (*touch).into(), CursorLeft { window }.into()]
            }
        };
        match phase {
            TouchPhase::Started => self.down.push((id, position)),
            TouchPhase::Moved => events.extend(self.pinch(id, position).map(WindowEvent::from)),
            TouchPhase::Ended | TouchPhase::Canceled => self.down.retain(|(finger, _)| *finger != id),
        }
        events
    }

    fn pinch(&mut self, id: u64, position: Vec2) -> Option<PinchGesture> {
        let before = self.spread();
        self.down.iter_mut().find(|(finger, _)| *finger == id)?.1 = position;
        Some(PinchGesture((self.spread()? / before?).ln()))
    }

    fn spread(&self) -> Option<f32> {
        let [(_, first), (_, second), ..] = self.down[..] else { return None };
        Some(first.distance(second).max(NARROWEST_PINCH))
    }
}
