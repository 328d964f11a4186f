//! Shares the keys out between the shortcuts and egui.

use bevy::input::keyboard::{Key, KeyCode, KeyboardInput};
use bevy_egui::{
    EguiClipboard,
    egui::{self, Context, Event, Modifiers},
    helpers::{bevy_to_egui_key, bevy_to_egui_physical_key},
};

use super::layout::KeyboardLayout;
use crate::{
    platform,
    ui::keys::{Keys, Press},
};

#[derive(Default)]
pub(super) struct Keyboard {
    layout: KeyboardLayout,
    /// Kept by position, since a key can mean something else by the time it is released.
    held_modifiers: Vec<(KeyCode, Modifiers)>,
}

impl Keyboard {
    pub(super) fn modifiers(&self) -> Modifiers {
        let held = self.held_modifiers.iter().fold(Modifiers::NONE, |all, (_, one)| all | *one);
        Modifiers { command: if platform::is_mac() { held.mac_cmd } else { held.ctrl }, ..held }
    }

    pub(super) fn release_all(&mut self, ctx: &Context, out: &mut Vec<Event>) {
        Keys::with(ctx, |keys| keys.held.clear());
        self.held_modifiers.clear();
        out.push(Event::ModifiersChanged(Modifiers::NONE));
    }

    pub(super) fn translate(
        &mut self,
        input: &KeyboardInput,
        ctx: &Context,
        clipboard: &mut EguiClipboard,
        out: &mut Vec<Event>,
    ) {
        let (position, pressed, repeat) = (input.key_code, input.state.is_pressed(), input.repeat);
        let before = self.modifiers();
        self.held_modifiers.retain(|(held, _)| *held != position);
        self.held_modifiers.extend(modifier(input).filter(|_| pressed).map(|modifier| (position, modifier)));
        let modifiers = self.modifiers();
        out.extend((modifiers != before).then_some(Event::ModifiersChanged(modifiers)));

        if pressed {
            self.layout.learn(input);
        }
        let meaning = self.layout.meaning(input, modifiers);
        let press = meaning.map(|(key, modifiers)| Press { key, modifiers, repeat });
        let shortcut = press.filter(|press| pressed && !egui_wants(ctx, press.key));
        Keys::with(ctx, |keys| {
            keys.press = shortcut;
            keys.held.retain(|(held, _)| *held != position);
            keys.held.extend(shortcut.filter(|_| !modifiers.command).map(|press| (position, press.key)));
        });
        if shortcut.is_some_and(|press| navigates(press.key)) {
            return;
        }
        // Ctrl with Alt is AltGr, which types.
        let types = !modifiers.command || modifiers.alt;
        if pressed && types {
            let text = input.text.iter().filter(|text| !text.contains(char::is_control));
            out.extend(text.map(|text| Event::Text(text.to_string())));
        }
        let Some(key) = press.map(|press| press.key).or(bevy_to_egui_key(&input.logical_key)) else { return };
        out.push(Event::Key { key, physical_key: bevy_to_egui_physical_key(&position), pressed, repeat, modifiers });
        match key {
            _ if !pressed || types => {}
            egui::Key::C => out.push(Event::Copy),
            egui::Key::X => out.push(Event::Cut),
            egui::Key::V => out.extend(platform::pasted_text(clipboard).map(Event::Paste)),
            _ => {}
        }
    }
}

/// Whether it begins something of its own, which a modifier or a held key does not.
pub(super) fn is_stroke(input: &KeyboardInput) -> bool {
    input.state.is_pressed() && !input.repeat && modifier(input).is_none()
}

fn modifier(input: &KeyboardInput) -> Option<Modifiers> {
    match (&input.logical_key, input.key_code) {
        // It only chooses what another key types.
        (Key::AltGraph, _) => Some(Modifiers::NONE),
        (Key::Shift, _) => Some(Modifiers::SHIFT),
        (Key::Control, _) => Some(Modifiers::CTRL),
        (Key::Alt, _) => Some(Modifiers::ALT),
        (Key::Super, _) if platform::is_mac() => Some(Modifiers::MAC_CMD),
        // The second of two modifiers can have another name, such as that of switching the layout.
        (_, KeyCode::ShiftLeft | KeyCode::ShiftRight) => Some(Modifiers::SHIFT),
        (_, KeyCode::ControlLeft | KeyCode::ControlRight) => Some(Modifiers::CTRL),
        (_, KeyCode::AltLeft | KeyCode::AltRight) => Some(Modifiers::ALT),
        _ => None,
    }
}

/// A text box or a dialog takes every key, an open menu takes Esc, and a control with the focus those that work it.
fn egui_wants(ctx: &Context, key: egui::Key) -> bool {
    ctx.text_edit_focused()
        || ctx.memory(|memory| memory.top_modal_layer().is_some())
        || (key == egui::Key::Escape && egui::Popup::is_any_open(ctx))
        || ctx.memory(|memory| memory.focused().is_some())
            && (navigates(key) || matches!(key, egui::Key::Enter | egui::Key::Escape))
}

/// egui would move its focus with Tab and the arrows, and press the focused button with Space.
fn navigates(key: egui::Key) -> bool {
    use egui::Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Space, Tab};
    matches!(key, Tab | Space | ArrowLeft | ArrowRight | ArrowUp | ArrowDown)
}
