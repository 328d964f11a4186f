//! What each kind of scene puts into the frame.

use bevy::prelude::*;
use bevy_egui::egui::{Response, Ui};

use crate::{
    physics::{Clock, SceneKind},
    text::{Phrase, t},
    ui::{bodies, cloth, keys::Shortcut, ship},
};

pub(super) struct KindUi {
    pub(super) kind: SceneKind,
    pub(super) name: Phrase,
    /// The built-in scene that its button opens.
    pub(super) main_scene: &'static str,
    pub(super) panel: fn(&mut Ui, &mut World),
    /// Takes all pointer input on the scene and the kind's keys, and paints over the scene.
    pub(super) canvas: fn(&mut Ui, &Response, &mut World),
    /// Brings the whole scene into view.
    pub(super) fit: fn(&mut World),
    /// Shows a scene that has just been opened.
    pub(super) frame_new_scene: fn(&mut World),
    /// Returns to the plain pointer, and tells whether a tool was in use.
    pub(super) drop_tool: fn(&mut World) -> bool,
    /// Counters for the status bar.
    pub(super) status: fn(&mut Ui, &mut World),
    pub(super) shortcuts: &'static [Shortcut],
    /// Mouse gestures, each with what it does.
    pub(super) pointer: &'static [(Phrase, Phrase)],
}

macro_rules! kind {
    ($kind:ident, $name:expr, $main_scene:literal, $module:ident, $frame:ident, $drop_tool:expr) => {
        KindUi {
            kind: SceneKind::$kind,
            name: $name,
            main_scene: $main_scene,
            panel: $module::panel,
            canvas: $module::canvas,
            fit: $module::fit,
            frame_new_scene: $module::$frame,
            drop_tool: $drop_tool,
            status: $module::status,
            shortcuts: $module::SHORTCUTS,
            pointer: $module::POINTER,
        }
    };
}

pub(super) static KINDS: [KindUi; 3] = [
    kind!(Bodies, t!("kind-balls"), "balls", bodies, frame_new_scene, bodies::drop_tool),
    kind!(Ship, t!("kind-ship"), "ship", ship, fit, |_| false),
    kind!(Cloth, t!("kind-cloth"), "cloth", cloth, fit, cloth::drop_tool),
];

impl KindUi {
    pub(super) fn of(world: &World) -> &'static Self {
        let running = world.resource::<Clock>().kind;
        KINDS.iter().find(|kind| kind.kind == running).unwrap_or(&KINDS[0])
    }
}
