//! The measuring that goes on in the background: a row from the present run, a sweep or a search.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{ProgressBar, Ui};

use super::results;
use crate::{
    edit::{Notices, Revision},
    measure::study::{Found, Measurement, Outcome, Run, Seek, Task, Workers},
    scene::lesson::DataTable,
    text::{Text, t},
    ui::bodies,
};

/// Where there are no threads, a frame spends this long on it.
const SLICE: Duration = Duration::from_millis(30);
/// Of a sweep's warnings only the first few are shown.
const MOST_TOLD: usize = 3;

/// There is one at a time. Removing it cancels it.
#[derive(Resource)]
pub(super) enum Work {
    Row(Workers<Measurement>, Filling),
    /// With what to call each run.
    Sweep(Workers<Run<f64>>, Filling, Vec<Text>),
    Seek(Workers<Seek>),
}

/// How the last search ended, until its window takes that.
#[derive(Resource)]
pub(super) struct Sought(pub(super) Result<Found, Text>);

/// Where outcomes go.
pub(super) struct Filling {
    table: usize,
    formulas: Vec<String>,
    /// All its rows are one step of undo.
    pub(super) gesture: u64,
    warnings: usize,
}

impl Filling {
    pub(super) fn new(world: &World, formulas: Vec<String>) -> Self {
        // Far from the numbers of drags and of typing.
        Self { table: results::chosen(world), formulas, gesture: (1 << 62) + Revision::fresh(), warnings: 0 }
    }

    fn take<T: Task<Output = Outcome>>(&mut self, world: &mut World, workers: &mut Workers<T>, runs: &[Text]) -> bool {
        workers.lend_time(SLICE);
        let outcomes: Vec<_> = std::iter::from_fn(|| workers.take_next()).collect();
        for (index, cause) in
            outcomes.iter().flat_map(|(index, it)| it.warnings.iter().map(move |cause| (index, cause.clone())))
        {
            self.warnings += 1;
            let notice = runs.get(*index).map_or(cause.clone(), |run| t!("study-in-run", run = run.clone(), cause));
            world.resource_mut::<Notices>().0.extend((self.warnings <= MOST_TOLD).then_some(notice));
        }
        if !outcomes.is_empty() {
            let add = |table: &mut DataTable, outcome: &Outcome| {
                table.add_row(|reading| outcome.cells[self.formulas.iter().position(|it| it == reading)?]);
            };
            results::change_at(world, self.table, Some(self.gesture), |table| {
                outcomes.iter().for_each(|it| add(table, &it.1))
            });
        }
        if workers.is_finished() && self.warnings > MOST_TOLD {
            world.resource_mut::<Notices>().tell(t!("cli-more-warnings", count = self.warnings - MOST_TOLD));
        }
        workers.is_finished()
    }
}

pub(in crate::ui) fn is_working(world: &World) -> bool {
    world.contains_resource::<Work>()
}

pub(super) fn collect(world: &mut World) {
    let Some(mut work) = world.remove_resource::<Work>() else { return };
    let is_finished = match &mut work {
        Work::Row(workers, filling) => filling.take(world, workers, &[]),
        Work::Sweep(workers, filling, runs) => filling.take(world, workers, runs),
        Work::Seek(workers) => {
            workers.lend_time(SLICE);
            workers.take_next().map(|(_, found)| world.insert_resource(Sought(found))).is_some()
        }
    };
    if !is_finished {
        world.insert_resource(work);
    }
}

/// Takes the table's readings from the run on screen.
pub(super) fn add_row(world: &mut World, table: &DataTable) {
    let (formulas, instruments) = (table.readings(), bodies::instruments(world));
    match Measurement::of_present(world, &formulas, table.from, instruments, 1 + table.rows() as u64) {
        Ok(measurement) => {
            world.insert_resource(Work::Row(Workers::start([measurement], None), Filling::new(world, formulas)))
        }
        Err(mistake) => world.resource_mut::<Notices>().tell(mistake.first_line()),
    }
}

/// With a button that cancels the work. False while there is none.
pub(super) fn progress(ui: &mut Ui, world: &mut World) -> bool {
    let share = match world.get_resource::<Work>() {
        None => return false,
        Some(Work::Row(workers, _)) => workers.progress(),
        Some(Work::Sweep(workers, ..)) => workers.progress(),
        Some(Work::Seek(workers)) => workers.progress(),
    };
    ui.add(ProgressBar::new(share).desired_width(110.0).desired_height(10.0));
    if ui.button(t!("files-cancel")).clicked() {
        world.remove_resource::<Work>();
    }
    true
}
