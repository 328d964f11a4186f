//! Puts together what is to be measured: of what, which quantity, and which number from its course.

use bevy::prelude::*;
use bevy_egui::egui::{ComboBox, RichText, Ui};

use crate::{
    edit::{self, Document, Restrictions, Selection},
    formula::spell,
    measure::{
        live::Constants,
        quantity::{self, Quantity},
        study::{Gauge, STATISTICS},
        subject_key, subject_label,
        theory::quotient,
    },
    physics::{Clock, Id, SceneKind, bodies::Static},
    scene::{
        lesson::{Column, Instrument, Source},
        prediction::Subject,
    },
    text::{Phrase, Text, t},
    ui::{bodies, widgets},
    view::palette,
};

/// Of a larger scene only so many things are listed, and the selected ones.
const MOST_LISTED: usize = 30;
const WHEN: &str = "when";

pub(super) struct Reading {
    subjects: Vec<Subject>,
    subject: usize,
    quantities: Vec<Quantity>,
    quantity: usize,
    statistics: Vec<(&'static str, Phrase)>,
    statistic: usize,
    /// What the lists have made, or what was typed over that.
    pub(super) column: Column,
    pub(super) mistake: Option<Text>,
}

impl Reading {
    /// It begins with what is selected or plotted.
    pub(super) fn new(world: &mut World) -> Self {
        let plots = world.resource::<Document>().worksheet().plots.clone();
        let mut subjects: Vec<Subject> = world.resource::<Selection>().0.iter().copied().take(MOST_LISTED).collect();
        subjects.extend(plots.iter().flat_map(|plot| &plot.subjects));
        let mut things = world.query_filtered::<(&Id, EntityRef), Without<Static>>();
        subjects.extend(things.iter(world).sort::<&Id>().take(MOST_LISTED).filter_map(|(_, it)| Subject::of(it)));
        subjects.extend((world.resource::<Clock>().kind == SceneKind::Ship).then_some(Subject::Ship));
        subjects.push(Subject::Total);
        let mut listed = Vec::new();
        for subject in subjects.into_iter().filter(|subject| *subject != Subject::Speeds) {
            listed.extend(
                (!listed.contains(&subject) && !quantity::plotted(world, subject).is_empty()).then_some(subject),
            );
        }
        let is_given = |name: &str| name != Instrument::Period.key() || Restrictions::allow(world, Instrument::Period);
        let statistics = STATISTICS.iter().map(|(name, label, _)| (*name, *label)).chain([(WHEN, t!("measure-when"))]);
        let statistics: Vec<_> = statistics.filter(|(name, _)| is_given(name)).collect();
        let (column, mistake, quantities) = default();
        let mut reading =
            Self { subjects: listed, subject: 0, quantities, quantity: 0, statistics, statistic: 0, column, mistake };
        let swing = reading.subjects.first().and_then(|subject| quantity::swing(world, *subject));
        let plotted =
            plots.iter().find(|plot| plot.subjects.first() == reading.subjects.first()).and_then(|it| it.y.first());
        reading.statistic =
            reading.statistics.iter().position(|(name, _)| swing.is_some() && *name == "period").unwrap_or(0);
        reading.take_subject(world, plotted.map(String::as_str).or(swing));
        reading
    }

    pub(super) fn formula(&self) -> &str {
        self.column.reading().unwrap_or_default()
    }

    /// Keeps to the quantity with this key, if the subject has it.
    fn take_subject(&mut self, world: &mut World, key: Option<&str>) {
        self.quantities = self.subjects.get(self.subject).map(|it| quantity::plotted(world, *it)).unwrap_or_default();
        self.quantity = self.quantities.iter().position(|quantity| Some(quantity.key) == key).unwrap_or(0);
        self.compose(world);
    }

    fn compose(&mut self, world: &mut World) {
        let Some((subject, Quantity { key, unit, .. })) =
            self.subjects.get(self.subject).zip(self.quantities.get(self.quantity))
        else {
            return self.take_formula(world, String::new());
        };
        let (statistic, value) =
            (self.statistics[self.statistic].0, spell(&format!("{}.{key}", subject_key(world, *subject))));
        let (name, unit, formula) = match statistic {
            "last" => ((*key).to_owned(), (*unit).to_owned(), value),
            WHEN => ("t".to_owned(), "s".to_owned(), format!("{WHEN}({value} < 0, t)")),
            "period" => ("T".to_owned(), "s".to_owned(), format!("period({value})")),
            "amplitude" => ("A".to_owned(), (*unit).to_owned(), format!("amplitude({value})")),
            "slope" => (format!("{key}_slope"), quotient(unit, "s"), format!("slope({value})")),
            _ => (format!("{key}_{statistic}"), (*unit).to_owned(), format!("{statistic}({value})")),
        };
        self.mistake = mistake_in(world, &formula);
        self.column = Column { name, unit, source: Source::Reading(formula), ..default() };
    }

    /// One that the lists did not make has no unit, and is its own name.
    pub(super) fn take_formula(&mut self, world: &mut World, formula: String) {
        self.mistake = mistake_in(world, &formula);
        self.column = Column { name: formula.replace(['{', '}'], ""), source: Source::Reading(formula), ..default() };
    }

    /// Whether it has changed.
    pub(super) fn show(&mut self, ui: &mut Ui, world: &mut World) -> bool {
        let before = (self.column.clone(), self.quantities.get(self.quantity).map(|quantity| quantity.key));
        let subjects: Vec<Text> = self.subjects.iter().map(|subject| subject_label(world, *subject)).collect();
        if list(ui, t!("reading-subject"), &mut self.subject, subjects) {
            self.take_subject(world, before.1);
        }
        let quantities = self.quantities.iter().map(|quantity| quantity.label.into()).collect();
        let statistics = self.statistics.iter().map(|(_, label)| (*label).into()).collect();
        if list(ui, t!("prediction-quantity"), &mut self.quantity, quantities)
            | list(ui, t!("reading-statistic"), &mut self.statistic, statistics)
        {
            self.compose(world);
        }
        let typed = widgets::row(ui, t!("prediction-formula"), |ui| {
            widgets::text_box(ui, "formula", self.formula(), "", ui.available_width())
        });
        if let Some(typed) = typed {
            self.take_formula(world, typed.value.trim().to_owned());
        }
        show_mistake(ui, self.mistake.as_ref());
        self.column != before.0
    }
}

pub(super) fn mistake_in(world: &mut World, formula: &str) -> Option<Text> {
    let mut constants = Constants::of(&mut edit::as_built(world), &[formula]);
    constants.0.extend(bodies::instruments(world).0);
    Gauge::new(formula, world, &constants).err().map(Text::first_line)
}

pub(super) fn show_mistake(ui: &mut Ui, mistake: Option<&Text>) {
    mistake.inspect(|it| _ = ui.label(RichText::new(format!("⚠ {it}")).size(13.0).color(palette::ERROR.now())));
}

/// Whether another was chosen.
pub(super) fn list(ui: &mut Ui, label: Phrase, chosen: &mut usize, names: Vec<Text>) -> bool {
    let name = |index: usize| names.get(index).cloned().unwrap_or("".into());
    widgets::row(ui, label, |ui| {
        let list = ComboBox::from_id_salt("list").width(ui.available_width()).height(380.0).truncate();
        list.show_index(ui, chosen, names.len(), name).changed()
    })
}
