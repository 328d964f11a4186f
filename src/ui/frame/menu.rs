//! The bar along the top: menus, the three kinds of scene, what is shown, and the language.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Button, MenuBar, TextStyle, TextWrapMode, Ui, WidgetText, vec2};

use super::{
    actions,
    kind::{KINDS, KindUi},
    workspace::Workspace,
};
use crate::{
    edit::Undo,
    scene::catalogue::Group,
    text::{Language, t},
    ui::{files, language, plots},
    view::{Overlay, grid::ShowGrid},
};

pub(super) fn bar(ui: &mut Ui, world: &mut World) {
    ui.horizontal(|ui| {
        ui.allocate_ui(vec2(0.0, ui.available_height()), |ui| {
            MenuBar::new().ui(ui, |ui| {
                ui.spacing_mut().button_padding.x = 7.0;
                ui.spacing_mut().item_spacing.x = 0.0;
                ui.menu_button(t!("menu-file"), |ui| files::menu(ui, world));
                ui.menu_button(t!("menu-edit"), |ui| edit_menu(ui, world));
                ui.menu_button(t!("menu-view"), |ui| view_menu(ui, world));
                ui.menu_button(t!("menu-scenes"), |ui| scene_menu(ui, world));
            });
        });
        ui.separator();
        for kind in &KINDS {
            let button = Button::new(kind.name).selected(kind.kind == KindUi::of(world).kind).min_size(vec2(64.0, 0.0));
            if ui.add(button).on_hover_text(t!("kind-open", name = kind.name)).clicked() {
                files::request_open(world, Path::new(kind.main_scene));
            }
        }
        ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| switches(ui, world));
    });
}

/// What the bar has no room for is left to the View menu.
fn switches(ui: &mut Ui, world: &mut World) {
    if has_room_for(ui, language_title()) {
        ui.menu_button(language_title(), |ui| language_menu(ui, world));
    }
    for (action, text, is_on) in [
        (actions::HELP, t!("switch-help"), world.resource::<Workspace>().help),
        (actions::OVERLAY, t!("switch-overlay"), world.resource::<Overlay>().0),
        (actions::PLOTS, t!("switch-plots"), plots::is_open(world)),
        (actions::FIT, t!("switch-fit"), false),
    ] {
        if has_room_for(ui, text) {
            action.button(ui, world, Button::new(text).selected(is_on));
        }
    }
}

fn has_room_for(ui: &Ui, button: impl Into<WidgetText>) -> bool {
    let words = button.into().into_galley(ui, Some(TextWrapMode::Extend), f32::INFINITY, TextStyle::Button);
    words.size().x + 2.0 * ui.spacing().button_padding.x <= ui.available_width()
}

/// In every language at once, for whoever cannot read the present one.
fn language_title() -> String {
    let words: Vec<_> = Language::all().map(|language| t!("menu-language").in_language(language)).collect();
    format!("🌐 {}", words.join(" · "))
}

fn language_menu(ui: &mut Ui, world: &mut World) {
    for language in Language::all() {
        if ui.radio(language == Language::current(), t!("language-name").in_language(language)).clicked() {
            language::switch(world, language);
        }
    }
}

fn edit_menu(ui: &mut Ui, world: &mut World) {
    let undo = world.resource::<Undo>();
    let undone = undo.undo_label().map(|edit| t!("menu-undo-edit", edit));
    let redone = undo.redo_label().map(|edit| t!("menu-redo-edit", edit));
    for (action, text) in [(actions::UNDO, undone), (actions::REDO, redone)] {
        ui.add_enabled_ui(text.is_some(), |ui| action.entry(ui, world, text.unwrap_or(action.key.action.into())));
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
    ui.checkbox(&mut world.resource_mut::<ShowGrid>().0, t!("menu-grid"));
    let workspace = world.resource_mut::<Workspace>().into_inner();
    ui.checkbox(&mut workspace.side_panel, t!("menu-side-panel"));
    ui.menu_button(t!("menu-magnification"), |ui| {
        for size in [0.85, 1.0, 1.25, 1.5] {
            ui.radio_value(&mut workspace.magnification, size, format!("{:.0}%", 100.0 * size));
        }
    });
    ui.menu_button(language_title(), |ui| language_menu(ui, world));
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
