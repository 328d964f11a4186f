//! A box for typing a number.

use bevy_egui::egui::{
    self, Align, Area, AsIdSalt, Frame, Id, Key, Order, Rect, RichText, Stroke, StrokeKind, TextEdit, Ui,
    text::{CCursor, CCursorRange},
    vec2,
};

use super::{Change, format_number};
use crate::{
    scene::rules::Rule,
    view::{paint::format_digits, palette},
};

/// How long the reason for a refusal stays, in seconds.
const REFUSAL_SECONDS: f64 = 6.0;
/// Enough to show all of a typed value and to hide the rounding of a converted one.
const EDITED_DIGITS: usize = 12;

/// What is in the box while it is edited.
#[derive(Clone, Default)]
struct Draft {
    text: String,
    is_changed: bool,
}

#[derive(Clone, Default)]
struct Refusal {
    reason: String,
    until: f64,
}

/// Reads a number with a decimal point or a decimal comma.
fn parse_number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").replace('−', "-").parse().ok().filter(|value: &f64| value.is_finite())
}

/// A box with its unit. Enter or leaving it sets the value, Esc keeps the old one, and a refusal says why.
pub(crate) fn field(ui: &mut Ui, id_salt: impl AsIdSalt, value: f64, rule: Rule, width: f32) -> Option<Change> {
    checked_field(ui, ui.id().with(id_salt), value, rule.unit, width, |typed| rule.check(typed))
}

pub(super) fn checked_field(
    ui: &mut Ui,
    id: Id,
    value: f64,
    unit: &str,
    width: f32,
    check: impl Fn(f64) -> Result<f64, String>,
) -> Option<Change> {
    let stored = ui.data_mut(|data| data.remove_temp::<Draft>(id));
    let is_new = stored.is_none() && ui.memory(|memory| memory.has_focus(id));
    let mut draft = stored.unwrap_or_else(|| Draft { text: format_number(value), is_changed: false });
    if is_new {
        draft = begin_typing(ui, id, value);
    }
    let mut edit = TextEdit::singleline(&mut draft.text).id(id).horizontal_align(Align::RIGHT).char_limit(64);
    if !unit.is_empty() {
        edit = edit.suffix(RichText::new(unit).small().color(palette::MUTED));
    }
    let response = ui.add_sized(vec2(width.max(20.0), ui.spacing().interact_size.y), edit);
    draft.is_changed |= response.changed();
    // The press that gives the focus has just put a cursor in the text. Typing should replace all of it.
    if response.has_focus() && !draft.is_changed && (response.gained_focus() || is_first_click(ui, id, &response)) {
        draft = begin_typing(ui, id, value);
    }
    let mut change = None;
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft));
    } else if response.lost_focus() && draft.is_changed && !ui.input(|input| input.key_pressed(Key::Escape)) {
        let typed = draft.text.trim();
        let number = parse_number(typed.strip_suffix(unit).unwrap_or(typed));
        match number.ok_or_else(|| "must be a number, such as 0.5 or 0,5".to_owned()).and_then(check) {
            // Counted down from the top, so that it is no drag's number.
            Ok(value) => change = Some(Change { value, gesture: !ui.ctx().cumulative_pass_nr() }),
            Err(reason) => {
                let reason = format!("\"{typed}\" was not used: the value {reason}.");
                let until = ui.input(|input| input.time) + REFUSAL_SECONDS;
                ui.data_mut(|data| data.insert_temp(id, Refusal { reason, until }));
            }
        }
    }
    show_refusal(ui, id, response.rect);
    change
}

/// Whether the press that gave the focus is still going on, or has just ended.
fn is_first_click(ui: &Ui, id: Id, response: &egui::Response) -> bool {
    let focused_by = ui.data(|data| data.get_temp::<u64>(id));
    focused_by == Some(super::gesture(ui.ctx())) && (response.is_pointer_button_down_on() || response.clicked())
}

/// Shows the value in full, all selected.
fn begin_typing(ui: &Ui, id: Id, value: f64) -> Draft {
    let text = format_digits(value, EDITED_DIGITS);
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.len()))));
    state.store(ui.ctx(), id);
    let gesture = super::gesture(ui.ctx());
    ui.data_mut(|data| {
        data.remove::<Refusal>(id);
        data.insert_temp(id, gesture);
    });
    Draft { text, is_changed: false }
}

fn show_refusal(ui: &Ui, id: Id, under: Rect) {
    let now = ui.input(|input| input.time);
    let Some(refusal) = ui.data(|data| data.get_temp::<Refusal>(id)).filter(|it| now < it.until) else { return };
    let stroke = Stroke::new(1.0, palette::ERROR);
    ui.painter().rect_stroke(under, 4.0, stroke, StrokeKind::Inside);
    let area = Area::new(id.with("refusal")).order(Order::Tooltip).interactable(false);
    area.pivot(egui::Align2::RIGHT_TOP).fixed_pos(under.right_bottom() + vec2(0.0, 3.0)).show(ui.ctx(), |ui| {
        ui.set_max_width(250.0);
        Frame::popup(ui.style()).stroke(stroke).show(ui, |ui| ui.colored_label(palette::ERROR, refusal.reason));
    });
}
