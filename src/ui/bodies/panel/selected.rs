//! What the inspectors of bodies and of links share.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::{
    edit::{
        Selection,
        bodies::{Rename, find},
    },
    physics::Id,
    text::{Text, t},
    ui::{
        bodies::{actions, clipboard},
        widgets,
    },
};

pub(super) fn name_of(world: &World, id: Id) -> String {
    find::<Name>(world, id).map_or_else(|| format!("#{}", id.number()), |(_, name)| name.to_string())
}

pub(super) fn name(ui: &mut Ui, world: &mut World, id: Id) {
    let change = widgets::row(ui, t!("inspector-name"), |ui| {
        widgets::text_box(ui, id, &name_of(world, id), "", ui.available_width())
    });
    widgets::submit(world, change, |name| Rename { id, name });
}

pub(super) fn buttons(ui: &mut Ui, world: &mut World) {
    ui.horizontal_wrapped(|ui| {
        if actions::selected_bodies(world).next().is_some() {
            for (sign, key, sense) in [('↺', actions::TURN_LEFT, 1.0), ('↻', actions::TURN_RIGHT, -1.0)] {
                if widgets::button(ui, Text::from(sign), &key) {
                    actions::turn(world, sense * actions::TURN_STEP);
                }
            }

            if widgets::button(ui, t!("inspector-copy"), &clipboard::DUPLICATE) {
                clipboard::duplicate(world);
            }
        }
        if widgets::button(ui, t!("inspector-delete"), &actions::DELETE) {
            actions::delete(world);
        }
        if ui.button("✖").on_hover_text(t!("inspector-deselect")).clicked() {
            world.resource_mut::<Selection>().0.clear();
        }
    });
}
