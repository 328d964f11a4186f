//! The windows of a sweep and of a search.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Button, Context, Ui};

use super::{
    column_form::column_of,
    reading::{Reading, show_mistake},
    results::{self, Results, Worked},
    start::{Start, usual_range},
    window,
    work::{self, Filling, Sought, Work},
};
use crate::{
    edit::{self, Edit, Edits, Restrictions, Variable, Vary, refusal::Refusal},
    formula::names_in,
    measure::study::{Found, Goal, Plan, Seek, Workers, evenly},
    physics::{Clock, Snapshot},
    scene::{
        lesson::{Column, DataTable, Instrument},
        rules::Rule,
    },
    text::{self, Phrase, Text, t},
    ui::{parameters::return_to_start, widgets},
};

const RUNS: Rule = Rule::new(2.0, 1000.0, "");
const RUNS_ON_SLIDER: f64 = 100.0;
/// In seconds of play: a run's length at first, at its slider's end, and the longest.
const SECONDS: [f64; 3] = [15.0, 60.0, 36_000.0];

#[derive(Resource)]
pub(super) struct StudyForm {
    is_search: bool,
    variable: Option<Variable>,
    range: [f64; 2],
    runs: f64,
    seconds: f64,
    from: f64,
    reading: Reading,
    target: f64,
    outcome: Option<Result<Found, Text>>,
}

pub(super) fn buttons(ui: &mut Ui, world: &mut World) {
    for (is_search, name, hint) in
        [(false, t!("sweep-open"), t!("sweep-hint")), (true, t!("seek-open"), t!("seek-hint"))]
    {
        if ui.button(name).on_hover_text(hint).clicked() {
            let form = StudyForm::new(world, is_search);
            world.insert_resource(form);
        }
    }
}

pub(super) fn window(ctx: &Context, world: &mut World) {
    let title = |form: &StudyForm| if form.is_search { t!("seek-title") } else { t!("sweep-title") };
    window::show(ctx, world, title, 380.0, |ui, world, form| form.show(ui, world));
}

impl StudyForm {
    fn new(world: &mut World, is_search: bool) -> Self {
        let (variable, table) = (Start::of(world).variables.first().cloned(), Worked::shown(world).table.clone());
        let (range, seconds) =
            (variable.as_ref().map_or([0.0, 1.0], usual_range), SECONDS[0] * world.resource::<Clock>().time_scale());
        let reading = Reading::new(world);
        Self {
            is_search,
            variable,
            range,
            runs: 21.0,
            seconds: seconds + table.from,
            from: table.from,
            reading,
            target: 0.0,
            outcome: None,
        }
    }

    fn show(&mut self, ui: &mut Ui, world: &mut World) -> bool {
        self.outcome = world.remove_resource::<Sought>().map(|sought| sought.0).or(self.outcome.take());
        self.what_varies(ui, world);
        ui.separator();
        self.reading.show(ui, world);
        if self.is_search {
            amount(ui, t!("seek-target"), &mut self.target, &self.reading.column.unit, Rule::ANY);
        }
        let [_, usual, longest] = SECONDS.map(|seconds| seconds * world.resource::<Clock>().time_scale());
        let times = Rule::new(0.0, longest, "s");
        slider(ui, t!("study-seconds"), &mut self.seconds, usual, times);
        slider(ui, t!("study-from"), &mut self.from, self.seconds, times);
        ui.separator();
        let has_begun = ui.horizontal(|ui| {
            let is_ready = self.variable.is_some() && self.reading.mistake.is_none();
            let start =
                Button::new(if self.is_search { t!("seek-start") } else { t!("sweep-start") }).selected(is_ready);
            if work::progress(ui, world) || !ui.add_enabled(is_ready, start).clicked() {
                return false;
            }
            self.outcome = self.begin(world).err().map(|cause| Err(cause.first_line()));
            self.outcome.is_none()
        });
        self.result(ui, world);
        self.is_search || !has_begun.inner
    }

    fn what_varies(&mut self, ui: &mut Ui, world: &mut World) {
        let (start, shown) = (Start::of(world), self.variable.as_ref().map_or("".into(), Variable::title));
        if let Some(chosen) = widgets::row(ui, t!("study-vary"), |ui| start.choose_variable(ui, shown)) {
            (self.variable, self.range, self.outcome) = (Some(chosen.clone()), usual_range(chosen), None);
        }
        let Some(variable) = &self.variable else { return };
        let limits = variable.range.filter(|_| world.contains_resource::<Restrictions>());
        let rule = limits.map_or(Rule::ANY, |[low, high]| Rule::new(low, high, ""));
        for (label, end) in [t!("range-from"), t!("range-to")].into_iter().zip(&mut self.range) {
            *end = end.clamp(rule.min, rule.max);
            amount(ui, label, end, &variable.unit, rule);
        }
        if !self.is_search {
            slider(ui, t!("sweep-runs"), &mut self.runs, RUNS_ON_SLIDER, RUNS);
            self.runs = self.runs.round();
        }
    }

