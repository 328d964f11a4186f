//! The lists in which a teacher sets an assignment's terms.

use bevy_egui::egui::{Align, Button, ComboBox, Label, Layout, RichText, Ui};

use super::start::{Start, usual_range};
use crate::{
    edit::Variable,
    formula::spell,
    scene::{
        catalogue::translated,
        lesson::{Assignment, Choice, Instrument, Lesson, Question},
        rules::Rule,
    },
    text::{self, Text, t},
    ui::widgets::{self, field, section, text_box},
    view::palette,
};

/// In points.
const BOX: f32 = 70.0;
const NOISE: Rule = Rule { min: 0.0, ..Rule::ANY };
/// What is read in these units tells of masses, forces or gravity at a glance.
const TELLING_UNITS: [&str; 5] = ["N", "J", "W", "kg", "m/s²"];
const TELLING_INSTRUMENTS: [Instrument; 3] = [Instrument::Accelerations, Instrument::Forces, Instrument::Energies];

pub(super) fn show(ui: &mut Ui, assignment: &mut Assignment, start: &Start) {
    section(ui, t!("terms-hidden"), true, |ui| {
        choices(ui, &mut assignment.hidden, start, true);
        widgets::note(ui, t!("terms-hidden-note"));
    });
    section(ui, t!("terms-free"), true, |ui| choices(ui, &mut assignment.free, start, false));
    section(ui, t!("terms-quantities"), false, |ui| quantities(ui, assignment, start));
    section(ui, t!("terms-instruments"), false, |ui| instruments(ui, assignment));
    section(ui, t!("terms-questions"), true, |ui| questions(ui, assignment, start));
    let telling = telling(assignment, start);
    if !telling.is_empty() && !assignment.hidden.is_empty() {
        ui.label(RichText::new(t!("terms-telling", names = Text::list(telling))).small().color(palette::WARNING.now()));
    }
}

/// A name, with controls from the right. True if its last button, which removes it, was clicked.
fn line(ui: &mut Ui, name: Text, controls: impl FnOnce(&mut Ui)) -> bool {
    let contents = |ui: &mut Ui| {
        let is_removed = ui.button("✖").on_hover_text(t!("panel-remove")).clicked();
        controls(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(name.clone()).wrap()));
        is_removed
    };
    ui.push_id(&name, |ui| {
        ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), contents).inner).inner
    })
    .inner
}

/// A hidden value may do without a range.
fn choices(ui: &mut Ui, choices: &mut Vec<Choice>, start: &Start, are_hidden: bool) {
    choices.retain_mut(|Choice { key, range }| {
        let variable = start.variable(key);
        let name = variable.map_or(key.as_str().into(), |it| widgets::with_unit(it.title(), &it.unit));
        !line(ui, name, |ui| {
            if let Some(ends) = range {
                let [high, low] =
                    [1, 0].map(|end| field(ui, end, ends[end], Rule::ANY, BOX).map_or(ends[end], |it| it.value));
                *ends = [low.min(high), low.max(high)];
            }
            let mut has_range = range.is_some();
            if ui.checkbox(&mut has_range, if are_hidden { t!("terms-by-code") } else { t!("terms-within") }).changed()
            {
                *range = has_range.then(|| variable.map_or([0.0, 1.0], usual_range));
            }
        })
    });
    let prompt = if are_hidden { t!("terms-hide") } else { t!("terms-set-free") };
    let chosen = (choices.len() < Lesson::MOST_ITEMS).then(|| start.choose_variable(ui, prompt.into())).flatten();
    if let Some(variable) = chosen.filter(|variable| choices.iter().all(|choice| choice.key != variable.key)) {
        choices.push(Choice { key: variable.key.clone(), range: Some(usual_range(variable)) });
    }
}

fn noise_box(ui: &mut Ui, noise: &mut f64, unit: &'static str) {
    *noise = field(ui, "noise", *noise, Rule { unit, ..NOISE }, 1.3 * BOX).map_or(*noise, |change| change.value);
    ui.weak(t!("terms-noise")).on_hover_text(t!("terms-noise-hint"));
}

