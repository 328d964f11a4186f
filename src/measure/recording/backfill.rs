//! Gives a newly selected subject its past, by running the timeline again in a world of its own, from the present
//! backwards, one keyframe at a time.

use std::time::Duration;

use bevy::{platform::time::Instant, prelude::*};

use super::track::{Track, Tracks};
use crate::{
    edit::{self, History, Restrictions},
    measure::quantity,
    physics::{self, Clock, Playback},
};

/// The real time that one frame spends on this while the scene runs, and while it is paused.
const SLICES: [Duration; 2] = [Duration::from_millis(5), Duration::from_millis(25)];
/// A scene whose snapshot has more bytes than this, some thousands of bodies, keeps the processor for its present.
const LARGEST_SCENE: usize = 2 << 20;

pub(super) struct Job {
    replica: World,
    /// The pieces that are being recorded.
    pieces: Tracks,
    /// The step at which their tracks begin so far.
    until: u64,
}

/// Goes on with the `unfinished` job, and with further ones, for a part of a frame.
pub(super) fn work(world: &World, unfinished: &mut Option<Job>, tracks: &mut Tracks) {
    let slice = SLICES[usize::from(world.resource::<Playback>().paused)];
    let (began, history) = (Instant::now(), world.resource::<History>());
    let mut spare = None;
    while began.elapsed() < slice {
        let job = unfinished.take().filter(|job| history.steps().contains(&job.now()));
        let Some(mut job) = job.or_else(|| Job::next(tracks, history, spare.take())) else { break };
        Restrictions::pass_on(world.get_resource(), &mut job.replica, 0);
        job.step(history);
        if job.now() < job.until {
            *unfinished = Some(job);
        } else {
            spare = Some(job.finish(tracks));
        }
    }
}

impl Job {
    pub(super) fn until(&self) -> u64 {
        self.until
    }

    fn now(&self) -> u64 {
        self.replica.resource::<Clock>().steps
    }

    fn next(tracks: &Tracks, history: &History, spare: Option<World>) -> Option<Self> {
        let lacking = || tracks.iter().filter(|(_, track)| track.lacks_past);
        let until = lacking().map(|(_, track)| track.steps().start).max()?;
        let keyframe = history.keyframe_at_or_before(until.checked_sub(1)?).filter(|it| it.bytes() <= LARGEST_SCENE)?;
        let mut replica = spare.unwrap_or_else(edit::replica);
        keyframe.restore(&mut replica);
        let pieces = lacking()
            .filter(|(_, track)| track.steps().start == until)
            .map(|(subject, track)| (*subject, Track::new(track.quantities().to_vec(), keyframe.clock())));
        Some(Self { replica, pieces: pieces.collect(), until })
    }

    fn step(&mut self, history: &History) {
        for applied in history.edits_at(self.now()) {
            applied.repeat(&mut self.replica);
        }
        let mut row = Vec::new();
        for (subject, piece) in &mut self.pieces {
            quantity::plotted_values(&mut self.replica, *subject, &mut row);
            piece.push(&row);
        }
        physics::step(&mut self.replica);
    }

    /// Hands the pieces over, and returns the replica for the next job.
    fn finish(self, tracks: &mut Tracks) -> World {
        for (subject, piece) in &self.pieces {
            if let Some(track) = tracks.get_mut(subject).filter(|track| track.steps().start == self.until) {
                track.prepend(piece);
                track.lacks_past =
                    (0..piece.quantities().len()).any(|column| piece.value(column, piece.steps().start).is_some());
            }
        }
        self.replica
    }
}
