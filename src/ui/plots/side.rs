//! The column beside the plots: what can be done with them, the predictions and the present values.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Button, Label, Layout, RichText, ScrollArea, Sense, Ui, UiBuilder};

use super::{
    editor, lines,
    report::Report,
    shown::{self, Slot},
    verdict::verdict,
};
use crate::{
    edit::{History, Restrictions},
    measure::{export, recording::Recording},
    physics::{Clock, SceneKind},
    scene::{
        catalogue::translated,
        prediction::{Plot, Subject},
    },
    text::{self, Phrase, Text, t},
    ui::{
        embedded::Embedded,
        files,
        worksheet::{self, has_room_for_a_plot},
    },
    view::palette,
};

/// The plots of a whole scene, with the keys of their quantities.
const TOTALS: [(Phrase, Subject, &[&str]); 4] = [
    (t!("plots-add-energy"), Subject::Total, &["energy", "kinetic", "potential", "elastic"]),
    (t!("plots-add-momentum"), Subject::Total, &["px", "py"]),
    (t!("plots-add-angular-momentum"), Subject::Total, &["angular_momentum"]),
    (t!("plots-histogram"), Subject::Speeds, &[]),
];

pub(super) fn column(ui: &mut Ui, world: &mut World, plots: &[(Slot, Plot)], can_close: bool) {
    if !world.contains_resource::<Embedded>() {
        buttons(ui, world, plots, can_close);
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 17.0;
        predictions(ui, world);
        readings(ui, world, plots);
    });
}

fn buttons(ui: &mut Ui, world: &mut World, plots: &[(Slot, Plot)], can_close: bool) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if !world.contains_resource::<Restrictions>() {
            ui.menu_button(format!("{} ⏷", t!("plots-add")), |ui| add_menu(ui, world, plots));
        }
        ui.menu_button(format!("{} ⏷", t!("plots-ghost")), |ui| {
            ghost_menu(ui, &mut world.resource_mut::<Recording>())
        });
        let can_export = !world.resource::<Recording>().tracks().is_empty();
        let button = ui.add_enabled(can_export, Button::new(t!("plots-export"))).on_hover_text(t!("plots-export-hint"));
        if button.clicked() {
            let plotted: Vec<Subject> = plots.iter().flat_map(|(_, plot)| plot.subjects.clone()).collect();
            let (columns, rows) = export::table(world, &plotted);
            files::export_table(world, columns, rows);
        }
        if can_close && ui.button("✖").on_hover_text(t!("plots-close")).clicked() {
            shown::toggle(world);
        }
    });
}

/// A button for each plot of the whole scene.
pub(super) fn totals(ui: &mut Ui, world: &mut World) {
    let has_speeds = world.resource::<Clock>().kind == SceneKind::Bodies;
    for (title, subject, keys) in TOTALS.into_iter().filter(|(_, subject, _)| has_speeds || *subject != Subject::Speeds)
    {
        if ui.add_enabled(has_room_for_a_plot(world), Button::new(title)).clicked() {
            let y = keys.iter().map(|key| (*key).to_owned()).collect();
            worksheet::once(world, |worksheet| {
                worksheet.plots.insert(0, Plot { subjects: vec![subject], y, ..default() })
            });
        }
    }
}

fn add_menu(ui: &mut Ui, world: &mut World, plots: &[(Slot, Plot)]) {
    totals(ui, world);
    ui.separator();
    let predict = ui.add_enabled(!plots.is_empty(), Button::new(t!("plots-add-prediction")));
    if let (true, Some((slot, plot))) =
        (predict.on_hover_text(t!("plots-add-prediction-hint")).clicked(), plots.first())
    {
        editor::begin(world, *slot, plot);
    }
}

fn ghost_menu(ui: &mut Ui, recording: &mut Recording) {
    ui.set_max_width(230.0);
    if ui.button(t!("plots-ghost-keep")).clicked() {
        recording.keep_as_ghost();
    }
    if ui.add_enabled(!recording.ghost().is_empty(), Button::new(t!("plots-ghost-clear"))).clicked() {
        recording.clear_ghost();
    }
    ui.weak(if recording.is_ghost_kept() { t!("plots-ghost-kept") } else { t!("plots-ghost-previous") });
}

/// A label on the left and a value on the right.
fn pair(ui: &mut Ui, label: RichText, value: RichText) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(value.size(13.0));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(label.size(13.0)).wrap()));
        });
    });
}

fn readings(ui: &mut Ui, world: &World, plots: &[(Slot, Plot)]) {
    let clock = world.resource::<Clock>();
    for (_, plot) in plots.iter().filter(|(_, plot)| plot.subjects != [Subject::Speeds]) {
        ui.separator();
        for series in lines::series(world, plot) {
            let value = series.track.value(series.column, clock.steps);
            let value = value.map_or("–".into(), |value| text::number(series.rounded(value)));
            let label =
                RichText::new(series.name.clone()).color(series.ink.now().lerp_to_gamma(palette::STARK.now(), 0.15));
            pair(ui, label, text::amount(value, series.quantity().unit).into());
        }
    }
}

fn predictions(ui: &mut Ui, world: &mut World) {
    let entries = &world.resource::<Report>().entries;
    let is_disturbed = world.resource::<History>().edits().next().is_some();
    if is_disturbed && !entries.is_empty() {
        ui.label(RichText::new(t!("prediction-disturbed")).small().color(palette::WARNING.now()));
    }
    let mut clicked = None;
    for (index, entry) in entries.iter().enumerate() {
        let row = ui.scope_builder(UiBuilder::new().id_salt(index).sense(Sense::click()), |ui| {
            let (verdict, details) = verdict(entry);
            let colour = if ui.response().hovered() { palette::ACCENT.now() } else { palette::TEXT.now() };
            pair(ui, RichText::new(translated(&entry.prediction.name)).color(colour), verdict);
            ui.add(Label::new(RichText::new(details).small().weak()).wrap());
        });
        let hint = Text::Joined(vec![(&entry.prediction.formula).into(), t!("prediction-click").into()], "\n");
        if row.response.on_hover_text(hint).clicked() {
            clicked = Some(index);
        }
    }
    if let Some(index) = clicked {
        editor::open(world, index);
    }
}
