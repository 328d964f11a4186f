//! The whole lab, on top of Bevy's default plugins.

use bevy::prelude::*;
use bevy_egui::EguiPlugin;

use super::{bodies, cloth, energy, files, frame, input, lesson, pictures, plots, ship};
use crate::{edit, measure, physics::PhysicsPlugin, view};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((EguiPlugin::default(), PhysicsPlugin::owning_time()))
        .add_plugins((edit::plugin, measure::plugin, view::plugin))
        .add_plugins((input::plugin, frame::plugin, files::plugin, plots::plugin))
        .add_plugins((energy::plugin, lesson::plugin, pictures::plugin))
        .add_plugins((bodies::plugin, cloth::plugin, ship::plugin));
}
