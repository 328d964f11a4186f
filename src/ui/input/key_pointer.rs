//! The arrow keys and Enter as a mouse, for whoever has none.

use bevy::{
    input::{keyboard::KeyboardInput, mouse::MouseButtonInput},
    prelude::*,
    window::WindowEvent,
};
use bevy_egui::egui::{Context, PointerButton, Pos2, vec2};

/// In points: a step with Shift, a step, and a step of a key that is held.
const STEPS: [f32; 3] = [1.0, 8.0, 16.0];

/// What a mouse would report for a key. `None` leaves the key to its usual work.
pub(super) fn as_mouse(
    input: &KeyboardInput,
    ctx: &Context,
    pointer: Pos2,
    shift: bool,
    held: Option<PointerButton>,
) -> Option<Vec<WindowEvent>> {
    let KeyboardInput { window, state, repeat, .. } = *input;
    let direction = match input.key_code {
        KeyCode::ArrowLeft => vec2(-1.0, 0.0),
        KeyCode::ArrowRight => vec2(1.0, 0.0),
        KeyCode::ArrowUp => vec2(0.0, -1.0),
        KeyCode::ArrowDown => vec2(0.0, 1.0),
        // The press may have begun the typing, and its release must still arrive.
        KeyCode::Enter if held.is_some() && !state.is_pressed() => {
            let button = if held == Some(PointerButton::Secondary) { MouseButton::Right } else { MouseButton::Left };
            return Some(vec![MouseButtonInput { button, state, window }.into()]);
        }
        KeyCode::Enter if state.is_pressed() && (held.is_some() || !ctx.text_edit_focused()) => {
            let button = if shift { MouseButton::Right } else { MouseButton::Left };
            return Some(Vec::from_iter((!repeat).then(|| MouseButtonInput { button, state, window }.into())));
        }
        _ => return None,
    };
    let step = STEPS[if shift { 0 } else { 1 + usize::from(repeat) }];
    let place = ctx.content_rect().clamp(pointer + direction * step) * ctx.zoom_factor();
    let moved = CursorMoved { window, position: Vec2::new(place.x, place.y), delta: None };
    (!ctx.text_edit_focused()).then(|| Vec::from_iter(state.is_pressed().then(|| moved.into())))
}
