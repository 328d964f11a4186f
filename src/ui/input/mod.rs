//! Feeds the window's events to egui in the order in which they happened.
//!
//! egui sees one state of the pointer and the modifiers in a pass, so a slow frame would merge two clicks or lose the
//! Ctrl of a quick Ctrl+Z. Every key and button event therefore gets a pass of its own.

mod key_pointer;
mod keyboard;
mod layout;
#[cfg(test)]
mod tests;
mod touch;

use std::collections::VecDeque;

use bevy::{
    input::{mouse::MouseScrollUnit, touch::TouchPhase},
    prelude::*,
    window::{WindowEvent, WindowFocused},
};
use bevy_egui::{
    EguiClipboard, EguiGlobalSettings,
    egui::{self, Context, Event, PointerButton, Pos2},
};

use super::keys::Keys;
use keyboard::Keyboard;
use touch::Fingers;

/// The logarithm of the most that one report of a pinch may zoom.
const STRONGEST_PINCH: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    settings.auto_create_primary_context = false;
    let systems = &mut settings.input_system_settings;
    systems.run_write_window_pointer_moved_messages = false;
    systems.run_write_pointer_button_messages = false;
    systems.run_write_mouse_wheel_messages_system = false;
    systems.run_write_keyboard_input_messages_system = false;
    systems.run_write_window_touch_messages_system = false;
    systems.run_write_pinch_gesture_messages_system = false;
    #[cfg(target_family = "wasm")]
    {
        systems.run_write_web_clipboard_messages_system = false;
    }
    app.init_resource::<Input>().add_systems(PreUpdate, queue_events);
}

#[derive(Resource, Default)]
pub(super) struct Input {
    queue: VecDeque<WindowEvent>,
    pointer: Pos2,
    buttons: Vec<PointerButton>,
    keyboard: Keyboard,
    fingers: Fingers,
    /// Whether the arrow keys move the pointer.
    pub(super) keys_point: bool,
}

fn queue_events(mut events: MessageReader<WindowEvent>, input: ResMut<Input>, time: Res<Time<Real>>) {
    let Input { queue, fingers, .. } = input.into_inner();
    for event in events.read() {
        match event {
            WindowEvent::TouchInput(touch) => {
                queue.extend(fingers.as_mouse(touch, time.elapsed()).into_iter().filter(is_usable))
            }
            _ => queue.extend(is_usable(event).then(|| event.clone())),
        }
        if let WindowEvent::WindowFocused(WindowFocused { focused: false, .. }) = event {
            *fingers = default();
        }
    }
    queue.extend(fingers.wait(time.elapsed()).into_iter().filter(is_usable));
}

/// A trackpad can report a pinch that is not a number, and no view would recover from it.
fn is_usable(event: &WindowEvent) -> bool {
    match event {
        WindowEvent::CursorMoved(moved) => moved.position.is_finite(),
        WindowEvent::MouseWheel(wheel) => wheel.x.is_finite() && wheel.y.is_finite(),
        WindowEvent::PinchGesture(pinch) => pinch.0.is_finite(),
        WindowEvent::CursorLeft(_) | WindowEvent::TouchInput(_) => true,
        _ => stands_alone(event),
    }
}

fn stands_alone(event: &WindowEvent) -> bool {
    matches!(event, WindowEvent::KeyboardInput(_) | WindowEvent::MouseButtonInput(_) | WindowEvent::WindowFocused(_))
}

impl Input {
    /// Hands the pointer to the arrow keys, or takes it back. It starts here unless it is in the window.
    pub(super) fn switch_key_pointer(&mut self, start: Pos2) {
        self.keys_point ^= true;
        if self.pointer == Pos2::ZERO {
            self.pointer = start;
        }
    }

    pub(super) fn pointer(&self) -> Pos2 {
        self.pointer
    }

    pub(super) fn is_waiting(&self) -> bool {
        !self.queue.is_empty()
    }

