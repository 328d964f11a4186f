//! On a narrow screen the panels take turns under the scene.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Frame, Panel, ScrollArea, Ui};

use super::{
    side,
    workspace::{Sheet, Workspace},
};
use crate::{
    edit::Restrictions,
    text::t,
    ui::{bodies, lesson, plots},
};

/// Of the height between the bars.
const SHARE: f32 = 0.48;
const TABLE_SHARE: f32 = 0.6;

pub(super) fn show(ui: &mut Ui, world: &mut World, frame: Frame) {
    // A student begins with the task.
    if world.resource::<Workspace>().is_new_scene && world.contains_resource::<Restrictions>() {
        lesson::close_table(world);
        world.resource_mut::<Workspace>().sheet = Some(Sheet::Settings);
    }
    let has_tools = bodies::has_toolbar(world);
    let tabs = [
        side::has_contents(world).then_some((Sheet::Settings, t!("sheet-settings"))),
        has_tools.then_some((Sheet::Tools, t!("sheet-tools"))),
        Some((Sheet::Plots, t!("switch-plots"))),
        Some((Sheet::Readings, t!("sheet-readings"))),
    ];
    let tabs = || tabs.iter().flatten();
    let open = world.resource::<Workspace>().sheet.filter(|open| tabs().any(|(sheet, _)| sheet == open));
    // The table is opened from the Lesson menu, and a tab puts it away.
    let open = open.filter(|_| !lesson::is_table_open(world));
    if lesson::is_table_open(world) {
        let panel = Panel::bottom("table").resizable(false).exact_size(TABLE_SHARE * ui.available_height());
        panel.frame(frame).show(ui, |ui| lesson::table_panel(ui, world));
    } else if let Some(sheet) = open {
        let panel = Panel::bottom("sheet").resizable(false).exact_size(SHARE * ui.available_height());
        panel.frame(frame).show(ui, |ui| match sheet {
            Sheet::Settings => side::panel(ui, world),
            Sheet::Tools => _ = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| bodies::toolbar(ui, world)),
            Sheet::Plots => plots::panel(ui, world, plots::Share::Graphs),
            Sheet::Readings => plots::panel(ui, world, plots::Share::Readings),
        });
    }
    Panel::bottom("tabs").resizable(false).frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            for (sheet, name) in tabs() {
                // A tap on the open one leaves the screen to the scene.
                if ui.add(Button::new(*name).selected(open == Some(*sheet))).clicked() {
                    lesson::close_table(world);
                    world.resource_mut::<Workspace>().sheet = Some(*sheet).filter(|_| open != Some(*sheet));
                }
            }
        })
    });
}
