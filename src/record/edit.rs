//! Every change to a scene is an [`Edit`], queued once and applied once, between steps.

use std::sync::Arc;

use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Edits>().init_resource::<Notices>().add_systems(PreUpdate, apply_edits);
}

/// One change to the simulation. It names bodies and links by their `Id`, which undo and rewind keep.
pub(crate) trait Edit: Send + Sync + 'static {
    /// What the Undo menu calls it: "Add ball".
    fn label(&self) -> &'static str;

    fn scope(&self) -> Scope;

    /// Changes nothing when it fails; the message is shown to the user.
    fn apply(&self, world: &mut World) -> Result<(), String>;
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
}

/// The edits that wait for the next frame.
#[derive(Resource, Default)]
pub(crate) struct Edits {
    queue: Vec<(Arc<dyn Edit>, Option<u64>)>,
}

impl Edits {
    pub(crate) fn push(&mut self, edit: impl Edit) {
        self.queue.push((Arc::new(edit), None));
    }

    /// Consecutive edits of one gesture, such as the drag of a slider, are undone together.
    pub(crate) fn push_in_gesture(&mut self, edit: impl Edit, gesture: u64) {
        self.queue.push((Arc::new(edit), Some(gesture)));
    }
}

/// Messages for the user that have not been shown yet.
#[derive(Resource, Default)]
pub(crate) struct Notices(pub(crate) Vec<String>);

pub(crate) fn apply_edits(world: &mut World) {
    for (edit, _) in std::mem::take(&mut world.resource_mut::<Edits>().queue) {
        if let Err(message) = edit.apply(world) {
            world.resource_mut::<Notices>().0.push(message);
        }
    }
}
