//! `physics-lab sweep` and `physics-lab seek`.

use std::{
    io::{self, IsTerminal},
    process::ExitCode,
    sync::Arc,
    time::Duration,
};

use clap::Args;
use indicatif::ProgressBar;

use super::{
    failure::Failure,
    outputs::{Destination, Outputs},
    progress::progress_bar,
    source::Simulation,
    values,
    vary::{Interval, Varied},
    warnings,
};
use crate::{
    edit,
    measure::{
        live::split_name,
        study::{Goal, MOST_RUNS, Outcome, Plan, Seek, Task, Workers},
        table::{Dialect, TableWriter},
    },
    platform,
    scene::{Override, Reading, Scene},
    text::{self, Text, t},
};

/// How often the workers are asked for their results.
const POLL: Duration = Duration::from_millis(5);
const PROGRESS_STEPS: u64 = 1000;

#[derive(Args)]
struct Study {
    #[command(flatten)]
    simulation: Simulation,
    #[arg(long, value_name = "SECONDS", default_value = "0", hide_default_value = true, help = t!("cli-help-from"))]
    #[arg(value_parser = values::seconds, allow_negative_numbers = true)]
    from: f64,
    #[arg(long, value_name = "FILE", default_value = "-", hide_default_value = true, help = t!("cli-help-csv"))]
    #[arg(value_parser = Destination::parser())]
    csv: Destination,
    #[arg(long, help = t!("cli-help-semicolons"))]
    semicolons: bool,
    #[arg(long, value_name = "N", value_parser = values::threads, help = t!("cli-help-threads"))]
    threads: Option<usize>,
}

#[derive(Args)]
pub(super) struct SweepOptions {
    #[arg(long, value_name = "KEY=VALUES", required = true, help = t!("cli-help-vary"))]
    vary: Vec<Varied>,
    #[arg(long, value_name = "[NAME=]FORMULA", required = true, allow_hyphen_values = true)]
    #[arg(help = t!("cli-help-study-measure"))]
    measure: Vec<String>,
    #[command(flatten)]
    study: Study,
}

#[derive(Args)]
pub(super) struct SeekOptions {
    #[arg(long, value_name = "KEY=FROM:TO", help = t!("cli-help-vary-between"))]
    vary: Interval,
    #[arg(long, value_name = "MEASURE=TARGET", value_parser = values::goal, allow_hyphen_values = true)]
    #[arg(help = t!("cli-help-until"))]
    until: Goal,
    #[arg(long, value_name = "[NAME=]FORMULA", allow_hyphen_values = true, help = t!("cli-help-study-measure"))]
    measure: Vec<String>,
    #[command(flatten)]
    study: Study,
}

pub(super) fn sweep(SweepOptions { vary, measure, study }: &SweepOptions) -> Result<ExitCode, Failure> {
    let keys: Vec<String> = vary.iter().map(|varied| varied.key.clone()).collect();
    if let Some((_, key)) = keys.iter().enumerate().find(|(index, key)| keys[..*index].contains(key)) {
        return Err(Failure::Input(t!("cli-varied-twice", key)));
    }
    if vary.iter().fold(1_usize, |runs, varied| runs.saturating_mul(varied.values.len())) > MOST_RUNS {
        return Err(Failure::Input(t!("cli-too-many-runs", limit = MOST_RUNS)));
    }
    // The last key changes fastest.
    let grid = vary.iter().fold(vec![Vec::new()], |rows: Vec<Vec<String>>, varied| {
        rows.iter()
            .flat_map(|row| varied.values.iter().map(|it| [&row[..], std::slice::from_ref(it)].concat()))
            .collect()
    });
    let settings =
        move |keys: &[String], row: &Vec<String>| keys.iter().zip(row).map(|(k, v)| format!("{k}={v}")).collect();
    let own_keys = keys.clone();
    let plan = study.plan(measure, move |row| settings(&own_keys, row))?;
    plan.check(grid.iter().cloned()).map_err(Failure::Input)?;
    let mut table = study.open(keys.iter().map(String::as_str), measure)?;
    study.work(grid.iter().map(|row| plan.run(row.clone())), |index, outcome| {
        let run: Vec<String> = settings(&keys, &grid[index]);
        study.write(&mut table, &run.join(", "), &grid[index], outcome)
    })?;
    Ok(ExitCode::SUCCESS)
}

