//! The row of buttons under a question.

use bevy_egui::egui::{Align, Button, Event, Key, Layout, Modifiers, Ui};

use crate::text::{Phrase, t};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Answer {
    Yes,
    No,
    Cancel,
}

/// The buttons of a question, with Cancel among them.
pub(super) fn ask(ui: &mut Ui, yes: Phrase, no: Option<Phrase>) -> Option<Answer> {
    let mut buttons = vec![(yes, Answer::Yes), (t!("files-cancel"), Answer::Cancel)];
    buttons.extend(no.map(|no| (no, Answer::No)));
    row(ui, &buttons)
}

/// From right to left. Enter answers yes, D no, and Esc cancels.
pub(super) fn row(ui: &mut Ui, buttons: &[(Phrase, Answer)]) -> Option<Answer> {
    let mut clicked = None;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (label, answer) in buttons {
                let button = Button::new(*label).selected(*answer == Answer::Yes).min_size([80.0, 26.0].into());
                clicked = ui.add(button).clicked().then_some(*answer).or(clicked);
            }
        })
    });
    let has_no = buttons.iter().any(|(_, answer)| *answer == Answer::No);
    let keys = [(Key::Enter, Answer::Yes), (Key::Escape, Answer::Cancel), (Key::D, Answer::No)];
    let mut keys = keys.into_iter().filter(|(_, answer)| has_no || *answer != Answer::No);
    clicked.or_else(|| keys.find(|(key, _)| take_press(ui, *key)).map(|(_, answer)| answer))
}

/// A key that is still held from the question before does not answer this one too.
fn take_press(ui: &Ui, wanted: Key) -> bool {
    ui.input_mut(|input| {
        let is_new =
            |event: &Event| matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if *key == wanted);
        input.events.iter().any(is_new) && input.consume_key(Modifiers::NONE, wanted)
    })
}
