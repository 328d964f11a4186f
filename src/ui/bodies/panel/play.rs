//! The next ball, pouring and clearing.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Ui};

use crate::{
    edit::bodies::ClearBalls,
    physics::bodies::{MAX_BODIES, Material, Materials},
    scene::bodies::rules::{self, Rule},
    text::t,
    ui::{
        bodies::{actions, bench::Bench},
        widgets::{self, material_choice, material_label},
    },
};

const POUR_COUNT: Rule = Rule::new(1.0, MAX_BODIES as f64, "");
const SEED: Rule = Rule::new(0.0, u32::MAX as f64, "");

pub(super) fn balls(ui: &mut Ui, world: &mut World) {
    let mut bench = *world.resource::<Bench>();
    let materials = world.resource::<Materials>();
    if materials.iter().any(|material| material > Material::HARDENED_STEEL) || bench.material == Material::IDEAL {
        bench.material =
            material_choice(ui, materials, t!("body-material"), bench.material).map_or(bench.material, |it| it.value);
    } else {
        ui.horizontal_wrapped(|ui| {
            for (key, material) in actions::MATERIALS {
                let button = Button::new(material_label(materials, material)).selected(bench.material == material);
                if ui.add(button).on_hover_text(widgets::hint(&key)).clicked() {
                    bench.material = material;
                }
            }
        });
    }
    if let Some(change) = widgets::log_slider(ui, t!("body-radius"), bench.radius, 0.02..=2.0, rules::SIZE) {
        bench.radius = change.value;
    }
    let pours = ui.horizontal(|ui| {
        let pours = ui.button(t!("balls-pour")).on_hover_text(t!("balls-pour-hint")).clicked();
        if let Some(change) = widgets::field(ui, "count", bench.pour_count.into(), POUR_COUNT, 60.0) {
            bench.pour_count = change.value.round() as u32;
        }
        ui.label(t!("balls-seed"));
        if let Some(change) = widgets::field(ui, "seed", bench.pour_seed.into(), SEED, 60.0) {
            bench.pour_seed = change.value.round() as u32;
        }
        pours
    });
    world.insert_resource(bench);
    if pours.inner {
        actions::pour(world);
    }
    ui.horizontal(|ui| {
        if widgets::button(ui, t!("balls-clear"), &actions::CLEAR) {
            actions::push(world, ClearBalls);
        }
        if widgets::button(ui, t!("balls-select-all"), &actions::SELECT_ALL) {
            actions::select_all(world);
        }
    });
}