    fn begin(&self, world: &mut World) -> Result<(), Text> {
        let Some(variable) = &self.variable else { return Ok(()) };
        if self.from > self.seconds + edit::as_built(world).resource::<Clock>().seconds() {
            return Err(t!("study-from-too-late").into());
        }
        let mut table = DataTable::clone(&Worked::shown(world).table);
        if self.is_search {
            let goal = Goal { measure: self.reading.formula().to_owned(), target: format!("{:?}", self.target) };
            let seek = Seek::new(self.plan(world, variable, Vec::new(), 0), &goal, self.range)?;
            world.insert_resource(Work::Seek(Workers::start([seek], None)));
            return Ok(());
        }
        let mut place = |column: &Column| {
            let known = table.columns.iter().find(|it| it.source == column.source).map(|it| it.name.clone());
            known.unwrap_or_else(|| table.add_column(column.clone()))
        };
        let [x, y] = [&column_of(variable), &self.reading.column].map(&mut place);
        // A graph of something that follows from the measure stays as it is.
        let is_kept = table.x == x && table.index_of(&table.y).is_some_and(|it| table.columns[it].is_derived());
        (table.y, table.x, table.from) = (if is_kept { table.y.clone() } else { y }, x, self.from);
        let by_hand = [Instrument::Stopwatch, Instrument::Ruler].map(Instrument::key);
        let mut formulas = table.readings();
        formulas.retain(|formula| names_in(formula).all(|(name, _)| !by_hand.contains(&name)));
        let plan = self.plan(world, variable, formulas.clone(), 1 + table.rows() as u64);
        let values: Vec<f64> = evenly(self.range, self.runs as usize).collect();
        plan.check(values.iter().copied())?;
        let names = values.iter().map(|value| setting(variable, *value, 5)).collect();
        let (filling, chosen) = (Filling::new(world, formulas), results::chosen(world));
        results::change_at(world, chosen, Some(filling.gesture), |old| *old = table);
        edit::apply_edits(world);
        world.insert_resource(Work::Sweep(Workers::start(values.iter().map(|it| plan.run(*it)), None), filling, names));
        world.resource_mut::<Results>().open_at(chosen);
        Ok(())
    }

    /// Each run begins from a copy of the experiment as built.
    fn plan(&self, world: &World, variable: &Variable, formulas: Vec<String>, trial: u64) -> Plan<f64> {
        let (start, key) = (Snapshot::capture(&mut edit::as_built(world)), variable.key.clone());
        let restrictions = world.get_resource::<Restrictions>().cloned();
        let prepare = move |value: &f64| {
            let mut world = edit::replica_of(&start);
            let withheld = |cause| if restrictions.is_some() { Refusal::Withheld } else { cause };
            Vary { key: key.clone(), value: *value }.apply(&mut world).map_err(withheld)?;
            Restrictions::pass_on(restrictions.as_ref(), &mut world, trial ^ value.to_bits());
            Ok(world)
        };
        Plan { prepare: Arc::new(prepare), formulas: formulas.into(), seconds: self.seconds, from: self.from }
    }

    fn result(&self, ui: &mut Ui, world: &mut World) {
        match self.outcome.as_ref().zip(self.variable.as_ref()) {
            None => {}
            Some((Err(cause), _)) => show_mistake(ui, Some(cause)),
            Some((Ok(Found { value, outcome }), variable)) => {
                ui.heading(setting(variable, *value, 6));
                outcome.warnings.iter().for_each(|warning| widgets::note(ui, warning.clone()));
                if ui.button(t!("seek-use")).clicked() {
                    return_to_start(world);
                    world.resource_mut::<Edits>().push(Vary { key: variable.key.clone(), value: *value });
                }
            }
        }
    }
}

fn setting(variable: &Variable, value: f64, digits: usize) -> Text {
    t!("variables-line", name = variable.title(), value = text::amount(text::digits(value, digits), &variable.unit))
}

/// A unit that is not the rule's stands in the label.
fn amount(ui: &mut Ui, label: Phrase, value: &mut f64, unit: &str, rule: Rule) {
    *value = widgets::number(ui, widgets::with_unit(label, unit), *value, rule).map_or(*value, |change| change.value);
}

fn slider(ui: &mut Ui, label: Phrase, value: &mut f64, end: f64, rule: Rule) {
    *value = widgets::slider(ui, label, *value, rule.min..=end, rule).map_or(*value, |change| change.value);
}
