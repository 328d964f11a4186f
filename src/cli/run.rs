//! `physics-lab run`.

use std::{
    io::{self, IsTerminal},
    process::ExitCode,
    time::{Duration, Instant},
};

use bevy::prelude::World;
use clap::Args;
use indicatif::ProgressBar;

use super::{
    failure::Failure,
    outputs::{Destination, Outputs},
    progress::progress_bar,
    source::Simulation,
    values, warnings,
};
use crate::{
    measure::{
        self,
        balance::Balance,
        table::{Dialect, Measure, Sampler, with_coming_forces},
    },
    physics::{self, Clock, Compute, SceneKind},
    scene::Scene,
    text::t,
};

/// Rows reach their reader at least this often, and a closed pipe is noticed as soon.
const FLUSH_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Args)]
pub(super) struct Options {
    #[command(flatten)]
    simulation: Simulation,
    #[arg(long, value_name = "FILE", default_value = "-", hide_default_value = true, help = t!("cli-help-csv"))]
    #[arg(value_parser = Destination::parser())]
    csv: Destination,
    #[arg(long, value_name = "E", help = t!("cli-help-every"))]
    #[arg(value_parser = values::interval, allow_negative_numbers = true)]
    every: Option<f64>,
    #[arg(long, value_name = "FILE", value_parser = Destination::parser(), help = t!("cli-help-links"))]
    links: Option<Destination>,
    #[arg(long, value_name = "[NAME=]FORMULA", allow_hyphen_values = true, help = t!("cli-help-measure"))]
    measure: Vec<String>,
    #[arg(long, help = t!("cli-help-semicolons"))]
    semicolons: bool,
    #[arg(long, value_name = "FILE", value_parser = Destination::parser(), help = t!("cli-help-save"))]
    save: Option<Destination>,
    #[arg(long, value_name = "N", value_parser = values::threads, help = t!("cli-help-threads"))]
    threads: Option<usize>,
}

pub(super) fn run(options: &Options) -> Result<ExitCode, Failure> {
    let mut app = physics::headless_app();
    let world = app.world_mut();
    if let Some(threads) = options.threads {
        world.insert_resource(Compute::with_threads(threads));
    }
    let Scene { description, start, worksheet, .. } = {
        let scene = options.simulation.source.load()?;
        if options.links.is_some() && scene.kind() != SceneKind::Bodies {
            return Err(Failure::Input(t!("cli-links-need-bodies").into()));
        }
        scene.spawn(world);
        scene
    };
    simulate(world, options)?;
    if let Some(destination) = &options.save {
        let scene = Scene { description, start, worksheet, ..Scene::capture(world) };
        // The solver's memory is free before the file's is needed.
        drop(app);
        destination.save(&scene)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn simulate(world: &mut World, options: &Options) -> Result<(), Failure> {
    let clock = *world.resource::<Clock>();
    let mut tables = Tables::open(world, options)?;
    warnings::of_traps(world);
    let steps = options.simulation.steps(clock);
    let stride = options.every.map_or(1, |every| warnings::steps_in("--every", every, 1, clock));
    // It would come between the rows.
    let prints = options.links.iter().chain([&options.csv]).any(|table| *table == Destination::StandardOutput);
    let progress = if prints && io::stdout().is_terminal() { ProgressBar::hidden() } else { progress_bar(steps) };
    let (mut flushed, mut balance) = (Instant::now(), Balance::default());
    with_coming_forces(world, |world| tables.write(|sampler| sampler.sample(world)))?;
    for step in 1..=steps {
        physics::step(world);
        progress.inc(1);
        if let Some(fault) = measure::fault(world) {
            return Err(Failure::stopped(world.resource::<Clock>().seconds(), fault));
        }
        balance.follow(world);
        if step % stride == 0 || step == steps {
            tables.write(|sampler| sampler.sample(world))?;
        }
        if flushed.elapsed() > FLUSH_INTERVAL {
            tables.write(Sampler::flush)?;
            flushed = Instant::now();
        }
    }
    tables.write(Sampler::flush)?;
    drop(progress);
    balance.read(world);
    warnings::of_balance(&balance, world);
    Ok(())
}

/// The tables that still have a reader.
struct Tables<'a> {
    open: Vec<(&'a Destination, Sampler<'static>)>,
    will_save: bool,
}

impl<'a> Tables<'a> {
    fn open(world: &mut World, options: &'a Options) -> Result<Self, Failure> {
        let Options { simulation, csv, links, save, .. } = options;
        let measure = |text: &String| {
            let refuse = |mistake| Failure::Input(t!("cli-mistake-in", name = "--measure", mistake));
            Measure::new(text, world).map_err(refuse)
        };
        let measures = options.measure.iter().map(measure).collect::<Result<Vec<_>, _>>()?;
        let outputs = Outputs { scene: &simulation.source.scene, csv, links: links.as_ref(), save: save.as_ref() };
        let ((csv_sink, links_sink), dialect) = (outputs.open()?, Dialect::new(options.semicolons));
        let mut open = Vec::new();
        if let Some((links, sink)) = links.as_ref().zip(links_sink) {
            open.push((links, Sampler::of_links(world, sink, dialect).map_err(|cause| links.failure(cause))?));
        }
        let sampler = match measures.is_empty() {
            true => Sampler::of_motion(world, csv_sink, dialect),
            false => Sampler::of_measures(measures, csv_sink, dialect),
        };
        open.push((csv, sampler.map_err(|cause| csv.failure(cause))?));
        Ok(Self { open, will_save: save.is_some() })
    }

    /// A table whose pipe is closed is dropped. The run goes on only if it still has something else to write.
    fn write(&mut self, mut write: impl FnMut(&mut Sampler<'static>) -> io::Result<()>) -> Result<(), Failure> {
        for index in (0..self.open.len()).rev() {
            let (destination, sampler) = &mut self.open[index];
            match write(sampler).map_err(|cause| destination.failure(cause)) {
                Err(Failure::ClosedPipe) if self.open.len() > 1 || self.will_save => drop(self.open.remove(index)),
                outcome => outcome?,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        cli::arguments::{Arguments, Command},
        physics::bodies::Body,
    };

    /// No file within the limits is known to get there, so the test breaks a body itself.
    #[test]
    fn a_run_that_goes_non_finite_fails_and_names_the_body() {
        let table = tempfile::NamedTempFile::new().unwrap();
        let call = ["physics-lab", "run", "empty", "--seconds", "1", "--csv", table.path().to_str().unwrap()];
        let command = Arguments::read(call.map(Into::into).into()).unwrap().command;
        let Some(Command::Run(options)) = command else { unreachable!() };
        let mut app = physics::headless_app();
        let world = app.world_mut();
        let scene = "format = 1\nkind = 'bodies'\nbody = [{ name = 'comet', circle = 1, position = [0, 0] }]";
        Scene::parse(scene).unwrap().spawn(world);
        world.query::<&mut Body>().single_mut(world).unwrap().force.x = f64::INFINITY;
        let Err(Failure::Other(message)) = simulate(world, &options) else { panic!("the run went on") };
        assert!(message.to_string().contains("comet") && message.to_string().contains("finite"), "{message}");
        let written = std::fs::read_to_string(table).unwrap();
        assert!(!written.contains("NaN") && !written.contains("inf"), "{written}");
    }
}
