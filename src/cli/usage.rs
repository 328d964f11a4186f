//! Gives clap's help and its complaints the words of the catalogues.

use std::error::Error as _;

use clap::{
    Command, Error,
    builder::StyledStr,
    error::{ContextKind, ContextValue, ErrorKind},
};

use crate::text::{Phrase, Text, t};

impl From<Phrase> for StyledStr {
    fn from(phrase: Phrase) -> Self {
        phrase.to_string().into()
    }
}

impl From<Text> for StyledStr {
    fn from(text: Text) -> Self {
        text.to_string().into()
    }
}

pub(super) fn translate(mut program: Command) -> Command {
    // Building adds the command `help`, and gives every command the global options.
    program.build();
    reword(program)
}

fn reword(command: Command) -> Command {
    let command = if command.get_name() == "help" { command.about(t!("cli-about-help")) } else { command };
    let style = command.get_styles().get_header();
    let sections = [
        (true, t!("cli-heading-usage"), " {usage}"),
        (command.has_subcommands(), t!("cli-heading-commands"), "\n{subcommands}"),
        (command.get_positionals().next().is_some(), t!("cli-heading-arguments"), "\n{positionals}"),
        (command.get_arguments().any(|it| !it.is_positional()), t!("cli-heading-options"), "\n{options}"),
    ];
    let sections = sections.into_iter().filter(|(is_needed, ..)| *is_needed);
    let sections: String = sections.map(|(_, heading, rest)| format!("\n\n{style}{heading}{style:#}{rest}")).collect();
    command.help_template(format!("{{about}}{sections}")).mut_subcommands(reword)
}

/// What is wrong with the arguments, and where to learn more. `None` leaves the telling to clap.
pub(super) fn explain(error: &Error) -> Option<Text> {
    let about = |kind| {
        error.get(kind).and_then(|value| match value {
            ContextValue::String(one) => Some(Text::from(one)),
            ContextValue::Strings(many) if !many.is_empty() => Some(Text::list(many)),
            _ => None,
        })
    };
    let (value, other) = (about(ContextKind::InvalidValue), about(ContextKind::PriorArg));
    let option = about(ContextKind::InvalidArg).or(about(ContextKind::InvalidSubcommand));
    let complaint = match (error.kind(), option) {
        (ErrorKind::InvalidUtf8, _) => t!("cli-not-unicode").into(),
        (_, None) => return None,
        (ErrorKind::ValueValidation, Some(option)) => {
            t!("cli-bad-value", value = value?, option, cause = error.source()?.to_string())
        }
        (ErrorKind::InvalidValue, Some(option)) if value == Some("".into()) => t!("cli-value-missing", option),
        (ErrorKind::TooManyValues, Some(option)) => t!("cli-value-unwanted", value = value?, option),
        (ErrorKind::UnknownArgument, Some(option)) => t!("cli-unknown-argument", option),
        (ErrorKind::InvalidSubcommand, Some(option)) => t!("cli-unknown-command", option),
        (ErrorKind::MissingRequiredArgument, Some(option)) => t!("cli-arguments-missing", option),
        (ErrorKind::ArgumentConflict, Some(option)) if other.as_ref() == Some(&option) => t!("cli-repeated", option),
        (ErrorKind::ArgumentConflict, Some(option)) => t!("cli-conflict", option, other = other?),
        _ => return None,
    };
    let similar = about(ContextKind::SuggestedArg).or(about(ContextKind::SuggestedSubcommand));
    let paragraphs = [Some(complaint), similar.map(|similar| t!("cli-similar", similar)), usage(error)];
    Some(Text::Joined(paragraphs.into_iter().flatten().chain([t!("cli-try-help").into()]).collect(), "\n\n"))
}

fn usage(error: &Error) -> Option<Text> {
    let usage = error.get(ContextKind::Usage)?.to_string();
    let (_clap_heading, calls) = usage.split_once(' ')?;
    Some(Text::Joined(vec![t!("cli-heading-usage").into(), calls.into()], " "))
}
