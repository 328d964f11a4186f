//! 2D rigid bodies: discs, boxes and convex polygons, with contacts, impacts and links.

mod body;
mod link;
mod material;
mod settings;
mod shape;
mod snapshot;
mod solver;

use bevy::prelude::*;

pub use body::{Body, Forces, MAX_BODIES, PreviousPose, Static};
pub use link::{Anchor, Link, LinkKind, LinkState, Motor};
pub use material::{Material, MaterialProperties, Materials, PairOverride, Surface};
pub use settings::{Environment, Grab, Grip, Preset, SolverSettings, Walls};
pub use shape::{MAX_POLYGON_VERTICES, Polygon, PolygonError, SLAB_THICKNESS, Shape};
pub(super) use snapshot::Snapshot;
pub use solver::{ContactPoint, Solver};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Environment>()
        .init_resource::<SolverSettings>()
        .init_resource::<Materials>()
        .init_resource::<Grab>()
        .add_plugins((link::plugin, solver::plugin));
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
