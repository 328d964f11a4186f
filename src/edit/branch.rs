//! An edit after a rewind drops the run that lay ahead. What was built there belongs to the document, and comes along.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    action::{Edit, Scope},
    hands::HandsOff,
    history::{self, History},
    undo::{Entry, Instant, Made, Undo},
};
use crate::physics::{Clock, Snapshot};

/// A run that has left its course, before the timeline and the undo list know of it.
pub(super) struct Branch {
    /// The state that the rewind had reached.
    pub(super) rewound: Snapshot,
    /// What has been applied to that.
    applied: Vec<Arc<dyn Edit>>,
    /// The undo list, with the entries that lay ahead moved to the present.
    entries: Vec<Entry>,
}

impl Branch {
    pub(super) fn begin(world: &mut World) -> Self {
        let mut branch = Self { rewound: Snapshot::capture(world), applied: Vec::new(), entries: Vec::new() };
        branch.apply(world, Arc::new(HandsOff(None)));
        let now = world.resource::<Clock>().steps;
        for mut entry in world.resource::<Undo>().done.clone() {
            if is_of_this_run(&entry, world) {
                entry.edits.retain(|made| made.step <= now || made.scope == Scope::Build);
                if entry.edits.first().is_some_and(|first| first.step > now) {
                    entry.before = Some(Instant::now(world));
                }
                for made in entry.edits.iter_mut().filter(|made| made.step > now) {
                    made.step = now;
                    branch.apply(world, made.edit.clone());
                }
            }
            branch.entries.extend((!entry.edits.is_empty()).then_some(entry));
        }
        branch
    }

    fn apply(&mut self, world: &mut World, edit: Arc<dyn Edit>) {
        edit.repeat(world);
        self.applied.push(edit);
    }

    pub(super) fn commit(self, world: &mut World) {
        self.applied.into_iter().for_each(|edit| history::note(world, edit));
        let mut undo = world.resource_mut::<Undo>();
        undo.done = self.entries.into();
        undo.end_gesture();
    }
}

fn is_of_this_run(entry: &Entry, world: &World) -> bool {
    entry.before.as_ref().is_some_and(|before| before.run == world.resource::<History>().run())
}

/// The building that a rewind has gone back beyond.
pub(super) fn built_ahead(world: &World) -> Vec<Made> {
    let now = world.resource::<Clock>().steps;
    let entries = world.resource::<Undo>().done.iter().filter(|entry| is_of_this_run(entry, world));
    entries
        .flat_map(|entry| &entry.edits)
        .filter(|made| made.step > now && made.scope == Scope::Build)
        .cloned()
        .collect()
}
