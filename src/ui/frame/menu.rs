//! The bar along the top: menus, the three kinds of scene, and what is shown.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Button, MenuBar, Ui, vec2};

use super::{Kind, Layout, actions, kind::KINDS};
use crate::{
    edit::Undo,
    scene::catalogue::Group,
    ui::{files, plots},
    view::{Overlay, grid::ShowGrid},
};

/// The switches at the right are left to the View menu in a bar with less room than this, in points.
const ROOM_FOR_SWITCHES: f32 = 260.0;

pub(super) fn bar(ui: &mut Ui, world: &mut World) {
    ui.horizontal(|ui| {
        ui.allocate_ui(vec2(0.0, ui.available_height()), |ui| {
            MenuBar::new().ui(ui, |ui| {
                ui.spacing_mut().button_padding.x = 7.0;
                ui.spacing_mut().item_spacing.x = 0.0;
                ui.menu_button("File", |ui| files::menu(ui, world));
                ui.menu_button("Edit", |ui| edit_menu(ui, world));
                ui.menu_button("View", |ui| view_menu(ui, world));
                ui.menu_button("Scenes", |ui| scene_menu(ui, world));
            });
        });
        ui.separator();
        for kind in &KINDS {
            let button = Button::new(kind.name).selected(kind.kind == Kind::of(world).kind).min_size(vec2(64.0, 0.0));
            if ui.add(button).on_hover_text(format!("Open the {} scene", kind.name)).clicked() {
                files::request_open(world, Path::new(kind.main_scene));
            }
        }
        if ui.available_width() >= ROOM_FOR_SWITCHES {
            ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| switches(ui, world));
        }
    });
}

fn switches(ui: &mut Ui, world: &mut World) {
    for (action, text, is_on) in [
        (actions::HELP, "Help", world.resource::<Layout>().help),
        (actions::OVERLAY, "Overlay", world.resource::<Overlay>().0),
        (actions::PLOTS, "Plots", plots::is_open(world)),
        (actions::FIT, "Fit", false),
    ] {
        action.button(ui, world, Button::new(text).selected(is_on));
    }
}

fn edit_menu(ui: &mut Ui, world: &mut World) {
    let undo = world.resource::<Undo>();
    for (action, label) in [(actions::UNDO, undo.undo_label()), (actions::REDO, undo.redo_label())] {
        let text = label.map_or(action.key.action.to_string(), |label| format!("{}: {label}", action.key.action));
        ui.add_enabled_ui(label.is_some(), |ui| action.entry(ui, world, &text));
    }
    ui.separator();
    actions::RESTART.entry(ui, world, actions::RESTART.key.action);
}

fn view_menu(ui: &mut Ui, world: &mut World) {
    use actions::{FIT, FULL_SCREEN, HELP, OVERLAY, PLOTS, ZOOM_IN, ZOOM_OUT};
    for action in [FIT, ZOOM_IN, ZOOM_OUT, PLOTS, OVERLAY, FULL_SCREEN, HELP] {
        action.entry(ui, world, action.key.action);
    }
    ui.separator();
    ui.checkbox(&mut world.resource_mut::<ShowGrid>().0, "Grid and scale");
    let layout = world.resource_mut::<Layout>().into_inner();
    ui.checkbox(&mut layout.side_panel, "Side panel");
    ui.menu_button("Size of text and controls", |ui| {
        for size in [0.85, 1.0, 1.25, 1.5] {
            ui.radio_value(&mut layout.magnification, size, format!("{:.0}%", 100.0 * size));
        }
    });
}

fn scene_menu(ui: &mut Ui, world: &mut World) {
    for group in Group::ALL {
        let mut list = |ui: &mut Ui| {
            for scene in group.scenes() {
                if ui.button(scene.title()).clicked() {
                    files::request_open(world, Path::new(scene.name));
                }
            }
        };
        if group == Group::Main {
            list(ui);
            ui.separator();
        } else {
            ui.menu_button(group.label(), list);
        }
    }
}
