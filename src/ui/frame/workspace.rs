//! How the window is arranged.

use bevy::prelude::*;
use bevy_egui::egui::Context;

/// A screen narrower than this, in points, has its panels under the scene, one at a time.
const NARROW: f32 = 600.0;

pub(super) fn is_narrow(ctx: &Context) -> bool {
    ctx.content_rect().width() < NARROW
}

/// The panel that a narrow screen shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sheet {
    Settings,
    Tools,
    Plots,
    Readings,
}

/// What the user has chosen to see.
#[derive(Resource)]
pub(super) struct Workspace {
    pub(super) side_panel: bool,
    pub(super) sheet: Option<Sheet>,
    pub(super) help: bool,
    /// Multiplies the size that suits the window.
    pub(super) magnification: f32,
    /// The plots' and the table's share of the height between the bars; that height in the last pass, and whether the
    /// table was shown.
    pub(super) plots_share: [f32; 2],
    pub(super) room_for_plots: (f32, bool),
    /// What is typed in the scene menu.
    pub(super) scene_search: String,
    /// Set until the view has been fitted to a new scene.
    pub(super) is_new_scene: bool,
}

impl Default for Workspace {
    fn default() -> Self {
        Self {
            side_panel: true,
            sheet: Some(Sheet::Settings),
            help: false,
            magnification: 1.0,
            plots_share: [0.42, 0.54],
            room_for_plots: (0.0, false),
            scene_search: String::new(),
            is_new_scene: true,
        }
    }
}
