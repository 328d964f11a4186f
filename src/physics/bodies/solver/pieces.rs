//! Goes through the substeps of a leg. While all islands are small, a substep is cut at the instant at which a force
//! starts, a drive jumps, an event is due or a link breaks. Otherwise a link breaks at the start of its substep.

use bevy::platform::collections::HashSet;
use fearless_simd::Level;

use super::{
    direct::{SmallIslands, Surroundings},
    leg::LEAST_CUT,
    solver_bodies::Quad,
    state::Solver,
};
use crate::physics::{
    Clock,
    bodies::{
        script::{NotFinite, Script},
        substep_time::SubstepTime,
    },
    workers::Workers,
};

/// The small islands go through a substep again, with the pairs that they missed, at most this often.
const MOST_RETRIES: usize = 32;
/// A formula that jumps more often than this in a substep is not followed any closer.
const MOST_CUTS: usize = 8;
/// The instant of a condition or a break is found by so many halvings.
const HALVINGS: usize = 12;

/// What every piece is run with.
pub struct Run<'a> {
    pub simd: Level,
    pub workers: Workers,
    pub script: &'a mut Script,
}

impl Solver {
    pub(super) fn run_leg(&mut self, run: &mut Run, clock: Clock) {
        let first = self.leg.resume.take().unwrap_or(SubstepTime::first(clock, self.substeps, self.store.units));
        let (mut next, mut cuts, reads_tables) = (Some(first), 0, run.script.reads_tables());
        self.leg.share = 0.0;
        while let Some(time) = next.take() {
            let piece = match self.advance(run, time, cuts < MOST_CUTS) {
                Ok(piece) => piece,
                Err(not_finite) => {
                    self.leg.not_finite = Some(not_finite);
                    break;
                }
            };
            self.leg.share = piece.fraction_of_step(1.0) - first.fraction_of_step(0.0);
            cuts = if piece.ends_substep() { 0 } else { cuts + 1 };
            let rounds = self.leg.rounds_of_breaks + usize::from(!self.leg.broken.is_empty());
            self.leg.rounds_of_breaks = if piece.ends_substep() { 0 } else { rounds };
            let is_due = run.script.is_time_for_event(piece.seconds_at(1.0) + LEAST_CUT * clock.step_seconds());
            let has_news = !self.leg.broken.is_empty() || !self.leg.stuck.is_empty();
            let stops = has_news || is_due || reads_tables && piece.ends_substep() || self.meets_condition(run, &piece);
            *(if stops { &mut self.leg.resume } else { &mut next }) = piece.next();
        }
        self.book_contacts(run.simd, self.tiling(run.workers));
        let reports = &mut self.impacts.reports;
        if self.small_islands.body_count() > 0 && !reports.is_sorted_by(|a, b| a.time <= b.time) {
            reports.sort_unstable_by(|a, b| a.time.total_cmp(&b.time));
        }
    }

    /// Goes through `time` or a first piece of it, and returns that.
    fn advance(&mut self, run: &mut Run, time: SubstepTime, may_cut: bool) -> Result<SubstepTime, NotFinite> {
        let may_cut = may_cut && time.h > LEAST_CUT * time.whole;
        let mut piece = time;
        if may_cut && self.is_scripted && self.iterated_count() == 0 {
            piece = time.up_to(run.script.first_cut(time.seconds(), LEAST_CUT, &|id| self.state_now(id)));
        }
        let potentials = self.potentials(run.script, &piece, 0.0);
        self.attempt(run, &piece)?;
        if may_cut && self.iterated_count() == 0 && self.goes_too_far(run, &piece) {
            piece = self.cut_back(run, piece)?;
            if piece.h == 0.0 {
                return Ok(piece);
            }
        }
        self.note_welds();
        if self.overloads_a_link(&piece) || !self.advance_others(run, &piece) {
            self.take_back_small_islands();
            self.leg.stuck.clear();
            return Ok(piece.up_to(0.0));
        }
        self.note_lags(run.script, &piece);
        self.book_pushes(run.script, &piece, potentials);
        Ok(piece)
    }

    fn attempt(&mut self, run: &mut Run, time: &SubstepTime) -> Result<(), NotFinite> {
        self.steer(run.script, time)?;
        self.find_pushes(run.script, run.simd, time)?;
        for retries in 0.. {
            let has_missed = |solver: &mut Self| {
                solver.with_small_islands(|islands, around| {
                    islands.advance(around, time);
                    let again = retries < MOST_RETRIES && islands.missed_a_pair(around);
                    again.then(|| islands.take_back(around)).is_some()
                })
            };
            if self.small_islands.body_count() == 0 || !has_missed(self) {
                break;
            }
            self.book_contacts(run.simd, self.tiling(run.workers));
            self.note_sleep(time.fraction_of_step(0.0));
            self.relist_within_step(run.workers, time.h + time.rest_of_step());
        }
        Ok(())
    }

