//! One run in a world of its own, and what its gauges read.

use std::{collections::VecDeque, ops::Range, sync::Arc};

use bevy::prelude::*;

use super::{gauge::Gauge, workers::Task};
use crate::{
    edit::{self, Edit, History, Restrictions},
    measure::{balance::Balance, fault::fault, live::Constants, table::with_coming_forces},
    physics::{self, Clock, Snapshot},
    text::{self, Text, t},
};

pub(crate) struct Measurement {
    world: World,
    /// Each with its formula.
    gauges: Vec<(String, Gauge)>,
    /// From the first step to the last.
    steps: Range<u64>,
    first_sampled: u64,
    /// Those that the run repeats, each after its step.
    edits: VecDeque<(u64, Arc<dyn Edit>)>,
    balance: Balance,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Outcome {
    /// One for each formula.
    pub(crate) cells: Vec<Option<f64>>,
    /// Why a cell is empty, or cannot be trusted.
    pub(crate) warnings: Vec<Text>,
}

impl Outcome {
    pub(super) fn failure(cells: usize, cause: Text) -> Self {
        Self { cells: vec![None; cells], warnings: vec![cause] }
    }
}

fn gauges(formulas: &[String], world: &mut World, constants: &Constants) -> Result<Vec<(String, Gauge)>, Text> {
    formulas.iter().map(|text| Ok((text.clone(), Gauge::new(text, world, constants)?))).collect()
}

impl Measurement {
    /// Runs a start for so many `seconds`, and samples it `from` a time on. Fails on a mistake in a formula.
    pub(super) fn of_start(mut world: World, formulas: &[String], seconds: f64, from: f64) -> Result<Self, Text> {
        let (constants, clock) = (Constants::of(&mut world, formulas), *world.resource::<Clock>());
        let gauges = gauges(formulas, &mut world, &constants)?;
        let (steps, first_sampled) = (clock.steps..clock.steps + clock.steps_in(seconds), clock.steps_in(from));
        Ok(Self { world, gauges, steps, first_sampled, edits: VecDeque::new(), balance: Balance::default() })
    }

    /// Repeats the run on screen up to the present, and samples it `from` a time on, or from its last edit.
    /// `instruments` are further constants.
    pub(crate) fn of_present(
        world: &mut World,
        formulas: &[String],
        from: f64,
        instruments: Constants,
        trial: u64,
    ) -> Result<Self, Text> {
        let mut constants = Constants::of(&mut edit::as_built(world), formulas);
        constants.0.extend(instruments.0);
        let gauges = gauges(formulas, world, &constants)?;
        let (history, clock) = (world.resource::<History>(), *world.resource::<Clock>());
        let last_edit = history.edits().map(|(step, _)| step).filter(|step| *step < clock.steps).last();
        let first_sampled = match gauges.iter().any(|(_, gauge)| gauge.needs_course()) {
            true => clock.steps_in(from).max(last_edit.unwrap_or(0)),
            false => clock.steps,
        };
        // Forces are means over a step, so at least the last one is made again.
        let wanted = first_sampled.min(clock.steps).saturating_sub(1).max(*history.steps().start());
        let (keyframe, mut edits) = (history.keyframe_at_or_before(wanted), VecDeque::new());
        if let Some(keyframe) = &keyframe {
            let steps = keyframe.clock().steps..=clock.steps;
            edits.extend(steps.flat_map(|step| history.edits_at(step).into_iter().map(move |edit| (step, edit))));
        }
        let start = keyframe.unwrap_or_else(|| Arc::new(Snapshot::capture(world)));
        let mut replica = edit::replica_of(&start);
        Restrictions::pass_on(world.get_resource(), &mut replica, trial);
        let steps = start.clock().steps..clock.steps;
        Ok(Self { world: replica, gauges, steps, first_sampled, edits, balance: Balance::default() })
    }

    fn now(&self) -> u64 {
        self.world.resource::<Clock>().steps
    }

    fn read(&mut self) -> Outcome {
        let mut warnings = Vec::new();
        let mut read = |world: &mut World| {
            let cell = |(formula, gauge): &mut (String, Gauge)| {
                gauge.value(world).map_err(|cause| warnings.push(t!("study-no-value", formula = &*formula, cause))).ok()
            };
            self.gauges.iter_mut().map(cell).collect()
        };
        let is_start = self.world.resource::<Clock>().steps == self.steps.start;
        let cells = if is_start { with_coming_forces(&mut self.world, read) } else { read(&mut self.world) };
        self.balance.read(&mut self.world);
        warnings.extend(self.balance.warning(&self.world));
        Outcome { cells, warnings }
    }

    /// What was settled before the fault still holds.
    fn stop(&mut self, fault: Text) -> Outcome {
        let time = text::number(self.world.resource::<Clock>().seconds());
        let cell = |(_, gauge): &mut (String, Gauge)| gauge.is_settled().then(|| gauge.value(&mut self.world).ok())?;
        Outcome { cells: self.gauges.iter_mut().map(cell).collect(), warnings: vec![t!("cli-stopped", time, fault)] }
    }
}

impl Task for Measurement {
    type Output = Outcome;

    fn advance(&mut self) -> Option<Outcome> {
        let now = self.now();
        while let Some((_, edit)) = self.edits.pop_front_if(|(step, _)| *step <= now) {
            edit.repeat(&mut self.world);
        }
        let mut sample = |world: &mut World| self.gauges.iter_mut().for_each(|(_, gauge)| gauge.sample(world));
        match now {
            _ if now < self.first_sampled => {}
            _ if now == self.steps.start => with_coming_forces(&mut self.world, sample),
            _ => sample(&mut self.world),
        }
        if now >= self.steps.end || self.gauges.iter().all(|(_, gauge)| gauge.is_settled()) {
            return Some(self.read());
        }
        physics::step(&mut self.world);
        self.balance.follow(&mut self.world);
        fault(&self.world).map(|fault| self.stop(fault))
    }

    fn progress(&self) -> f32 {
        self.now().saturating_sub(self.steps.start) as f32 / (self.steps.end - self.steps.start).max(1) as f32
    }
}
