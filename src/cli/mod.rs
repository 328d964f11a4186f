//! The command line.

mod arguments;
mod assignment;
mod audit;
mod check;
mod failure;
mod fit;
mod listings;
mod outputs;
mod progress;
mod run;
mod share;
mod source;
mod sweep;
mod usage;
mod values;
mod vary;
mod verify;
mod warnings;
mod window;

use std::process::ExitCode;

use arguments::{Arguments, Command};
use failure::{Failure, tell};

use crate::text::t;

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let (message, status) = match Arguments::read(std::env::args_os().collect()).and_then(perform) {
        Ok(status) => return status,
        Err(Failure::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Failure::Input(message)) => (message, failure::BAD_INPUT),
        Err(Failure::Other(message)) => (message, failure::OTHER),
    };
    tell(t!("cli-error", message));
    ExitCode::from(status)
}

fn perform(arguments: Arguments) -> Result<ExitCode, Failure> {
    match arguments.command {
        None => window::open(arguments.window, arguments.language),
        Some(Command::List) => listings::scenes(),
        Some(Command::Check(source)) => check::check(&source),
        Some(Command::Run(options)) => run::run(&options),
        Some(Command::Audit(simulation)) => audit::audit(&simulation),
        Some(Command::Verify(options)) => verify::verify(&options),
        Some(Command::Sweep(options)) => sweep::sweep(&options),
        Some(Command::Seek(options)) => sweep::seek(&options),
        Some(Command::Fit(options)) => fit::fit(&options),
        Some(Command::HandOut(source)) => assignment::hand_out(&source),
        Some(Command::Key(options)) => assignment::key(&options),
        Some(Command::Share(options)) => share::share(&options),
        Some(Command::Licences) => listings::licences(),
    }
}
