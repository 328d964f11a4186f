//! What the plots show: the quantities of the subjects that someone looks at, at every step of the run.

mod backfill;
#[cfg(test)]
mod tests;
mod track;

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{quantity, subject::subject_entity};
use crate::{
    edit::{Document, History, SceneOpened, Selection, TimelineChanged, apply_edits, follow_step},
    physics::{
        Clock, SceneKind,
        bodies::{Body, ForceState, Link, Marker, Static},
    },
    scene::prediction::Subject,
};
pub(crate) use track::{Track, Tracks};

/// Of a larger selection only the first so many are recorded, one for each colour of the plots.
const MOST_SELECTED: usize = 7;
/// A scene with at most so many moving bodies and links is recorded whole, so that every one has its ghost.
const SMALL_SCENE: usize = 12;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Recording>()
        .add_observer(follow_timeline)
        .add_observer(forget_all)
        .add_systems(PreUpdate, (watch, fill_in_the_past).chain().after(apply_edits))
        .add_systems(FixedPostUpdate, sample.after(follow_step));
}

#[derive(Resource, Default)]
pub(crate) struct Recording {
    watched: BTreeSet<Subject>,
    tracks: Tracks,
    /// The run before this one, or the one that the user keeps.
    ghost: Tracks,
    is_ghost_kept: bool,
    /// Set when the run has grown too long to record a small scene whole.
    is_short_of_room: bool,
    backfill: Option<backfill::Job>,
    cuts: u64,
}

impl Recording {
    pub(crate) fn tracks(&self) -> &Tracks {
        &self.tracks
    }

    pub(crate) fn ghost(&self) -> &Tracks {
        &self.ghost
    }

    pub(crate) fn is_ghost_kept(&self) -> bool {
        self.is_ghost_kept
    }

    /// Makes this run the ghost, until it is cleared or another is kept.
    pub(crate) fn keep_as_ghost(&mut self) {
        (self.ghost, self.is_ghost_kept) = (self.tracks.clone(), true);
    }

    pub(crate) fn clear_ghost(&mut self) {
        (self.ghost, self.is_ghost_kept) = (Tracks::new(), false);
    }

    /// Changes whenever recorded values are replaced, and not when more are added.
    pub(crate) fn cuts(&self) -> u64 {
        self.cuts
    }

    /// Whether a subject's past is still being worked out, a part in each frame.
    pub(crate) fn is_filling_in(&self) -> bool {
        self.backfill.is_some()
    }

    /// Whether something was selected that it has not taken up yet.
    pub(crate) fn has_yet_to_watch(&self, world: &World) -> bool {
        selected(world).any(|subject| !self.watched.contains(&subject))
    }

    pub(crate) fn bytes(&self) -> usize {
        bytes(&self.tracks) + bytes(&self.ghost)
    }

    fn retire(&mut self, tracks: Tracks) {
        let has_run = tracks.values().any(|track| track.steps().nth(1).is_some());
        if has_run && !self.is_ghost_kept {
            self.ghost = tracks;
        }
    }
}

fn bytes(tracks: &Tracks) -> usize {
    tracks.values().map(Track::bytes).sum()
}

fn follow_timeline(change: On<TimelineChanged>, mut commands: Commands) {
    match *change {
        TimelineChanged::Began => commands.queue(begin_run),
        TimelineChanged::Edited { branches } => commands.queue(move |world: &mut World| cut(world, branches)),
    }
}

fn forget_all(_: On<SceneOpened>, mut commands: Commands) {
    commands.insert_resource(Recording::default());
    commands.queue(begin_run);
}

fn begin_run(world: &mut World) {
    let mut recording = world.resource_mut::<Recording>();
    let tracks = std::mem::take(&mut recording.tracks);
    recording.retire(tracks);
    (recording.backfill, recording.is_short_of_room) = (None, false);
    recording.cuts += 1;
    watch(world);
}

/// Takes the present row again after an edit, and drops those that lay ahead.
fn cut(world: &mut World, branches: bool) {
    let now = world.resource::<Clock>().steps;
    let mut recording = world.resource_mut::<Recording>();
    if branches && !recording.is_ghost_kept {
        let tracks = recording.tracks.clone();
        recording.retire(tracks);
    }
    recording.tracks.values_mut().for_each(|track| track.cut_from(now));
    // The edit may have changed the length of a step.
    recording.tracks.retain(|_, track| now > 0 || !track.steps().is_empty());
    recording.backfill.take_if(|job| job.until() > now);
    recording.cuts += 1;
    sample(world);
}

/// Decides what is recorded from now on.
fn watch(world: &mut World) {
    let mut watched: BTreeSet<Subject> = world.resource::<Document>().worksheet().subjects().copied().collect();
    watched.extend(selected(world));
    if !world.resource::<Recording>().is_short_of_room {
        watched.extend(small_scene(world));
    }
    let mut recording = world.resource_mut::<Recording>();
    recording.tracks.retain(|subject, _| watched.contains(subject));
    recording.watched = watched;
    sample(world);
}

/// The part of the selection that is recorded.
pub(crate) fn selected(world: &World) -> impl Iterator<Item = Subject> + '_ {
    let moves = |subject: &Subject| subject_entity(world, *subject).is_none_or(|it| world.get::<Static>(it).is_none());
    world.resource::<Selection>().0.iter().copied().filter(moves).take(MOST_SELECTED)
}

/// Everything in the scene if it is small, and else nothing.
fn small_scene(world: &mut World) -> Vec<Subject> {
    match world.resource::<Clock>().kind {
        SceneKind::Bodies => {
            type Measured = Or<(With<Body>, With<Link>, With<ForceState>, With<Marker>)>;
            let mut moving = world.query_filtered::<EntityRef, (Measured, Without<Static>)>();
            let is_small = moving.iter(world).len() <= SMALL_SCENE;
            moving.iter(world).filter_map(Subject::of).chain([Subject::Total]).take_while(|_| is_small).collect()
        }
        SceneKind::Ship => vec![Subject::Ship, Subject::Total],
        SceneKind::Cloth => Vec::new(),
    }
}

/// Gives every watched subject a row for the present step.
fn sample(world: &mut World) {
    let (clock, room) = (*world.resource::<Clock>(), world.resource::<History>().recording_budget() / 2);
    world.resource_scope(|world, recording: Mut<Recording>| {
        let Recording { watched, tracks, ghost, is_short_of_room, .. } = recording.into_inner();
        let mut row = Vec::new();
        for subject in &*watched {
            if tracks.get(subject).is_some_and(|track| track.steps().contains(&clock.steps)) {
                continue;
            }
            quantity::plotted_values(world, *subject, &mut row);
            match tracks.get_mut(subject) {
                Some(track) if track.steps().end == clock.steps => track.push(&row),
                _ if row.is_empty() => {}
                _ => {
                    let mut track = Track::new(quantity::plotted(world, *subject), clock);
                    track.push(&row);
                    tracks.insert(*subject, track);
                }
            }
        }
        // What nobody asked for goes at the next `watch`, before anything loses its beginning.
        *is_short_of_room |= bytes(tracks) > room / 2;
        if bytes(tracks) > room {
            tracks.values_mut().for_each(Track::shorten);
        }
        if bytes(ghost) > room {
            ghost.values_mut().for_each(Track::shorten);
        }
    });
}

fn fill_in_the_past(world: &mut World) {
    world.resource_scope(|world, recording: Mut<Recording>| {
        let Recording { tracks, backfill, .. } = recording.into_inner();
        backfill::work(world, backfill, tracks);
    });
}
