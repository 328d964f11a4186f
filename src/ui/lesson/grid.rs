//! The table's cells, under a menu for each column.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align, Button, Label, Layout, PopupCloseBehavior, RichText, ScrollArea, Ui,
    containers::menu::{MenuButton, MenuConfig},
    vec2,
};

use super::{
    column_form::{name_and_unit, square_of},
    reading::{self, show_mistake},
    results::{self, Worked},
};
use crate::{
    edit::Notices,
    formula::{rewrite, spell},
    scene::lesson::{Column, DataTable, Source},
    text::{self, Text, t},
    ui::widgets,
    view::palette,
};

/// In points: a cell, the number of a row, and the button that removes it.
const CELL: f32 = 84.0;
const NUMBER: f32 = 22.0;
const REMOVE: f32 = 28.0;
const GAP: f32 = 3.0;
const DIGITS: usize = 5;

/// That of a grid with so many columns, in points.
pub(super) fn width(columns: usize) -> f32 {
    NUMBER + REMOVE + (CELL + GAP) * columns as f32 + 6.0 * GAP
}

pub(super) fn cell_text(value: f64) -> String {
    if value.is_nan() { String::new() } else { text::digits(value, DIGITS).to_string() }
}

pub(super) fn show(ui: &mut Ui, world: &mut World, worked: &Worked) {
    let (height, rows) = (ui.spacing().interact_size.y, worked.table.rows());
    ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(GAP, 2.0);
        ui.set_min_width(width(worked.table.columns.len()) - 2.0 * GAP);
        ui.horizontal(|ui| {
            ui.add_space(NUMBER + GAP);
            (0..worked.table.columns.len())
                .for_each(|index| _ = ui.push_id(index, |ui| heading(ui, world, worked, index)));
        });
        let area = ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .stick_to_bottom(worked.table.name.is_empty());
        area.show_rows(ui, height, rows, |ui, shown| {
            shown.for_each(|row| _ = ui.push_id(row, |ui| ui.horizontal(|ui| cells(ui, world, worked, row))));
        });
    });
}

fn cells(ui: &mut Ui, world: &mut World, worked: &Worked, row: usize) {
    let plain = |ui: &mut Ui, width: f32, text: RichText| {
        let size = vec2(width, ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.add(Label::new(text).truncate());
        });
    };
    plain(ui, NUMBER, RichText::new((row + 1).to_string()).size(if row < 999 { 12.0 } else { 7.0 }).weak());
    for (index, (column, (values, _))) in worked.table.columns.iter().zip(&worked.numbers).enumerate() {
        let shown = cell_text(values[row]);
        if column.is_derived() {
            plain(ui, CELL, format!(" {shown}").into());
        } else if let Some(typed) = widgets::text_box(ui, index, &shown, "", CELL).map(|change| change.value) {
            match text::parse_number(&typed) {
                None if !typed.trim().is_empty() => {
                    world.resource_mut::<Notices>().tell(t!("field-not-a-number", typed))
                }
                value => results::change(world, |table| table.columns[index].set(row, value)),
            }
        }
    }
    if ui.add(Button::new("✖").frame_when_inactive(false)).on_hover_text(t!("results-remove-row")).clicked() {
        results::change(world, |table| table.remove_row(row));
    }
}

fn heading(ui: &mut Ui, world: &mut World, worked: &Worked, index: usize) {
    let colour = if worked.numbers[index].1.is_some() { palette::ERROR } else { palette::TEXT };
    let size = vec2(CELL, ui.spacing().interact_size.y);
    ui.set_max_width(CELL);
    ui.spacing_mut().button_padding.x = 4.0;
    let button = Button::new(RichText::new(worked.heading(index)).color(colour.now())).truncate().min_size(size);
    let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (button, _) =
        MenuButton::from_button(button).config(stays_open).ui(ui, |ui| column_menu(ui, world, worked, index));
    button.on_hover_text(t!("results-column-hint"));
}

fn column_menu(ui: &mut Ui, world: &mut World, worked: &Worked, index: usize) {
    ui.set_width(290.0);
    let (old, table) = (&worked.table.columns[index], &worked.table);
    let mut column = old.clone();
    name_and_unit(ui, &mut column);
    if let Source::Reading(formula) | Source::Derived(formula) = &mut column.source {
        let typed = widgets::row(ui, t!("prediction-formula"), |ui| {
            widgets::text_box(ui, "formula", formula, "", ui.available_width())
        });
        *formula = typed.map_or(formula.clone(), |typed| typed.value.trim().to_owned());
    }
    show_mistake(ui, worked.numbers[index].1.as_ref().map(|mistake| &mistake.message));
    let is_taken = column.name != old.name && table.index_of(&column.name).is_some();
    let refusal: Option<Text> = match column.reading().filter(|_| column.source != old.source) {
        Some(formula) => reading::mistake_in(world, formula),
        None => is_taken.then(|| t!("refusal-name-taken", name = &column.name)),
    };
    match refusal {
        Some(refusal) => world.resource_mut::<Notices>().tell(refusal),
        None if column != *old => results::change(world, |table| replace(table, index, column)),
        None => {}
    }
    ui.separator();
    if ui.button(t!("results-add-square")).clicked() {
        results::change(world, |table| table.y = table.add_column(square_of(old)));
        ui.close();
    }
    if ui.button(t!("results-remove-column")).clicked() {
        results::change(world, |table| _ = table.columns.remove(index));
        ui.close();
    }
}

/// What names the column follows a new name.
fn replace(table: &mut DataTable, index: usize, column: Column) {
    let (new, old) = (column.name.clone(), std::mem::replace(&mut table.columns[index], column).name);
    for axis in [&mut table.x, &mut table.y].into_iter().filter(|axis| **axis == old) {
        axis.clone_from(&new);
    }
    let formulas = table
        .columns
        .iter_mut()
        .filter_map(|it| if let Source::Derived(formula) = &mut it.source { Some(formula) } else { None });
    for formula in formulas.chain([&mut table.fit.model]) {
        *formula = rewrite(formula, |name| (name == old).then(|| spell(&new)));
    }
}
