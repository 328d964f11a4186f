//! The cloth: a square grid of vertices held together by Position Based Dynamics. Here z points up.
//!
//! Start one with [`spawn`], then change [`ClothSettings`] or any [`ClothVertex`] between steps.

mod bending;
mod contact;
mod drive;
mod grab;
mod guard;
mod lanes;
mod layout;
mod limit;
mod links;
mod neighbours;
mod obstacle;
mod particles;
mod projection;
mod self_collision;
mod settings;
mod sheet;
mod snapshot;
mod solver;
mod spring;
mod strain;
mod tear;
mod tethers;
mod threads;
mod triangles;
mod untangle;
mod wind;

use bevy::prelude::*;

pub(crate) use drive::Drive;
pub use grab::{Grab, Grip};
pub use layout::{Layout, Pins};
pub use obstacle::{Obstacle, Solid};
pub use settings::{ClothSettings, Fabric, Pattern, Wind};
pub(crate) use sheet::follow_layout;
pub use sheet::{ClothVertex, Sheet, spawn};
pub(super) use snapshot::{Snapshot, clear};
#[cfg(feature = "gui")]
pub(crate) use strain::Stencil;
pub use tear::Stroke;
pub use triangles::Triangles;

use super::{Clock, PhysicsSet, SceneKind};

pub(super) fn plugin(app: &mut App) {
    clear(app.world_mut());
    app.add_systems(
        FixedUpdate,
        (
            (sheet::follow_layout, solver::gather)
                .chain()
                .in_set(PhysicsSet::Gather)
                .in_set(super::ClothTurn(PhysicsSet::Gather)),
            solver::solve.in_set(PhysicsSet::PbdConstraints),
            (solver::write_back, tear::tear_overstretched, limit::stop_if_overstretched)
                .chain()
                .in_set(PhysicsSet::WriteBack)
                .in_set(super::ClothTurn(PhysicsSet::WriteBack)),
        )
            .distributive_run_if(is_running),
    );
}

fn is_running(clock: Res<Clock>) -> bool {
    clock.kind == SceneKind::Cloth
}
