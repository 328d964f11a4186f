//! 2D rigid bodies: discs, boxes and convex polygons, with contacts, impacts and links.

// A new kind of link or shape must not fall through a match unnoticed.
#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod body;
mod forces;
mod geometry;
mod happenings;
mod impact;
mod keys;
mod links;
mod material;
mod parts;
pub(crate) mod quantities;
mod schedule;
mod scratch;
mod script;
mod settings;
mod shape;
mod snapshot;
mod solver;
mod store;
mod substep_time;
mod tolerance;
mod units;

use bevy::{ecs::query::QueryFilter, prelude::*};

pub use body::{Body, Forces, MAX_BODIES, PreviousPose, Static};
pub use forces::{AddForceLaw, BodyState, ForceLaw, Load, MOST_ATTRACTING};
pub(crate) use happenings::{check_formulas, start_drives};
pub use impact::Impact;
pub use keys::{HeldKeys, Key};
pub use links::{Anchor, Link, LinkKind, LinkState, Motor, Torsion};
pub use material::{Material, MaterialProperties, Materials, PairOverride, Surface};
pub use parts::{AppliedForce, Course, Drive, Fluid, ForceState, Marker, SceneEvent, TextLabel, Track, TrackShape};
pub(crate) use parts::{IsPart, MakeChanges, Part, TrackCurve};
pub(crate) use script::{Directory, Flaw, Owner};
pub use settings::{Environment, Grab, Grip, Preset, SolverSettings, Walls};
pub use shape::{MAX_POLYGON_VERTICES, Polygon, PolygonError, SLAB_THICKNESS, Shape};
pub(super) use snapshot::Snapshot;
pub use solver::{ContactPoint, EnergyBooks, Solver};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Environment>()
        .init_resource::<SolverSettings>()
        .init_resource::<Materials>()
        .init_resource::<Grab>()
        .init_resource::<HeldKeys>()
        .add_plugins((links::plugin, parts::plugin, impact::plugin, schedule::plugin));
}

pub(super) fn clear(world: &mut World) {
    despawn_all::<With<Link>>(world);
    despawn_all::<IsPart>(world);
    despawn_all::<With<Body>>(world);
    world.insert_resource(HeldKeys::default());
    world.insert_resource(Environment::default());
    world.insert_resource(SolverSettings::default());
    world.insert_resource(Materials::default());
    world.insert_resource(Grab::default());
    world.insert_resource(Solver::default());
}

fn despawn_all<F: QueryFilter>(world: &mut World) {
    let entities: Vec<Entity> = world.query_filtered::<Entity, F>().iter(world).collect();
    for entity in entities {
        world.despawn(entity);
    }
}
