//! The numbers of each material, custom materials, and exact values for any pair.

use bevy::prelude::*;
use bevy_egui::egui::{Key, TextEdit, Ui};

use super::contacts;
use crate::{
    edit::bodies::{AddMaterial, OneMaterial},
    physics::bodies::{Material, Materials},
    scene::bodies::materials::PROPERTIES,
    text::t,
    ui::{
        bodies::{actions, bench::Bench},
        widgets::{self, Form, material_choice},
    },
};

/// In points.
const ADD_BUTTON_WIDTH: f32 = 76.0;

/// It edits the material of the next ball.
#[derive(Resource, Default)]
pub(super) struct Editor {
    partner: Material,
    new_name: String,
    /// A material that is being added, to be shown once it exists.
    awaited: Option<String>,
}

pub(super) fn editor(ui: &mut Ui, world: &mut World) {
    let awaited = world.resource_mut::<Editor>().awaited.take();
    let shown = awaited.and_then(|name| world.resource::<Materials>().find(name.trim()));
    let shown = shown.unwrap_or(world.resource::<Bench>().material);
    let material =
        material_choice(ui, world.resource(), t!("body-material"), shown).map_or(shown, |change| change.value);
    world.resource_mut::<Bench>().material = material;
    if world.resource::<Materials>().get(material).is_ideal {
        widgets::note(ui, t!("materials-ideal-note"));
    } else if let Some(form) = Form::of(world, OneMaterial(material)) {
        PROPERTIES.iter().for_each(|group| form.rows(ui, world, group));
    }
    add(ui, world, material);

    ui.separator();
    let partner = world.resource::<Editor>().partner;
    let partner =
        material_choice(ui, world.resource(), t!("materials-partner"), partner).map_or(partner, |change| change.value);
    world.resource_mut::<Editor>().partner = partner;
    ui.push_id("pair", |ui| contacts::pair(ui, world, [material, partner]));
}

fn add(ui: &mut Ui, world: &mut World, like: Material) {
    let mut editor = world.resource_mut::<Editor>();
    let adds = widgets::row(ui, t!("materials-new"), |ui| {
        let name = TextEdit::singleline(&mut editor.new_name).hint_text(t!("materials-name-hint"));
        let name = ui.add(name.desired_width(ui.available_width() - ADD_BUTTON_WIDTH));
        let entered = name.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        ui.button(t!("materials-add")).on_hover_text(t!("materials-add-hint")).clicked() || entered
    });
    if adds {
        let name = std::mem::take(&mut editor.new_name);
        editor.awaited = Some(name.clone());
        actions::push(world, AddMaterial { name, like });
    }
}
