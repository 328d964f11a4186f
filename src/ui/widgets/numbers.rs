//! Rows that set numbers.

use std::ops::RangeInclusive;

use bevy::prelude::World;
use bevy_egui::egui::{Button, Slider, SliderClamping, Ui};

use super::{
    change::{Change, chosen, gesture},
    field::{field, stepped_field},
    layout::{row, with_unit},
};
use crate::{
    physics::Clock,
    scene::rules::Rule,
    text::{Phrase, Text},
};

// In points.
const BOX_BESIDE_SLIDER: f32 = 84.0;
const RESET_BUTTON: f32 = 28.0;

/// A pose or a velocity below this, in its own unit, is shown as zero. A narrow box would cut off the exponent of a
/// resting body's 8.9e-10 m/s.
const NOISE: f64 = 1e-4;

/// At another scale than that of a bench, nothing is taken for noise.
pub(crate) fn denoise(world: &World, value: f64) -> f64 {
    if value.abs() < NOISE && world.resource::<Clock>().time_scale() == 1.0 { 0.0 } else { value }
}

pub(crate) fn number(ui: &mut Ui, label: impl Into<Text>, value: f64, rule: Rule) -> Option<Change> {
    row(ui, label, |ui| field(ui, "value", value, rule, ui.available_width()))
}

/// A box for each of a vector's numbers. It gives the one that was typed, with its index.
pub(crate) fn components(
    ui: &mut Ui,
    label: impl Into<Text>,
    values: &[f64],
    rule: Rule,
) -> Option<Change<(usize, f64)>> {
    // Three boxes have no room for the unit.
    let (label, rule) = match values.len() {
        ..=2 => (label.into(), rule),
        _ => (with_unit(label, rule.unit), Rule { unit: "", ..rule }),
    };
    row(ui, label, |ui| {
        let gap = ui.spacing().item_spacing.x;
        let width = (ui.available_width() + gap) / values.len() as f32 - gap;
        let typed =
            |(index, value): (usize, &f64)| Some(field(ui, index, *value, rule, width)?.map(|new| (index, new)));
        values.iter().enumerate().map(typed).fold(None, Option::or)
    })
}

/// A number that follows from others, as the `hint` says, until one is typed. Its button returns it to following them.
pub(super) fn optional(
    ui: &mut Ui,
    label: Phrase,
    value: f64,
    is_given: bool,
    rule: Rule,
    hint: Phrase,
) -> Option<Change<Option<f64>>> {
    row(ui, label, |ui| {
        let width = ui.available_width() - RESET_BUTTON - ui.spacing().item_spacing.x;
        let typed = field(ui, "value", value, rule, width).map(|change| change.map(Some));
        let button = ui.add_enabled(is_given, Button::new("↺").min_size([RESET_BUTTON, 0.0].into()));
        typed.or(chosen(ui, button.on_hover_text(hint).on_disabled_hover_text(hint).clicked().then_some(None)))
    })
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scale {
    Linear,
    Logarithmic,
    Steps(u32),
}

/// A slider over the usual `range`, and a box that takes whatever the rule allows.
pub(crate) fn slider(
    ui: &mut Ui,
    label: impl Into<Text>,
    value: f64,
    range: RangeInclusive<f64>,
    rule: Rule,
) -> Option<Change> {
    scaled_slider(ui, label.into(), value, range, rule, Scale::Linear)
}

pub(crate) fn log_slider(
    ui: &mut Ui,
    label: impl Into<Text>,
    value: f64,
    range: RangeInclusive<f64>,
    rule: Rule,
) -> Option<Change> {
    scaled_slider(ui, label.into(), value, range, rule, Scale::Logarithmic)
}

pub(super) fn scaled_slider(
    ui: &mut Ui,
    label: Text,
    value: f64,
    range: RangeInclusive<f64>,
    rule: Rule,
    scale: Scale,
) -> Option<Change> {
    row(ui, label, |ui| {
        let room = ui.available_width() - BOX_BESIDE_SLIDER - ui.spacing().item_spacing.x;
        ui.spacing_mut().slider_width = room.max(20.0);
        let (mut dragged, step) = (value, if let Scale::Steps(step) = scale { Some(step) } else { None });
        let slider = Slider::new(&mut dragged, range).show_value(false).clamping(SliderClamping::Never);
        let slider = slider.logarithmic(scale == Scale::Logarithmic).step_by(step.map_or(0.0, f64::from));
        let is_moved = ui.add(slider).changed() && dragged != value && rule.allows(dragged);
        let typed = stepped_field(ui, ui.id().with("value"), value, rule, step, BOX_BESIDE_SLIDER);
        typed.or(is_moved.then(|| Change { value: dragged, gesture: gesture(ui.ctx()) }))
    })
}
