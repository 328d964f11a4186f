//! What the program can be asked to do.

use std::ffi::OsString;

use clap::{ArgAction, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::{
    assignment,
    failure::Failure,
    fit, run, share,
    source::{Simulation, Source},
    sweep, usage, values, verify, window,
};
use crate::text::{Language, t};

#[derive(Parser)]
#[command(name = "physics-lab", version, about = t!("cli-about"), args_conflicts_with_subcommands = true)]
#[command(disable_help_flag = true, disable_version_flag = true)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
    #[command(flatten)]
    pub(super) window: window::Options,
    #[arg(long, global = true, display_order = 100, value_parser = values::language)]
    #[arg(help = t!("cli-help-language", known = values::languages()))]
    pub(super) language: Option<Language>,
    #[arg(short, long, global = true, display_order = 101, action = ArgAction::Help, help = t!("cli-help-help"))]
    help: (),
    #[arg(short = 'V', long, display_order = 102, action = ArgAction::Version, help = t!("cli-help-version"))]
    version: (),
}

#[derive(Subcommand)]
pub(super) enum Command {
    #[command(about = t!("cli-about-list"))]
    List,
    #[command(about = t!("cli-about-check"))]
    Check(Source),
    #[command(about = t!("cli-about-run"))]
    Run(run::Options),
    #[command(about = t!("cli-about-audit"))]
    Audit(Simulation),
    #[command(about = t!("cli-about-verify"))]
    Verify(verify::Options),
    #[command(about = t!("cli-about-sweep"))]
    Sweep(sweep::SweepOptions),
    #[command(about = t!("cli-about-seek"))]
    Seek(sweep::SeekOptions),
    #[command(about = t!("cli-about-fit"))]
    Fit(fit::Options),
    #[command(about = t!("cli-about-hand-out"))]
    HandOut(Source),
    #[command(about = t!("cli-about-key"))]
    Key(assignment::KeyOptions),
    #[command(about = t!("cli-about-share"))]
    Share(share::Options),
    #[command(about = t!("cli-about-licences"), alias = "licenses")]
    Licences,
}

impl Arguments {
    /// Also makes their language current. A request for help or the version ends the program here.
    pub(super) fn read(mut words: Vec<OsString>) -> Result<Self, Failure> {
        let language = take_language(&mut words)?;
        language.unwrap_or_default().make_current();
        let matches = usage::translate(Self::command()).try_get_matches_from(words);
        match matches.and_then(|matches| Self::from_arg_matches(&matches)) {
            Ok(arguments) => Ok(Self { language, ..arguments }),
            Err(error) => Err(Failure::Input(usage::explain(&error).unwrap_or_else(|| error.exit()))),
        }
    }
}

/// The language is needed before clap's messages are made, and clap would take no command after it.
fn take_language(words: &mut Vec<OsString>) -> Result<Option<Language>, Failure> {
    let (mut language, mut at) = (None, 1);
    while at < words.len() && words[at] != "--" {
        let (tag, count) = match (words[at].to_string_lossy().strip_prefix("--language"), words.get(at + 1)) {
            (Some(""), Some(next)) => (next.to_string_lossy().into_owned(), 2),
            (Some(rest), _) if rest.starts_with('=') => (rest[1..].to_owned(), 1),
            _ => {
                at += 1;
                continue;
            }
        };
        let refuse = |cause| Failure::Input(t!("cli-bad-value", value = &tag, option = "--language", cause));
        language = Some(values::language(&tag).map_err(refuse)?);
        words.drain(at..at + count);
    }
    Ok(language)
}
