//! The command line.

use std::process::ExitCode;

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    #[cfg(feature = "gui")]
    return crate::ui::open_window(crate::ui::Launch::default());
    #[cfg(not(feature = "gui"))]
    ExitCode::FAILURE
}
