//! The bar along the top: menus, the three kinds of scene, what is shown, and the language.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align, Button, Key, MenuBar, PopupCloseBehavior, ScrollArea, TextEdit, TextStyle, TextWrapMode, Ui,
    WidgetText,
    containers::menu::{MenuButton, MenuConfig},
    vec2,
};

use super::{
    actions,
    kind::{KINDS, KindUi},
    workspace::{Workspace, is_narrow},
};
use crate::{
    edit::{Restrictions, Undo},
    platform::Preferences,
    scene::{
        catalogue::{BUILT_IN, BuiltIn, Group},
        lesson::Instrument,
    },
    text::{Language, t},
    ui::{bodies, files, language, lesson, plots},
    view::{Overlay, bodies::Aids, grid::ShowGrid},
};

pub(super) fn bar(ui: &mut Ui, world: &mut World) {
    ui.horizontal(|ui| {
        ui.allocate_ui(vec2(0.0, ui.available_height()), |ui| {
            MenuBar::new().ui(ui, |ui| {
                ui.spacing_mut().button_padding.x = 7.0;
                ui.spacing_mut().item_spacing.x = 0.0;
                ui.menu_button(t!("menu-file"), |ui| files::menu(ui, world));
                // A click in one of their boxes must not close these.
                let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
                MenuButton::new(t!("menu-edit")).config(stays_open.clone()).ui(ui, |ui| edit_menu(ui, world));
                ui.menu_button(t!("menu-view"), |ui| view_menu(ui, world));

                MenuButton::new(t!("menu-scenes")).config(stays_open).ui(ui, |ui| scene_menu(ui, world));
                ui.menu_button(t!("menu-lesson"), |ui| {
                    actions::TABLE.entry(ui, world, actions::TABLE.key.action);
                    lesson::menu(ui, world);
                });
            });
        });
        ui.separator();
        // The scene menu has them too.
        let is_wide = !is_narrow(ui.ctx());
        for kind in KINDS.iter().filter(|_| is_wide) {
            let is_lit = kind.kind == KindUi::of(world).kind;
            let button = ui.add(Button::new(kind.name).selected(is_lit).min_size(vec2(64.0, 0.0)));
            if !is_lit && button.on_hover_text(t!("kind-open", name = kind.name)).clicked() {
                files::request_open(world, Path::new(kind.main_scene));
            }
        }
        ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| switches(ui, world));
    });
}

/// What the bar has no room for is left to the View menu.
fn switches(ui: &mut Ui, world: &mut World) {
    if let Some(title) = [language_title(), "🌐".to_owned()].into_iter().find(|title| has_room_for(ui, title)) {
        ui.menu_button(title, |ui| language_menu(ui, world));
    }
    for (action, text, is_on) in [
        (actions::HELP, t!("switch-help"), world.resource::<Workspace>().help),
        (actions::OVERLAY, t!("switch-overlay"), world.resource::<Overlay>().0),
        (actions::PLOTS, t!("switch-plots"), plots::is_open(world) && !lesson::is_table_open(world)),
        (actions::FIT, t!("switch-fit"), false),
        (actions::TABLE, t!("switch-table"), lesson::is_table_open(world)),
    ] {
        if has_room_for(ui, text) && (action.key == actions::FIT.key || !is_narrow(ui.ctx())) {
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
    if bodies::has_toolbar(world) {
        ui.separator();
        bodies::menu_entries(ui, world, None);
    }
}

fn view_menu(ui: &mut Ui, world: &mut World) {
    use actions::{FIT, FULL_SCREEN, HELP, OVERLAY, PLOTS, ZOOM_IN, ZOOM_OUT};
    for action in [FIT, ZOOM_IN, ZOOM_OUT, PLOTS, OVERLAY, FULL_SCREEN, HELP] {
        action.entry(ui, world, action.key.action);
    }
    ui.separator();
    ui.checkbox(&mut world.resource_mut::<ShowGrid>().0, t!("menu-grid"));
    if Restrictions::allow(world, Instrument::Energies) {
        ui.checkbox(&mut world.resource_mut::<Aids>().energies, t!("aids-energies"));
    }
    let mut is_light = world.resource::<Preferences>().is_light();
    if ui.checkbox(&mut is_light, t!("menu-light")).on_hover_text(t!("menu-light-hint")).changed() {
        world.resource_mut::<Preferences>().set_light(is_light);
    }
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
    let words = &mut world.resource_mut::<Workspace>().into_inner().scene_search;
    let search = ui.add(TextEdit::singleline(words).hint_text(t!("scenes-search")).desired_width(230.0));
    // Letters would otherwise be taken for shortcuts. On a touch screen the keyboard would cover the menu.
    if ui.is_sizing_pass() && !ui.input(|input| input.has_touch_screen()) {
        ui.data_mut(|data| data.insert_temp(search.id.with("opened"), ()));
    } else if ui.data_mut(|data| data.remove_temp::<()>(search.id.with("opened"))).is_some() {
        search.request_focus();
    }
    let words = words.clone();
    if !words.trim().is_empty() {
        let found: Vec<&BuiltIn> = BUILT_IN.iter().filter(|scene| scene.matches(&words)).collect();
        match found.first() {
            None => _ = ui.weak(t!("scenes-none-found")),
            Some(first) if search.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) => {
                open(ui, world, first)
            }
            Some(_) => {}
        }
        ScrollArea::vertical().max_height(400.0).show(ui, |ui| list(ui, world, found.into_iter()));
        return;
    }
    list(ui, world, Group::Main.scenes());
    ui.separator();
    let groups = Group::ALL.into_iter().filter(|group| *group != Group::Main);
    if !is_narrow(ui.ctx()) {
        return groups.for_each(|group| _ = ui.menu_button(group.label(), |ui| list(ui, world, group.scenes())));
    }
    // There is no room beside the menu, so the groups unfold in it.
    let height = 0.7 * ui.ctx().content_rect().height();
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        groups.for_each(|group| _ = ui.collapsing(group.label(), |ui| list(ui, world, group.scenes())));
    });
}

fn list(ui: &mut Ui, world: &mut World, scenes: impl Iterator<Item = &'static BuiltIn>) {
    for scene in scenes {
        if ui.button(scene.title()).clicked() {
            open(ui, world, scene);
        }
    }
}

fn open(ui: &Ui, world: &mut World, scene: &BuiltIn) {
    world.resource_mut::<Workspace>().scene_search.clear();
    files::request_open(world, Path::new(scene.name));
    ui.close_kind(egui::UiKind::Menu);
}
