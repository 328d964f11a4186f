//! Feeds the window's events to egui in the order in which they happened.
//!
//! egui sees one state of the pointer and the modifiers in a pass, so a slow frame would merge two clicks or lose the
//! Ctrl of a quick Ctrl+Z. Every key and button event therefore gets a pass of its own.

use std::collections::VecDeque;

use bevy::{
    input::{
        keyboard::{Key, KeyboardInput},
        mouse::MouseScrollUnit,
    },
    prelude::*,
    window::WindowEvent,
};
use bevy_egui::{
    EguiClipboard, EguiGlobalSettings,
    egui::{self, Context, Event, Modifiers, PointerButton, Pos2},
    helpers::{bevy_to_egui_key, bevy_to_egui_physical_key},
};

use super::keys::{Keys, Press};

pub(super) fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    settings.auto_create_primary_context = false;
    let systems = &mut settings.input_system_settings;
    systems.run_write_window_pointer_moved_messages = false;
    systems.run_write_pointer_button_messages = false;
    systems.run_write_mouse_wheel_messages_system = false;
    systems.run_write_keyboard_input_messages_system = false;
    app.init_resource::<Input>().add_systems(PreUpdate, queue_events);
}

#[derive(Resource, Default)]
pub(super) struct Input {
    queue: VecDeque<WindowEvent>,
    pointer: Pos2,
    buttons: Vec<PointerButton>,
    modifiers: Modifiers,
}

fn queue_events(mut events: MessageReader<WindowEvent>, mut input: ResMut<Input>) {
    use WindowEvent::{CursorLeft, CursorMoved, MouseWheel};
    let is_used = |event: &&_| stands_alone(event) || matches!(event, CursorMoved(_) | CursorLeft(_) | MouseWheel(_));
    input.queue.extend(events.read().filter(is_used).cloned());
}

fn stands_alone(event: &WindowEvent) -> bool {
    matches!(event, WindowEvent::KeyboardInput(_) | WindowEvent::MouseButtonInput(_) | WindowEvent::WindowFocused(_))
}

impl Input {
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
                out.push(Event::MouseWheel { unit, delta, phase, modifiers: self.modifiers });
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
            WindowEvent::KeyboardInput(input) => self.translate_key(input, ctx, clipboard, out),
            // The releases go to another window now, and would never arrive.
            WindowEvent::WindowFocused(focus) if !focus.focused => {
                out.extend(std::mem::take(&mut self.buttons).into_iter().map(|held| self.button_event(held, false)));
                Keys::with(ctx, |keys| keys.held.clear());
                self.modifiers = Modifiers::NONE;
                out.push(Event::ModifiersChanged(self.modifiers));
            }
            _ => {}
        }
    }

    fn button_event(&self, button: PointerButton, pressed: bool) -> Event {
        Event::PointerButton { pos: self.pointer, button, pressed, modifiers: self.modifiers }
    }

    fn begin_gesture(&self, ctx: &Context) {
        Keys::with(ctx, |keys| keys.gesture += u64::from(self.buttons.is_empty()));
    }

    fn translate_key(
        &mut self,
        input: &KeyboardInput,
        ctx: &Context,
        clipboard: &mut EguiClipboard,
        out: &mut Vec<Event>,
    ) {
        let (code, pressed, repeat) = (input.key_code, input.state.is_pressed(), input.repeat);
        if self.track_modifier(input) {
            return out.push(Event::ModifiersChanged(self.modifiers));
        }
        let modifiers = self.modifiers;
        let egui_has_keys = ctx.text_edit_focused() || ctx.memory(|memory| memory.top_modal_layer().is_some());
        let closes_menu = code == KeyCode::Escape && egui::Popup::is_any_open(ctx);
        let is_shortcut = pressed && !egui_has_keys && !closes_menu;
        if pressed && !repeat {
            self.begin_gesture(ctx);
        }
        Keys::with(ctx, |keys| {
            keys.press = is_shortcut.then_some(Press { key: code, modifiers, repeat });
            keys.held.retain(|held| *held != code);
            keys.held.extend((is_shortcut && !modifiers.command).then_some(code));
        });
        // egui would move its focus with Tab and the arrows, and press the focused button with Space.
        let is_navigation = matches!(
            input.logical_key,
            Key::Tab | Key::Space | Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown
        );
        if is_shortcut && is_navigation {
            return;
        }
        // Ctrl with Alt is AltGr, which types.
        if pressed && (!modifiers.command || modifiers.alt) {
            let text = input.text.iter().filter(|text| !text.contains(char::is_control));
            out.extend(text.map(|text| Event::Text(text.to_string())));
        }
        let physical_key = bevy_to_egui_physical_key(&code);
        let Some(key) = bevy_to_egui_key(&input.logical_key).or(physical_key) else { return };
        out.push(Event::Key { key, physical_key, pressed, repeat, modifiers });
        match key {
            _ if !(pressed && modifiers.command) => {}
            egui::Key::C => out.push(Event::Copy),
            egui::Key::X => out.push(Event::Cut),
            egui::Key::V => out.extend(clipboard.get_text().map(Event::Paste)),
            _ => {}
        }
    }

    /// Whether the key is a modifier.
    fn track_modifier(&mut self, input: &KeyboardInput) -> bool {
        let is_mac = cfg!(target_os = "macos");
        // With Shift held, some layouts give the other modifiers another meaning, so the physical key counts too.
        let flag = match (&input.logical_key, input.key_code) {
            (Key::Shift, _) | (_, KeyCode::ShiftLeft | KeyCode::ShiftRight) => &mut self.modifiers.shift,
            (Key::Control, _) | (_, KeyCode::ControlLeft) => &mut self.modifiers.ctrl,
            (Key::Alt, _) | (_, KeyCode::AltLeft) => &mut self.modifiers.alt,
            (Key::Super, _) if is_mac => &mut self.modifiers.mac_cmd,
            _ => return false,
        };
        *flag = input.state.is_pressed();
        self.modifiers.command = if is_mac { self.modifiers.mac_cmd } else { self.modifiers.ctrl };
        true
    }
}
