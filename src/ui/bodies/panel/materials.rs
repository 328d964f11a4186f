//! The numbers of each material, custom materials, and exact values for any pair.

use bevy::prelude::*;
use bevy_egui::egui::{Key, TextEdit, Ui};

use super::{
    contacts,
    controls::{edit, material_choice, optional},
};
use crate::{
    edit::bodies::{AddMaterial, MaterialField, SetMaterial},
    physics::bodies::{Material, Materials},
    scene::rules,
    ui::{
        bodies::{actions, bench::Bench},
        widgets::{self, Change},
    },
};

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
    let material = material_choice(ui, world, "Material", shown).map_or(shown, |change| change.value);
    world.resource_mut::<Bench>().material = material;
    properties(ui, world, material);
    add(ui, world, material);

    ui.separator();
    let partner = world.resource::<Editor>().partner;
    let partner = material_choice(ui, world, "Where it meets", partner).map_or(partner, |change| change.value);
    world.resource_mut::<Editor>().partner = partner;
    ui.push_id("pair", |ui| contacts::pair(ui, world, [material, partner]));
}

fn properties(ui: &mut Ui, world: &mut World, material: Material) {
    let now = *world.resource::<Materials>().get(material);
    let mut set = |change: Option<Change>, field: fn(f64) -> MaterialField| {
        edit(world, change, |value| SetMaterial { material, field: field(value) });
    };
    set(widgets::number(ui, "Density", now.density, rules::DENSITY), MaterialField::Density);
    set(widgets::slider(ui, "Restitution", now.restitution, 0.0..=1.0, rules::RESTITUTION), MaterialField::Restitution);
    set(widgets::slider(ui, "Friction", now.friction, 0.0..=1.5, rules::FRICTION), MaterialField::Friction);
    let change = widgets::slider(ui, "Rolling loss", now.rolling_resistance, 0.0..=0.1, rules::ROLLING_RESISTANCE);
    set(change, MaterialField::RollingResistance);
    let (holding, is_given) = (now.static_friction.unwrap_or(now.friction), now.static_friction.is_some());
    let change = optional(ui, "Static friction", holding, is_given, rules::FRICTION, "the sliding friction");
    edit(world, change, |value| SetMaterial { material, field: MaterialField::StaticFriction(value) });
}

fn add(ui: &mut Ui, world: &mut World, like: Material) {
    let mut editor = world.resource_mut::<Editor>();
    let adds = widgets::row(ui, "New material", |ui| {
        let name = TextEdit::singleline(&mut editor.new_name).hint_text("name");
        let name = ui.add(name.desired_width(ui.available_width() - 50.0));
        let entered = name.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        ui.button("Add").on_hover_text("Start it from the numbers above").clicked() || entered
    });
    if adds {
        let name = std::mem::take(&mut editor.new_name);
        editor.awaited = Some(name.clone());
        actions::push(world, AddMaterial { name, like });
    }
}
