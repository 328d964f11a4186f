//! Cameras, meshes, materials and overlays.

pub(crate) mod bodies;
mod camera;
pub(crate) mod cloth;
mod draw;
pub(crate) mod figure;
pub(crate) mod fonts;
pub(crate) mod grid;
mod overlay;
pub(crate) mod paint;
pub(crate) mod palette;
pub(crate) mod picture;
mod plane;
mod posing;
pub(crate) mod ship;

use bevy::{camera::CameraUpdateSystems, prelude::*};

pub(crate) use camera::{Canvas, CanvasCamera};
use draw::Draw;
pub(crate) use overlay::Overlay;
pub(crate) use plane::View2d;
pub(crate) use posing::Posing;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Overlay>()
        .init_resource::<View2d>()
        .configure_sets(PostUpdate, Draw.before(TransformSystems::Propagate).before(CameraUpdateSystems))
        .add_plugins((camera::plugin, grid::plugin, bodies::plugin, cloth::plugin, ship::plugin));
}
