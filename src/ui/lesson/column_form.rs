//! The window that adds a column to the table.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Context, Ui};

use super::{
    reading::{self, Reading},
    results::{self, Worked},
    start::Start,
    window,
};
use crate::{
    edit::{Restrictions, Variable},
    formula::spell,
    measure::data::{self, Named},
    physics::{Clock, SceneKind},
    scene::lesson::{Column, Instrument, Source},
    text::{self, Phrase, Text, t},
    ui::widgets,
};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Measured,
    Setting,
    Instrument(Instrument, &'static str, &'static str),
    Derived,
    Typed,
}

#[derive(Resource)]
pub(super) struct ColumnForm {
    kinds: Vec<(Phrase, Kind)>,
    kind: usize,
    reading: Reading,
    /// What the list of settings shows.
    setting: Option<Text>,
    column: Column,
}

/// The column that holds a variable's value.
pub(super) fn column_of(variable: &Variable) -> Column {
    let formula = spell(variable.key.strip_prefix("parameters.").unwrap_or(&variable.key));
    Column { name: variable.short_name(), unit: variable.unit.clone(), source: Source::Reading(formula), ..default() }
}

pub(super) fn open(world: &mut World) {
    let has_instruments = world.resource::<Clock>().kind == SceneKind::Bodies;
    let instruments = [(Instrument::Stopwatch, "t", "s"), (Instrument::Ruler, "d", "m")].into_iter();
    let instruments = instruments.filter(|(it, ..)| has_instruments && Restrictions::allow(world, *it));
    let mut kinds = vec![(t!("column-measured"), Kind::Measured), (t!("column-setting"), Kind::Setting)];
    kinds.extend(instruments.map(|(it, name, unit)| (it.label(), Kind::Instrument(it, name, unit))));
    kinds.extend([(t!("column-derived"), Kind::Derived), (t!("column-typed"), Kind::Typed)]);
    let reading = Reading::new(world);
    world.insert_resource(ColumnForm { kinds, kind: 0, column: reading.column.clone(), reading, setting: None });
}

pub(super) fn window(ctx: &Context, world: &mut World) {
    window::show(ctx, world, |_| t!("column-title"), 380.0, |ui, world, form: &mut ColumnForm| form.show(ui, world));
}

impl ColumnForm {
    fn show(&mut self, ui: &mut Ui, world: &mut World) -> bool {
        let (start, worked) = (Start::of(world), Worked::shown(world));
        if reading::list(
            ui,
            t!("column-holds"),
            &mut self.kind,
            self.kinds.iter().map(|(name, _)| (*name).into()).collect(),
        ) {
            self.begin(&start, &worked);
        }
        let is_sound = match self.kinds[self.kind].1 {
            Kind::Measured => {
                if self.reading.show(ui, world) {
                    self.column = self.reading.column.clone();
                }
                self.reading.mistake.is_none()
            }
            Kind::Setting => {
                let shown = self.setting.clone().unwrap_or("".into());
                if let Some(variable) = widgets::row(ui, t!("column-which"), |ui| start.choose_variable(ui, shown)) {
                    (self.setting, self.column) = (Some(variable.title()), column_of(variable));
                }
                self.setting.is_some()
            }
            Kind::Derived => self.formula_of_columns(ui, &worked),
            Kind::Instrument(..) | Kind::Typed => true,
        };
        name_and_unit(ui, &mut self.column);
        let is_added = ui.add_enabled(is_sound, Button::new(t!("column-add")).selected(is_sound)).clicked();
        if is_added {
            results::change(world, |table| _ = table.add_column(self.column.clone()));
        }
        !is_added
    }

    fn begin(&mut self, start: &Start, worked: &Worked) {
        let named = |name: &str, unit: &str, source| Column {
            name: name.to_owned(),
            unit: unit.to_owned(),
            source,
            ..default()
        };
        self.setting = start.variables.first().map(Variable::title);
        self.column = match self.kinds[self.kind].1 {
            Kind::Measured => self.reading.column.clone(),
            Kind::Setting => start.variables.first().map(column_of).unwrap_or_default(),
            Kind::Instrument(instrument, name, unit) => named(name, unit, Source::Reading(instrument.key().to_owned())),
            Kind::Derived => {
                worked.table.columns.last().map_or(named("f", "", Source::Derived(String::new())), square_of)
            }
            Kind::Typed => named("y", "", Source::Typed),
        };
    }

    fn formula_of_columns(&mut self, ui: &mut Ui, worked: &Worked) -> bool {
        let Source::Derived(formula) = self.column.source.clone() else { return false };
        let typed = widgets::row(ui, t!("prediction-formula"), |ui| {
            widgets::text_box(ui, "formula", &formula, "", ui.available_width())
        });
        if let Some(typed) = typed.map(|change| change.value.trim().to_owned()) {
            self.column = Column { name: typed.replace(['{', '}'], ""), source: Source::Derived(typed), ..default() };
        }
        let columns: Vec<Named> = worked.table.columns.iter().map(|column| (&*column.name, &[][..])).collect();
        widgets::note(ui, t!("fit-columns", names = Text::list(columns.iter().map(|(name, _)| spell(name)))));
        let mistake = data::evaluate(&formula, &columns, 0).err().map(|mistake| mistake.message);
        reading::show_mistake(ui, mistake.as_ref().filter(|_| !formula.is_empty()));
        mistake.is_none()
    }
}

pub(super) fn square_of(column: &Column) -> Column {
    let unit = match column.unit.as_str() {
        "" => String::new(),
        unit if unit.chars().all(char::is_alphabetic) => format!("{unit}²"),
        unit => format!("({unit})²"),
    };
    let source = Source::Derived(format!("{}^2", spell(&column.name)));
    Column { name: format!("{}²", column.name), unit, source, ..default() }
}

/// A name is never empty, and never holds what would end it in a formula.
pub(super) fn name_and_unit(ui: &mut Ui, column: &mut Column) {
    let name = widgets::row(ui, t!("prediction-name"), |ui| {
        widgets::text_box(ui, "name", &column.name, "", ui.available_width())
    });
    if let Some(name) =
        name.map(|it| it.value.replace(['{', '}', ';'], "").trim().to_owned()).filter(|it| !it.is_empty())
    {
        column.name = name;
    }
    let shown = text::unit(&column.unit).to_string();
    let unit =
        widgets::row(ui, t!("column-unit"), |ui| widgets::text_box(ui, "unit", &shown, "", ui.available_width()));
    column.unit = unit.map_or(column.unit.clone(), |unit| unit.value.trim().to_owned());
}
