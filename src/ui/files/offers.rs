//! Offers that can wait, shown over the bottom of the scene: to reload a file, and to restore after a crash.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Area, Context, Frame, Id, Margin, Order, Stroke, Ui, vec2};

use super::{
    guard,
    open_file::{OpenFile, Source, file_name},
    questions::{Intent, Shown},
    recovery::Recovery,
};
use crate::{
    platform::Orphan,
    text::t,
    view::{Canvas, Posing, palette},
};

pub(super) fn show(ctx: &Context, world: &mut World) {
    if world.resource::<Shown>().0.is_some() || world.contains_resource::<Posing>() {
        return;
    }
    let file = world.resource::<OpenFile>();
    if let Some(path) = file.path.clone().filter(|_| file.has_changed_on_disk) {
        banner(ctx, world, |ui, world| {
            ui.label(t!("files-changed-on-disk", file = file_name(&path)));
            if ui.button(t!("files-reload")).clicked() {
                guard::request(world, Intent::Open(Source::File(path)));
            }
            if ui.button(t!("files-keep")).clicked() {
                world.resource_mut::<OpenFile>().ignore_change_on_disk();
            }
        });
    } else if let Some(orphan) = world.resource::<Recovery>().orphans.last().cloned() {
        banner(ctx, world, |ui, world| offer_to_restore(ui, world, orphan));
    }
}

fn offer_to_restore(ui: &mut Ui, world: &mut World, orphan: Orphan) {
    ui.label(match &orphan.origin {
        Some(path) => t!("files-crashed-with-file", file = file_name(path)),
        None => t!("files-crashed").into(),
    });
    if ui.button(t!("files-restore")).clicked() {
        guard::request(world, Intent::Open(Source::Rescued(orphan)));
    } else if ui.button(t!("files-discard")).clicked() {
        world.resource_mut::<Recovery>().discard(&orphan);
    } else if ui.button(t!("files-later")).on_hover_text(t!("files-later-hint")).clicked() {
        world.resource_mut::<Recovery>().orphans.clear();
    }
}

fn banner(ctx: &Context, world: &mut World, contents: impl FnOnce(&mut Ui, &mut World)) {
    let canvas = world.resource::<Canvas>().rect;
    let area = Area::new(Id::new("offer")).order(Order::Middle).pivot(Align2::CENTER_BOTTOM);
    area.fixed_pos(canvas.center_bottom() - vec2(0.0, 48.0)).show(ctx, |ui| {
        ui.set_max_width((canvas.width() - 40.0).max(120.0));
        let frame = Frame::popup(ui.style()).stroke(Stroke::new(1.0, palette::WARNING.now()));
        frame.inner_margin(Margin::symmetric(12, 7)).show(ui, |ui| ui.horizontal_wrapped(|ui| contents(ui, world)));
    });
}
