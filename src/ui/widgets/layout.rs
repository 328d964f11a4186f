//! Rows, sections, and the words around controls.

use bevy_egui::egui::{self, Align, Label, Layout, RichText, Sense, Ui, collapsing_header, vec2};

use crate::{
    text::{Text, t, unit},
    ui::keys::Shortcut,
    view::palette,
};

/// The width of a row's label, in points.
const LABEL_WIDTH: f32 = 108.0;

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

/// Between the label and the controls of the row that begins at this corner.
pub(super) fn mark_difference(ui: &Ui, corner: egui::Pos2) {
    let at = corner + vec2(LABEL_WIDTH + 4.0, ui.spacing().interact_size.y / 2.0);
    ui.painter().text(at, egui::Align2::RIGHT_CENTER, "≠", egui::FontId::proportional(14.0), palette::WARNING.now());
}

/// A label with a unit, which may be empty.
pub(crate) fn with_unit(label: impl Into<Text>, spelling: &str) -> Text {
    if spelling.is_empty() { label.into() } else { t!("field-with-unit", label = label.into(), unit = unit(spelling)) }
}

pub(crate) fn readout(ui: &mut Ui, label: impl Into<Text>, text: impl Into<RichText>) {
    row(ui, label, |ui| ui.add(Label::new(text.into()).wrap()));
}

/// A remark in small print.
pub(crate) fn note(ui: &mut Ui, text: impl Into<RichText>) {
    ui.label(text.into().small().color(palette::MUTED.now()));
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
    let fill = if header.hovered() { palette::RAISED.now() } else { ui.visuals().faint_bg_color };
    ui.painter().rect_filled(rect, 4.0, fill);
    let font = egui::FontId::proportional(14.0);
    ui.painter().text(
        rect.left_center() + vec2(24.0, 0.0),
        egui::Align2::LEFT_CENTER,
        &title,
        font,
        palette::ACCENT.now(),
    );
    let icon = egui::Rect::from_center_size(rect.left_center() + vec2(12.0, 0.0), vec2(10.0, 10.0));
    collapsing_header::paint_default_icon(ui, state.openness(ui.ctx()), &header.with_new_rect(icon));
    state.show_body_unindented(ui, |ui| ui.push_id(title, contents).inner).map(|body| body.inner)
}

/// A button that does what a key does, and names the key in its tooltip.
pub(crate) fn button(ui: &mut Ui, text: impl Into<Text>, shortcut: &Shortcut) -> bool {
    ui.button(text.into()).on_hover_text(hint(shortcut)).clicked()
}

/// Such as `Pause or resume (Space)`.
pub(crate) fn hint(shortcut: &Shortcut) -> Text {
    t!("with-key", words = shortcut.action, key = shortcut.label())
}

/// At the end of what scrolls, it brings a control into view that the keyboard has just moved to.
pub(crate) fn reveal_focus(ui: &Ui) {
    let focused = ui.memory(|memory| memory.focused());
    let before = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(ui.id().with("focused")), focused));
    let response = focused.filter(|_| focused != before).and_then(|id| ui.ctx().read_response(id));
    if let Some(response) =
        response.filter(|it| it.layer_id == ui.layer_id() && ui.min_rect().contains(it.rect.center()))
    {
        ui.scroll_to_rect(response.rect, None);
    }
}
