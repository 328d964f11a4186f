//! Edits and jumps are queued once and carried out once, between steps.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::*;

use super::{
    action::{Edit, Scope},
    history,
    notices::Notices,
    perform,
    refusal::Refusal,
    restrictions::Restrictions,
    undo::{self, Undo},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Edits>().add_systems(PreUpdate, apply_edits);
}

enum Request {
    Edit(Arc<dyn Edit>, Option<u64>),
    Undo,
    Redo,
    Restart,
    Seek(u64),
    StepBack,
}

/// The edits and jumps that wait for the next frame, in the order in which they were asked for.
#[derive(Resource, Default)]
pub(crate) struct Edits {
    queue: VecDeque<Request>,
}

impl Edits {
    pub(crate) fn push(&mut self, edit: impl Edit) {
        self.queue.push_back(Request::Edit(Arc::new(edit), None));
    }

    /// Consecutive edits of one gesture, such as the drag of a slider, are undone together.
    pub(crate) fn push_in_gesture(&mut self, edit: impl Edit, gesture: u64) {
        self.queue.push_back(Request::Edit(Arc::new(edit), Some(gesture)));
    }

    /// Returns to the instant before the last edit.
    pub(crate) fn undo(&mut self) {
        self.queue.push_back(Request::Undo);
    }

    pub(crate) fn redo(&mut self) {
        self.queue.push_back(Request::Redo);
    }

    /// Returns to the experiment as it was built.
    pub(crate) fn restart(&mut self) {
        self.queue.push_back(Request::Restart);
    }

    /// Pauses at a step of the timeline, or at the nearest one that it holds.
    pub(crate) fn seek(&mut self, step: u64) {
        self.queue.push_back(Request::Seek(step));
    }

    pub(crate) fn step_back(&mut self) {
        self.queue.push_back(Request::StepBack);
    }
}

pub(crate) fn apply_edits(world: &mut World) {
    while let Some(request) = world.resource_mut::<Edits>().queue.pop_front() {
        match request {
            Request::Edit(ref edit, _) if edit.scope() != Scope::Paper && !history::continue_seek(world) => {
                return world.resource_mut::<Edits>().queue.push_front(request);
            }
            Request::Edit(edit, gesture) => {
                let outcome = match world.get_resource::<Restrictions>() {
                    None => perform::perform(world, edit, gesture),
                    Some(it) if !edit.is_allowed_by(&it.assignment) => Err(Refusal::NotInAssignment),
                    Some(_) => perform::perform(world, edit, gesture).or(Err(Refusal::Withheld)),
                };
                if let Err(refusal) = outcome {
                    world.resource_mut::<Notices>().tell(refusal);
                }
            }
            Request::Undo => undo::undo(world),
            Request::Redo => undo::redo(world),
            Request::Restart => perform::restart(world),
            Request::Seek(step) => seek(world, |_| step),
            Request::StepBack => seek(world, |now| now.saturating_sub(1)),
        }
    }
    history::continue_seek(world);
}

fn seek(world: &mut World, choose: impl FnOnce(u64) -> u64) {
    world.resource_mut::<Undo>().end_gesture();
    history::seek(world, choose);
}
