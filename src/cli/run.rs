//! `physics-lab run`.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    time::{Duration, Instant},
};

use bevy::prelude::World;
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{Failure, Source, seconds};
use crate::{
    measure::table::{Dialect, Sampler, with_coming_forces},
    physics::{self, Clock, Compute, Fault, SceneKind},
    scene::{Scene, disk},
};

/// Rows reach their reader at least this often, and a closed pipe is noticed as soon.
const FLUSH_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Args)]
pub(super) struct Options {
    #[command(flatten)]
    source: Source,
    /// How long to simulate, rounded to whole steps
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    seconds: f64,
    /// Write the table here and not to standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Seconds between samples, rounded to whole steps [default: one step]
    #[arg(long, value_name = "E", value_parser = interval, allow_negative_numbers = true)]
    every: Option<f64>,
    /// Write each link's length, tension and energy to this second table
    #[arg(long, value_name = "FILE")]
    links: Option<PathBuf>,
    /// Write semicolons and decimal commas, for spreadsheets that expect them
    #[arg(long)]
    semicolons: bool,
    /// Save the final state as a scene file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Worker threads; never changes the numbers [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Compute::MAX_THREADS as i64))]
    threads: Option<u16>,
}

pub(super) fn run(options: &Options) -> Result<ExitCode, Failure> {
    let mut app = physics::headless_app();
    let world = app.world_mut();
    if let Some(threads) = options.threads {
        world.insert_resource(Compute::with_threads(threads.into()));
    }
    let start = {
        let scene = options.source.load()?;
        check_outputs(options, scene.kind())?;
        scene.spawn(world);
        scene.start
    };
    simulate(world, options)?;
    if let Some(path) = &options.save {
        let scene = Scene { start, ..Scene::capture(world) };
        // The solver's memory is free before the file's is needed.
        drop(app);
        scene.save(path).map_err(|error| Failure::Other(error.to_string()))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn simulate(world: &mut World, options: &Options) -> Result<(), Failure> {
    let clock = *world.resource::<Clock>();
    let steps = clock.steps_in(options.seconds);
    let stride = options.every.map_or(1, |every| clock.steps_in(every).max(1));
    let mut outputs = open_outputs(world, options)?;
    let progress = progress_bar(steps, options);
    let mut flushed = Instant::now();
    with_coming_forces(world, |world| write_each(&mut outputs, options, |sampler| sampler.sample(world)))?;
    for step in 1..=steps {
        physics::step(world);
        progress.inc(1);
        if let Some(fault) = &world.resource::<Fault>().0 {
            let time = world.resource::<Clock>().seconds();
            return Err(Failure::Other(format!("the simulation went non-finite and stopped at {time:.3} s: {fault}")));
        }
        if step % stride == 0 || step == steps {
            write_each(&mut outputs, options, |sampler| sampler.sample(world))?;
        }
        if flushed.elapsed() > FLUSH_INTERVAL {
            write_each(&mut outputs, options, Sampler::flush)?;
            flushed = Instant::now();
        }
    }
    write_each(&mut outputs, options, Sampler::flush)
}

struct Output<'a> {
    path: &'a Path,
    sampler: Sampler<'static>,
}

fn open_outputs<'a>(world: &mut World, options: &'a Options) -> Result<Vec<Output<'a>>, Failure> {
    let dialect = Dialect::new(options.semicolons);
    let output = |path: &'a Path, sampler: io::Result<Sampler<'static>>| {
        sampler.map(|sampler| Output { path, sampler }).map_err(|error| Failure::writing(path, &error))
    };
    let mut outputs = Vec::new();
    if let Some(path) = &options.links {
        outputs.push(output(path, create(path).and_then(|sink| Sampler::of_links(world, sink, dialect)))?);
    }
    let path = options.csv.as_deref().unwrap_or(Path::new("-"));
    let name = if is_standard_output(path) { Path::new("standard output") } else { path };
    outputs.push(output(name, create(path).and_then(|sink| Sampler::of_motion(world, sink, dialect)))?);
    Ok(outputs)
}

