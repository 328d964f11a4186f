//! A laboratory lesson: the table of results with its graph, sweeps, assignments and the report.

mod column_form;
mod graph;
mod grid;
mod key;
mod panel;
mod reading;
mod report;
mod results;
mod start;
mod student;
mod study;
mod teacher;
mod terms;
#[cfg(test)]
mod tests;
mod window;
mod work;

use bevy::prelude::*;
use bevy_egui::egui::{Context, Ui};

use super::files::{self, TableImported};
use crate::{
    edit::{Document, Restrictions, SceneOpened, apply_edits},
    physics::{Clock, SceneKind},
    scene::lesson::Instrument,
    text::t,
};
pub(super) use panel::table_panel;
use results::Results;
pub(super) use results::{close_table, is_table_open, toggle_table};
pub(super) use student::student_panel;
pub(super) use teacher::teachers_section;
pub(super) use work::is_working;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Results>()
        .add_systems(PreUpdate, work::collect.before(apply_edits))
        .add_observer(|_: On<SceneOpened>, mut commands: Commands| commands.queue(scene_opened))
        .add_observer(|table: On<TableImported>, mut results: ResMut<Results>| results.open_at(table.0));
}

fn scene_opened(world: &mut World) {
    let lesson = &world.resource::<Document>().worksheet().lesson;
    let is_open = !lesson.tables.is_empty() && (lesson.is_handed_out() || lesson.assignment.is_none());
    world.insert_resource(Results::new(is_open));
    world.remove_resource::<start::Start>();
    world.remove_resource::<work::Work>();
    world.remove_resource::<column_form::ColumnForm>();
    world.remove_resource::<study::StudyForm>();
    world.remove_resource::<teacher::Editor>();
    world.remove_resource::<key::KeyWindow>();
}

/// The entries of the Lesson menu after the table's.
pub(super) fn menu(ui: &mut Ui, world: &mut World) {
    if ui.button(t!("lesson-import")).clicked() {
        files::ask_for_table(world);
    }
    if Restrictions::allow(world, Instrument::Sweeps) && !teacher::awaits_code(world) {
        study::buttons(ui, world);
    }
    ui.separator();
    if ui.button(t!("lesson-report")).clicked() {
        report::export(world);
    }
    if !world.contains_resource::<Restrictions>() {
        let button = ui.add_enabled_ui(world.resource::<Clock>().kind == SceneKind::Bodies, |ui| {
            ui.button(t!("lesson-assignment")).on_disabled_hover_text(t!("assignment-needs-bodies"))
        });
        if button.inner.clicked() {
            world.init_resource::<teacher::Editor>();
        }
    }
}

pub(super) fn windows(ctx: &Context, world: &mut World) {
    student::hold_until_enrolled(world);
    column_form::window(ctx, world);
    study::window(ctx, world);
    key::window(ctx, world);
    teacher::window(ctx, world);
}
