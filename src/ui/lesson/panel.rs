//! The panel of the table, which takes the place of the plots.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Button, Rect, Ui, UiBuilder};

use super::{
    column_form, graph, grid,
    results::{self, Results, Worked},
    study, teacher, work,
};
use crate::{
    edit::Restrictions,
    scene::lesson::{Column, DataTable, Instrument, MOST_ROWS, MOST_TABLES},
    text::t,
    ui::{files, plots::table_title, worksheet},
};

/// In a panel that is narrower than this, in points, the numbers and the graph take turns.
const ROOM_FOR_BOTH: f32 = 600.0;
/// Of the panel's width.
const WIDEST_GRID: f32 = 0.46;

pub(in crate::ui) fn table_panel(ui: &mut Ui, world: &mut World) {
    let (worked, whole) = (Worked::shown(world), ui.available_rect_before_wrap());
    let has_room = whole.width() >= ROOM_FOR_BOTH;
    ui.expand_to_include_rect(whole);
    let mut part = |name: &str, rect: Rect| {
        let mut part = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect));
        part.shrink_clip_rect(rect.expand(4.0));
        part
    };
    let bar = part("bar", whole).horizontal_wrapped(|ui| buttons(ui, world, &worked, has_room)).response.rect;
    let rest = whole.with_min_y((bar.bottom() + 6.0).min(whole.bottom()));
    if worked.table.columns.is_empty() {
        part("empty", rest).weak(t!("results-empty"));
    } else if has_room {
        let (left, right) = rest.split_left_right_at_x(
            rest.left() + grid::width(worked.table.columns.len()).min(WIDEST_GRID * rest.width()),
        );
        grid::show(&mut part("grid", left), world, &worked);
        graph::show(&mut part("graph", right.with_min_x(right.left() + 10.0)), world, &worked);
    } else if world.resource::<Results>().shows_graph {
        graph::show(&mut part("graph", rest), world, &worked);
    } else {
        grid::show(&mut part("grid", rest), world, &worked);
    }
}

fn buttons(ui: &mut Ui, world: &mut World, worked: &Worked, has_room: bool) {
    let table = &worked.table;
    ui.menu_button(format!("{} ⏷", table_title(table)), |ui| table_menu(ui, world, worked));
    if !has_room {
        ui.toggle_value(&mut world.resource_mut::<Results>().shows_graph, t!("results-graph"));
    }
    if work::progress(ui, world) || teacher::awaits_code(world) {
        return;
    }
    let (has_readings, has_space) = (!table.readings().is_empty(), table.rows() < MOST_ROWS);
    let measure = ui.add_enabled(has_readings && has_space, Button::new(t!("results-add-row")).selected(has_readings));
    if measure.on_hover_text(t!("results-add-row-hint")).on_disabled_hover_text(t!("results-add-row-hint")).clicked() {
        work::add_row(world, table);
    }
    if ui.add_enabled(!table.columns.iter().all(Column::is_derived), Button::new(t!("results-blank-row"))).clicked() {
        results::change(world, |table| table.add_row(|_| None));
    }
    if ui.button(t!("results-add-column")).clicked() {
        column_form::open(world);
    }
    if has_room && Restrictions::allow(world, Instrument::Sweeps) {
        study::buttons(ui, world);
    }
}

fn table_menu(ui: &mut Ui, world: &mut World, worked: &Worked) {
    let (tables, chosen) = (results::tables(world).to_vec(), results::chosen(world));
    for (place, table) in tables.iter().enumerate().filter(|_| tables.len() > 1) {
        if ui.radio(place == chosen, table_title(table)).clicked() {
            world.resource_mut::<Results>().chosen = place;
        }
    }
    if ui.add_enabled((1..MOST_TABLES).contains(&tables.len()), Button::new(t!("results-new-table"))).clicked() {
        let mut names = (2_usize..).map(|number| t!("results-numbered", number).to_string());
        let name = names.find(|name| tables.iter().all(|table| table.name != *name)).unwrap_or_default();
        worksheet::once(world, |worksheet| worksheet.lesson.tables.push(Arc::new(DataTable { name, ..default() })));
        world.resource_mut::<Results>().chosen = tables.len();
    }
    if ui.button(t!("lesson-import")).clicked() {
        files::ask_for_table(world);
    }
    ui.separator();
    if ui.add_enabled(worked.table.rows() > 0, Button::new(t!("results-export"))).clicked() {
        let named =
            |it: &Column| if it.unit.is_empty() { it.name.clone() } else { format!("{} ({})", it.name, it.unit) };
        let rows = (0..worked.table.rows()).map(|row| worked.numbers.iter().map(|(values, _)| values[row]).collect());
        files::export_table(world, worked.table.columns.iter().map(named).collect(), rows.collect());
    }
    if ui.add_enabled(worked.table.rows() > 0, Button::new(t!("results-clear"))).clicked() {
        results::change(world, DataTable::clear_rows);
    }
    if ui.add_enabled(!tables.is_empty(), Button::new(t!("results-remove-table"))).clicked() {
        worksheet::once(world, |worksheet| _ = worksheet.lesson.tables.remove(chosen));
    }
    ui.separator();
    if ui.button(t!("results-close")).clicked() {
        results::close_table(world);
    }
}
