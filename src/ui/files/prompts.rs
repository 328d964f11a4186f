//! Shows the question that is open, and acts on its answer.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::{Context, Id, Key, Modal, Modifiers, RichText, ScrollArea, TextEdit, Ui};

use super::{
    buttons::{self, Answer},
    guard::{self, Mishap},
    import::import,
    open_file::OpenFile,
    picker,
    questions::{self, Intent, Prompt, Shown},
};
use crate::{
    edit::{Describe, Document, Edits},
    measure::data::import::DecimalSign,
    scene::{Description, catalogue},
    text::{Text, t},
    view::palette,
};

/// In points.
const WIDTH: f32 = 440.0;

pub(super) fn run(ctx: &Context, world: &mut World) {
    let Some(mut prompt) = world.resource_mut::<Shown>().0.take() else { return };
    let modal = Modal::new(Id::new(("prompt", std::mem::discriminant(&prompt)))).show(ctx, |ui| {
        ui.set_width(WIDTH.min(ctx.content_rect().width() - 50.0));
        ui.spacing_mut().item_spacing.y = 8.0;
        ask(ui, world, &mut prompt)
    });
    // An answer may have led to the next question.
    if modal.inner && world.resource::<Shown>().0.is_none() {
        questions::show(world, prompt);
    } else {
        questions::close(world, prompt);
    }
}

/// Whether it is still waiting for its answer.
fn ask(ui: &mut Ui, world: &mut World, prompt: &mut Prompt) -> bool {
    let answer = match prompt {
        Prompt::Path(prompt) => return picker::run(ui, world, prompt),
        Prompt::Unsaved(intent) => ask_about_edits(ui, world, intent),
        Prompt::Quit => {
            ui.heading(t!("files-quit-title"));
            let answer = buttons::ask(ui, t!("files-quit"), None);
            if answer == Some(Answer::Yes) {
                guard::request_quit(world);
            }
            answer
        }
        Prompt::Replace { path, purpose, warning } => {
            ui.heading(t!("files-replace-title"));
            ui.label(warning.clone());
            let answer = buttons::ask(ui, t!("files-replace"), None);
            if answer == Some(Answer::Yes) {
                guard::or_report(world, |world| guard::fulfil(world, purpose, path));
            }
            answer
        }
        Prompt::DecimalSign { path, doubt } => ask_for_decimal_sign(ui, world, path, doubt.clone()),
        Prompt::Describe(description) => describe(ui, world, description),
        Prompt::Share(sharing) => sharing.show(ui, world),
        Prompt::Failure(message) => {
            ui.heading(t!("files-failure-title"));
            ui.label(RichText::from(message.clone()).color(palette::ERROR.now()));
            ui.label(t!("files-failure-comfort"));
            buttons::row(ui, &[(t!("files-ok"), Answer::Yes)])
        }
    };
    answer.is_none()
}

fn ask_about_edits(ui: &mut Ui, world: &mut World, intent: &Intent) -> Option<Answer> {
    ui.heading(t!("files-unsaved-title"));
    let name = world.resource::<OpenFile>().name();
    ui.label(match intent {
        Intent::Quit => t!("files-unsaved-quit", name),
        Intent::Open(_) => t!("files-unsaved-open", name),
    });
    let answer = buttons::ask(ui, t!("files-save"), Some(t!("files-do-not-save")));
    match answer? {
        Answer::Yes => guard::save(world, Some(intent.clone())),
        Answer::No => guard::or_report(world, |world| guard::proceed(world, intent)),
        Answer::Cancel => {}
    }
    answer
}

fn ask_for_decimal_sign(ui: &mut Ui, world: &mut World, path: &Path, doubt: Text) -> Option<Answer> {
    ui.heading(t!("import-which-sign"));
    ui.label(doubt);
    let answer = buttons::ask(ui, t!("import-decimal-comma"), Some(t!("import-decimal-point")))?;
    let sign = if answer == Answer::Yes { DecimalSign::Comma } else { DecimalSign::Point };
    if answer != Answer::Cancel {
        guard::or_report(world, |world| import(world, path, Some(sign)).map_err(|cause| Mishap::Import { cause }));
    }
    Some(answer)
}

pub(super) fn ask_for_description(world: &mut World) {
    let mut description = world.resource::<Document>().description().clone();
    for text in [&mut description.title, &mut description.notes] {
        *text = catalogue::translated(text).to_string();
    }
    questions::show(world, Prompt::Describe(description));
}

fn describe(ui: &mut Ui, world: &mut World, typed: &mut Description) -> Option<Answer> {
    ui.heading(t!("files-describe-title"));
    let title = TextEdit::singleline(&mut typed.title).hint_text(t!("files-title-hint")).desired_width(f32::INFINITY);
    let title = ui.add(title);
    let notes = TextEdit::multiline(&mut typed.notes).hint_text(t!("files-notes-hint"));
    let area = ScrollArea::vertical().max_height(ui.ctx().content_rect().height() / 2.0);
    if area.show(ui, |ui| ui.add(notes.desired_width(f32::INFINITY).desired_rows(6))).inner.has_focus() {
        // Here Enter starts a new line.
        ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    } else if ui.memory(|memory| memory.focused().is_none()) {
        title.request_focus();
    }
    let answer = buttons::ask(ui, t!("files-ok"), None);
    if answer == Some(Answer::Yes) {
        let old = world.resource::<Document>().description();
        // A built-in text that was only read in translation stays as it is, and so can be shown in any language.
        let kept =
            |old: &String, new: &String| if catalogue::translated(old).to_string() == *new { old } else { new }.clone();
        let new =
            Description { title: kept(&old.title, &typed.title), notes: kept(&old.notes, &typed.notes), ..old.clone() };
        if new != *old {
            world.resource_mut::<Edits>().push(Describe(new));
        }
    }
    answer
}
