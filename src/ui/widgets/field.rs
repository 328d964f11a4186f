//! A box for typing a number.

use std::{ops::RangeInclusive, sync::Arc};

use bevy_egui::egui::{
    self, Align, Area, AsIdSalt, Context, Frame, Id, Key, Order, Rect, RichText, Stroke, StrokeKind, TextEdit,
    TextStyle, Ui,
    text::{CCursor, CCursorRange},
    vec2,
};

use super::change::{Change, gesture};
use crate::{
    formula::names_in,
    physics::Parameters,
    scene::rules::Rule,
    text::{self, Text, worded},
    view::palette,
};

/// How long the reason for a refusal stays, in seconds.
const REFUSAL_SECONDS: f64 = 6.0;
/// Enough to show all of a typed value and to hide the rounding of a converted one.
const EDITED_DIGITS: usize = 12;
/// The significant digits of a box that is not being edited.
const SHOWN_DIGITS: RangeInclusive<usize> = 2..=5;
/// A box's margins and the gap before its unit, in points.
const PADDING: f32 = 12.0;

/// What is in the box while it is edited.
#[derive(Clone, Default)]
struct Draft {
    text: String,
    is_changed: bool,
}

worded! {
    enum Mistake {
        NotANumber { typed: String } => t!("field-not-a-number"),
        OutOfRange { typed: String, min: Text, max: Text } => t!("field-out-of-range"),
        NotWhole { typed: String } => t!("field-not-whole"),
        NotAMultiple { typed: String, step: u32 } => t!("field-not-a-multiple"),
    }
}

/// A mistake, and the time until which it is shown.
#[derive(Clone)]
struct Refusal(Mistake, f64);

/// What the formulas in boxes may use. It is kept in egui's memory, where every box can reach it.
#[derive(Clone, Default)]
struct Formulas {
    parameters: Arc<Parameters>,
    /// The one that was just typed, if it depends on them.
    typed: Option<String>,
}

fn with_formulas<R>(ctx: &Context, work: impl FnOnce(&mut Formulas) -> R) -> R {
    ctx.data_mut(|data| work(data.get_temp_mut_or_default(Id::NULL)))
}

/// To be called before the boxes of a pass.
pub(crate) fn offer_parameters(ctx: &Context, parameters: &Parameters) {
    with_formulas(ctx, |formulas| {
        formulas.typed = None;
        if *formulas.parameters != *parameters {
            formulas.parameters = Arc::new(parameters.clone());
        }
    });
}

/// The formula behind the change that a box has just given.
pub(super) fn take_formula(ctx: &Context) -> Option<String> {
    with_formulas(ctx, |formulas| formulas.typed.take())
}

/// The unit may be typed too, with a prefix, in the language or as files spell it. Anything else may be a formula.
fn read(ctx: &Context, typed: &str, rule: Rule, step: Option<u32>) -> Result<f64, Mistake> {
    let bare = typed.strip_suffix(&text::unit(rule.unit).to_string()).or_else(|| typed.strip_suffix(rule.unit));
    let by_formula = |formulas: &mut Formulas| {
        let (value, known) = (formulas.parameters.value_of(typed).ok()?, &formulas.parameters);
        formulas.typed =
            names_in(typed).any(|(name, _)| name == "g" || known.get(name).is_some()).then(|| typed.to_owned());
        Some(value)
    };
    let number = text::parse_number(bare.unwrap_or(typed)).or_else(|| text::parse_scaled(typed, rule.unit));
    let (number, typed) = (number.or_else(|| with_formulas(ctx, by_formula)), typed.to_owned());
    match (number, step) {
        (None, _) => Err(Mistake::NotANumber { typed }),
        (Some(number), Some(_)) if number.fract() != 0.0 => Err(Mistake::NotWhole { typed }),
        (Some(number), Some(step)) if number % f64::from(step) != 0.0 => Err(Mistake::NotAMultiple { typed, step }),
        (Some(number), _) if rule.allows(number) => Ok(number),
        (Some(_), _) => Err(Mistake::OutOfRange { typed, min: rule.lowest(), max: rule.highest() }),
    }
}

/// A box with its unit. Enter or leaving it sets the value, Esc keeps the old one, and a refusal says why.
pub(crate) fn field(ui: &mut Ui, id_salt: impl AsIdSalt, value: f64, rule: Rule, width: f32) -> Option<Change> {
    stepped_field(ui, ui.id().with(id_salt), value, rule, None, width)
}

