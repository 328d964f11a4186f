//! The window of the teacher's key.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Context, Grid, RichText, ScrollArea, Ui};

use super::{reading::show_mistake, window};
use crate::{
    edit::{self, Revision},
    measure::study::key::{self, Key},
    text::{self, Text, t},
    ui::{
        files::{self, Export, FileKind},
        widgets,
    },
};

#[derive(Resource)]
pub(super) struct KeyWindow {
    codes: String,
    made: Option<(Revision, Result<Arc<Key>, Text>)>,
}

impl Default for KeyWindow {
    fn default() -> Self {
        Self { codes: "1-30".to_owned(), made: None }
    }
}

pub(super) fn window(ctx: &Context, world: &mut World) {
    window::show(ctx, world, |_| t!("key-title"), 440.0, |ui, world, form: &mut KeyWindow| form.show(ui, world));
}

impl KeyWindow {
    fn show(&mut self, ui: &mut Ui, world: &mut World) -> bool {
        let typed = widgets::row(ui, t!("key-codes"), |ui| {
            widgets::text_box(ui, "codes", &self.codes, "", ui.available_width())
        });
        widgets::note(ui, t!("key-codes-note"));
        self.made.take_if(|(revision, _)| typed.is_some() || *revision != edit::revision(world));
        self.codes = typed.map_or(self.codes.clone(), |change| change.value);
        let make = || (edit::revision(world), Key::new(&edit::capture(world), &key::codes(&self.codes)).map(Arc::new));
        match self.made.get_or_insert_with(make).1.clone() {
            Err(cause) => show_mistake(ui, Some(&cause)),
            Ok(key) => {
                ScrollArea::both()
                    .max_height(300.0)
                    .show(ui, |ui| Grid::new("key").striped(true).spacing([24.0, 3.0]).show(ui, |ui| rows(ui, &key)));
                if ui.button(t!("results-export")).clicked() {
                    let export = Export::new(t!("key-title"), FileKind::CSV, move |dialect| key.to_csv(dialect));
                    files::export(world, Export { suffix: Some(t!("key-suffix")), ..export });
                }
            }
        }
        true
    }
}

/// An answer with the range that is accepted.
pub(super) fn accepted([answer, least, most]: [f64; 3]) -> Text {
    t!("key-accepted", answer, least = text::digits(least, 4), most = text::digits(most, 4))
}

fn rows(ui: &mut Ui, key: &Key) {
    let hidden = key.hidden.iter().map(|variable| widgets::with_unit(variable.title(), &variable.unit));
    let questions = (1..=key.rows.first().map_or(0, |row| row.answers.len())).map(|number| t!("key-answer", number));
    [t!("student-code").into()]
        .into_iter()
        .chain(hidden)
        .chain(questions)
        .for_each(|it| _ = ui.label(RichText::new(it).weak()));
    ui.end_row();
    for row in &key.rows {
        let numbers = row.hidden.iter().copied().map(text::number).chain(row.answers.iter().copied().map(accepted));
        [Text::from(&row.code)].into_iter().chain(numbers).for_each(|cell| _ = ui.label(cell));
        ui.end_row();
    }
}
