//! The controls that every panel is made of.

mod field;

use std::ops::RangeInclusive;

use bevy::math::DVec2;
use bevy_egui::egui::{
    self, Align, Context, Label, Layout, RichText, Sense, Slider, SliderClamping, Ui, collapsing_header, vec2,
};

use super::keys::{Keys, Shortcut};
pub(crate) use crate::view::paint::format_number;
use crate::{scene::rules::Rule, text::Text, view::palette};
pub(crate) use field::field;

/// The width of a row's label, in points.
const LABEL_WIDTH: f32 = 100.0;
/// The width of the box beside a slider, in points.
const BOX_WIDTH: f32 = 80.0;

/// A value that the user has set. The changes of one drag share their `gesture`, and are undone together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Change<T = f64> {
    pub(crate) value: T,
    pub(crate) gesture: u64,
}

impl<T> Change<T> {
    pub(crate) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Change<U> {
        Change { value: convert(self.value), gesture: self.gesture }
    }
}

/// Names the click, drag or key stroke that is going on.
pub(crate) fn gesture(ctx: &Context) -> u64 {
    Keys::with(ctx, |keys| keys.gesture)
}

/// A label with controls to its right. The labels of all rows line up.
pub(crate) fn row<R>(ui: &mut Ui, label: impl Into<Text>, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let label = label.into();
    let contents = |ui: &mut Ui| {
        let size = vec2(LABEL_WIDTH, ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.add(Label::new(label.clone()).wrap());
        });
        controls(ui)
    };
    ui.push_id(&label, |ui| ui.horizontal(contents).inner).inner
}

pub(crate) fn readout(ui: &mut Ui, label: impl Into<Text>, text: impl Into<RichText>) {
    row(ui, label, |ui| ui.add(Label::new(text.into()).wrap()));
}

pub(crate) fn number(ui: &mut Ui, label: impl Into<Text>, value: f64, rule: Rule) -> Option<Change> {
    row(ui, label, |ui| field(ui, "value", value, rule, ui.available_width()))
}

/// Boxes for x and y.
pub(crate) fn vector(ui: &mut Ui, label: impl Into<Text>, value: DVec2, rule: Rule) -> Option<Change<DVec2>> {
    row(ui, label, |ui| {
        let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
        let x = field(ui, "x", value.x, rule, width).map(|change| change.map(|x| value.with_x(x)));
        let y = field(ui, "y", value.y, rule, width).map(|change| change.map(|y| value.with_y(y)));
        x.or(y)
    })
}

/// A slider over the usual `range`, and a box that takes whatever the rule allows.
pub(crate) fn slider(
    ui: &mut Ui,
    label: impl Into<Text>,
    value: f64,
    range: RangeInclusive<f64>,
    rule: Rule,
) -> Option<Change> {
    slider_row(ui, label, value, range, rule, Scale::Linear)
}

pub(crate) fn log_slider(
    ui: &mut Ui,
    label: impl Into<Text>,
    value: f64,
    range: RangeInclusive<f64>,
    rule: Rule,
) -> Option<Change> {
    slider_row(ui, label, value, range, rule, Scale::Logarithmic)
}

/// A slider and a box for a whole number.
pub(crate) fn count(
    ui: &mut Ui,
    label: impl Into<Text>,
    value: u32,
    range: RangeInclusive<u32>,
) -> Option<Change<u32>> {
    let rule = Rule::new((*range.start()).into(), (*range.end()).into(), "");
    whole(ui, label, value, range, 1, rule)
}

/// The same for multiples of `step`, with a box that takes any that the rule allows.
pub(crate) fn whole(
    ui: &mut Ui,
    label: impl Into<Text>,
    value: u32,
    range: RangeInclusive<u32>,
    step: u32,
    rule: Rule,
) -> Option<Change<u32>> {
    let range = (*range.start()).into()..=(*range.end()).into();
    let change = slider_row(ui, label, value.into(), range, rule, Scale::Steps(step.into()))?;
    Some(change.map(|value| value as u32))
}

#[derive(Clone, Copy, PartialEq)]
enum Scale {
    Linear,
    Logarithmic,
    Steps(f64),
}

fn slider_row(
    ui: &mut Ui,
    label: impl Into<Text>,
    value: f64,
    range: RangeInclusive<f64>,
    rule: Rule,
    scale: Scale,
) -> Option<Change> {
    row(ui, label, |ui| {
        ui.spacing_mut().slider_width = (ui.available_width() - BOX_WIDTH - ui.spacing().item_spacing.x).max(20.0);
        let mut dragged = value;
        let slider = Slider::new(&mut dragged, range).show_value(false).clamping(SliderClamping::Never);
        let slider = slider.logarithmic(scale == Scale::Logarithmic);
        let moved = ui.add(if let Scale::Steps(step) = scale { slider.step_by(step) } else { slider }).changed();
        let check = |typed: f64| match scale {
            Scale::Steps(_) if typed.fract() != 0.0 => Err("must be a whole number".to_owned()),
            Scale::Steps(step) if typed % step != 0.0 => Err(format!("must be a multiple of {step}")),
            _ => rule.check(typed),
        };
        let typed = field::checked_field(ui, ui.id().with("value"), value, rule.unit, BOX_WIDTH, check);
        let dragged = rule.check(dragged).ok().filter(|dragged| moved && *dragged != value);
        typed.or(dragged.map(|value| Change { value, gesture: gesture(ui.ctx()) }))
    })
}

/// A titled group that folds away. It gives what its contents give, while it is open.
pub(crate) fn section<R>(
    ui: &mut Ui,
    title: impl Into<Text>,
    default_open: bool,
    contents: impl FnOnce(&mut Ui) -> R,
) -> Option<R> {
    let title = title.into();
    let id = ui.make_persistent_id(&title);
    let mut state = collapsing_header::CollapsingState::load_with_default_open(ui.ctx(), id, default_open);
    ui.add_space(3.0);
    let (rect, header) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::click());
    if header.clicked() {
        state.toggle(ui);
    }
    let fill = if header.hovered() { palette::RAISED } else { ui.visuals().faint_bg_color };
    ui.painter().rect_filled(rect, 4.0, fill);
    let font = egui::FontId::proportional(14.0);
    ui.painter().text(rect.left_center() + vec2(24.0, 0.0), egui::Align2::LEFT_CENTER, &title, font, palette::ACCENT);
    let icon = egui::Rect::from_center_size(rect.left_center() + vec2(12.0, 0.0), vec2(10.0, 10.0));
    collapsing_header::paint_default_icon(ui, state.openness(ui.ctx()), &header.with_new_rect(icon));
    state.show_body_unindented(ui, |ui| ui.push_id(title, contents).inner).map(|body| body.inner)
}

/// A button that does what a key does, and names the key in its tooltip.
pub(crate) fn button(ui: &mut Ui, text: impl Into<Text>, shortcut: &Shortcut) -> bool {
    ui.button(text.into()).on_hover_text(hint(shortcut)).clicked()
}

/// Such as `Pause or resume (Space)`.
pub(crate) fn hint(shortcut: &Shortcut) -> String {
    format!("{} ({})", shortcut.action, shortcut.label())
}