    fn with_small_islands<R>(&mut self, work: impl FnOnce(&mut SmallIslands, &mut Surroundings) -> R) -> R {
        let Self { store, joints, broadphase, forces, surfaces, settings, tracks, impacts, small_islands, .. } = self;
        let (tracks, reports) = ((&tracks.curves[..], &tracks.chords[..]), &mut impacts.reports);
        work(
            small_islands,
            &mut Surroundings { store, joints, broadphase, forces, surfaces, settings, tracks, reports },
        )
    }

    fn take_back_small_islands(&mut self) {
        if self.small_islands.body_count() > 0 {
            self.with_small_islands(|islands, around| islands.take_back(around));
        }
    }

    fn meets_condition(&self, run: &mut Run, piece: &SubstepTime) -> bool {
        run.script.meets_condition(piece.seconds_at(1.0), &|id| self.state_now(id))
    }

    fn goes_too_far(&self, run: &mut Run, piece: &SubstepTime) -> bool {
        self.worst_strain(piece) > 1.0 || self.meets_condition(run, piece)
    }

    /// Ends a piece just after a condition is met, or just before a link breaks.
    fn cut_back(&mut self, run: &mut Run, piece: SubstepTime) -> Result<SubstepTime, NotFinite> {
        let (mut short, mut long) = (0.0, 1.0);
        let mut broken = self.first_to_break(&piece);
        for _ in 0..HALVINGS {
            let middle = f64::midpoint(short, long);
            self.take_back_small_islands();
            self.attempt(run, &piece.up_to(middle))?;
            if self.goes_too_far(run, &piece.up_to(middle)) {
                (long, broken) = (middle, self.first_to_break(&piece.up_to(middle)));
            } else {
                short = middle;
            }
        }
        let piece = piece.up_to(if broken.is_empty() { long } else { short });
        self.take_back_small_islands();
        if piece.h > 0.0 {
            self.attempt(run, &piece)?;
        }
        self.leg.broken = broken;
        Ok(piece)
    }

    /// Returns whether the piece stands. If it has broken a link instead, these bodies are as they were.
    fn advance_others(&mut self, run: &Run, time: &SubstepTime) -> bool {
        if self.iterated_count() == 0 {
            self.broadphase.age += time.h;
            return true;
        }
        let (books, reports) = (self.books, self.impacts.reports.len());
        if self.joints.any_breakable {
            self.checkpoint.keep(&self.store, &self.joints, &self.contacts);
        }
        let whole = std::mem::replace(&mut self.h, time.h);
        let follow_up = self.substep(run.simd, self.tiling(run.workers), time);
        self.h = whole;
        if self.overloads_a_link(time) {
            self.checkpoint.restore(&mut self.store, &mut self.joints, &mut self.contacts);
            // The last substep of a step leaves the contacts' tallies there.
            self.bodies.corrections.fill(Quad::default());
            self.books = books;
            self.impacts.reports.truncate(reports);
            self.impacts.stuck.clear();
            return false;
        }
        self.broadphase.age += time.h;
        self.note_welds();
        if time.ends_step() {
            self.note_jams(time);
        }
        if follow_up.struck_sleeper {
            self.book_contacts(run.simd, self.tiling(run.workers));
            self.note_sleep(time.fraction_of_step(1.0));
            self.wake_struck_islands();
            self.relist_within_step(run.workers, time.rest_of_step());
        }
        self.needs.pairs |= follow_up.unlisted_pair;
        true
    }

    /// The welds that the small islands made for themselves give way to links.
    fn note_welds(&mut self) {
        if let Some((_, first)) = self.small_islands.welded.first() {
            self.joints.records.truncate(*first);
            self.joints.ends.truncate(*first);
        }
        let mut known = HashSet::new();
        let met = self.small_islands.welded.drain(..).map(|(pair, _)| pair).chain(self.impacts.stuck.drain(..));
        let new = met.map(|[a, b]| self.store.ordered(a, b)).filter(|pair| known.insert(*pair));
        self.leg.stuck.extend(new.map(|pair| pair.map(|slot| self.store.properties[slot as usize].entity)));
    }
}
