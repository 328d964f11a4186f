//! Cameras, meshes, materials and overlays.

pub(crate) mod bodies;
mod camera;
pub(crate) mod cloth;
pub(crate) mod grid;
pub(crate) mod paint;
pub(crate) mod palette;
mod plane;
pub(crate) mod ship;

use bevy::{camera::CameraUpdateSystems, prelude::*};

pub(crate) use camera::{Canvas, CanvasCamera};
pub(crate) use plane::View2d;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Overlay>()
        .init_resource::<View2d>()
        .configure_sets(PostUpdate, Draw.before(TransformSystems::Propagate).before(CameraUpdateSystems))
        .add_plugins((camera::plugin, grid::plugin, bodies::plugin, cloth::plugin, ship::plugin));
}

/// The systems in `PostUpdate` that turn the simulation into what Bevy renders. The panels have run by then.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Draw;

/// Whether the debug overlay is shown.
#[derive(Resource, Default)]
pub(crate) struct Overlay(pub(crate) bool);
