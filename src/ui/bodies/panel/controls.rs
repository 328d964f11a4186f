//! Controls that several parts of the panel share.

use bevy::prelude::*;
use bevy_egui::egui::{Button, ComboBox, FontId, Key, TextEdit, TextFormat, Ui, text::LayoutJob};

use crate::{
    edit::{
        Edit, Edits,
        bodies::{Rename, find},
    },
    physics::{
        Id,
        bodies::{Material, Materials},
    },
    scene::rules::{self, Rule},
    ui::{
        bodies::actions,
        widgets::{self, Change},
    },
    view::{bodies::Look, palette},
};

pub(super) const DEGREES: Rule = Rule { unit: "°", ..rules::DEGREES };
/// A pose or a velocity below this, in its own unit, is shown as zero. A narrow box would cut off the exponent of a
/// resting body's 8.9e-10 m/s.
const NOISE: f64 = 1e-4;

/// Turns what a control gives into an edit.
pub(super) fn edit<T, E: Edit>(world: &mut World, change: Option<Change<T>>, make: impl FnOnce(T) -> E) {
    if let Some(Change { value, gesture }) = change {
        world.resource_mut::<Edits>().push_in_gesture(make(value), gesture);
    }
}

/// A value that a click has chosen.
pub(super) fn chosen<T>(ui: &Ui, value: Option<T>) -> Option<Change<T>> {
    value.map(|value| Change { value, gesture: widgets::gesture(ui.ctx()) })
}

pub(super) fn checkbox(ui: &mut Ui, text: &str, mut value: bool) -> Option<Change<bool>> {
    let changed = ui.checkbox(&mut value, text).changed();
    chosen(ui, changed.then_some(value))
}

pub(super) fn denoise(value: f64) -> f64 {
    if value.abs() < NOISE { 0.0 } else { value }
}

/// A number that follows from others until one is typed. Its button then returns it to following them.
pub(super) fn optional(
    ui: &mut Ui,
    label: &str,
    value: f64,
    is_given: bool,
    rule: Rule,
    default: &str,
) -> Option<Change<Option<f64>>> {
    widgets::row(ui, label, |ui| {
        let button_width = 28.0;
        let width = ui.available_width() - button_width - ui.spacing().item_spacing.x;
        let typed = widgets::field(ui, "value", value, rule, width).map(|change| change.map(Some));
        let button = ui.add_enabled(is_given, Button::new("↺").min_size([button_width, 0.0].into()));
        let button =
            button.on_hover_text(format!("Use {default}")).on_disabled_hover_text(format!("This is {default}"));
        typed.or(chosen(ui, button.clicked().then_some(None)))
    })
}

/// A material's name after a dot of its colour.
pub(super) fn material_name(materials: &Materials, material: Material) -> LayoutJob {
    let mut text = LayoutJob::default();
    for (part, colour) in [("● ", Look::of(material, false).colour), (materials.name(material), palette::TEXT)] {
        text.append(part, 0.0, TextFormat::simple(FontId::proportional(14.0), colour));
    }
    text
}

pub(super) fn material_choice(ui: &mut Ui, world: &World, label: &str, current: Material) -> Option<Change<Material>> {
    let (materials, mut choice) = (world.resource::<Materials>(), None);
    widgets::row(ui, label, |ui| {
        let list = ComboBox::from_id_salt("material").width(ui.available_width()).truncate();
        list.selected_text(material_name(materials, current)).show_ui(ui, |ui| {
            for material in materials.iter() {
                if ui.selectable_label(material == current, material_name(materials, material)).clicked() {
                    choice = Some(material);
                }
            }
        });
    });
    chosen(ui, choice)
}

pub(super) fn name_of(world: &World, id: Id) -> String {
    find::<Name>(world, id).map_or_else(|| format!("number {}", id.number()), |(_, name)| name.to_string())
}

/// Enter or leaving the box renames; Esc does not.
pub(super) fn name(ui: &mut Ui, world: &mut World, id: Id) {
    widgets::row(ui, "Name", |ui| {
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
