//! What can be done in every scene. A key, a button and a menu entry all run the same [`Action`].

use bevy::{
    prelude::*,
    window::{MonitorSelection, PrimaryWindow, WindowMode},
};
use bevy_egui::egui::{Button, Context, Ui};

use super::{kind::KindUi, workspace::Workspace};
use crate::{
    edit::{Edits, Selection},
    physics::{Clock, Playback, SceneKind},
    platform::IN_BROWSER,
    text::{Phrase, Text, t},
    ui::{
        cloth, files,
        input::Input,
        keys::{self, Shortcut},
        lesson, plots, widgets,
    },
    view::{Canvas, Overlay, View2d},
};

/// The speeds that the keys step through.
const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
const ZOOM_STEP: f64 = 1.25;

pub(super) struct Action {
    pub(super) key: Shortcut,
    pub(super) run: fn(&mut World),
}

const fn action(key: KeyCode, text: Phrase, run: fn(&mut World)) -> Action {
    Action { key: Shortcut::new(key, text), run }
}

pub(super) const PAUSE: Action =
    action(KeyCode::Space, t!("action-pause"), |world| world.resource_mut::<Playback>().paused ^= true);
pub(super) const STEP: Action = action(KeyCode::KeyN, t!("action-step"), step).repeating();
pub(super) const RESTART: Action =
    action(KeyCode::KeyR, t!("action-restart"), |world| world.resource_mut::<Edits>().restart());
const SLOWER: Action = action(KeyCode::BracketLeft, t!("action-slower"), |world| {
    let speed = &mut world.resource_mut::<Playback>().into_inner().speed;
    *speed = SPEEDS.into_iter().rfind(|slower| slower < speed).unwrap_or(*speed);
});
const FASTER: Action = action(KeyCode::BracketRight, t!("action-faster"), |world| {
    let speed = &mut world.resource_mut::<Playback>().into_inner().speed;
    *speed = SPEEDS.into_iter().find(|faster| faster > speed).unwrap_or(*speed);
});
pub(super) const UNDO: Action =
    action(KeyCode::KeyZ, t!("action-undo"), |world| world.resource_mut::<Edits>().undo()).command().repeating();
pub(super) const REDO: Action =
    action(KeyCode::KeyY, t!("action-redo"), |world| world.resource_mut::<Edits>().redo()).command().repeating();
const REDO_TOO: Action =
    Action { key: Shortcut::new(KeyCode::KeyZ, t!("action-redo")).command().shift().repeating(), ..REDO };
pub(super) const FIT: Action = action(KeyCode::KeyF, t!("action-fit"), |world| (KindUi::of(world).fit)(world));
pub(super) const ZOOM_IN: Action =
    action(KeyCode::Equal, t!("action-zoom-in"), |world| zoom(world, ZOOM_STEP)).repeating();
pub(super) const ZOOM_OUT: Action =
    action(KeyCode::Minus, t!("action-zoom-out"), |world| zoom(world, 1.0 / ZOOM_STEP)).repeating();
pub(super) const OVERLAY: Action =
    action(KeyCode::Tab, t!("action-overlay"), |world| world.resource_mut::<Overlay>().0 ^= true)
        .in_browser(KeyCode::KeyI);
pub(super) const PLOTS: Action = action(KeyCode::KeyP, t!("action-plots"), |world| {
    // The table has their place while it is open.
    if !lesson::close_table(world) || !plots::is_open(world) {
        plots::toggle(world);
    }
});
pub(super) const TABLE: Action = action(KeyCode::KeyT, t!("action-table"), lesson::toggle_table);
pub(super) const FULL_SCREEN: Action =
    action(KeyCode::F11, t!("action-full-screen"), toggle_full_screen).in_browser(KeyCode::KeyF);
pub(super) const HELP: Action =
    action(KeyCode::KeyH, t!("action-help"), |world| world.resource_mut::<Workspace>().help ^= true);
const HELP_TOO: Action = Action { key: Shortcut::new(KeyCode::F1, HELP.key.action), ..HELP };
const QUIT: Action = action(KeyCode::KeyQ, t!("action-quit"), files::request_quit).command();
pub(super) const ESCAPE: Shortcut =
    Shortcut::new(KeyCode::Escape, if IN_BROWSER { t!("action-cancel") } else { t!("action-escape") });

pub(super) const ALL: [Action; if IN_BROWSER { 16 } else { 18 }] = [
    PAUSE,
    STEP,
    RESTART,
    SLOWER,
    FASTER,
    UNDO,
    REDO,
    REDO_TOO,
    FIT,
    ZOOM_IN,
    ZOOM_OUT,
    OVERLAY,
    PLOTS,
    TABLE,
    FULL_SCREEN,
    HELP,
    #[cfg(not(target_family = "wasm"))]
    HELP_TOO,
    #[cfg(not(target_family = "wasm"))]
    QUIT,
];

impl Action {
    const fn command(self) -> Self {
        Self { key: self.key.command(), ..self }
    }

    const fn in_browser(self, key: KeyCode) -> Self {
        Self { key: self.key.in_browser(key), ..self }
    }

    const fn repeating(self) -> Self {
        Self { key: self.key.repeating(), ..self }
    }

    /// A button that names the key in its tooltip.
    pub(super) fn button(&self, ui: &mut Ui, world: &mut World, button: Button) {
        if ui.add(button).on_hover_text(widgets::hint(&self.key)).clicked() {
            (self.run)(world);
        }
    }

    /// A line of a menu, with the key at its right.
    pub(super) fn entry(&self, ui: &mut Ui, world: &mut World, text: impl Into<Text>) {
        if ui.add(Button::new(text.into()).shortcut_text(self.key.label())).clicked() {
            (self.run)(world);
            ui.close();
        }
    }
}

pub(super) fn follow_keys(ctx: &Context, world: &mut World) {
    ALL.iter().filter(|action| action.key.pressed(ctx)).for_each(|action| (action.run)(world));
}

/// Runs last, and takes the Esc that no tool has claimed.
pub(super) fn cancel_or_quit(ctx: &Context, world: &mut World, was_dragging: bool) {
    if !keys::claim_escape(ctx) {
        return;
    }
    if was_dragging || ctx.input(|input| input.pointer.any_down()) {
        ctx.stop_dragging();
        return;
    }
    let has_cancelled = std::mem::take(&mut world.resource_mut::<Workspace>().help)
        || std::mem::take(&mut world.resource_mut::<Input>().keys_point)
        || (KindUi::of(world).drop_tool)(world)
        || !std::mem::take(&mut world.resource_mut::<Selection>().0).is_empty();
    if !has_cancelled && !IN_BROWSER {
        files::ask_to_quit(world);
    }
}

fn step(world: &mut World) {
    let mut playback = world.resource_mut::<Playback>();
    if playback.paused {
        playback.request_step();
    }
}

fn zoom(world: &mut World, factor: f64) {
    if world.resource::<Clock>().kind == SceneKind::Cloth {
        return cloth::zoom(world, factor);
    }
    let middle = world.resource::<Canvas>().rect.center();
    world.resource_mut::<View2d>().zoom_at(middle, factor);
}

fn toggle_full_screen(world: &mut World) {
    for mut window in world.query_filtered::<&mut Window, With<PrimaryWindow>>().iter_mut(world) {
        window.mode = match window.mode {
            WindowMode::Windowed => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
            _ => WindowMode::Windowed,
        };
    }
}
