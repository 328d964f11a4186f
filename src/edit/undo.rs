//! Undo brings back the document and the instant from before a gesture; redo applies the gesture's edits again.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::*;

use super::{
    action::{Edit, Scope},
    document::Document,
    hands::HandsOff,
    history,
};
use crate::{
    physics::{Clock, Snapshot},
    text::Text,
};

/// The oldest entries are forgotten beyond this many bytes. The newest is kept whatever its size.
const MEMORY: usize = 128 << 20;
/// The most entries, however small they are.
const DEPTH: usize = 1000;

#[derive(Resource, Default)]
pub(crate) struct Undo {
    pub(super) done: VecDeque<Entry>,
    undone: Vec<Entry>,
    /// The gesture that may still add to the newest entry.
    gesture: Option<u64>,
}

/// One step of undo.
#[derive(Clone)]
pub(super) struct Entry {
    /// Nothing for a change on paper, which leaves the run alone.
    pub(super) before: Option<Instant>,
    /// The document without this entry while it is done, and with it while it is undone.
    pub(super) other_document: Document,
    pub(super) edits: Vec<Made>,
}

#[derive(Clone)]
pub(super) struct Instant {
    pub(super) state: Arc<Snapshot>,
    /// The run of the timeline that it belongs to.
    pub(super) run: u64,
}

impl Instant {
    pub(super) fn now(world: &mut World) -> Self {
        Self { state: Arc::new(Snapshot::capture(world)), run: world.resource::<history::History>().run() }
    }
}

/// An edit as it was made.
#[derive(Clone)]
pub(super) struct Made {
    pub(super) edit: Arc<dyn Edit>,
    pub(super) step: u64,
    /// What it counted as.
    pub(super) scope: Scope,
}

impl Entry {
    fn label(&self) -> Option<Text> {
        self.edits.first().map(|made| made.edit.label())
    }

    fn bytes(&self) -> usize {
        let has_built = self.edits.iter().any(|made| made.scope == Scope::Build);
        let start = if has_built { self.other_document.start.bytes() } else { 0 };
        let edits: usize = self.edits.iter().map(|made| made.edit.bytes()).sum();
        start + edits + self.before.as_ref().map_or(0, |before| before.state.bytes())
    }

    /// Swaps the documents, and takes the run to the instant before the entry.
    fn visit(&mut self, world: &mut World) {
        world.resource_mut::<Undo>().end_gesture();
        let mut document = world.resource_mut::<Document>();
        std::mem::swap(&mut self.other_document, &mut *document);
        let Some(before) = &mut self.before else {
            document.revision.played = self.other_document.revision.played;
            return;
        };
        let jump: Arc<dyn Edit> = Arc::new(HandsOff(Some(before.state.clone())));
        jump.repeat(world);
        before.run = history::note_jump(world, before.run, jump);
    }
}

impl Undo {
    /// What undo would take back, if anything.
    pub(crate) fn undo_label(&self) -> Option<Text> {
        self.done.back().and_then(Entry::label)
    }

    /// What redo would bring back, if anything.
    pub(crate) fn redo_label(&self) -> Option<Text> {
        self.undone.last().and_then(Entry::label)
    }

    pub(super) fn end_gesture(&mut self) {
        self.gesture = None;
    }

    /// Adds a new entry, or its edits to the newest one if the same gesture goes on.
    pub(super) fn record(&mut self, entry: Entry, gesture: Option<u64>) {
        self.undone.clear();
        let goes_on = gesture.is_some() && gesture == self.gesture;
        match self.done.back_mut().filter(|newest| goes_on && newest.before.is_some() == entry.before.is_some()) {
            Some(newest) => newest.edits.extend(entry.edits),
            None => self.push(entry),
        }
        self.gesture = gesture;
    }

    /// Forgets a change on paper that has come back to where it began, such as a draft that was cancelled.
    pub(super) fn forget_if_idle(&mut self, document: &mut Document) {
        if let Some(idle) = self.done.pop_back_if(|newest| newest.other_document.has_paper_of(document)) {
            document.revision.paper = idle.other_document.revision.paper;
            self.end_gesture();
        }
    }

    fn push(&mut self, entry: Entry) {
        self.done.push_back(entry);
        let mut bytes: usize = self.done.iter().map(Entry::bytes).sum();
        while self.done.len() > DEPTH || (bytes > MEMORY && self.done.len() > 1) {
            bytes -= self.done.pop_front().map_or(0, |oldest| oldest.bytes());
        }
    }
}

pub(super) fn undo(world: &mut World) {
    let Some(mut entry) = world.resource_mut::<Undo>().done.pop_back() else { return };
    entry.visit(world);
    world.resource_mut::<Undo>().undone.push(entry);
}

pub(super) fn redo(world: &mut World) {
    let Some(mut entry) = world.resource_mut::<Undo>().undone.pop() else { return };
    entry.visit(world);
    for made in entry.edits.iter_mut().filter(|made| made.scope != Scope::Paper) {
        made.step = world.resource::<Clock>().steps;
        made.edit.repeat(world);
        history::note(world, made.edit.clone());
    }
    world.resource_mut::<Undo>().push(entry);
}
