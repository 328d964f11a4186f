//! A touch screen: one finger is the left mouse button, and two pinch and pan.

use std::time::Duration;

use bevy::{
    input::{ButtonState, gestures::PinchGesture, mouse::MouseButtonInput, touch::TouchPhase},
    prelude::*,
    window::WindowEvent,
};

/// Fingers count as at least this many pixels apart, so that two which meet do not zoom without end.
const NARROWEST_PINCH: f32 = 20.0;
/// A finger presses once it has been down so long or moved by so many pixels. Until then a second may make it a pinch.
const PATIENCE: (Duration, f32) = (Duration::from_millis(120), 16.0);

#[derive(Default)]
pub(super) struct Fingers {
    /// Each with its place, in the order in which they came down.
    down: Vec<(u64, Vec2)>,
    role: Role,
}

#[derive(Clone, Copy, Default)]
enum Role {
    #[default]
    Idle,
    /// With its start, and the time of that.
    Undecided(TouchInput, Duration),
    Pressing(TouchInput),
    /// With where the middle of the two fingers was at first, until they pan as the middle button does.
    Pinching(Option<Vec2>),
}

impl Fingers {
    /// Presses for a finger that has waited long enough.
    pub(super) fn wait(&mut self, now: Duration) -> Vec<WindowEvent> {
        if matches!(self.role, Role::Undecided(_, since) if now >= since + PATIENCE.0) {
            self.press()
        } else {
            Vec::new()
        }
    }

    /// What a mouse and a trackpad would report for this.
    pub(super) fn as_mouse(&mut self, touch: &TouchInput, now: Duration) -> Vec<WindowEvent> {
        let (TouchInput { id, phase, position, window, .. }, before) = (*touch, self.pair());
        match phase {
            TouchPhase::Started => self.down.push((id, position)),
            TouchPhase::Moved => self.down.iter_mut().filter(|it| it.0 == id).for_each(|it| it.1 = position),
            TouchPhase::Ended | TouchPhase::Canceled => self.down.retain(|(finger, _)| *finger != id),
        }
        match (phase, self.role, self.pair()) {
            (TouchPhase::Started, _, None) => {
                self.role = Role::Undecided(*touch, now);
                Vec::new()
            }
            (TouchPhase::Started, _, Some((middle, _))) => {
                let released = self.release(window);
                self.role = Role::Pinching(Some(middle));
                released
            }
            (TouchPhase::Moved, Role::Pinching(start), Some((middle, spread))) => {
                let mut events = Vec::new();
                if let Some(start) = start.filter(|start| start.distance(middle) > PATIENCE.1) {
                    self.role = Role::Pinching(None);
                    events = vec![moved(window, start), button(window, MouseButton::Middle, ButtonState::Pressed)];
                }
                events.push(moved(window, middle));
                events.extend(before.map(|(_, before)| PinchGesture((spread / before).ln()).into()));
                events
            }
            (_, Role::Idle, _) => Vec::new(),
            (_, Role::Pinching(_), _) => self.release(window),
            (TouchPhase::Moved, Role::Undecided(first, _), _) if first.position.distance(position) < PATIENCE.1 => {
                Vec::new()
            }
            (TouchPhase::Moved, ..) => [self.press(), vec![moved(window, position)]].concat(),
            _ => [self.press(), vec![moved(window, position)], self.release(window)].concat(),
        }
    }

    /// egui is told of this one finger, since it scrolls a panel only under a touch.
    fn press(&mut self) -> Vec<WindowEvent> {
        let Role::Undecided(first, _) = self.role else { return Vec::new() };
        self.role = Role::Pressing(first);
        vec![
            first.into(),
            moved(first.window, first.position),
            button(first.window, MouseButton::Left, ButtonState::Pressed),
        ]
    }

    fn release(&mut self, window: Entity) -> Vec<WindowEvent> {
        let mut events = match std::mem::take(&mut self.role) {
            Role::Pressing(first) => {
                vec![
                    button(window, MouseButton::Left, ButtonState::Released),
                    TouchInput { phase: TouchPhase::Ended, ..first }.into(),
                ]
            }
            Role::Pinching(None) => vec![button(window, MouseButton::Middle, ButtonState::Released)],
            _ => Vec::new(),
        };
        events.push(CursorLeft { window }.into());
        events
    }

    /// The middle of the first two, and their distance.
    fn pair(&self) -> Option<(Vec2, f32)> {
        let [(_, first), (_, second), ..] = self.down[..] else { return None };
        Some((first.midpoint(second), first.distance(second).max(NARROWEST_PINCH)))
    }
}

fn moved(window: Entity, position: Vec2) -> WindowEvent {
    CursorMoved { window, position, delta: None }.into()
}

fn button(window: Entity, button: MouseButton, state: ButtonState) -> WindowEvent {
    MouseButtonInput { button, state, window }.into()
}
