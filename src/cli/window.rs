//! `physics-lab [SCENE]`.

use std::{path::PathBuf, process::ExitCode};

use clap::Args;

use super::{failure::Failure, values};
use crate::{
    platform::FileId,
    scene::Scene,
    text::{Language, t},
};

#[derive(Args)]
#[group(id = "window")]
pub(super) struct Options {
    #[arg(help = t!("cli-help-scene"))]
    scene: Option<PathBuf>,
    #[arg(long, value_name = "FILE.png", help = t!("cli-help-screenshot"))]
    screenshot: Option<PathBuf>,
    #[arg(long, value_name = "SECONDS", requires = "screenshot", help = t!("cli-help-at"))]
    #[arg(value_parser = values::seconds, allow_negative_numbers = true)]
    at: Option<f64>,
}

impl Options {
    /// A bad scene is reported where it was named, whether or not a window could open.
    fn check(&self) -> Result<(), Failure> {
        self.scene.as_ref().map(Scene::load).transpose()?;
        let [scene, picture] = [&self.scene, &self.screenshot].map(|path| FileId::of(path.as_ref()?));
        if scene.is_some() && scene == picture {
            return Err(Failure::Input(t!("cli-overwrites-scene", option = "--screenshot")));
        }
        Ok(())
    }
}

#[cfg(feature = "gui")]
pub(super) fn open(options: Options, language: Option<Language>) -> Result<ExitCode, Failure> {
    use crate::{
        platform::{self, Console},
        ui::{self, Launch, LaunchError},
    };

    let console = if options.screenshot.is_none() { Console::close_if_own() } else { Console::Kept };
    let outcome = options.check().and_then(|()| {
        let Options { scene, screenshot, at } = options;
        ui::open_window(Launch { scene, screenshot, at: at.unwrap_or(0.0), language }).map_err(|error| match error {
            LaunchError::BadScene { .. } => Failure::Input(error.into()),
            _ => Failure::Other(error.into()),
        })
    });
    if let (Console::Closed, Err(Failure::Input(message) | Failure::Other(message))) = (console, &outcome) {
        language.or_else(platform::system_language).unwrap_or_default().make_current();
        platform::alert(message);
    }
    // The window has made its own language current.
    language.unwrap_or_default().make_current();
    outcome
}

#[cfg(not(feature = "gui"))]
pub(super) fn open(options: Options, _: Option<Language>) -> Result<ExitCode, Failure> {
    options.check()?;
    Err(Failure::Other(t!("cli-no-window").into()))
}
