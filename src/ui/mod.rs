//! The window: panels, tools and input.

mod bodies;
mod cloth;
mod files;
mod frame;
#[cfg(test)]
mod harness;
mod input;
mod keys;
mod launch;
mod navigate;
mod plots;
mod screenshot;
mod ship;
mod theme;
mod timeline;
mod widgets;

use bevy::prelude::*;
use bevy_egui::EguiPlugin;

use crate::{edit, physics::PhysicsPlugin, view};
pub(crate) use launch::{Launch, open_window};

/// The whole lab, on top of Bevy's default plugins.
fn plugin(app: &mut App) {
    app.add_plugins((EguiPlugin::default(), PhysicsPlugin::owning_time()))
        .add_plugins((edit::plugin, crate::measure::plugin, view::plugin))
        .add_plugins((input::plugin, frame::plugin, files::plugin, plots::plugin))
        .add_plugins((bodies::plugin, cloth::plugin, ship::plugin));
}
