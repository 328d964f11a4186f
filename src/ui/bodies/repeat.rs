//! The controls that set copies of the selection in a row.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::{Button, Ui};

use super::{actions, bench::Bench, tool::Tool};
use crate::{
    edit::bodies::{Mapping, Repeat},
    scene::bodies::rules::{self, Rule},
    text::t,
    ui::widgets,
    view::palette,
};

const USUAL_COUNTS: [u32; 6] = [2, 3, 4, 5, 8, 10];
const COUNT: Rule = Rule::new(2.0, 1000.0, "");
const DIRECTIONS: [(&str, DVec2); 4] = [("→", DVec2::X), ("←", DVec2::NEG_X), ("↑", DVec2::Y), ("↓", DVec2::NEG_Y)];

#[derive(Resource, Clone, Copy)]
pub(super) struct Repetition {
    direction: DVec2,
    /// In m.
    gap: f64,
    is_hinged: bool,
    /// With the original.
    typed_count: u32,
}

impl Default for Repetition {
    fn default() -> Self {
        Self { direction: DVec2::X, gap: 0.0, is_hinged: false, typed_count: 12 }
    }
}

/// Whether copies were made.
pub(super) fn controls(ui: &mut Ui, world: &mut World) -> bool {
    let mut choice = *world.resource::<Repetition>();
    ui.label(t!("repeat-in-all"));
    let counts = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let button = |ui: &mut Ui, text: String| {
            ui.add(Button::new(text).fill(palette::RAISED.now()).min_size([26.0, 0.0].into())).clicked()
        };
        let usual = USUAL_COUNTS.into_iter().filter(|count| button(ui, count.to_string())).last();
        if let Some(change) = widgets::field(ui, "count", choice.typed_count.into(), COUNT, 44.0) {
            choice.typed_count = change.value.round() as u32;
        }
        usual.or(button(ui, t!("files-ok").to_string()).then_some(choice.typed_count))
    });
    widgets::row(ui, t!("repeat-direction"), |ui| {
        DIRECTIONS
            .into_iter()
            .for_each(|(sign, direction)| _ = ui.selectable_value(&mut choice.direction, direction, sign));
    });
    choice.gap =
        widgets::number(ui, t!("repeat-gap"), choice.gap, rules::LENGTH).map_or(choice.gap, |change| change.value);
    let is_single = actions::selected_bodies(world).count() == 1;
    if is_single {
        ui.checkbox(&mut choice.is_hinged, t!("repeat-hinged"));
    }
    world.insert_resource(choice);
    let Some((count, group)) = counts.inner.and_then(|count| Some((count, actions::whole_selection(world)?))) else {
        return false;
    };
    let step = choice.direction * (group.pitch(choice.direction) + choice.gap);
    actions::warn_of_formulas(world, &group, &Mapping::shifting(step));
    actions::push(world, Repeat { group, copies: count - 1, step, is_hinged: choice.is_hinged && is_single });
    world.resource_mut::<Bench>().tool = Tool::Select;
    true
}