fn create(path: &Path) -> io::Result<Box<dyn Write>> {
    Ok(if is_standard_output(path) { Box::new(io::stdout()) } else { Box::new(File::create(path)?) })
}

fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-")
}

/// A table whose pipe is closed is dropped. The run goes on only if it still has something else to write.
fn write_each(
    outputs: &mut Vec<Output>,
    options: &Options,
    mut write: impl FnMut(&mut Sampler<'static>) -> io::Result<()>,
) -> Result<(), Failure> {
    for index in (0..outputs.len()).rev() {
        let Output { path, sampler } = &mut outputs[index];
        match write(sampler).map_err(|error| Failure::writing(path, &error)) {
            Err(Failure::ClosedPipe) if outputs.len() > 1 || options.save.is_some() => drop(outputs.remove(index)),
            outcome => outcome?,
        }
    }
    Ok(())
}

/// Refuses, before any work is done, outputs that would fail at the end or overwrite each other or the scene.
fn check_outputs(options: &Options, kind: SceneKind) -> Result<(), Failure> {
    if options.links.is_some() && kind != SceneKind::Bodies {
        return Err(Failure::Input("--links needs a scene of the kind `bodies`; leave the option out".into()));
    }
    let scene = Some(&options.source.scene).filter(|scene| scene.is_file());
    let csv = ("--csv", Some(options.csv.as_deref().unwrap_or(Path::new("-"))));
    let (links, save) = (("--links", options.links.as_deref()), ("--save", options.save.as_deref()));
    let scene = ("the scene", scene.map(PathBuf::as_path));
    for ((option, a), (other, b)) in [(csv, scene), (links, scene), (links, csv), (save, csv), (save, links)] {
        if let (Some(a), Some(b)) = (a, b)
            && is_same_file(a, b)
        {
            return Err(Failure::Input(format!("{option} would overwrite {other}; give it a file of its own")));
        }
    }
    match &options.save {
        Some(path) => disk::check_writable(path).map_err(|error| Failure::writing(path, &error)),
        None => Ok(()),
    }
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    let resolve = |path: &Path| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
    let is_device = fs::metadata(a).is_ok_and(|file| !file.is_file());
    !is_device && resolve(a) == resolve(b)
}

/// It draws only on a terminal, and not between the rows of a table that goes there too.
fn progress_bar(steps: u64, options: &Options) -> ProgressBar {
    use io::IsTerminal;
    if options.csv.as_deref().is_none_or(is_standard_output) && io::stdout().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left");
    let bar = ProgressBar::new(steps).with_finish(ProgressFinish::AndClear);
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

fn interval(text: &str) -> Result<f64, String> {
    let interval = seconds(text)?;
    if interval > 0.0 { Ok(interval) } else { Err("must be more than 0; leave it out to sample every step".into()) }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::{
        cli::{Arguments, Command},
        physics::bodies::Body,
    };

    /// No file within the limits is known to get there, so the test breaks a body itself.
    #[test]
    fn a_run_that_goes_non_finite_fails_and_names_the_body() {
        let table = tempfile::NamedTempFile::new().unwrap();
        let call = ["physics-lab", "run", "empty", "--seconds", "1", "--csv", table.path().to_str().unwrap()];
        let Some(Command::Run(options)) = Arguments::parse_from(call).command else { unreachable!() };
        let mut app = physics::headless_app();
        let world = app.world_mut();
        let scene = "format = 1\nkind = 'bodies'\nbody = [{ name = 'comet', circle = 1, position = [0, 0] }]";
        Scene::parse(scene).unwrap().spawn(world);
        world.query::<&mut Body>().single_mut(world).unwrap().force.x = f64::INFINITY;
        let Err(Failure::Other(message)) = simulate(world, &options) else { panic!("the run went on") };
        assert!(message.contains("comet") && message.contains("finite"), "{message}");
        let written = fs::read_to_string(table).unwrap();
        assert!(!written.contains("NaN") && !written.contains("inf"), "{written}");
    }
}
