//! `physics-lab verify`: runs scenes and prints each prediction beside its measurement.

use std::{path::PathBuf, process::ExitCode};

use clap::Args;

use super::failure::{Failure, print, tell};
use crate::{
    measure::theory::{Trial, Verdict, percent},
    platform,
    scene::{Override, Reading, Scene, catalogue},
    text::{self, Text, t},
};

/// The column of names is at least this wide.
const NAME_WIDTH: usize = 44;

#[derive(Args)]
pub(super) struct Options {
    #[arg(help = t!("cli-help-scene-to-verify"))]
    scene: Option<PathBuf>,
    #[arg(long, value_name = "KEY=VALUE", requires = "scene", help = t!("cli-help-set"))]
    set: Vec<Override>,
}

pub(super) fn verify(options: &Options) -> Result<ExitCode, Failure> {
    let mut trials = Vec::new();
    if let Some(source) = &options.scene {
        let scene = Scene::load_with(source, Reading { overrides: &options.set, from_start: true })?;
        if scene.is_handed_out() {
            return Err(Failure::Input(t!("sealed-only-in-window").into()));
        }
        trials.push((platform::scene_name(source), scene));
    } else {
        for built_in in catalogue::BUILT_IN {
            trials.push((built_in.name.to_owned(), built_in.load()?));
        }
    }
    let (mut count, mut held) = (0, 0);
    for (name, scene) in trials.iter().filter(|(_, scene)| !scene.worksheet.is_empty()) {
        let verdicts = prepare(name, scene)?.run();
        print_table(name, &verdicts)?;
        count += verdicts.len();
        held += verdicts.iter().filter(|verdict| verdict.holds()).count();
    }
    if count == 0 {
        tell(t!("cli-no-predictions"));
    } else {
        print(t!("cli-predictions-hold", held, count))?;
    }
    Ok(if held == count { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Fails on a mistake in a formula or an unknown quantity, which only a spawned scene reveals.
pub(super) fn prepare(name: &str, scene: &Scene) -> Result<Trial, Failure> {
    Trial::new(scene).map_err(|mistake| Failure::Input(t!("cli-mistake-in", name, mistake)))
}

fn print_table(scene: &str, verdicts: &[Verdict]) -> Result<(), Failure> {
    let names: Vec<_> = verdicts.iter().map(|it| format!("  {}", catalogue::translated(&it.prediction.name))).collect();
    let Some(width) = names.iter().map(|name| name.chars().count().max(NAME_WIDTH)).max() else { return Ok(()) };
    let headings = [t!("cli-predicted"), t!("cli-measured"), t!("cli-unit"), t!("cli-deviation"), t!("cli-allowed")];
    print(format_args!("{scene:<width$} {}", cells(headings.map(Text::from))))?;
    for (name, verdict) in names.iter().zip(verdicts) {
        let figures = match &verdict.comparison {
            Ok(it) => cells([
                digits(it.predicted),
                digits(it.measured),
                text::unit(&it.unit),
                percent(it.error),
                percent(verdict.prediction.tolerance),
            ]),
            Err(reason) => reason.to_string(),
        };
        let outcome = if verdict.holds() { t!("cli-holds") } else { t!("cli-misses") };
        print(format_args!("{name:<width$} {figures}  {outcome}"))?;
    }
    Ok(())
}

fn cells([predicted, measured, unit, error, allowed]: [Text; 5]) -> String {
    format!("{predicted:>14} {measured:>14} {unit:<8} {error:>9} {allowed:>8}")
}

fn digits(value: f64) -> Text {
    let is_plain = value == 0.0 || (1e-3..1e6).contains(&value.abs());
    Text::Decimal(if is_plain { format!("{value:.6}") } else { format!("{value:.5e}") })
}
