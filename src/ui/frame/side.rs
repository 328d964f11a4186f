//! The panel of the scene's title, notes and settings.

use bevy::prelude::*;
use bevy_egui::egui::{RichText, ScrollArea, Ui, UiBuilder};

use super::kind::KindUi;
use crate::{
    edit::Restrictions,
    physics::Parameters,
    text::t,
    ui::{embedded::Embedded, files, lesson, parameters, widgets},
    view::palette,
};

/// An embedded scene has only its sliders there.
pub(super) fn has_contents(world: &World) -> bool {
    !world.contains_resource::<Embedded>()
        || world.contains_resource::<Restrictions>()
        || world.resource::<Parameters>().iter().any(|it| it.formula.is_empty())
}

pub(super) fn panel(ui: &mut Ui, world: &mut World) {
    let ((title, notes), is_students) = (files::heading(world), world.contains_resource::<Restrictions>());
    // Contents that are too wide are cut off. They would otherwise widen the panel, and again in every frame.
    let rect = ui.available_rect_before_wrap();
    ui.expand_to_include_rect(rect);
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect));
    ScrollArea::vertical().id_salt(&title).auto_shrink(false).show(ui, |ui| {
        if world.contains_resource::<Embedded>() && !is_students {
            return parameters::sliders(ui, world);
        }
        ui.heading(&title);
        if !notes.trim().is_empty() {
            ui.label(RichText::new(notes.trim()).size(13.0).color(palette::MUTED.now()));
        }
        if is_students {
            return lesson::student_panel(ui, world);
        }
        lesson::teachers_section(ui, world);
        let kind = KindUi::of(world);
        ui.push_id("parameters", |ui| parameters::sliders(ui, world));
        ui.push_id(kind.name.id(), |ui| (kind.panel)(ui, world));
        widgets::section(ui, t!("section-define-parameters"), false, |ui| parameters::editor(ui, world));
        widgets::reveal_focus(ui);
    });
}
