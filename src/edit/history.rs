//! The timeline: keyframes, and a journal of the edits between them. Any step is reached by restoring the keyframe
//! before it and simulating again, which gives the same bits.

use std::{collections::VecDeque, ops::RangeInclusive, sync::Arc, time::Duration};

use bevy::{platform::time::Instant, prelude::*};

use super::{action::Edit, keyframes::Keyframes};
use crate::physics::{self, Clock, Playback, Snapshot};

/// Bytes for keyframes, edits and recordings together, unless the user chooses otherwise.
const DEFAULT_BUDGET: usize = 384 << 20;
/// The part of the budget that is set aside for recordings.
const RECORDING_SHARE: f64 = 0.5;
/// Seconds of play between new keyframes. Taking one costs about as much as a step.
const KEYFRAME_INTERVAL: f64 = 0.5;
/// A seek computes for this long in one frame, and goes on in the next.
const SEEK_SLICE: Duration = Duration::from_millis(40);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<History>().add_systems(FixedPreUpdate, keep_origin).add_systems(FixedPostUpdate, follow_step);
}

#[derive(Resource)]
pub(crate) struct History {
    /// The bytes that keyframes, edits and recordings may take together.
    pub(crate) budget: usize,
    /// Each holds the state before the edits of its step. None exists until the first step of a run.
    keyframes: Keyframes,
    /// The edits in order, each with the step after which it was made.
    journal: VecDeque<(u64, Arc<dyn Edit>)>,
    journal_bytes: usize,
    /// The latest step that has been simulated.
    end: u64,
    /// Where an unfinished seek is heading.
    target: Option<u64>,
    run: u64,
    jumps: u64,
}

impl Default for History {
    fn default() -> Self {
        Self {
            budget: DEFAULT_BUDGET,
            keyframes: default(),
            journal: default(),
            journal_bytes: 0,
            end: 0,
            target: None,
            run: 0,
            jumps: 0,
        }
    }
}

impl History {
    /// The steps that can be returned to.
    pub(crate) fn steps(&self) -> RangeInclusive<u64> {
        self.keyframes.first_step().unwrap_or(self.end)..=self.end
    }

    /// Where an unfinished seek is heading.
    pub(crate) fn target(&self) -> Option<u64> {
        self.target
    }

    /// Changes whenever the simulation jumps instead of stepping: on a load, a restart, an undo or a rewind.
    pub(crate) fn jumps(&self) -> u64 {
        self.jumps
    }

    /// The edits of this run, each with the step at which it was made.
    pub(crate) fn edits(&self) -> impl Iterator<Item = (u64, &dyn Edit)> {
        self.journal.iter().map(|(step, edit)| (*step, &**edit))
    }

    /// The memory in use, without the recordings.
    pub(crate) fn bytes(&self) -> usize {
        self.keyframes.bytes() + self.journal_bytes
    }

    pub(crate) fn recording_budget(&self) -> usize {
        (self.budget as f64 * RECORDING_SHARE) as usize
    }

    /// Changes whenever the timeline begins anew.
    pub(super) fn run(&self) -> u64 {
        self.run
    }

    pub(crate) fn keyframe_at_or_before(&self, step: u64) -> Option<Arc<Snapshot>> {
        self.keyframes.at_or_before(step).cloned()
    }

    pub(crate) fn edits_at(&self, step: u64) -> Vec<Arc<dyn Edit>> {
        let first = self.journal.partition_point(|(at, _)| *at < step);
        self.journal.range(first..).take_while(|(at, _)| *at == step).map(|(_, edit)| edit.clone()).collect()
    }

    fn cut_after(&mut self, step: u64) {
        self.keyframes.cut_after(step);
        while let Some((_, edit)) = self.journal.pop_back_if(|(at, _)| *at > step) {
            self.journal_bytes -= entry_bytes(&*edit);
        }
        (self.end, self.target) = (step, None);
    }

    fn clear(&mut self, step: u64) {
        *self = Self { budget: self.budget, end: step, run: self.run, jumps: self.jumps, ..default() };
    }

    fn keep_within_budget(&mut self) {
        while self.keyframes.is_crowded() || self.bytes() > self.budget - self.recording_budget() {
            if !self.keyframes.drop_one() {
                break;
            }
            let first = *self.steps().start();
            while let Some((_, edit)) = self.journal.pop_front_if(|(at, _)| *at < first) {
                self.journal_bytes -= entry_bytes(&*edit);
            }
        }
    }
}

