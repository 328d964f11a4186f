//! `physics-lab verify`: runs scenes and prints each prediction beside its measurement.

use std::{path::PathBuf, process::ExitCode};

use clap::Args;

use super::{Failure, print, tell};
use crate::{
    measure::theory::{Trial, Verdict, percent},
    scene::{Override, Reading, Scene, catalogue},
};

#[derive(Args)]
pub(super) struct Options {
    /// A scene file, or the name of a built-in scene; without it, every built-in scene that has predictions
    scene: Option<PathBuf>,
    /// Override one value, such as world.gravity=[0,-1.62] or body.bob.mass=2; repeatable
    #[arg(long, value_name = "KEY=VALUE", requires = "scene")]
    set: Vec<Override>,
}

pub(super) fn verify(options: &Options) -> Result<ExitCode, Failure> {
    let mut trials = Vec::new();
    if let Some(source) = &options.scene {
        let scene = Scene::load_with(source, Reading { overrides: &options.set, from_start: true })?;
        trials.push((source.display().to_string(), scene));
    } else {
        for built_in in catalogue::BUILT_IN {
            trials.push((built_in.name.to_owned(), built_in.load()?));
        }
    }
    let (mut count, mut misses) = (0, 0);
    for (name, scene) in trials.iter().filter(|(_, scene)| !scene.worksheet.is_empty()) {
        let verdicts = prepare(name, scene)?.run();
        if !verdicts.is_empty() {
            print(&format!(
                "{name:<44} {:>14} {:>14} {:<8} {:>9} {:>8}",
                "predicted", "measured", "unit", "error", "allowed"
            ))?;
        }
        for verdict in &verdicts {
            print(&line(verdict))?;
        }
        count += verdicts.len();
        misses += verdicts.iter().filter(|verdict| !verdict.holds()).count();
    }
    if count == 0 {
        tell("The scene has no predictions; add a [[prediction]] table, or type one in the window's plots.");
    } else {
        print(&format!("{} of {count} predictions hold.", count - misses))?;
    }
    Ok(if misses == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Fails on a mistake in a formula or an unknown quantity, which only a spawned scene reveals.
pub(super) fn prepare(name: &str, scene: &Scene) -> Result<Trial, Failure> {
    Trial::new(scene).map_err(|mistake| Failure::Input(format!("{name}: {mistake}")))
}

fn line(verdict: &Verdict) -> String {
    let Verdict { prediction, comparison } = verdict;
    let outcome = if verdict.holds() { "ok" } else { "MISS" };
    match comparison {
        Ok(it) => {
            let (predicted, measured) = (digits(it.predicted), digits(it.measured));
            let (error, allowed) = (percent(it.error), percent(prediction.tolerance));
            format!(
                "  {:<42} {predicted:>14} {measured:>14} {:<8} {error:>9} {allowed:>8}  {outcome}",
                prediction.name, it.unit
            )
        }
        Err(reason) => format!("  {:<42} {reason}  {outcome}", prediction.name),
    }
}

fn digits(value: f64) -> String {
    if value == 0.0 || (1e-3..1e6).contains(&value.abs()) { format!("{value:.6}") } else { format!("{value:.5e}") }
}
