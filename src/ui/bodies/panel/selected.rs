//! What the inspectors of bodies and of links share.

use bevy::prelude::*;
use bevy_egui::egui::{Key, TextEdit, Ui};

use crate::{
    edit::{
        Selection,
        bodies::{Rename, find},
    },
    physics::Id,
    text::{Text, t},
    ui::{bodies::actions, widgets},
};

pub(super) fn name_of(world: &World, id: Id) -> String {
    find::<Name>(world, id).map_or_else(|| format!("#{}", id.number()), |(_, name)| name.to_string())
}

/// Enter or leaving the box renames; Esc does not.
pub(super) fn name(ui: &mut Ui, world: &mut World, id: Id) {
    widgets::row(ui, t!("inspector-name"), |ui| {
        let (key, name) = (ui.id().with(id), name_of(world, id));
        let mut draft = ui.data_mut(|data| data.remove_temp::<String>(key)).unwrap_or_else(|| name.clone());
        let response = ui.add(TextEdit::singleline(&mut draft).id(key).desired_width(ui.available_width()));
        if response.has_focus() {
            ui.data_mut(|data| data.insert_temp(key, draft));
        } else if response.lost_focus() && draft != name && !ui.input(|input| input.key_pressed(Key::Escape)) {
            actions::push(world, Rename { id, name: draft });
        }
    });
}

pub(super) fn buttons(ui: &mut Ui, world: &mut World) {
    ui.horizontal_wrapped(|ui| {
        if actions::selected_bodies(world).next().is_some() {
            for (sign, key, sense) in [('↺', actions::TURN_LEFT, 1.0), ('↻', actions::TURN_RIGHT, -1.0)] {
                if widgets::button(ui, Text::from(sign), &key) {
                    actions::turn(world, sense * actions::TURN_STEP);
                }
            }
            if widgets::button(ui, t!("inspector-duplicate"), &actions::DUPLICATE) {
                actions::duplicate(world);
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
