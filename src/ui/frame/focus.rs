//! Shows where the keyboard is: on a control, or at the pointer that it moves.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Context, FocusDirection, Id, LayerId, Order, Stroke, StrokeKind, vec2};

use crate::{
    text::t,
    ui::{input::Input, keys::Shortcut},
    view::{Canvas, paint, palette},
};

pub(super) const CONTROLS: Shortcut = Shortcut::new(KeyCode::KeyJ, t!("action-focus"));
pub(super) const POINTER: Shortcut = Shortcut::new(KeyCode::KeyK, t!("action-key-pointer"));

/// Before the first control of a pass.
pub(super) fn follow_keys(ctx: &Context, world: &mut World) {
    if CONTROLS.pressed(ctx) {
        ctx.memory_mut(|memory| memory.move_focus(FocusDirection::Next));
        world.resource_mut::<Input>().keys_point = false;
    } else if POINTER.pressed(ctx) {
        let middle = world.resource::<Canvas>().rect.center();
        world.resource_mut::<Input>().switch_key_pointer(middle);
        ctx.memory_mut(|memory| memory.stop_text_input());
    }
}

pub(super) fn paint(ctx: &Context, world: &World) {
    let (painter, pen) =
        (ctx.layer_painter(LayerId::new(Order::Tooltip, Id::new("focus"))), Stroke::new(2.0, palette::STARK.now()));
    let focused = ctx.memory(|memory| memory.focused()).filter(|_| !ctx.text_edit_focused());
    if let Some(control) = focused.and_then(|id| ctx.read_response(id)) {
        painter.rect_stroke(control.interact_rect, 4.0, pen, StrokeKind::Outside);
    }
    let input = world.resource::<Input>();
    if input.keys_point {
        for pen in [Stroke::new(4.0, palette::BACKGROUND.now()), pen] {
            for arm in [vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0), vec2(0.0, -1.0)] {
                painter.line_segment([input.pointer() + arm * 4.0, input.pointer() + arm * 12.0], pen);
            }
        }
        let canvas = world.resource::<Canvas>().rect;
        let at = canvas.center_top() + vec2(0.0, 34.0);
        paint::tag(
            &painter.with_clip_rect(canvas),
            at,
            Align2::CENTER_TOP,
            t!("key-pointer-hint"),
            palette::TEXT.now(),
        );
    }
}
