//! Why a command stops early, and how it speaks.

use std::{
    fmt::Display,
    io::{self, Write},
};

use crate::{
    platform::FileError,
    scene::SceneError,
    text::{self, Text, t},
};

/// The exit statuses.
pub(super) const BAD_INPUT: u8 = 2;
pub(super) const OTHER: u8 = 1;

#[derive(Debug)]
pub(super) enum Failure {
    /// Bad arguments or a bad scene.
    Input(Text),
    /// Whoever read the output has seen enough.
    ClosedPipe,
    Other(Text),
}

impl Failure {
    /// A run that a fault has stopped at this time.
    pub(super) fn stopped(seconds: f64, fault: Text) -> Self {
        Self::Other(t!("cli-stopped", time = text::number(seconds), fault))
    }

    pub(super) fn writing(file: impl Into<Text>, cause: impl Into<FileError>) -> Self {
        match cause.into() {
            FileError::ClosedPipe => Self::ClosedPipe,
            cause => Self::Other(t!("cli-unwritten", file = file.into(), cause)),
        }
    }
}

impl From<SceneError> for Failure {
    fn from(error: SceneError) -> Self {
        Self::Input(error.into())
    }
}

/// A line on standard output. `println!` would panic on a closed pipe.
pub(super) fn print(line: impl Display) -> Result<(), Failure> {
    writeln!(io::stdout(), "{line}").map_err(|error| Failure::writing(t!("cli-standard-output"), error))
}

/// A line on standard error. If that is closed, there is nobody left to tell.
pub(super) fn tell(line: impl Display) {
    _ = writeln!(io::stderr(), "{line}");
}
