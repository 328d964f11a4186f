//! Draws the cloth and its surroundings in 3D.

mod dress;
mod look;
mod material;
mod orbit;
mod stage;
mod surface;

use bevy::prelude::*;

pub(crate) use look::{Colouring, Look, RAMP};
pub(crate) use orbit::{Lens, Orbit};
pub(crate) use stage::grid_step;
pub(crate) use surface::Surface;

use super::Draw;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Look>()
        .init_resource::<Orbit>()
        .init_resource::<Surface>()
        .add_plugins(material::plugin)
        .add_systems(Startup, (orbit::spawn_camera_and_sun, stage::make_shapes))
        .add_systems(
            PostUpdate,
            (surface::follow_cloth, surface::update_mesh, dress::dress_cloth, stage::arrange, orbit::aim_camera)
                .chain()
                .in_set(Draw),
        );
}
