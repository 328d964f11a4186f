//! Undo restores the snapshot that was taken before a gesture; redo applies the gesture's edits to it again.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::*;

use super::{
    history::{self, History},
    queue::{Applied, Edit, Scope},
    start::{LetGo, Start},
};
use crate::physics::{Clock, Snapshot};

/// The oldest entries are forgotten beyond this many bytes. The newest is kept whatever its size.
const MEMORY: usize = 128 << 20;
/// The most entries, however small they are.
const DEPTH: usize = 1000;

#[derive(Resource, Default)]
pub(crate) struct Undo {
    done: VecDeque<Entry>,
    undone: Vec<Entry>,
    /// The gesture that may still add to the newest entry.
    gesture: Option<u64>,
}

struct Entry {
    before: Arc<Snapshot>,
    /// The run of the timeline in which `before` was taken.
    run: u64,
    /// The start without this entry while it is done, and with it while it is undone.
    other_start: Start,
    edits: Vec<Applied>,
    bytes: usize,
}

impl Entry {
    fn label(&self) -> Option<&'static str> {
        self.edits.first().map(|applied| applied.edit.label())
    }

    fn swap_start(&mut self, world: &mut World) {
        std::mem::swap(&mut self.other_start, &mut *world.resource_mut::<Start>());
    }
}

impl Undo {
    /// What undo would take back, if anything.
    pub(crate) fn undo_label(&self) -> Option<&'static str> {
        self.done.back().and_then(Entry::label)
    }

    /// What redo would bring back, if anything.
    pub(crate) fn redo_label(&self) -> Option<&'static str> {
        self.undone.last().and_then(Entry::label)
    }

    pub(super) fn end_gesture(&mut self) {
        self.gesture = None;
    }

    fn push(&mut self, entry: Entry) {
        self.done.push_back(entry);
        let mut bytes: usize = self.done.iter().map(|entry| entry.bytes).sum();
        while self.done.len() > DEPTH || (bytes > MEMORY && self.done.len() > 1) {
            bytes -= self.done.pop_front().map_or(0, |oldest| oldest.bytes);
        }
    }
}

/// Applies a new edit, and tells the timeline, the start and the undo list about it.
pub(super) fn perform(world: &mut World, edit: Arc<dyn Edit>, gesture: Option<u64>) -> Result<(), String> {
    let is_input = edit.scope() == Scope::Input;
    let branches = history::is_rewound(world);
    let continues = gesture.is_some() && gesture == world.resource::<Undo>().gesture;
    let before = (branches || !(is_input || continues)).then(|| Arc::new(Snapshot::capture(world)));

    let let_go = branches.then(|| Applied::apply(Arc::new(LetGo), world)).transpose()?;
    let applied = Applied::apply(edit, world).inspect_err(|_| {
        if let Some(before) = before.as_ref().filter(|_| branches) {
            before.restore(world);
        }
    })?;
    if let Some(let_go) = let_go {
        forget_the_future(world);
        history::note(world, let_go);
    }
    history::note(world, applied.clone());
    if is_input {
        return Ok(());
    }

    world.resource_scope(|world, mut undo: Mut<Undo>| {
        if let Some(before) = before {
            let (run, other_start) = (world.resource::<History>().run(), world.resource::<Start>().clone());
            undo.push(Entry { bytes: before.bytes(), before, run, other_start, edits: Vec::new() });
        }
        undo.gesture = gesture;
        undo.undone.clear();
        if let Some(entry) = undo.done.back_mut() {
            entry.bytes += applied.bytes();
            entry.edits.push(applied);
            Start::note(world, &entry.before, &entry.edits);
        }
    });
    Ok(())
}

/// A branch replaces the edits that lay ahead on the timeline, so they leave the undo list and the start too.
fn forget_the_future(world: &mut World) {
    let (run, now) = (world.resource::<History>().run(), world.resource::<Clock>().steps);
    let lies_ahead = |entry: &mut Entry| entry.run == run && entry.before.clock().steps > now;
    world.resource_mut::<Undo>().end_gesture();
    while let Some(mut entry) = world.resource_mut::<Undo>().done.pop_back_if(lies_ahead) {
        entry.swap_start(world);
    }
}

pub(super) fn undo(world: &mut World) {
    let Some(mut entry) = world.resource_mut::<Undo>().done.pop_back() else { return };
    return_to(world, &mut entry);
    world.resource_mut::<Undo>().undone.push(entry);
}

pub(super) fn redo(world: &mut World) {
    let Some(mut entry) = world.resource_mut::<Undo>().undone.pop() else { return };
    return_to(world, &mut entry);
    for applied in &entry.edits {
        applied.repeat(world);
        history::note(world, applied.clone());
    }
    world.resource_mut::<Undo>().push(entry);
}

fn return_to(world: &mut World, entry: &mut Entry) {
    entry.swap_start(world);
    world.resource_mut::<Undo>().end_gesture();
    if let Ok(restore) = Applied::apply(Arc::new(Restore(entry.before.clone())), world) {
        entry.run = history::note_jump(world, entry.run, restore);
    }
}

/// An undo as the timeline replays it.
struct Restore(Arc<Snapshot>);

impl Edit for Restore {
    fn label(&self) -> &'static str {
        "Undo"
    }

    fn scope(&self) -> Scope {
        Scope::Input
    }

    fn apply(&self, world: &mut World) -> Result<(), String> {
        self.0.restore(world);
        LetGo.apply(world)
    }

    fn bytes(&self) -> usize {
        self.0.bytes()
    }
}