    /// The events of the next pass: one key or button, one turn of the wheel, or a run of movements.
    pub(super) fn next_pass(&mut self, ctx: &Context, clipboard: &mut EguiClipboard) -> Vec<Event> {
        Keys::with(ctx, |keys| keys.press = None);
        let mut events = Vec::new();
        let mut next = self.queue.pop_front();
        while let Some(event) = next {
            self.translate(&event, ctx, clipboard, &mut events);
            let joins =
                |other: &mut _| !stands_alone(other) && std::mem::discriminant(other) == std::mem::discriminant(&event);
            next = self.queue.pop_front_if(joins);
        }
        events
    }

    fn translate(&mut self, event: &WindowEvent, ctx: &Context, clipboard: &mut EguiClipboard, out: &mut Vec<Event>) {
        match event {
            WindowEvent::CursorMoved(moved) => {
                self.pointer = egui::pos2(moved.position.x, moved.position.y) / ctx.zoom_factor();
                out.push(Event::PointerMoved(self.pointer));
            }
            WindowEvent::CursorLeft(_) if self.buttons.is_empty() => out.push(Event::PointerGone),
            WindowEvent::MouseWheel(wheel) => {
                let (unit, size) = match wheel.unit {
                    MouseScrollUnit::Line => (egui::MouseWheelUnit::Line, 1.0),
                    MouseScrollUnit::Pixel => (egui::MouseWheelUnit::Point, ctx.pixels_per_point()),
                };
                let (delta, phase) = (egui::vec2(wheel.x, wheel.y) / size, egui::TouchPhase::Move);
                out.push(Event::MouseWheel { unit, delta, phase, modifiers: self.keyboard.modifiers() });
            }
            WindowEvent::PinchGesture(pinch) => {
                out.push(Event::Zoom(pinch.0.clamp(-STRONGEST_PINCH, STRONGEST_PINCH).exp()));
            }
            WindowEvent::TouchInput(touch) => {
                let phase =
                    if touch.phase == TouchPhase::Started { egui::TouchPhase::Start } else { egui::TouchPhase::End };
                let (device_id, id) = (egui::TouchDeviceId(0), egui::TouchId(0));
                out.push(Event::Touch { device_id, id, phase, pos: self.pointer, force: None });
            }
            WindowEvent::MouseButtonInput(input) => {
                let button = match input.button {
                    MouseButton::Left => PointerButton::Primary,
                    MouseButton::Right => PointerButton::Secondary,
                    MouseButton::Middle => PointerButton::Middle,
                    _ => return,
                };
                self.buttons.retain(|held| *held != button);
                if input.state.is_pressed() {
                    self.begin_gesture(ctx);
                    self.buttons.push(button);
                }
                out.push(self.button_event(button, input.state.is_pressed()));
            }
            WindowEvent::KeyboardInput(input) => {
                let (shift, held) = (self.keyboard.modifiers().shift, self.buttons.first().copied());
                if let Some(events) =
                    key_pointer::as_mouse(input, ctx, self.pointer, shift, held).filter(|_| self.keys_point)
                {
                    return events.iter().for_each(|event| self.translate(event, ctx, clipboard, out));
                }
                if keyboard::is_stroke(input) {
                    self.begin_gesture(ctx);
                }
                self.keyboard.translate(input, ctx, clipboard, out);
            }
            // The releases go to another window now, and would never arrive.
            WindowEvent::WindowFocused(focus) if !focus.focused => {
                out.extend(std::mem::take(&mut self.buttons).into_iter().map(|held| self.button_event(held, false)));
                self.keyboard.release_all(ctx, out);
            }
            _ => {}
        }
    }

    fn button_event(&self, button: PointerButton, pressed: bool) -> Event {
        Event::PointerButton { pos: self.pointer, button, pressed, modifiers: self.keyboard.modifiers() }
    }

    fn begin_gesture(&self, ctx: &Context) {
        Keys::with(ctx, |keys| keys.gesture += u64::from(self.buttons.is_empty()));
    }
}