/// With a `step`, it takes only the whole multiples of that.
pub(super) fn stepped_field(
    ui: &mut Ui,
    id: Id,
    value: f64,
    rule: Rule,
    step: Option<u32>,
    width: f32,
) -> Option<Change> {
    let stored = ui.data_mut(|data| data.remove_temp::<Draft>(id));
    let is_new = stored.is_none() && ui.memory(|memory| memory.has_focus(id));
    // While it is edited, a bare number is in the plain unit.
    let (unit, size) = text::suitable_unit(if is_new || stored.is_some() { 0.0 } else { value }, rule.unit);
    let mut draft = stored.unwrap_or_else(|| Draft { text: fitted(ui, value / size, &unit, width), is_changed: false });
    if is_new {
        draft = begin_typing(ui, id, value);
    }
    let mut edit = TextEdit::singleline(&mut draft.text)
        .id(id)
        .horizontal_align(Align::RIGHT)
        .vertical_align(Align::Center)
        .char_limit(200);
    if !rule.unit.is_empty() {
        edit = edit.suffix(RichText::from(unit).small().color(palette::MUTED.now()));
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
        match read(ui.ctx(), draft.text.trim(), rule, step) {
            // Counted down from the top, so that it is no drag's number.
            Ok(value) => change = Some(Change { value, gesture: !ui.ctx().cumulative_pass_nr() }),
            Err(mistake) => {
                let until = ui.input(|input| input.time) + REFUSAL_SECONDS;
                ui.data_mut(|data| data.insert_temp(id, Refusal(mistake, until)));
            }
        }
    }
    show_refusal(ui, id, response.rect);
    change
}

/// The value with as many of the usual digits as fit in a box of this width, beside its unit.
fn fitted(ui: &Ui, value: f64, unit: &Text, width: f32) -> String {
    let width_of = |text: String, style: TextStyle| {
        ui.painter().layout_no_wrap(text, style.resolve(ui.style()), palette::MUTED.now()).size().x
    };
    let room = width - PADDING - width_of(unit.to_string(), TextStyle::Small);
    let short = Some(format!("{value:.0e}")).filter(|text| text.parse() == Ok(value));
    let mut choices = SHOWN_DIGITS.rev().map(|digits| text::digits(value, digits).to_string()).chain(short);
    let fitting = choices.find(|text| width_of(text.clone(), TextStyle::Body) <= room);
    fitting.unwrap_or_else(|| text::digits(value, *SHOWN_DIGITS.start()).into())
}

/// Whether the press that gave the focus is still going on, or has just ended.
fn is_first_click(ui: &Ui, id: Id, response: &egui::Response) -> bool {
    let focused_by = ui.data(|data| data.get_temp::<u64>(id));
    focused_by == Some(gesture(ui.ctx())) && (response.is_pointer_button_down_on() || response.clicked())
}

/// Shows the value in full, all selected.
fn begin_typing(ui: &Ui, id: Id, value: f64) -> Draft {
    let text = text::digits(value, EDITED_DIGITS).to_string();
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.len()))));
    state.store(ui.ctx(), id);
    let gesture = gesture(ui.ctx());
    ui.data_mut(|data| {
        data.remove::<Refusal>(id);
        data.insert_temp(id, gesture);
    });
    Draft { text, is_changed: false }
}

fn show_refusal(ui: &Ui, id: Id, under: Rect) {
    let now = ui.input(|input| input.time);
    let Some(Refusal(mistake, _)) = ui.data(|data| data.get_temp::<Refusal>(id)).filter(|it| now < it.1) else {
        return;
    };
    let stroke = Stroke::new(1.0, palette::ERROR.now());
    ui.painter().rect_stroke(under, 4.0, stroke, StrokeKind::Inside);
    let area = Area::new(id.with("refusal")).order(Order::Tooltip).interactable(false);
    area.pivot(egui::Align2::RIGHT_TOP).fixed_pos(under.right_bottom() + vec2(0.0, 3.0)).show(ui.ctx(), |ui| {
        ui.set_max_width(250.0);
        Frame::popup(ui.style())
            .stroke(stroke)
            .show(ui, |ui| ui.colored_label(palette::ERROR.now(), Text::from(mistake)));
    });
}
