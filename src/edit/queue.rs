//! Every change to a scene is an [`Edit`], queued once and applied once, between steps.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::*;

use super::{Selection, history, start, undo};
use crate::{
    physics::{Id, Ids},
    text::Text,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Edits>().init_resource::<Notices>().add_systems(PreUpdate, apply_edits);
}

/// One change to the simulation. It names bodies and links by their `Id`, which undo and rewind keep.
pub(crate) trait Edit: Send + Sync + 'static {
    /// What the Undo menu calls it: "Add ball".
    fn label(&self) -> &'static str;

    fn scope(&self) -> Scope;

    /// Changes nothing when it fails; the message is shown to the user.
    ///
    /// Rewind, redo and restart apply it again, also in a world that holds only the physics, the [`Selection`] and
    /// the [`Notices`]. So it reads nothing else, and carries its own seed.
    fn apply(&self, world: &mut World) -> Result<(), String>;

    /// Roughly the memory that it holds.
    fn bytes(&self) -> usize {
        size_of_val(self)
    }
}

/// How long an edit lasts. At time zero, all but `Input` become part of the experiment as built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// A parameter such as gravity or a mass. It still holds after a restart.
    Setting,
    /// Building with the tools. A restart returns to the scene as this edit left it.
    Build,
    /// Playing with a running scene, such as pouring balls in. A restart takes it back.
    Play,
    /// A hand or a throttle: part of the run, and not something to undo.
    Input,
    /// The title, the notes, the plots or the predictions. The run is not touched.
    Paper,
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

/// Messages for the user that have not been shown yet.
#[derive(Resource, Default)]
pub(crate) struct Notices(pub(crate) Vec<Text>);

impl Notices {
    pub(crate) fn tell(&mut self, notice: impl Into<Text>) {
        self.0.push(notice.into());
    }
}

pub(crate) fn apply_edits(world: &mut World) {
    while let Some(request) = world.resource_mut::<Edits>().queue.pop_front() {
        match request {
            Request::Edit(edit, _) if edit.scope() == Scope::Paper => {
                _ = edit.apply(world);
                start::worksheet_changed(world);
            }
            Request::Edit(edit, gesture) => {
                if !history::continue_seek(world) {
                    world.resource_mut::<Edits>().queue.push_front(Request::Edit(edit, gesture));
                    return;
                }
                if let Err(message) = undo::perform(world, edit, gesture) {
                    world.resource_mut::<Notices>().tell(message);
                }
            }
            Request::Undo => undo::undo(world),
            Request::Redo => undo::redo(world),
            Request::Restart => start::restart(world),
            Request::Seek(step) => history::seek(world, |_| step),
            Request::StepBack => history::seek(world, |now| now.saturating_sub(1)),
        }
    }
    history::continue_seek(world);
}

/// An edit that has been applied, with what it takes to apply it again to the same effect.
#[derive(Clone)]
pub(crate) struct Applied {
    pub(super) edit: Arc<dyn Edit>,
    /// What it spawns is numbered from here, because later edits know it by those numbers.
    first_id: Id,
}

impl Applied {
    pub(super) fn apply(edit: Arc<dyn Edit>, world: &mut World) -> Result<Self, String> {
        let first_id = world.resource::<Ids>().next();
        edit.apply(world).map(|()| Self { edit, first_id })
    }

    /// Applies it again without a word to the user. It fails only where its bodies do not exist, and is then moot.
    pub(crate) fn repeat(&self, world: &mut World) {
        let selection = world.resource::<Selection>().clone();
        let notices = world.resource::<Notices>().0.len();
        let next_id = world.resource::<Ids>().next();
        world.resource_mut::<Ids>().restart_at(self.first_id);
        _ = self.edit.apply(world);
        let mut ids = world.resource_mut::<Ids>();
        let next_id = next_id.max(ids.next());
        ids.restart_at(next_id);
        world.resource_mut::<Notices>().0.truncate(notices);
        world.resource_mut::<Selection>().set_if_neq(selection);
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + self.edit.bytes()
    }
}
