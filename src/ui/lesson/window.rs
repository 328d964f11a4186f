//! The frame of the lesson's floating windows.

use bevy::prelude::*;
use bevy_egui::egui::{self, Context, ScrollArea, Ui};

use crate::{text::Phrase, ui::keys};

/// Shows the resource `F` as a window while it exists. `contents` gives false to close it.
pub(super) fn show<F: Resource>(
    ctx: &Context,
    world: &mut World,
    title: impl FnOnce(&F) -> Phrase,
    width: f32,
    contents: impl FnOnce(&mut Ui, &mut World, &mut F) -> bool,
) {
    let Some(mut form) = world.remove_resource::<F>() else { return };
    let (mut is_open, mut goes_on, title, room) = (true, true, title(&form), ctx.content_rect().size());
    let window = egui::Window::new(title.to_string()).id(title.id().into()).open(&mut is_open);
    window.collapsible(false).resizable(false).default_pos([(room.x - width - 360.0).clamp(4.0, 130.0), 40.0]).show(
        ctx,
        |ui| {
            ui.set_width(width.min(room.x - 40.0));
            let height = (room.y - 130.0).max(60.0);
            goes_on = ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .show(ui, |ui| contents(ui, world, &mut form))
                .inner;
        },
    );
    if is_open && goes_on && (ctx.text_edit_focused() || !keys::claim_escape(ctx)) {
        world.insert_resource(form);
    }
}