fn entry_bytes(edit: &dyn Edit) -> usize {
    size_of::<(u64, Arc<dyn Edit>)>() + edit.bytes()
}

/// Tells those who follow the run that it has left its course.
#[derive(Event, Clone, Copy)]
pub(crate) enum TimelineChanged {
    /// It begins anew at the present.
    Began,
    /// The present step was changed. If it `branches`, what lay ahead is gone.
    Edited { branches: bool },
}

fn announce(world: &mut World, change: TimelineChanged) {
    world.trigger(change);
    world.flush();
}

/// Whether the present lies before the end of the timeline.
pub(crate) fn is_rewound(world: &World) -> bool {
    world.resource::<Clock>().steps < world.resource::<History>().end
}

/// Starts an empty timeline at the present.
pub(super) fn begin_run(world: &mut World) {
    let now = world.resource::<Clock>().steps;
    let mut history = world.resource_mut::<History>();
    history.clear(now);
    history.run += 1;
    history.jumps += 1;
    announce(world, TimelineChanged::Began);
}

/// Writes down an edit that was just applied. Whatever lay ahead of it is dropped.
pub(super) fn note(world: &mut World, edit: Arc<dyn Edit>) {
    announce(world, TimelineChanged::Edited { branches: is_rewound(world) });
    let now = world.resource::<Clock>().steps;
    let mut history = world.resource_mut::<History>();
    if now <= *history.steps().start() {
        // The first keyframe is taken again before the next step, so building costs the timeline nothing.
        history.clear(now);
    } else {
        history.cut_after(now);
        history.journal_bytes += entry_bytes(&*edit);
        history.journal.push_back((now, edit));
    }
}

/// Writes down a return to an instant of the given run, and returns the run that it is now part of.
pub(super) fn note_jump(world: &mut World, run: u64, jump: Arc<dyn Edit>) -> u64 {
    let now = world.resource::<Clock>().steps;
    let mut history = world.resource_mut::<History>();
    if run == history.run && history.steps().contains(&now) {
        history.jumps += 1;
        note(world, jump);
    } else {
        begin_run(world);
    }
    world.resource::<History>().run
}

/// Heads for the step that `choose` picks, given the present one.
pub(super) fn seek(world: &mut World, choose: impl FnOnce(u64) -> u64) {
    let now = world.resource::<Clock>().steps;
    let mut history = world.resource_mut::<History>();
    let (first, last) = history.steps().into_inner();
    history.target = Some(choose(history.target.unwrap_or(now)).clamp(first, last));
}

/// Works on an unfinished seek for a part of a frame. True when none is left.
pub(super) fn continue_seek(world: &mut World) -> bool {
    let history = world.resource::<History>();
    let Some(target) = history.target else { return true };
    let (began, now) = (Instant::now(), world.resource::<Clock>().steps);
    let keyframe = history.keyframe_at_or_before(target);
    if let Some(keyframe) = keyframe.filter(|keyframe| now > target || now < keyframe.clock().steps) {
        keyframe.restore(world);
        repeat_edits(world);
        world.resource_mut::<History>().jumps += 1;
    }
    world.resource_mut::<Playback>().paused = true;
    while world.resource::<Clock>().steps < target {
        physics::step(world);
        if began.elapsed() > SEEK_SLICE && world.resource::<Clock>().steps < target {
            return false;
        }
    }
    world.resource_mut::<History>().target = None;
    true
}

fn repeat_edits(world: &mut World) {
    for edit in world.resource::<History>().edits_at(world.resource::<Clock>().steps) {
        edit.repeat(world);
    }
}

fn keep_origin(world: &mut World) {
    if world.resource::<History>().keyframes.first_step().is_none() {
        take_keyframe(world);
    }
}

pub(crate) fn follow_step(world: &mut World) {
    let clock = *world.resource::<Clock>();
    let mut history = world.resource_mut::<History>();
    if clock.steps <= history.end {
        return repeat_edits(world);
    }
    history.end = clock.steps;
    if clock.steps.is_multiple_of(clock.steps_in_play(KEYFRAME_INTERVAL)) {
        take_keyframe(world);
    }
}

fn take_keyframe(world: &mut World) {
    let snapshot = Snapshot::capture(world);
    let mut history = world.resource_mut::<History>();
    history.keyframes.push(snapshot);
    history.keep_within_budget();
}
