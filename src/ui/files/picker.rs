//! Takes a path from the box to type in, or from the system's dialog.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};

use super::{
    buttons::{self, Answer},
    export,
    guard::{self, Mishap},
    kinds::{FileKind, has_ending},
    open_file::file_name,
    questions::{self, Dialogs, PathPrompt, Prompt, Purpose, Shown},
};
use crate::{
    platform::{self, Choice, Dialog, PathKind},
    text::t,
    view::palette,
};

/// Whether the prompt is still needed.
pub(super) fn run(ui: &mut Ui, world: &mut World, prompt: &mut PathPrompt) -> bool {
    ui.heading(prompt.purpose.title());
    if prompt.dialog.is_some() {
        ui.label(t!("files-choose-or-type"));
    }
    let is_chosen = prompt.typed.show(ui);
    match &mut prompt.purpose {
        Purpose::Export(export) if export.kind == FileKind::CSV => export::dialect_checkbox(ui, world),
        Purpose::Picture(shot) => shot.options(ui, world),
        _ => {}
    }
    if let Some(failure) = &prompt.failure {
        ui.label(RichText::from(failure.clone()).color(palette::ERROR.now()));
    }
    let answer =
        buttons::ask(ui, if prompt.purpose.writes() { t!("files-save") } else { t!("files-open-button") }, None);
    let choice = prompt.dialog.as_mut().and_then(Dialog::choice).inspect(|_| prompt.dialog = None);
    let (path, may_replace) = match choice {
        Some(Choice::File(path)) => (Some(path), true),
        Some(Choice::Cancelled) => return false,
        _ if is_chosen || answer == Some(Answer::Yes) => (prompt.typed.take(), false),
        _ => return answer.is_none(),
    };
    let Some(path) = path else { return true };
    prompt.failure = accept(world, &prompt.purpose, &path, may_replace).err().map(Into::into);
    prompt.failure.is_some()
}

/// A choice that comes while another question is open waits for its turn.
pub(super) fn hear_late_dialogs(world: &mut World) {
    if world.resource::<Shown>().0.is_some() {
        return;
    }
    let dialogs = &mut world.resource_mut::<Dialogs>().into_inner().0;
    let ended = dialogs.iter_mut().enumerate().find_map(|(index, (dialog, _))| Some((index, dialog.choice()?)));
    if let Some((purpose, Choice::File(path))) = ended.map(|(index, choice)| (dialogs.remove(index).1, choice)) {
        guard::or_report(world, |world| accept(world, &purpose, &path, true));
    }
}

/// The system's dialog asks by itself before it replaces a file, but knows nothing of an ending that is added here.
fn accept(world: &mut World, purpose: &Purpose, chosen: &Path, may_replace: bool) -> Result<(), Mishap> {
    let exists = |path: &Path| platform::path_kind(path) != PathKind::Nothing;
    let endings = purpose.kind().endings;
    let is_complete = has_ending(chosen, endings) || !purpose.writes() && (exists(chosen) || platform::is_link(chosen));
    let path = if is_complete { chosen.to_owned() } else { chosen.with_added_extension(endings[0]) };
    if purpose.writes() && exists(&path) && !(may_replace && is_complete) {
        let warning = t!("files-replace-existing", file = file_name(&path));
        questions::show(world, Prompt::Replace { path, purpose: purpose.clone(), warning });
        return Ok(());
    }
    guard::fulfil(world, purpose, &path)
}
