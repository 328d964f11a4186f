//! The column beside the plots: what can be done with them, the predictions and the present values.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Button, Color32, Label, Layout, RichText, ScrollArea, Sense, Ui, UiBuilder};

use super::{
    Plots, Slot, editor, lines,
    report::{Entry, Report},
};
use crate::{
    edit::History,
    measure::{export, recording::Recording, theory::percent},
    physics::{Clock, SceneKind},
    scene::prediction::{MOST_PLOTS, Measure, Plot, Subject, Worksheet},
    ui::{files, widgets::format_number},
    view::{paint::format_digits, palette},
};

/// The plots of a whole scene, with the keys of their quantities.
const TOTALS: [(&str, &[&str]); 3] = [
    ("Energy by kind", &["energy", "kinetic", "potential", "elastic"]),
    ("Momentum", &["px", "py"]),
    ("Angular momentum", &["angular_momentum"]),
];

pub(super) fn column(ui: &mut Ui, world: &mut World, plots: &[(Slot, Plot)]) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.menu_button("Add ⏷", |ui| add_menu(ui, world, plots));
        ui.menu_button("Ghost ⏷", |ui| ghost_menu(ui, &mut world.resource_mut::<Recording>()));
        let can_export = !world.resource::<Recording>().tracks().is_empty();
        let button = ui.add_enabled(can_export, Button::new("CSV…")).on_hover_text("Export what was recorded");
        if button.clicked() {
            let plotted: Vec<Subject> = plots.iter().flat_map(|(_, plot)| plot.subjects.clone()).collect();
            let (columns, rows) = export::table(world, &plotted);
            files::export_table(world, columns, rows);
        }
        if ui.button("✖").on_hover_text("Close the plots (P)").clicked() {
            super::toggle(world);
        }
    });
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 17.0;
        predictions(ui, world);
        readings(ui, world, plots);
    });
}

/// A button for each plot of the whole scene.
pub(super) fn totals(ui: &mut Ui, world: &mut World) {
    let totals = TOTALS.map(|(title, keys)| (title, Subject::Total, keys));
    let speeds = (world.resource::<Clock>().kind == SceneKind::Bodies).then_some((
        "Histogram of speeds",
        Subject::Speeds,
        &[][..],
    ));
    for (title, subject, keys) in totals.into_iter().chain(speeds) {
        let mut worksheet = world.resource_mut::<Worksheet>();
        if ui.add_enabled(worksheet.plots.len() < MOST_PLOTS, Button::new(title)).clicked() {
            let y = keys.iter().map(|key| (*key).to_owned()).collect();
            worksheet.plots.insert(0, Plot { subjects: vec![subject], y, ..default() });
        }
    }
}

fn add_menu(ui: &mut Ui, world: &mut World, plots: &[(Slot, Plot)]) {
    totals(ui, world);
    ui.separator();
    let predict = ui.add_enabled(!plots.is_empty(), Button::new("Prediction…"));
    if let (true, Some((slot, plot))) =
        (predict.on_hover_text("Type a formula for the first plot").clicked(), plots.first())
    {
        editor::begin(world, *slot, plot);
    }
}

fn ghost_menu(ui: &mut Ui, recording: &mut Recording) {
    ui.set_max_width(230.0);
    if ui.button("Keep this run as the ghost").clicked() {
        recording.keep_as_ghost();
    }
    if ui.add_enabled(!recording.ghost().is_empty(), Button::new("Clear the ghost")).clicked() {
        recording.clear_ghost();
    }
    ui.weak(if recording.is_ghost_kept() {
        "The faint lines are the run that you kept."
    } else {
        "Until you keep a run, the faint lines show the one before the last restart."
    });
}

/// A label on the left and a value on the right.
fn pair(ui: &mut Ui, label: RichText, value: RichText) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(value.size(13.0));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(label.size(13.0)).truncate()));
        });
    });
}

fn readings(ui: &mut Ui, world: &World, plots: &[(Slot, Plot)]) {
    let clock = world.resource::<Clock>();
    for (_, plot) in plots.iter().filter(|(_, plot)| plot.subjects != [Subject::Speeds]) {
        ui.separator();
        for series in lines::series(world, plot) {
            let value = series.track.value(series.column, clock.steps).map_or("–".to_owned(), format_number);
            let label = RichText::new(&series.name).color(series.colour.lerp_to_gamma(Color32::WHITE, 0.15));
            pair(ui, label, format!("{value} {}", series.quantity().unit).into());
        }
    }
}

fn predictions(ui: &mut Ui, world: &mut World) {
    let entries = &world.resource::<Report>().entries;
    let is_disturbed = world.resource::<History>().edits().next().is_some();
    if is_disturbed && !entries.is_empty() {
        let text = "The run was changed on its way. Restart (R) to compare it with theory.";
        ui.label(RichText::new(text).small().color(palette::WARNING));
    }
    let mut clicked = None;
    for (index, entry) in entries.iter().enumerate() {
        let row = ui.scope_builder(UiBuilder::new().id_salt(index).sense(Sense::click()), |ui| {
            let (verdict, details) = verdict(entry);
            let colour = if ui.response().hovered() { palette::ACCENT } else { palette::TEXT };
            pair(ui, RichText::new(&entry.prediction.name).color(colour), verdict);
            ui.add(Label::new(RichText::new(details).small().weak()).truncate());
        });
        if row.response.on_hover_text(format!("{}\nClick to edit.", entry.prediction.formula)).clicked() {
            clicked = Some(index);
        }
    }
    if clicked.is_some() {
        world.resource_mut::<Plots>().editing = clicked;
    }
}

/// The error with its mark, and a line of details.
pub(super) fn verdict(Entry { prediction, theory, comparison }: &Entry) -> (RichText, String) {
    let comparison = match comparison {
        Ok(comparison) => comparison,
        Err(reason) if theory.is_err() => return (RichText::new("⚠").color(palette::WARNING), reason.clone()),
        Err(reason) => return (RichText::new("…").weak(), reason.clone()),
    };
    let is_course = prediction.measure == Measure::Curve;
    let is_decided = comparison.is_final || prediction.to.trim().is_empty();
    let (mark, colour) = match comparison.error <= prediction.tolerance {
        true if is_decided => ("✔", palette::GOOD),
        false if is_decided => ("✖", palette::ERROR),
        true => ("…", palette::GOOD),
        false => ("…", palette::MUTED),
    };
    let (predicted, measured, unit) = (comparison.predicted, comparison.measured, &comparison.unit);
    let details = if is_course {
        format!("differs by {} {unit} at most", format_digits((measured - predicted).abs(), 2))
    } else {
        format!("theory {}, measured {} {unit}", format_number(predicted), format_number(measured))
    };
    (RichText::new(format!("{} {mark}", percent(comparison.error))).color(colour), details)
}