pub(super) fn seek(SeekOptions { vary, until, measure, study }: &SeekOptions) -> Result<ExitCode, Failure> {
    let key = vary.key.clone();
    let plan = study.plan(measure, move |value: &f64| vec![format!("{key}={value:?}")])?;
    study.work([Seek::new(plan, until, vary.ends).map_err(Failure::Input)?], |_, found| {
        let mut found = found.map_err(Failure::Other)?;
        found.outcome.cells.remove(1);
        let mut table = study.open([&*vary.key, &until.measure], measure)?;
        let run = format!("{}={}", vary.key, text::number(found.value));
        study.write(&mut table, &run, &[format!("{:?}", found.value)], found.outcome)
    })?;
    Ok(ExitCode::SUCCESS)
}

impl Study {
    /// `settings` gives the arguments of `--set` for one run. The file is read once.
    fn plan<V>(
        &self,
        measures: &[String],
        settings: impl Fn(&V) -> Vec<String> + Send + Sync + 'static,
    ) -> Result<Plan<V>, Failure> {
        let source = self.simulation.source.clone();
        let (bytes, origin) = (platform::scene_bytes(&source.scene)?, platform::scene_name(&source.scene));
        let decode = move |more: &[Override]| {
            let overrides = [&source.set[..], more].concat();
            Scene::decode(bytes.clone(), &origin, Reading { overrides: &overrides, from_start: source.from_start })
        };
        let clock = self.simulation.source.refuse_handout(decode(&[])?)?.state.clock;
        if clock.steps_in(self.from) > clock.steps + self.simulation.steps(clock) {
            return Err(Failure::Input(t!("study-from-too-late").into()));
        }
        let prepare = move |value: &V| {
            let overrides = settings(value).iter().map(|it| it.parse()).collect::<Result<Vec<Override>, _>>()?;
            let mut world = edit::replica();
            decode(&overrides)?.spawn(&mut world);
            Ok::<_, Text>(world)
        };
        let formulas = measures.iter().map(|it| split_name(it).1.to_owned()).collect();
        Ok(Plan { prepare: Arc::new(prepare), formulas, seconds: self.simulation.seconds, from: self.from })
    }

    fn open<'a>(
        &self,
        first: impl IntoIterator<Item = &'a str>,
        measures: &'a [String],
    ) -> Result<TableWriter<'static>, Failure> {
        let outputs = Outputs { scene: &self.simulation.source.scene, csv: &self.csv, links: None, save: None };
        let headers: Vec<&str> = first.into_iter().chain(measures.iter().map(|it| split_name(it).0)).collect();
        TableWriter::new(outputs.open()?.0, Dialect::new(self.semicolons), &headers, true)
            .map_err(|it| self.csv.failure(it))
    }

    /// Hands on each output as soon as all before it are done.
    fn work<T: Task>(
        &self,
        tasks: impl IntoIterator<Item = T>,
        mut take: impl FnMut(usize, T::Output) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let prints = self.csv == Destination::StandardOutput && io::stdout().is_terminal();
        let progress = if prints { ProgressBar::hidden() } else { progress_bar(PROGRESS_STEPS) };
        let mut workers = Workers::start(tasks, self.threads);
        while !workers.is_finished() {
            if let Some((index, output)) = workers.take_next() {
                progress.suspend(|| take(index, output))?;
                continue;
            }
            workers.lend_time(POLL);
            std::thread::sleep(POLL);
            progress.set_position((workers.progress() * PROGRESS_STEPS as f32) as u64);
        }
        Ok(())
    }

    fn write(&self, table: &mut TableWriter, run: &str, values: &[String], outcome: Outcome) -> Result<(), Failure> {
        outcome.warnings.into_iter().for_each(|cause| warnings::warn(t!("study-in-run", run, cause)));
        let mut write = || {
            for value in values {
                value
                    .parse()
                    .ok()
                    .filter(|it: &f64| it.is_finite())
                    .map(|it| table.numbers([it]))
                    .unwrap_or_else(|| table.text(value))?;
            }
            table.cells(outcome.cells.iter().map(|cell| cell.unwrap_or(f64::NAN)))?;
            table.end_row().and_then(|()| table.flush())
        };
        write().map_err(|cause: io::Error| self.csv.failure(cause))
    }
}
