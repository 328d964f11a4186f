//! The command line.

mod run;
mod verify;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{Args, Parser, Subcommand};

use crate::scene::{Contents, Override, Reading, Scene, SceneError, catalogue, disk, kind_name, rules::Rule};

const DURATION: Rule = Rule::new(0.0, 1e9, "s");

/// A mechanics laboratory: 2D rigid bodies, a two-engine spaceship and 3D cloth.
///
/// Without a command, it opens the window.
#[derive(Parser)]
#[command(name = "physics-lab", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: Window,
}

#[derive(Args)]
struct Window {
    /// A scene file, or the name of a built-in scene
    scene: Option<PathBuf>,
    /// Save a picture of the window and exit
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Simulate this long before the screenshot
    #[arg(long, value_name = "SECONDS", requires = "screenshot", value_parser = seconds, allow_negative_numbers = true)]
    at: Option<f64>,
}

#[derive(Subcommand)]
enum Command {
    /// Print the built-in scenes
    List,
    /// Validate a scene without running it
    Check(Source),
    /// Simulate without a window, as fast as possible, and write a CSV table
    Run(run::Options),
    /// Run a scene, or every built-in one, and print each prediction beside its measurement
    Verify(verify::Options),
}

/// A scene and the changes to it.
#[derive(Args)]
struct Source {
    /// A scene file, or the name of a built-in scene
    scene: PathBuf,
    /// Override one value, such as world.gravity=[0,-1.62] or body.bob.mass=2; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<Override>,
    /// Take a scene that the window saved in mid-run as it was built
    #[arg(long)]
    from_start: bool,
}

impl Source {
    fn load(&self) -> Result<Scene, SceneError> {
        Scene::load_with(&self.scene, Reading { overrides: &self.set, from_start: self.from_start })
    }
}

/// Why a command stopped early.
enum Failure {
    /// Bad arguments or a bad scene.
    Input(String),
    /// Whoever read the output has seen enough.
    ClosedPipe,
    Other(String),
}

impl Failure {
    fn writing(path: &Path, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Other(format!("cannot write {}: {}", path.display(), disk::explain(error))),
        }
    }
}

impl From<SceneError> for Failure {
    fn from(error: SceneError) -> Self {
        Self::Input(error.to_string())
    }
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        None => open_window(arguments.window),
        Some(Command::List) => list(),
        Some(Command::Check(source)) => check(&source),
        Some(Command::Run(options)) => run::run(&options),
        Some(Command::Verify(options)) => verify::verify(&options),
    };
    let (message, status) = match outcome {
        Ok(status) => return status,
        Err(Failure::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Failure::Input(message)) => (message, 2),
        Err(Failure::Other(message)) => (message, 1),
    };
    tell(&format!("error: {message}"));
    ExitCode::from(status)
}

fn open_window(window: Window) -> Result<ExitCode, Failure> {
    // A bad scene is reported where it was named, whether or not a window could open.
    window.scene.as_ref().map(Scene::load).transpose()?;
    #[cfg(feature = "gui")]
    return Ok(crate::ui::open_window(crate::ui::Launch {
        scene: window.scene,
        screenshot: window.screenshot,
        at: window.at.unwrap_or(0.0),
    }));
    #[cfg(not(feature = "gui"))]
    Err(Failure::Other("this build has no window; use `physics-lab run`, or build with the default features".into()))
}

fn list() -> Result<ExitCode, Failure> {
    let width = Scene::built_in_names().map(str::len).max().unwrap_or(0);
    for scene in catalogue::Group::ALL.into_iter().flat_map(catalogue::Group::scenes) {
        print(&format!("{:width$}  {:11}  {}", scene.name, scene.group.label(), scene.title()))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn check(source: &Source) -> Result<ExitCode, Failure> {
    let scene = source.load()?;
    if !scene.worksheet.is_empty() {
        verify::prepare(&source.scene.display().to_string(), &scene)?;
    }
    let size = match &scene.state.contents {
        Contents::Bodies(scene) => format!(" (bodies: {}, links: {})", scene.bodies.len(), scene.links.len()),
        _ => String::new(),
    };
    tell(&format!("{}: a valid {} scene{size}", source.scene.display(), kind_name(scene.kind())));
    Ok(ExitCode::SUCCESS)
}

/// A line on standard output. `println!` would panic on a closed pipe.
fn print(line: &str) -> Result<(), Failure> {
    writeln!(io::stdout(), "{line}").map_err(|error| Failure::writing(Path::new("standard output"), &error))
}

/// A line on standard error. If that is closed, there is nobody left to tell.
fn tell(line: &str) {
    _ = writeln!(io::stderr(), "{line}");
}

fn seconds(text: &str) -> Result<f64, String> {
    if text.contains(',') {
        return Err(format!("write decimals with a point, not a decimal comma: {}", text.replace(',', ".")));
    }
    DURATION.check(text.trim().parse().unwrap_or(f64::NAN))
}
