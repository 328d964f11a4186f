//! A drag that changes the scene as it goes. Time stands still meanwhile, and Esc takes it all back.

use bevy::{math::DVec2, prelude::*};

use super::{Gesture, Hand, Progress};
use crate::{
    edit::{self, Edits, Revision},
    physics::Playback,
};

struct Adjust<F> {
    /// Pushes the edit for the pointer's place, and returns the words to show beside it.
    edit: F,
    words: Option<String>,
    last: DVec2,
    was_paused: bool,
    revision: Revision,
}

pub(super) fn begin(
    hand: &mut Hand,
    edit: impl FnMut(&mut Hand) -> String + Send + Sync + 'static,
) -> Box<dyn Gesture> {
    let was_paused = std::mem::replace(&mut hand.world.resource_mut::<Playback>().paused, true);
    Box::new(Adjust { edit, words: None, last: hand.point, was_paused, revision: edit::revision(hand.world) })
}

impl<F: FnMut(&mut Hand) -> String + Send + Sync> Gesture for Adjust<F> {
    fn follow(&mut self, hand: &mut Hand) -> Progress {
        if hand.has_left(self.last) || (self.words.is_some() && hand.point != self.last) {
            self.last = hand.point;
            self.words = Some((self.edit)(hand));
        }
        if let Some(words) = &self.words {
            hand.say(words);
        }
        let progress = Progress::while_held(hand);
        if progress == Progress::Done {
            self.cancel(hand.world, false);
        }
        progress
    }

    fn cancel(&mut self, world: &mut World, take_back: bool) {
        world.resource_mut::<Playback>().paused = self.was_paused;
        if take_back && edit::revision(world) != self.revision {
            world.resource_mut::<Edits>().undo();
        }
    }
}
