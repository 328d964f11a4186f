//! A drag that changes the scene as it goes. Time stands still meanwhile, and Esc takes it all back.

use bevy::{math::DVec2, prelude::*};

use super::{
    gesture::{Gesture, GestureState},
    pointer::CanvasPointer,
};
use crate::{
    edit::{self, Edits, Revision},
    physics::Playback,
    text::Text,
};

struct LiveDrag<F> {
    /// Pushes the edit for the pointer's place, and returns the words to show beside it.
    edit: F,
    words: Option<Text>,
    last: DVec2,
    was_paused: bool,
    revision: Revision,
}

pub(super) fn begin(
    pointer: &mut CanvasPointer,
    edit: impl FnMut(&mut CanvasPointer) -> Text + Send + Sync + 'static,
) -> Box<dyn Gesture> {
    let was_paused = std::mem::replace(&mut pointer.world.resource_mut::<Playback>().paused, true);
    Box::new(LiveDrag { edit, words: None, last: pointer.point, was_paused, revision: edit::revision(pointer.world) })
}

impl<F: FnMut(&mut CanvasPointer) -> Text + Send + Sync> Gesture for LiveDrag<F> {
    fn follow(&mut self, pointer: &mut CanvasPointer) -> GestureState {
        if pointer.has_left(self.last) || (self.words.is_some() && pointer.point != self.last) {
            self.last = pointer.point;
            self.words = Some((self.edit)(pointer));
        }
        if let Some(words) = &self.words {
            pointer.say(words.clone());
        }
        let state = GestureState::while_held(pointer);
        if state == GestureState::Done {
            self.cancel(pointer.world, false);
        }
        state
    }

    fn cancel(&mut self, world: &mut World, take_back: bool) {
        world.resource_mut::<Playback>().paused = self.was_paused;
        if take_back && edit::revision(world) != self.revision {
            world.resource_mut::<Edits>().undo();
        }
    }
}