fn quantities(ui: &mut Ui, assignment: &mut Assignment, start: &Start) {
    assignment.readable.retain_mut(|(key, noise)| match start.quantities.iter().find(|quantity| quantity.key == key) {
        Some(quantity) => !line(ui, quantity.label.into(), |ui| noise_box(ui, noise, quantity.unit)),
        None if Instrument::ALL.iter().any(|(_, known, ..)| known == key) => true,
        None => !line(ui, key.as_str().into(), |_| {}),
    });
    let list =
        ComboBox::from_id_salt("quantity").width(ui.available_width()).height(380.0).selected_text(t!("terms-allow"));
    list.show_ui(ui, |ui| {
        for quantity in start.quantities.iter() {
            if assignment.noise(quantity.key).is_none() && ui.selectable_label(false, quantity.label).clicked() {
                assignment.readable.push((quantity.key.to_owned(), 0.0));
            }
        }
    });
}

fn instruments(ui: &mut Ui, assignment: &mut Assignment) {
    for (instrument, key, label, unit) in Instrument::ALL {
        let row = |ui: &mut Ui| {
            let mut is_given = assignment.allows(instrument);
            if ui.checkbox(&mut is_given, label).changed() {
                assignment.readable.retain(|(known, _)| known != key);
                assignment.readable.extend(is_given.then(|| (key.to_owned(), 0.0)));
            }
            if let Some(((_, noise), unit)) = assignment.readable.iter_mut().find(|(known, _)| known == key).zip(unit) {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| noise_box(ui, noise, unit));
            }
        };
        ui.push_id(key, |ui| ui.horizontal(row));
    }
}

/// What a student may read that is likely to give a hidden value away.
fn telling(assignment: &Assignment, start: &Start) -> Vec<Text> {
    let quantities = start.quantities.iter().filter(|it| TELLING_UNITS.iter().any(|unit| it.unit.starts_with(unit)));
    let quantities = quantities.filter(|it| assignment.noise(it.key).is_some()).map(|it| it.label);
    let instruments = TELLING_INSTRUMENTS.into_iter().filter(|it| assignment.allows(*it)).map(Instrument::label);
    quantities.chain(instruments).map(Text::from).collect()
}

fn questions(ui: &mut Ui, assignment: &mut Assignment, start: &Start) {
    let mut number = 0;
    assignment.questions.retain_mut(|question| {
        number += 1;
        ui.push_id(number, |ui| one_question(ui, question)).inner
    });
    if ui.add_enabled(assignment.questions.len() < Lesson::MOST_ITEMS, Button::new(t!("terms-add-question"))).clicked()
    {
        let hidden = assignment.hidden.get(assignment.questions.len()).and_then(|hidden| start.variable(&hidden.key));
        let about = |it: &Variable| Question {
            text: t!("terms-find", name = it.title()).to_string(),
            unit: it.unit.clone(),
            answer: spell(it.key.strip_prefix("parameters.").unwrap_or(&it.key)),
            ..Question::default()
        };
        assignment
            .questions
            .push(Question { tolerance: Question::USUAL_TOLERANCE, ..hidden.map(about).unwrap_or_default() });
    }
}

/// False if it is to be removed.
fn one_question(ui: &mut Ui, question: &mut Question) -> bool {
    let edit = |ui: &mut Ui, id: &str, text: &mut String, shown: String, width: f32| {
        *text = text_box(ui, id, &shown, "", width).map_or(text.clone(), |change| change.value.trim().to_owned());
    };
    let Question { text: words, unit, answer, tolerance, .. } = question;
    let shown = [translated(words).to_string(), answer.clone(), text::unit(unit).to_string()];
    let [shown_words, shown_answer, shown_unit] = shown;
    let is_removed = ui.horizontal(|ui| {
        let size = [ui.available_width() - 36.0, 0.0].into();
        let typed =
            ui.allocate_ui(size, |ui| widgets::text_area(ui, "text", &shown_words, t!("terms-question-hint"))).inner;
        *words = typed.map_or(words.clone(), |change| change.value.trim().to_owned());
        ui.button("✖").on_hover_text(t!("panel-remove")).clicked()
    });
    widgets::row(ui, t!("terms-answer"), |ui| edit(ui, "answer", answer, shown_answer, ui.available_width()));
    widgets::row(ui, t!("column-unit"), |ui| {
        edit(ui, "unit", unit, shown_unit, BOX);
        ui.label(t!("prediction-tolerance"));
        let typed = field(ui, "tolerance", 100.0 * *tolerance, Rule::new(0.0, 100.0, "%"), BOX);
        *tolerance = typed.map_or(*tolerance, |change| change.value / 100.0);
    });
    ui.separator();
    !is_removed.inner
}
