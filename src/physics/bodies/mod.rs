//! 2D rigid bodies: discs, boxes and convex polygons, with contacts, impacts and links.

// A new kind of link or shape must not fall through a match unnoticed.
#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod body;
mod forces;
mod geometry;
mod impact;
mod links;
mod material;
mod scratch;
mod settings;
mod shape;
mod snapshot;
mod solver;
mod store;
mod substep_time;
mod tolerance;

use bevy::prelude::*;

pub use body::{Body, Forces, MAX_BODIES, PreviousPose, Static};
pub use forces::{AddForceLaw, BodyState, ForceLaw, Load};
pub use impact::Impact;
pub use links::{Anchor, Link, LinkKind, LinkState, Motor};
pub use material::{Material, MaterialProperties, Materials, PairOverride, Surface};
pub use settings::{Environment, Grab, Grip, Preset, SolverSettings, Walls};
pub use shape::{MAX_POLYGON_VERTICES, Polygon, PolygonError, SLAB_THICKNESS, Shape};
pub(super) use snapshot::Snapshot;
pub use solver::{ContactPoint, EnergyBooks, Solver};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Environment>()
        .init_resource::<SolverSettings>()
        .init_resource::<Materials>()
        .init_resource::<Grab>()
        .add_plugins((links::plugin, impact::plugin, solver::plugin));
}

pub(super) fn clear(world: &mut World) {
    despawn_all::<Link>(world);
    despawn_all::<Body>(world);
    world.insert_resource(Environment::default());
    world.insert_resource(SolverSettings::default());
    world.insert_resource(Materials::default());
    world.insert_resource(Grab::default());
    world.insert_resource(Solver::default());
}

fn despawn_all<C: Component>(world: &mut World) {
    let entities: Vec<Entity> = world.query_filtered::<Entity, With<C>>().iter(world).collect();
    for entity in entities {
        world.despawn(entity);
    }
}
