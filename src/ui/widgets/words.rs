//! Boxes for typing a name, a formula or a few lines.

use bevy_egui::egui::{Align, AsIdSalt, Context, Id, Key, Response, RichText, TextEdit, Ui};

use super::change::Change;
use crate::{
    text::{self, Phrase},
    view::palette,
};

/// Enter or leaving the box gives what was typed; Esc does not.
pub(crate) fn text_box(
    ui: &mut Ui,
    id_salt: impl AsIdSalt,
    value: &str,
    unit: &str,
    width: f32,
) -> Option<Change<String>> {
    let id = ui.id().with(id_salt);
    drafted(ui, id, value, |ui, draft| {
        let mut edit = TextEdit::singleline(draft).id(id).vertical_align(Align::Center);
        if !unit.is_empty() {
            edit = edit.suffix(RichText::from(text::unit(unit)).small().color(palette::MUTED.now()));
        }
        ui.add_sized([width.max(20.0), ui.spacing().interact_size.y], edit)
    })
}

/// The same with several lines, in which Enter begins a new one.
pub(crate) fn text_area(ui: &mut Ui, id_salt: impl AsIdSalt, value: &str, hint: Phrase) -> Option<Change<String>> {
    let id = ui.id().with(id_salt);
    drafted(ui, id, value, |ui, draft| {
        ui.add(TextEdit::multiline(draft).id(id).hint_text(hint).desired_rows(2).desired_width(f32::INFINITY))
    })
}

#[derive(Clone, Default)]
struct WantsFocus;

/// The next of these boxes that is shown is ready for typing.
pub(crate) fn focus_next_box(ctx: &Context) {
    ctx.data_mut(|data| data.insert_temp(Id::NULL, WantsFocus));
}

fn drafted(
    ui: &mut Ui,
    id: Id,
    value: &str,
    show: impl FnOnce(&mut Ui, &mut String) -> Response,
) -> Option<Change<String>> {
    let mut draft = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| value.to_owned());
    let response = show(ui, &mut draft);
    if ui.data_mut(|data| data.remove_temp::<WantsFocus>(Id::NULL)).is_some() {
        response.request_focus();
    }
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft));
        return None;
    }
    let is_given = response.lost_focus() && draft != value && !ui.input(|input| input.key_pressed(Key::Escape));
    is_given.then(|| Change { value: draft, gesture: !ui.ctx().cumulative_pass_nr() })
}
