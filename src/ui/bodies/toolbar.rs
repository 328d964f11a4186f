//! The strip of tools beside the canvas.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::{Bench, actions, icons, tools::Tool};
use crate::{ui::widgets, view::palette};

/// In points.
const BUTTON_HEIGHT: f32 = 43.0;
const GAP: f32 = 2.0;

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
    ui.checkbox(&mut bench.snap, "Snap").on_hover_text(widgets::hint(&actions::SNAP));
}

fn tool_button(ui: &mut Ui, size: egui::Vec2, tool: Tool, is_taken: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_taken, tool.name()));
    if is_taken || response.hovered() {
        ui.painter().rect_filled(rect, 5.0, if is_taken { palette::BLUE } else { palette::RAISED });
    }
    icons::paint(ui.painter(), rect.center_top() + vec2(0.0, 16.0), tool);
    let colour = if is_taken { palette::TEXT } else { palette::MUTED };
    ui.painter().text(rect.center_bottom(), Align2::CENTER_BOTTOM, tool.name(), FontId::proportional(11.0), colour);
    let key = match tool {
        Tool::Select => format!(" ({})", actions::SELECT_TOOL.label()),
        Tool::Ball => format!(" ({})", actions::BALL_TOOL.label()),
        _ => String::new(),
    };
    response.on_hover_text(format!("{}{key}", tool.hint())).clicked()
}
