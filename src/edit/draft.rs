//! The document's start as a world of its own, where an edit can be applied to it just as to the run.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    document::{Document, Revision},
    restrictions::Restrictions,
};
use crate::physics::{self, Compute, Snapshot};

/// It is kept from one edit to the next, so that a drag does not build a world in every frame.
#[derive(Resource)]
pub(super) struct Draft {
    pub(super) world: World,
    holds: Arc<Snapshot>,
}

impl Draft {
    /// Lends the running world and the draft together.
    pub(super) fn scope<R>(world: &mut World, work: impl FnOnce(&mut World, &mut Self) -> R) -> R {
        let start = world.resource::<Document>().start.clone();
        let kept = world.remove_resource::<Self>().filter(|draft| Arc::ptr_eq(&draft.holds, &start));
        let mut draft = kept.unwrap_or_else(|| Self { world: replica_of(&start), holds: start });
        let result = work(world, &mut draft);
        world.insert_resource(draft);
        result
    }

    /// Returns to the document's start.
    pub(super) fn take_back(&mut self) {
        self.holds.restore(&mut self.world);
    }

    /// Makes what it now holds the document's start.
    pub(super) fn commit(&mut self, document: &mut Document) {
        self.holds = Arc::new(Snapshot::capture(&mut self.world));
        (document.start, document.revision.built) = (self.holds.clone(), Revision::fresh());
    }
}

/// A world of its own that holds the physics of the experiment as built.
pub(crate) fn as_built(world: &World) -> World {
    let mut start = replica_of(&world.resource::<Document>().start);
    Restrictions::pass_on(world.get_resource(), &mut start, 0);
    start
}

/// An empty world in which snapshots can be restored, edited and run without disturbing the one on screen.
pub(crate) fn replica() -> World {
    let mut app = physics::headless_app();
    app.insert_resource(Compute::with_threads(1));
    std::mem::take(app.world_mut())
}

pub(crate) fn replica_of(snapshot: &Snapshot) -> World {
    let mut world = replica();
    snapshot.restore(&mut world);
    world
}
