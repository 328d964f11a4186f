//! The experiment as it was built, to which a restart returns.

use std::{collections::HashMap, sync::Arc};

use bevy::prelude::*;

use super::{
    Selection, history,
    queue::{Applied, Edit, Edits, Notices, Scope},
    undo::Undo,
};
use crate::physics::{self, Clock, Compute, Id, Ids, Snapshot, bodies::Body};

/// A snapshot and the edits that lead from it to the start. Keeping the edits spares a new snapshot for every
/// frame of a drag.
#[derive(Resource, Clone)]
pub(super) struct Start {
    base: Arc<Snapshot>,
    edits: Vec<Applied>,
    /// The clock's reading at the start: zero, unless the scene was saved in mid-run.
    step: u64,
    revision: Revision,
}

/// Tells the states of a scene apart: equal values mean that nothing was changed in between, or all was undone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Revision {
    /// Changes with the experiment as built.
    pub(crate) built: u64,
    /// Changes with the edits that a restart takes back.
    pub(crate) played: u64,
    /// Changes with the plots and predictions.
    pub(crate) worksheet: u64,
}

impl Revision {
    /// Running is no edit, and neither is a restart that takes back what was done in the run.
    pub(crate) fn has_edits_since(self, saved: Self) -> bool {
        self != saved && self != Self { played: 0, ..saved }
    }
}

fn let_go(world: &mut World) {
    world.insert_resource(physics::bodies::Grab(None));
    world.insert_resource(physics::cloth::Grab(None));
    world.query::<&mut physics::ship::Thruster>().iter_mut(world).for_each(|mut engine| engine.firing = false);
}

#[derive(Resource, Default)]
struct Revisions {
    last: u64,
    /// Kept apart from the start, since undo leaves the worksheet alone.
    worksheet: u64,
}

impl Revisions {
    /// A number that was never part of a [`Revision`] before.
    fn fresh(world: &mut World) -> u64 {
        let mut revisions = world.get_resource_or_init::<Self>();
        revisions.last += 1;
        revisions.last
    }
}

impl FromWorld for Start {
    fn from_world(world: &mut World) -> Self {
        let base = Arc::new(Snapshot::capture(world));
        let revision = Revision { built: Revisions::fresh(world), ..default() };
        Self { step: base.clock().steps, base, edits: Vec::new(), revision }
    }
}

impl Start {
    /// Takes in the last of a gesture's edits, which began in the state `before`.
    pub(super) fn note(world: &mut World, before: &Arc<Snapshot>, gesture: &[Applied]) {
        let Some(last) = gesture.last() else { return };
        let (fresh, now) = (Revisions::fresh(world), world.resource::<Clock>().steps);
        let mut start = world.resource_mut::<Self>();
        match if now == start.step { Scope::Build } else { last.edit.scope() } {
            Scope::Build if !Arc::ptr_eq(&start.base, before) => {
                (start.base, start.edits) = (before.clone(), gesture.to_vec());
                start.revision.built = fresh;
            }
            Scope::Build | Scope::Setting => {
                start.edits.push(last.clone());
                start.revision.built = fresh;
            }
            Scope::Play | Scope::Input | Scope::Paper => start.revision.played = fresh,
        }
    }

    fn restore(&self, world: &mut World) {
        self.base.restore(world);
        world.resource_mut::<Clock>().steps = self.step;
        self.edits.iter().for_each(|applied| applied.repeat(world));
        let_go(world);
    }
}

/// Call this when the world has been filled with a new scene: it becomes the start, with nothing to undo or rewind.
pub(crate) fn scene_loaded(world: &mut World) {
    let start = Start::from_world(world);
    world.insert_resource(start);
    world.insert_resource(Edits::default());
    world.insert_resource(Undo::default());
    world.insert_resource(Selection::default());
    history::begin_run(world);
}

/// Like [`scene_loaded`] for a world that holds a scene's start. Then `spawn` replaces it by a later moment.
pub(crate) fn scene_loaded_in_mid_run(world: &mut World, spawn: impl FnOnce(&mut World)) {
    scene_loaded(world);
    let mut named = world.query::<(Entity, &Id, &Name, Has<Body>)>();
    let at_start: HashMap<_, _> =
        named.iter(world).map(|(_, id, name, is_body)| ((name.clone(), is_body), *id)).collect();
    let first_free = world.resource::<Ids>().next();
    spawn(world);
    // Plots and edits know a body by its number, so it must have the same one in both moments.
    let wanted: Vec<_> = (named.iter(world).sort::<&Id>())
        .map(|(entity, _, name, is_body)| (entity, at_start.get(&(name.clone(), is_body)).copied().unwrap_or_default()))
        .collect();
    for (entity, _) in &wanted {
        world.entity_mut(*entity).remove::<Id>();
    }
    world.resource_mut::<Ids>().restart_at(first_free);
    for (entity, id) in wanted {
        world.entity_mut(entity).insert(id);
    }
    history::begin_run(world);
}

pub(super) fn restart(world: &mut World) {
    world.resource_scope(|world, mut start: Mut<Start>| {
        start.restore(world);
        start.revision.played = 0;
        if !start.edits.is_empty() {
            (start.base, start.edits) = (Arc::new(Snapshot::capture(world)), Vec::new());
        }
    });
    world.resource_mut::<Undo>().end_gesture();
    history::begin_run(world);
}

pub(crate) fn revision(world: &World) -> Revision {
    Revision { worksheet: world.resource::<Revisions>().worksheet, ..world.resource::<Start>().revision }
}

/// Call this after a change to the worksheet that is worth saving.
pub(crate) fn worksheet_changed(world: &mut World) {
    world.resource_mut::<Revisions>().worksheet = Revisions::fresh(world);
}

/// A world of its own that holds the physics of the experiment as built.
pub(crate) fn as_built(world: &World) -> World {
    let mut replica = replica();
    world.resource::<Start>().restore(&mut replica);
    replica
}

/// An empty world in which snapshots can be restored, edited and run without disturbing the one on screen.
pub(crate) fn replica() -> World {
    let mut app = physics::headless_app();
    app.init_resource::<Selection>().init_resource::<Notices>().insert_resource(Compute::with_threads(1));
    std::mem::take(app.world_mut())
}

/// Takes every hand off the scene. Without it, a hand that was holding a body at some past instant would hold it
/// for ever once the run leaves its recorded course there.
pub(super) struct LetGo;

impl Edit for LetGo {
    fn label(&self) -> &'static str {
        "Let go"
    }

    fn scope(&self) -> Scope {
        Scope::Input
    }

    fn apply(&self, world: &mut World) -> Result<(), String> {
        let_go(world);
        Ok(())
    }
}
