//! The File menu and its keys.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::{Button, Context, Ui};

use super::{
    export, guard,
    open_file::{Source, file_name},
    prompts,
    questions::{self, Intent, Prompt, Purpose},
    share::Sharing,
};
use crate::{
    edit::Selection,
    measure,
    platform::{self, IN_BROWSER, Preferences},
    scene::Scene,
    text::t,
    ui::{
        keys::Shortcut,
        pictures::{Shot, ShotKind},
    },
};

const NEW: Shortcut = Shortcut::new(KeyCode::KeyN, t!("files-new")).command().in_browser(KeyCode::KeyN);
const OPEN: Shortcut = Shortcut::new(KeyCode::KeyO, t!("files-open")).command().in_browser(KeyCode::KeyO);
const SAVE: Shortcut = Shortcut::new(KeyCode::KeyS, t!("files-save")).command().in_browser(KeyCode::KeyS);
const SAVE_AS: Shortcut = Shortcut::new(KeyCode::KeyS, t!("files-save-as")).command().shift().in_browser(KeyCode::KeyA);
const QUIT: Shortcut = Shortcut::new(KeyCode::KeyQ, t!("files-quit")).command();
pub(in crate::ui) const SHORTCUTS: &[Shortcut] = &[NEW, OPEN, SAVE, SAVE_AS];

const COMMANDS: [(Shortcut, fn(&mut World)); 4] = [
    (NEW, |world| guard::request_open(world, Path::new("empty"))),
    (OPEN, |world| guard::ask_for_path(world, Purpose::Open)),
    (SAVE, |world| guard::save(world, None)),
    (SAVE_AS, |world| guard::ask_for_path(world, Purpose::Save { then: None })),
];

pub(super) fn follow_keys(ctx: &Context, world: &mut World) {
    COMMANDS.iter().filter(|(key, _)| key.pressed(ctx)).for_each(|(_, run)| run(world));
}

pub(in crate::ui) fn menu(ui: &mut Ui, world: &mut World) {
    let entry = |ui: &mut Ui, key: Shortcut| ui.add(Button::new(key.action).shortcut_text(key.label())).clicked();
    for (key, run) in COMMANDS {
        if entry(ui, key) {
            run(world);
        }
        if key == OPEN {
            if !IN_BROWSER {
                recent_files(ui, world);
            }
            ui.separator();
        }
    }
    if ui.button(t!("share-menu")).clicked() {
        share(world, None);
    }
    if ui.button(t!("files-describe")).clicked() {
        prompts::ask_for_description(world);
    }
    ui.separator();
    if ui.button(t!("files-export-table")).clicked() {
        let selected: Vec<_> = world.resource::<Selection>().0.iter().copied().collect();
        let (columns, rows) = measure::export::table(world, &selected);
        guard::export_table(world, columns, rows);
    }
    if ui.button(t!("files-export-picture")).clicked() {
        guard::export_picture(world, Shot::new(ShotKind::Still));
    }
    if ui.button(t!("files-export-film")).clicked() {
        guard::export_picture(world, Shot::film(world));
    }
    export::dialect_checkbox(ui, world);
    if IN_BROWSER {
        return;
    }
    ui.separator();
    if entry(ui, QUIT) {
        guard::request_quit(world);
    }
}

/// Offers a link to a scene, or else to the open one.
pub(in crate::ui) fn share(world: &mut World, scene: Option<Scene>) {
    let sharing = Sharing::of_scene(world, scene);
    questions::show(world, sharing.map_or_else(Prompt::Failure, Prompt::Share));
}

fn recent_files(ui: &mut Ui, world: &mut World) {
    let recent = world.resource::<Preferences>().recent().to_vec();
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        ui.menu_button(t!("files-open-recent"), |ui| {
            for path in recent {
                if ui.button(file_name(&path)).on_hover_text(platform::shown(&path)).clicked() {
                    guard::request(world, Intent::Open(Source::File(path)));
                }
            }
        })
    });
}
