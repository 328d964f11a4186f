//! The window: panels, tools and input.

use std::{path::PathBuf, process::ExitCode};

/// What the command line asks of the window.
#[derive(Default)]
pub(crate) struct Launch {
    /// A file or the name of a built-in scene.
    pub(crate) scene: Option<PathBuf>,
    /// Save the window here and exit.
    pub(crate) screenshot: Option<PathBuf>,
    /// Simulated seconds before the screenshot.
    pub(crate) at: f64,
}

pub(crate) fn open_window(_launch: Launch) -> ExitCode {
    ExitCode::FAILURE
}
