//! Questions that must be answered before anything else happens. One is shown at a time.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{Align, Button, Context, Id, Key, Layout, Modal, Modifiers, RichText, ScrollArea, TextEdit, Ui};

use super::{
    document::Document,
    file_name,
    guard::{self, Intent},
    picker::{Picker, Purpose},
};
use crate::{scene::Description, view::palette};

/// In points.
const WIDTH: f32 = 440.0;

pub(super) enum Prompt {
    Unsaved(Intent),
    Path(Box<Picker>),
    Replace { path: PathBuf, purpose: Purpose, why: &'static str },
    Describe(Description),
    Failure(String),
}

#[derive(Resource, Default)]
pub(super) struct Shown(pub(super) Option<Prompt>);

pub(super) fn show(world: &mut World, prompt: Prompt) {
    world.resource_mut::<Shown>().0 = Some(prompt);
}

pub(super) fn run(ctx: &Context, world: &mut World) {
    let Some(mut prompt) = world.resource_mut::<Shown>().0.take() else { return };
    let modal = Modal::new(Id::new(("prompt", std::mem::discriminant(&prompt)))).show(ctx, |ui| {
        ui.set_width(WIDTH.min(ctx.content_rect().width() - 50.0));
        ui.spacing_mut().item_spacing.y = 8.0;
        prompt.run(ui, world)
    });
    // An answer may have led to the next question.
    if modal.inner {
        world.resource_mut::<Shown>().0.get_or_insert(prompt);
    }
}

impl Prompt {
    /// Whether it is still waiting for its answer.
    fn run(&mut self, ui: &mut Ui, world: &mut World) -> bool {
        let answer = match self {
            Self::Path(picker) => return picker.run(ui, world),
            Self::Unsaved(intent) => ask_about_edits(ui, world, intent),
            Self::Replace { path, purpose, why } => {
                ui.heading("Replace the file?");
                ui.label(format!("{} {why}. What it holds now would be lost.", file_name(path)));
                buttons(ui, "Replace", None).inspect(|answer| {
                    if *answer == Answer::Yes {
                        purpose.fulfil_or_report(world, path);
                    }
                })
            }
            Self::Describe(description) => describe(ui, world, description),
            Self::Failure(message) => {
                ui.heading("That did not work");
                ui.label(RichText::new(message.as_str()).color(palette::ERROR));
                ui.label("The scene in the window is as it was.");
                button_row(ui, &[("OK", Answer::Yes)])
            }
        };
        answer.is_none()
    }
}

fn ask_about_edits(ui: &mut Ui, world: &mut World, intent: &Intent) -> Option<Answer> {
    ui.heading("Save your changes?");
    let next = if matches!(intent, Intent::Quit) { "quit" } else { "open another scene" };
    let name = world.resource::<Document>().name();
    ui.label(format!("You have changed “{name}”. If you {next} without saving, the changes are lost."));
    let answer = buttons(ui, "Save", Some("Don't save (D)"));
    match answer? {
        Answer::Yes => guard::save(world, Some(intent.clone())),
        Answer::No => {
            if let Err(message) = guard::proceed(world, intent.clone()) {
                show(world, Prompt::Failure(message));
            }
        }
        Answer::Cancel => {}
    }
    answer
}

fn describe(ui: &mut Ui, world: &mut World, description: &mut Description) -> Option<Answer> {
    ui.heading("Title and notes");
    let title = TextEdit::singleline(&mut description.title).hint_text("Title").desired_width(f32::INFINITY);
    let title = ui.add(title);
    let notes = TextEdit::multiline(&mut description.notes).hint_text("What to try, and what to look for");
    let area = ScrollArea::vertical().max_height(ui.ctx().content_rect().height() / 2.0);
    if area.show(ui, |ui| ui.add(notes.desired_width(f32::INFINITY).desired_rows(6))).inner.has_focus() {
        // Here Enter starts a new line.
        ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    } else if ui.memory(|memory| memory.focused().is_none()) {
        title.request_focus();
    }
    let answer = buttons(ui, "OK", None);
    if answer == Some(Answer::Yes) && world.resource_mut::<Description>().set_if_neq(description.clone()) {
        world.resource_mut::<Document>().mark_edited();
    }
    answer
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Answer {
    Yes,
    No,
    Cancel,
}

/// The buttons of a question, with Cancel among them.
pub(super) fn buttons(ui: &mut Ui, yes: &str, no: Option<&str>) -> Option<Answer> {
    let mut row = vec![(yes, Answer::Yes), ("Cancel", Answer::Cancel)];
    row.extend(no.map(|no| (no, Answer::No)));
    button_row(ui, &row)
}

/// From right to left. Enter answers yes, D no, and Esc cancels.
fn button_row(ui: &mut Ui, row: &[(&str, Answer)]) -> Option<Answer> {
    let mut clicked = None;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (text, answer) in row {
                let button = Button::new(*text).selected(*answer == Answer::Yes).min_size([80.0, 26.0].into());
                clicked = ui.add(button).clicked().then_some(*answer).or(clicked);
            }
        })
    });
    let has_no = row.iter().any(|(_, answer)| *answer == Answer::No);
    let keys = [(Key::Enter, Answer::Yes), (Key::Escape, Answer::Cancel), (Key::D, Answer::No)];
    let mut keys = keys.into_iter().filter(|(_, answer)| has_no || *answer != Answer::No);
    clicked.or_else(|| keys.find(|(key, _)| take_press(ui, *key)).map(|(_, answer)| answer))
}

/// A key that is still held from the question before does not answer this one too.
fn take_press(ui: &Ui, wanted: Key) -> bool {
    use bevy_egui::egui::Event;
    ui.input_mut(|input| {
        let is_new =
            |event: &Event| matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if *key == wanted);
        input.events.iter().any(is_new) && input.consume_key(Modifiers::NONE, wanted)
    })
}
