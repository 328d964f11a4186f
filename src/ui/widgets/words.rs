//! A box for typing a name or a formula.

use bevy_egui::egui::{Align, AsIdSalt, Key, RichText, TextEdit, Ui};

use super::change::Change;
use crate::{text, view::palette};

/// Enter or leaving the box gives what was typed; Esc does not.
pub(crate) fn text_box(
    ui: &mut Ui,
    id_salt: impl AsIdSalt,
    value: &str,
    unit: &str,
    width: f32,
) -> Option<Change<String>> {
    let id = ui.id().with(id_salt);
    let mut draft = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| value.to_owned());
    let mut edit = TextEdit::singleline(&mut draft).id(id).vertical_align(Align::Center);
    if !unit.is_empty() {
        edit = edit.suffix(RichText::from(text::unit(unit)).small().color(palette::MUTED));
    }
    let response = ui.add_sized([width.max(20.0), ui.spacing().interact_size.y], edit);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft));
        return None;
    }
    let is_given = response.lost_focus() && draft != value && !ui.input(|input| input.key_pressed(Key::Escape));
    is_given.then(|| Change { value: draft, gesture: !ui.ctx().cumulative_pass_nr() })
}
