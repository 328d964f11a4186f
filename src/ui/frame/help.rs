//! The card that lists the keys and the mouse gestures.

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align, Align2, Area, Button, Context, Frame, Id, Label, Order, RichText, ScrollArea, Sides, Ui, vec2,
};

use super::{
    actions, focus,
    kind::KindUi,
    workspace::{Workspace, is_narrow},
};
use crate::{
    physics::SceneKind,
    text::{Phrase, Text, t},
    ui::{files, keys::Shortcut, timeline},
    view::palette,
};

/// In points.
const WIDTH: f32 = 880.0;
const KEYS_WIDTH: f32 = 164.0;
const PLANE_POINTER: [(Phrase, Phrase); 2] =
    [(t!("mouse-ctrl-wheel"), t!("mouse-zooms-at-cursor")), (t!("mouse-middle-drag"), t!("mouse-pans"))];

pub(super) fn card(ctx: &Context, world: &mut World) {
    if !world.resource::<Workspace>().help {
        return;
    }
    let (kind, room) = (KindUi::of(world), ctx.content_rect().size() - vec2(50.0, 80.0));
    let area = Area::new(Id::new("help")).order(Order::Foreground).anchor(Align2::CENTER_CENTER, egui::Vec2::ZERO);
    area.show(ctx, |ui| {
        Frame::window(ui.style()).show(ui, |ui| {
            ui.set_width(room.x.clamp(100.0, WIDTH));
            let title = |ui: &mut Ui| ui.heading(actions::HELP.key.action);
            Sides::new().show(ui, title, |ui| actions::HELP.button(ui, world, Button::new(t!("help-close"))));
            let height = room.y.max(20.0);
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| columns(ui, kind));
        });
    });
}

fn columns(ui: &mut Ui, kind: &KindUi) {
    ui.spacing_mut().item_spacing = vec2(12.0, 3.0);
    ui.spacing_mut().interact_size.y = 16.0;
    if is_narrow(ui.ctx()) {
        everywhere(ui);
        return here(ui, kind);
    }
    ui.columns_const(|[left, right]| {
        everywhere(left);
        here(right, kind);
    });
}

fn everywhere(ui: &mut Ui) {
    heading(ui, t!("help-every-scene"));
    let shared = actions::ALL.map(|action| action.key);
    list(
        ui,
        &[&shared, timeline::SHORTCUTS, files::SHORTCUTS, &[focus::CONTROLS, focus::POINTER, actions::ESCAPE]].concat(),
    );
}

fn here(ui: &mut Ui, kind: &KindUi) {
    heading(ui, kind.name);
    let plane = PLANE_POINTER.iter().filter(|_| kind.kind != SceneKind::Cloth);
    kind.pointer.iter().chain(plane).for_each(|(gesture, action)| line(ui, (*gesture).into(), *action));
    list(ui, kind.shortcuts);
}

fn heading(ui: &mut Ui, text: Phrase) {
    ui.label(RichText::new(text).size(16.0));
    ui.separator();
}

/// Neighbours that do the same share a line.
fn list(ui: &mut Ui, shortcuts: &[Shortcut]) {
    for same in shortcuts.chunk_by(|a, b| a.action == b.action) {
        let keys = same.iter().map(Shortcut::label).reduce(|first, second| t!("help-either-key", first, second));
        keys.into_iter().for_each(|keys| line(ui, keys, same[0].action));
    }
}

fn line(ui: &mut Ui, keys: Text, action: Phrase) {
    ui.horizontal_top(|ui| {
        let size = vec2(KEYS_WIDTH, 0.0);
        ui.allocate_ui_with_layout(size, egui::Layout::top_down(Align::Min), |ui| {
            ui.set_min_size(size);
            ui.add(Label::new(RichText::new(keys).color(palette::ACCENT.now())).wrap());
        });
        ui.add(Label::new(action).wrap());
    });
}
