//! The card that lists the keys and the mouse gestures.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Align2, Context, Label, RichText, Ui, vec2};

use super::{Kind, Layout, actions};
use crate::{
    ui::{files, keys::Shortcut, timeline},
    view::palette,
};

pub(super) fn card(ctx: &Context, world: &mut World) {
    let kind = Kind::of(world);
    let room = ctx.content_rect().size() - vec2(60.0, 110.0);
    let card = egui::Window::new("Keys and mouse").open(&mut world.resource_mut::<Layout>().into_inner().help);
    let card = card.collapsible(false).anchor(Align2::CENTER_CENTER, egui::Vec2::ZERO).vscroll(true);
    card.fixed_size(room.clamp(vec2(100.0, 50.0), vec2(860.0, 520.0))).show(ctx, |ui| {
        ui.spacing_mut().item_spacing = vec2(12.0, 2.0);
        ui.spacing_mut().interact_size.y = 18.0;
        ui.columns_const(|[everywhere, here]| {
            heading(everywhere, "Every scene");
            let shared = actions::ALL.map(|action| action.key);
            list(everywhere, &[&shared, timeline::SHORTCUTS, files::SHORTCUTS, &[actions::ESCAPE]].concat());
            heading(here, kind.name);
            kind.pointer.iter().for_each(|(gesture, action)| line(here, gesture, action));
            list(here, kind.shortcuts);
        });
    });
}

fn heading(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(16.0));
    ui.separator();
}

/// Neighbours that do the same share a line.
fn list(ui: &mut Ui, shortcuts: &[Shortcut]) {
    for same in shortcuts.chunk_by(|a, b| a.action == b.action) {
        line(ui, &same.iter().map(Shortcut::label).collect::<Vec<_>>().join(", "), same[0].action);
    }
}

fn line(ui: &mut Ui, keys: &str, action: &str) {
    ui.horizontal_top(|ui| {
        let size = vec2(136.0, 0.0);
        ui.allocate_ui_with_layout(size, egui::Layout::top_down(Align::Min), |ui| {
            ui.set_min_size(size);
            ui.add(Label::new(RichText::new(keys).color(palette::ACCENT)).wrap());
        });
        ui.add(Label::new(action).wrap());
    });
}
