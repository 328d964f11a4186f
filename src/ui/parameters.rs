//! A slider for each of the scene's parameters, and the editor that defines them.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::widgets::{self, Change, chosen, section, submit, text_box};
use crate::{
    edit::{Edits, SetParameters},
    physics::{Clock, Parameter, Parameters, Playback, SceneKind, StartFormulas},
    scene::rules::Rule,
    text::{self, parse_number, t},
};

/// The names that new parameters get in turn.
const NEW_NAMES: &str = "abcdkpquw";

/// What depends on the start can only be changed there: the run goes back to it, and waits.
pub(super) fn return_to_start(world: &mut World) {
    if world.resource::<Clock>().steps > 0 {
        world.resource_mut::<Playback>().paused = true;
        world.resource_mut::<Edits>().restart();
    }
}

fn set(world: &mut World, change: Option<Change<Vec<Parameter>>>) {
    let shapes_start = world.resource::<StartFormulas>().iter().next().is_some()
        || world.resource::<Clock>().kind != SceneKind::Bodies;
    if change.is_some() && shapes_start {
        return_to_start(world);
    }
    submit(world, change, SetParameters);
}

/// Those that are formulas of others have none.
pub(super) fn sliders(ui: &mut Ui, world: &mut World) {
    let list = world.resource::<Parameters>().list.clone();
    let free = || list.iter().enumerate().filter(|(_, parameter)| parameter.formula.is_empty());
    if free().next().is_none() {
        return;
    }
    section(ui, t!("section-parameters"), true, |ui| {
        for (index, parameter) in free() {
            let [min, max] = ends(ui, parameter);
            let label = widgets::with_unit(&parameter.name, &parameter.unit);
            let change = widgets::slider(ui, label, parameter.value, min..=max, Rule::ANY);
            set(world, change.map(|change| change.map(|value| with(&list, index, |it| it.value = value))));
        }
    });
}

/// Without given ends, a slider reaches from zero to about twice the value. It keeps those while the value fits.
fn ends(ui: &Ui, parameter: &Parameter) -> [f64; 2] {
    let (id, value) = (ui.id().with(&parameter.name), parameter.value);
    let kept = ui
        .data(|data| data.get_temp::<f64>(id))
        .filter(|far| ui.ctx().dragged_id().is_some() || (0.05..1.0).contains(&(value / far)));
    let far = kept.unwrap_or(if value == 0.0 { 1.0 } else { (2.0 * value).clamp(f64::MIN, f64::MAX) });
    ui.data_mut(|data| data.insert_temp(id, far));
    [parameter.min.unwrap_or(far.min(0.0)), parameter.max.unwrap_or(far.max(0.0))]
}

fn with(list: &[Parameter], index: usize, change: impl FnOnce(&mut Parameter)) -> Vec<Parameter> {
    let mut list = list.to_vec();
    change(&mut list[index]);
    list
}

pub(super) fn editor(ui: &mut Ui, world: &mut World) {
    let list = world.resource::<Parameters>().list.clone();
    widgets::note(ui, t!("parameters-note"));
    for index in 0..list.len() {
        let change = ui.push_id(index, |ui| definition(ui, &list, index)).inner;
        set(world, change);
    }
    if list.len() < Parameters::LIMIT && ui.button(t!("parameters-add")).clicked() {
        let mut names = NEW_NAMES.chars().map(String::from).chain((1..).map(|number| format!("p{number}")));
        let name = names.find(|name| list.iter().all(|other| other.name != *name)).unwrap_or_default();
        set(world, chosen(ui, Some([list, vec![Parameter { name, value: 1.0, ..default() }]].concat())));
    }
}

fn definition(ui: &mut Ui, list: &[Parameter], index: usize) -> Option<Change<Vec<Parameter>>> {
    let (parameter, mut changes) = (&list[index], Vec::new());
    let number = |value: f64| text::digits(value, 12).to_string();
    let mut add_box = |ui: &mut Ui, id: &str, shown: &str, width: f32, store: fn(&mut Parameter, String)| {
        changes.extend(
            text_box(ui, id, shown, "", width)
                .map(|change| change.map(|typed| with(list, index, |it| store(it, typed.trim().to_owned())))),
        );
    };
    let is_removed = ui.horizontal(|ui| {
        add_box(ui, "name", &parameter.name, 64.0, |it, name| it.name = name);
        ui.label("=");
        let shown = if parameter.formula.is_empty() { number(parameter.value) } else { parameter.formula.clone() };
        add_box(ui, "value", &shown, ui.available_width() - 40.0, |it, typed| match parse_number(&typed) {
            Some(value) => (it.value, it.formula) = (value, String::new()),
            None => it.formula = typed,
        });
        ui.button("✖").on_hover_text(t!("panel-remove")).clicked()
    });
    ui.horizontal(|ui| {
        if !parameter.formula.is_empty() {
            return widgets::note(ui, format!("= {}", text::number(parameter.value)));
        }
        widgets::note(ui, t!("parameters-ends"));
        add_box(ui, "min", &parameter.min.map(number).unwrap_or_default(), 54.0, |it, typed| {
            it.min = parse_number(&typed)
        });
        add_box(ui, "max", &parameter.max.map(number).unwrap_or_default(), 54.0, |it, typed| {
            it.max = parse_number(&typed)
        });
        widgets::note(ui, t!("parameters-unit"));
        add_box(ui, "unit", &text::unit(&parameter.unit).to_string(), ui.available_width(), |it, unit| it.unit = unit);
    });
    changes.pop().or_else(|| chosen(ui, is_removed.inner.then(|| [&list[..index], &list[index + 1..]].concat())))
}
