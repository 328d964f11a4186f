//! What the user has made. A restart loads it, saving writes it, and undo swaps it for an earlier one.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use bevy::prelude::*;

use crate::{
    physics::Snapshot,
    scene::{Description, Scene, prediction::Worksheet},
};

/// Its parts are shared, so a copy costs nothing.
#[derive(Resource, Clone)]
pub(crate) struct Document {
    pub(super) description: Arc<Description>,
    pub(super) worksheet: Arc<Worksheet>,
    /// The experiment as it was built, with the names of its parts.
    pub(super) start: Arc<Snapshot>,
    pub(super) revision: Revision,
}

impl Document {
    pub(super) fn new(description: Description, worksheet: Worksheet, start: Snapshot) -> Self {
        let revision = Revision { built: Revision::fresh(), ..default() };
        Self { description: Arc::new(description), worksheet: Arc::new(worksheet), start: Arc::new(start), revision }
    }

    pub(crate) fn description(&self) -> &Description {
        &self.description
    }

    pub(crate) fn worksheet(&self) -> &Worksheet {
        &self.worksheet
    }

    pub(super) fn has_paper_of(&self, other: &Self) -> bool {
        self.description == other.description && self.worksheet == other.worksheet
    }
}

impl FromWorld for Document {
    fn from_world(world: &mut World) -> Self {
        Self::new(default(), default(), Snapshot::capture(world))
    }
}

/// Tells the states of a document apart: equal values mean that nothing was changed in between, or all was undone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Revision {
    /// Changes with the start.
    pub(crate) built: u64,
    /// Changes with the title, the notes, the plots, the predictions and the lesson.
    pub(super) paper: u64,
    /// Changes with the edits that a restart takes back. Zero while there are none.
    pub(super) played: u64,
}

impl Revision {
    /// Running is no edit, and neither is a restart that takes back what was done in the run.
    pub(crate) fn has_edits_since(self, saved: Self) -> bool {
        self != saved && self != Self { played: 0, ..saved }
    }

    /// A number that was never part of a revision before.
    pub(crate) fn fresh() -> u64 {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        NEXT.fetch_add(1, Ordering::Relaxed)
    }
}

pub(crate) fn revision(world: &World) -> Revision {
    world.resource::<Document>().revision
}

/// The teacher's own work, while the window shows what a student would see.
#[derive(Resource)]
pub(crate) struct Preview {
    pub(crate) scene: Scene,
    pub(super) document: Document,
}

/// That of what saving would write, which is never a preview.
pub(crate) fn own_revision(world: &World) -> Revision {
    world.get_resource::<Preview>().map_or_else(|| revision(world), |preview| preview.document.revision)
}
