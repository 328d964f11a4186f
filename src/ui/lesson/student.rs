//! The side panel of a student's copy. It is all that a student has, so it shows only what the assignment allows.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Key as KeyPress, Label, RichText, TextEdit, Ui};

use super::{
    key::accepted,
    report,
    results::{self, Worked},
    start::{Start, usual_range},
    teacher::{assignment, awaits_code, set_assignment},
};
use crate::{
    edit::{self, Notices, Preview, Vary},
    measure::study::key::Key,
    physics::Playback,
    scene::{
        catalogue::translated,
        lesson::{Assignment, Question, Student},
        rules::Rule,
    },
    text::{self, Text, t},
    ui::{
        bodies,
        parameters::return_to_start,
        widgets::{self, section, text_box},
    },
    view::palette,
};

/// In points.
const REPLY_BOX: f32 = 84.0;

pub(super) fn hold_until_enrolled(world: &mut World) {
    if awaits_code(world) {
        world.resource_mut::<Playback>().paused = true;
    }
}

pub(in crate::ui) fn student_panel(ui: &mut Ui, world: &mut World) {
    let Some(before) = assignment(world).cloned() else { return };
    let mut changed = before.clone();
    if preview_banner(ui, world) {
        return edit::end_preview(world);
    }
    if before.awaits_code() {
        return ask_for_code(ui, world);
    }
    if !before.free.is_empty() {
        section(ui, t!("student-settings"), true, |ui| sliders(ui, world, &before));
    }
    section(ui, t!("student-answers"), true, |ui| {
        for (index, question) in changed.questions.iter_mut().enumerate() {
            ui.push_id(index, |ui| reply(ui, world, question, index));
        }
        signature(ui, changed.student.get_or_insert_default());
        if ui.add(Button::new(t!("student-hand-in")).selected(true)).clicked() {
            report::export(world);
        }
    });
    section(ui, t!("section-measure"), true, |ui| {
        if ui.add(Button::new(t!("action-table")).selected(results::is_table_open(world))).clicked() {
            results::toggle_table(world);
        }
        bodies::aids(ui, world);
    });
    if changed != before {
        set_assignment(world, None, Some(changed));
    }
}

/// True if the teacher wants to leave it.
fn preview_banner(ui: &mut Ui, world: &World) -> bool {
    if !world.contains_resource::<Preview>() {
        return false;
    }
    ui.colored_label(palette::WARNING.now(), t!("student-preview"));
    ui.button(t!("student-leave-preview")).clicked()
}

fn ask_for_code(ui: &mut Ui, world: &mut World) {
    let id = ui.id().with("code");
    let mut code = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_default();
    section(ui, t!("student-code"), true, |ui| {
        ui.label(t!("student-code-note"));
        let (is_entered, is_clicked) = ui
            .horizontal(|ui| {
                let typed = TextEdit::singleline(&mut code).hint_text(t!("student-code-hint")).char_limit(80);
                let typed = ui.add(typed.desired_width(ui.available_width() - 90.0));
                let is_entered = typed.lost_focus() && ui.input(|input| input.key_pressed(KeyPress::Enter));
                (is_entered, ui.add_enabled(!code.trim().is_empty(), Button::new(t!("student-begin"))).clicked())
            })
            .inner;
        if (is_entered || is_clicked) && !code.trim().is_empty() {
            edit::enrol(world, &std::mem::take(&mut code))
                .unwrap_or_else(|it| world.resource_mut::<Notices>().tell(it));
        }
    });
    ui.data_mut(|data| data.insert_temp(id, code));
}

fn sliders(ui: &mut Ui, world: &mut World, assignment: &Assignment) {
    let start = Start::of(world);
    for (free, variable) in assignment.free.iter().filter_map(|free| Some((free, start.variable(&free.key)?))) {
        let rule = free.range.map_or(Rule::ANY, |[low, high]| Rule::new(low, high, ""));
        // Ends that followed the value would run away under the hand.
        let id = ui.id().with(&free.key);
        let [low, high] = free
            .range
            .unwrap_or_else(|| ui.data_mut(|data| *data.get_temp_mut_or_insert_with(id, || usual_range(variable))));
        let change =
            widgets::slider(ui, widgets::with_unit(variable.title(), &variable.unit), variable.value, low..=high, rule);
        change.inspect(|_| return_to_start(world));
        widgets::submit(world, change, |value| Vary { key: free.key.clone(), value });
    }
}

fn reply(ui: &mut Ui, world: &mut World, question: &mut Question, index: usize) {
    ui.add(Label::new(translated(&question.text)).wrap());
    ui.horizontal(|ui| {
        for (part, (number, after)) in
            question.reply.iter_mut().zip([Text::from("±"), text::unit(&question.unit)]).enumerate()
        {
            let shown = number.map_or_else(String::new, |number| text::digits(number, 8).to_string());
            match text_box(ui, part, &shown, "", REPLY_BOX)
                .map(|change| (text::parse_number(&change.value), change.value))
            {
                Some((None, typed)) if !typed.trim().is_empty() => {
                    world.resource_mut::<Notices>().tell(t!("field-not-a-number", typed))
                }
                Some((value, _)) => *number = value,
                None => {}
            }
            ui.label(after);
        }
    });
    let worked = Worked::shown(world);
    ui.horizontal_wrapped(|ui| {
        for estimate in worked.fitted().iter().flat_map(|fitted| &fitted.estimates) {
            if ui
                .button(t!("student-take", estimate = estimate.text()))
                .on_hover_text(t!("student-take-hint"))
                .clicked()
            {
                question.reply = estimate.rounded();
            }
        }
    });
    if let Some((value, answer)) = question.reply[0].zip(key_in_preview(ui, world, index)) {
        let (mark, ink) =
            if (answer[1]..=answer[2]).contains(&value) { ("✔", palette::GOOD) } else { ("✖", palette::ERROR) };
        ui.label(
            RichText::new(format!("{mark} {}", t!("student-key", answer = accepted(answer)))).small().color(ink.now()),
        );
    }
}

/// Only a teacher learns whether an answer is right: a student could find it by trying.
fn key_in_preview(ui: &Ui, world: &World, question: usize) -> Option<[f64; 3]> {
    let (preview, code) = (world.get_resource::<Preview>()?, &assignment(world)?.student.as_ref()?.code);
    let id = ui.id().with((edit::own_revision(world), code));
    let answer = || Key::new(&preview.scene, std::slice::from_ref(code)).ok()?.rows[0].answers.get(question).copied();
    ui.data_mut(|data| *data.get_temp_mut_or_insert_with(id, answer))
}

fn signature(ui: &mut Ui, student: &mut Student) {
    let name = widgets::row(ui, t!("student-name"), |ui| text_box(ui, "name", &student.name, "", ui.available_width()));
    student.name = name.map_or(student.name.clone(), |change| change.value);
    if !student.code.is_empty() {
        widgets::readout(ui, t!("student-code"), &student.code);
    }
    let typed = widgets::text_area(ui, "conclusion", &student.conclusion, t!("student-conclusion"));
    student.conclusion = typed.map_or(student.conclusion.clone(), |change| change.value);
}
