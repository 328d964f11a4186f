//! Every change to a scene is an [`Edit`], whether the mouse, a key, a panel or a test asks for it.

use bevy::prelude::World;

use super::refusal::Refusal;
use crate::{scene::lesson::Assignment, text::Text};

/// One change. It names bodies and links by their `Id`, which they have in the document and at every step of a run.
pub(crate) trait Edit: Send + Sync + 'static {
    /// What the Undo menu calls it.
    fn label(&self) -> Text;

    fn scope(&self) -> Scope {
        Scope::Build
    }

    /// When it fails, the world is put back as it was.
    ///
    /// The document, rewind and redo apply it too, in worlds that hold only the physics. So it reads nothing else, and
    /// carries its own seed. What it spawns is named and selected for it.
    fn apply(&self, world: &mut World) -> Result<(), Refusal>;

    fn selects_what_it_makes(&self) -> bool {
        true
    }

    /// Whether a student may make it.
    fn is_allowed_by(&self, _assignment: &Assignment) -> bool {
        matches!(self.scope(), Scope::Paper | Scope::Input)
    }

    /// Roughly the memory that it holds.
    fn bytes(&self) -> usize {
        size_of_val(self)
    }
}

impl dyn Edit {
    /// Applies it again. Where what it is about no longer exists, it is moot.
    pub(crate) fn repeat(&self, world: &mut World) {
        _ = self.apply(world);
    }
}

/// What an edit changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// The document's start, and the same thing in the run.
    Build,
    /// The run alone, as pouring balls in does: a restart takes it back. Before the first step it counts as building.
    Play,
    /// A hand or a throttle: part of the run, and not something to undo.
    Input,
    /// The title, the notes, the plots, the predictions or the lesson. The run is not touched.
    Paper,
}
