//! The strip of tools beside the canvas.

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align2, FontId, Popup, RectAlign, Response, Sense, Shape, Stroke, Ui, WidgetInfo, WidgetType, vec2,
};

use super::{actions, bench::Bench, icons, tool::Tool};
use crate::{
    text::{Phrase, t},
    ui::widgets,
    view::palette,
};

/// In points.
const BUTTON_HEIGHT: f32 = 43.0;
const NARROWEST_BUTTON: f32 = 47.0;
const LISTED_WIDTH: f32 = 80.0;
const GAP: f32 = 2.0;
const LISTED_IN_ROW: usize = 4;
const NAME_FONT: FontId = FontId::proportional(11.0);

/// Two buttons, each as wide as the longest name needs.
pub(in crate::ui) fn toolbar_width(ui: &Ui) -> f32 {
    let name_width = |name: Phrase| ui.painter().layout_no_wrap(name.into(), NAME_FONT, palette::TEXT.now()).size().x;
    let names = Tool::GROUPS.into_iter().flatten().map(|tool| tool.name()).chain(Tool::FAMILIES.map(|(name, _)| name));
    let longest = names.map(name_width).fold(0.0, f32::max);
    2.0 * (longest + GAP).ceil().max(NARROWEST_BUTTON) + GAP
}

pub(in crate::ui) fn toolbar(ui: &mut Ui, world: &mut World) {
    let mut bench = world.resource_mut::<Bench>();
    ui.spacing_mut().item_spacing = vec2(GAP, GAP);
    let columns = 2 * ((ui.available_width() + GAP) / (toolbar_width(ui) + GAP)).max(1.0) as usize;
    let size = vec2((ui.available_width() + GAP) / columns as f32 - GAP, BUTTON_HEIGHT);
    for group in Tool::GROUPS {
        for row in group.chunks(columns) {
            ui.horizontal(|ui| {
                for tool in row {
                    if tool_button(ui, size, *tool, bench.tool == *tool) {
                        bench.tool = *tool;
                    }
                }
            });
        }
        ui.separator();
    }
    for row in Tool::FAMILIES.chunks(columns) {
        ui.horizontal(|ui| row.iter().for_each(|family| family_button(ui, size, *family, &mut bench.tool)));
    }
    ui.separator();
    ui.checkbox(&mut bench.snap, t!("toolbar-snap")).on_hover_text(widgets::hint(&actions::SNAP));
    ui.checkbox(&mut bench.has_magnet, t!("toolbar-magnet")).on_hover_text(t!("toolbar-magnet-hint"));
    widgets::reveal_focus(ui);
}

fn family_button(ui: &mut Ui, size: egui::Vec2, (name, tools): (Phrase, &[Tool]), taken: &mut Tool) {
    let is_taken = tools.contains(taken);
    let response = button(ui, size, if is_taken { *taken } else { tools[0] }, name, is_taken);
    let corner = response.rect.right_top() + vec2(-3.0, 12.0);
    let sign = vec![corner + vec2(-4.0, 0.0), corner + vec2(0.0, 4.0), corner + vec2(-4.0, 8.0)];
    ui.painter().add(Shape::convex_polygon(sign, palette::MUTED.now(), Stroke::NONE));
    Popup::menu(&response).align(RectAlign::RIGHT_START).show(|ui| {
        for row in tools.chunks(LISTED_IN_ROW) {
            ui.horizontal(|ui| {
                for tool in row {
                    if tool_button(ui, vec2(LISTED_WIDTH, size.y), *tool, taken == tool) {
                        *taken = *tool;
                    }
                }
            });
        }
    });
}

fn button(ui: &mut Ui, size: egui::Vec2, tool: Tool, name: Phrase, is_taken: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_taken, name));
    if is_taken || response.hovered() {
        ui.painter().rect_filled(rect, 5.0, if is_taken { palette::CHOSEN.now() } else { palette::RAISED.now() });
    }
    icons::paint(ui.painter(), rect.center_top() + vec2(0.0, 16.0), tool);
    let colour = if is_taken { palette::TEXT.now() } else { palette::MUTED.now() };
    ui.painter().text(rect.center_bottom(), Align2::CENTER_BOTTOM, name, NAME_FONT, colour);
    response
}

fn tool_button(ui: &mut Ui, size: egui::Vec2, tool: Tool, is_taken: bool) -> bool {
    let hint = match tool {
        Tool::Select => t!("with-key", words = tool.hint(), key = actions::SELECT_TOOL.label()),
        Tool::Ball => t!("with-key", words = tool.hint(), key = actions::BALL_TOOL.label()),
        _ => tool.hint().into(),
    };
    button(ui, size, tool, tool.name(), is_taken).on_hover_text(hint).clicked()
}
