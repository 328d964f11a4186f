//! Rows of the panel that turn a change into an edit of the settings.

use std::ops::RangeInclusive;

use bevy::{math::DVec3, prelude::*};
use bevy_egui::egui::{ComboBox, Ui};

use crate::{
    edit::{Edits, cloth::Adjust},
    physics::cloth::ClothSettings,
    scene::rules::Rule,
    ui::widgets::{self, Change},
};

/// Reaches one value of the settings, if they have it: the wind may be off, and an obstacle gone.
pub(super) trait Field<T>: Fn(&mut ClothSettings) -> Option<&mut T> + Send + Sync + 'static {}

impl<T, F: Fn(&mut ClothSettings) -> Option<&mut T> + Send + Sync + 'static> Field<T> for F {}

pub(super) fn adjust(
    world: &mut World,
    label: &'static str,
    change: impl Fn(&mut ClothSettings) + Send + Sync + 'static,
) {
    world.resource_mut::<Edits>().push(Adjust { label, change });
}

/// Shows a copy of the settings, and queues the changes to the real ones.
pub(super) struct Form<'w> {
    pub(super) world: &'w mut World,
    pub(super) settings: ClothSettings,
}

impl Form<'_> {
    /// Shows a field with any widget.
    pub(super) fn edit<T: Copy + Send + Sync + 'static>(
        &mut self,
        label: &'static str,
        field: impl Fn(&mut ClothSettings) -> Option<&mut T> + Send + Sync + 'static,
        widget: impl FnOnce(T) -> Option<Change<T>>,
    ) {
        let Some(Change { value, gesture }) = field(&mut self.settings).and_then(|value| widget(*value)) else {
            return;
        };
        let change = move |settings: &mut ClothSettings| _ = field(settings).map(|slot| *slot = value);
        self.world.resource_mut::<Edits>().push_in_gesture(Adjust { label, change }, gesture);
    }

    pub(super) fn slider(
        &mut self,
        ui: &mut Ui,
        label: &'static str,
        range: RangeInclusive<f64>,
        rule: Rule,
        field: impl Field<f64>,
    ) {
        self.edit(label, field, |value| widgets::slider(ui, label, value, range, rule));
    }

    pub(super) fn log_slider(
        &mut self,
        ui: &mut Ui,
        label: &'static str,
        range: RangeInclusive<f64>,
        rule: Rule,
        field: impl Field<f64>,
    ) {
        self.edit(label, field, |value| widgets::log_slider(ui, label, value, range, rule));
    }

    pub(super) fn number(&mut self, ui: &mut Ui, label: &'static str, rule: Rule, field: impl Field<f64>) {
        self.edit(label, field, |value| widgets::number(ui, label, value, rule));
    }

    /// Boxes for x, y and z, with the unit in the label, since they have no room for it.
    pub(super) fn vector(&mut self, ui: &mut Ui, label: &'static str, rule: Rule, field: impl Field<DVec3>) {
        self.edit(label, field, |value| {
            widgets::row(ui, &format!("{label} ({})", rule.unit), |ui| {
                let width = (ui.available_width() - 2.0 * ui.spacing().item_spacing.x) / 3.0;
                let changes =
                    [0, 1, 2].map(|axis| {
                        let change = widgets::field(ui, axis, value[axis], Rule { unit: "", ..rule }, width)?;
                        Some(change.map(|typed| {
                            DVec3::select(DVec3::AXES[axis].cmpeq(DVec3::ONE), DVec3::splat(typed), value)
                        }))
                    });
                changes.into_iter().flatten().next()
            })
        });
    }

    pub(super) fn checkbox(&mut self, ui: &mut Ui, label: &'static str, field: impl Field<bool>) {
        self.edit(label, field, |mut value| ui.checkbox(&mut value, label).changed().then(|| clicked(ui, value)));
    }

    /// A checkbox that gives an optional setting its usual value, or takes it away.
    pub(super) fn switch<T: Copy + Send + Sync + 'static>(
        &mut self,
        ui: &mut Ui,
        label: &'static str,
        usual: T,
        field: impl Field<Option<T>>,
    ) {
        self.edit(label, field, |value| {
            let mut is_on = value.is_some();
            ui.checkbox(&mut is_on, label).changed().then(|| clicked(ui, is_on.then_some(usual)))
        });
    }

    pub(super) fn choice<T: Copy + PartialEq + Send + Sync + 'static>(
        &mut self,
        ui: &mut Ui,
        label: &'static str,
        options: &[(&str, T)],
        field: impl Field<T>,
    ) {
        self.edit(label, field, |value| {
            let mut chosen = value;
            let current = options.iter().find(|(_, option)| *option == value).map_or("custom", |(name, _)| name);
            widgets::row(ui, label, |ui| {
                ComboBox::from_id_salt(label).width(ui.available_width()).selected_text(in_words(current)).show_ui(
                    ui,
                    |ui| {
                        for (name, option) in options {
                            ui.selectable_value(&mut chosen, *option, in_words(name));
                        }
                    },
                )
            });
            (chosen != value).then(|| clicked(ui, chosen))
        });
    }
}

pub(super) fn clicked<T>(ui: &Ui, value: T) -> Change<T> {
    Change { value, gesture: widgets::gesture(ui.ctx()) }
}

/// `top_corners` becomes "Top corners".
pub(super) fn in_words(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..].replace('_', " ")
}
