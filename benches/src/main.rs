//! Times Physics Lab against Box2D, Rapier and Avian, and against itself. Prints Markdown tables.

mod cloth;
mod cores;
mod engines;
mod quality;
mod reports;
mod scenes;
mod setup;
mod timing;

use std::{path::PathBuf, process::ExitCode};

use clap::{Parser, ValueEnum};

use engines::Peer;
use setup::Setup;

#[derive(Parser)]
struct Arguments {
    /// The tables to print [default: all].
    reports: Vec<Report>,
    /// Compares the engines on this scene file, or on one of the standard scenes, instead of on all of those. Repeatable.
    #[arg(long)]
    scene: Vec<PathBuf>,
    /// The engines to compare with.
    #[arg(long, value_delimiter = ',', num_args = 0.., default_value = "box2d,rapier,avian")]
    peers: Vec<Peer>,
    /// Simulated seconds to compare the engines over [default: 4, and 40 for the bridge].
    #[arg(long)]
    seconds: Option<f64>,
    /// How often to repeat the rigid-body scenes; the fastest times count.
    #[arg(long, default_value_t = 3)]
    runs: usize,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Report {
    Peers,
    Threads,
    Scaling,
    Sleep,
    Cloth,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let chosen = match (arguments.reports.as_slice(), arguments.scene.is_empty()) {
        ([], true) => Report::value_variants(),
        ([], false) => &[Report::Peers],
        (chosen, _) => chosen,
    };
    let names = if arguments.scene.is_empty() { scenes::STANDARD.map(PathBuf::from).to_vec() } else { arguments.scene };
    let setups: Result<Vec<Setup>, String> = names
        .iter()
        .map(|name| name.to_str().and_then(scenes::standard).map_or_else(|| Setup::load(name), Ok))
        .collect();
    let mut setups = match setups {
        Ok(setups) => setups,
        Err(message) => {
            eprintln!("{message}");
            return ExitCode::from(2);
        }
    };
    setups.iter_mut().for_each(|setup| setup.seconds = arguments.seconds.unwrap_or(setup.seconds));
    let runs = arguments.runs.max(1);
    for report in chosen {
        match report {
            Report::Peers => reports::peers(&setups, &arguments.peers, runs),
            Report::Threads => reports::threads(runs),
            Report::Scaling => reports::scaling(runs),
            Report::Sleep => reports::sleep(),
            Report::Cloth => cloth::report(),
        }
        println!();
    }
    ExitCode::SUCCESS
}
