//! The strip of tools beside the canvas.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::{actions, bench::Bench, icons, tool::Tool};
use crate::{text::t, ui::widgets, view::palette};

/// In points.
const BUTTON_HEIGHT: f32 = 43.0;
const NARROWEST_BUTTON: f32 = 47.0;
const GAP: f32 = 2.0;
const NAME_FONT: FontId = FontId::proportional(11.0);

/// Two buttons, each as wide as the longest name needs.
pub(in crate::ui) fn toolbar_width(ui: &Ui) -> f32 {
    let name_width = |tool: &Tool| ui.painter().layout_no_wrap(tool.name().into(), NAME_FONT, palette::TEXT).size().x;
    let longest = Tool::GROUPS.into_iter().flatten().map(name_width).fold(0.0, f32::max);
    2.0 * (longest + GAP).ceil().max(NARROWEST_BUTTON) + GAP
}

pub(in crate::ui) fn toolbar(ui: &mut Ui, world: &mut World) {
    let mut bench = world.resource_mut::<Bench>();
    ui.spacing_mut().item_spacing = vec2(GAP, GAP);
    let size = vec2((ui.available_width() - GAP) / 2.0, BUTTON_HEIGHT);
    for group in Tool::GROUPS {
        for pair in group.chunks(2) {
            ui.horizontal(|ui| {
                for tool in pair {
                    if tool_button(ui, size, *tool, bench.tool == *tool) {
                        bench.tool = *tool;
                    }
                }
            });
        }
        ui.separator();
    }
    ui.checkbox(&mut bench.snap, t!("toolbar-snap")).on_hover_text(widgets::hint(&actions::SNAP));
}

fn tool_button(ui: &mut Ui, size: egui::Vec2, tool: Tool, is_taken: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_taken, tool.name()));
    if is_taken || response.hovered() {
        ui.painter().rect_filled(rect, 5.0, if is_taken { palette::BLUE } else { palette::RAISED });
    }
    icons::paint(ui.painter(), rect.center_top() + vec2(0.0, 16.0), tool);
    let colour = if is_taken { palette::TEXT } else { palette::MUTED };
    ui.painter().text(rect.center_bottom(), Align2::CENTER_BOTTOM, tool.name(), NAME_FONT, colour);
    let hint = match tool {
        Tool::Select => t!("with-key", words = tool.hint(), key = actions::SELECT_TOOL.label()),
        Tool::Ball => t!("with-key", words = tool.hint(), key = actions::BALL_TOOL.label()),
        _ => tool.hint().into(),
    };
    response.on_hover_text(hint).clicked()
}
