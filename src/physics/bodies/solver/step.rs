//! The stages of a step between gathering and writing back.

use std::ops::Add;

use bevy::prelude::*;
use fearless_simd::Level;

use super::{
    contacts::ContactContext,
    direct::Surroundings,
    layout,
    state::Solver,
    workers::{Tiling, Workers},
};
use crate::physics::{
    Clock, Compute,
    bodies::{forces::Force, store::LastChange, substep_time::SubstepTime},
};

/// The pairs are listed anew when more than one in this many bodies would leave its fat AABB during the step.
const ESCAPE_RATIO: usize = 64;
/// The tiles are cut anew when the bodies have mixed so much that the pairs across seams have doubled, and are more
/// than one in this many.
const SEAM_RATIO: usize = 16;
/// The small islands go through a substep again, with the pairs that they missed, at most this often.
const MOST_RETRIES: usize = 32;

pub fn find_pairs(mut solver: ResMut<Solver>, compute: Res<Compute>, clock: Res<Clock>) {
    solver.with_workers(&compute, |solver, workers| {
        if solver.needs.layout {
            solver.arrange();
        } else if solver.needs.slots {
            solver.forces.bind(&solver.store, &solver.environment);
        }
        solver.book_edits();
        let escaping = solver.open_ledgers(solver.tiling(workers), clock.step_seconds());
        solver.needs.pairs |= solver.needs.edits || escaping * ESCAPE_RATIO > solver.store.awake;
        if solver.needs.pairs {
            solver.find_pairs(workers, clock.step_seconds());
        }
        solver.choose_substeps(workers, clock.step_seconds());
    });
}

pub fn list_contacts(mut solver: ResMut<Solver>, compute: Res<Compute>) {
    if solver.needs.pairs {
        solver.with_workers(&compute, Solver::list_contacts);
    }
}

pub fn run_substeps(mut solver: ResMut<Solver>, compute: Res<Compute>, clock: Res<Clock>) {
    if solver.store.awake > 0 {
        solver.with_workers(&compute, |solver, workers| solver.run_substeps(compute.simd(), workers, *clock));
    }
}

impl Solver {
    fn run_substeps(&mut self, simd: Level, workers: Workers, clock: Clock) {
        for time in SubstepTime::all(clock, self.substeps) {
            self.advance_small_islands(simd, workers, &time);
            if self.iterated_count() == 0 {
                self.broadphase.age += time.h;
                continue;
            }
            let follow_up = self.substep(simd, self.tiling(workers), &time);
            self.broadphase.age += time.h;
            if follow_up.struck_sleeper {
                self.book_contacts(simd, self.tiling(workers));
                self.note_sleep(time.fraction_of_step(1.0));
                self.wake_struck_islands();
                self.relist_within_step(workers, time.rest_of_step());
            }
            self.needs.pairs |= follow_up.unlisted_pair;
        }
        self.book_contacts(simd, self.tiling(workers));
        let reports = &mut self.impacts.reports;
        if self.small_islands.body_count() > 0 && !reports.is_sorted_by(|a, b| a.time <= b.time) {
            reports.sort_unstable_by(|a, b| a.time.total_cmp(&b.time));
        }
    }

    fn advance_small_islands(&mut self, simd: Level, workers: Workers, time: &SubstepTime) {
        for retries in 0.. {
            if self.small_islands.body_count() == 0 {
                return;
            }
            let Self { store, joints, broadphase, forces, impacts, .. } = self;
            let mut around = Surroundings { store, joints, broadphase, forces, reports: &mut impacts.reports };
            self.small_islands.advance(&mut around, time);
            if retries == MOST_RETRIES || !self.small_islands.missed_a_pair(&mut around) {
                return;
            }
            self.small_islands.take_back(&mut around);
            self.book_contacts(simd, self.tiling(workers));
            self.note_sleep(time.fraction_of_step(0.0));
            self.relist_within_step(workers, time.h + time.rest_of_step());
        }
    }

    /// Lets the sleepers that were struck in this substep take part in the rest of the step.
    fn wake_struck_islands(&mut self) {
        let sleepers = self.store.awake..self.store.dynamic;
        let struck: Vec<usize> =
            sleepers.filter(|slot| self.store.motions[*slot].last_change != LastChange::Smooth).collect();
        self.store.wake(struck.into_iter());
        self.arrange();
    }

    fn relist_within_step(&mut self, workers: Workers, seconds: f64) {
        self.find_pairs(workers, seconds);
        self.list_contacts(workers);
        // Those that still sleep may yet wake at the start of a later step.
        self.note_sleep(0.0);
    }

    fn note_sleep(&mut self, fraction: f64) {
        for ledger in &mut self.store.ledgers[self.store.awake..self.store.dynamic] {
            ledger.slept = fraction as f32;
        }
    }

    /// Gives the bodies new slots.
    fn arrange(&mut self) {
        self.contacts.cache_impulses(&self.store);
        self.contacts.cache(self.small_islands.keyed_pairs(self.h));
        layout::arrange(&mut self.store);
        self.joints.bind(&mut self.store);
        self.forces.bind(&self.store, &self.environment);
        self.broadphase.list_still(&mut self.store, self.environment.walls.map(|walls| [walls.min, walls.max]));
        (self.needs.layout, self.needs.pairs, self.needs.slots) = (false, true, true);
        self.fresh_seams = None;
    }

    /// Returns how many bodies would leave their fat AABB or their course in the next `seconds`.
    fn open_ledgers(&mut self, tiling: Tiling, seconds: f64) -> usize {
        let store = &mut self.store;
        let course_time = self.broadphase.course_time(seconds);
        tiling.fold(&mut store.ledgers[..store.awake], Add::add, |first, ledgers| {
            let mut escaping = 0;
            for (slot, ledger) in (first..).zip(ledgers) {
                let (motion, properties) = (&store.motions[slot], &store.properties[slot]);
                ledger.note_speed(motion, properties, seconds);
                ledger.open(motion);
                escaping +=
                    usize::from(!store.fat_aabbs[slot].covers(&motion.coasted(seconds), properties, course_time));
            }
            escaping
        })
    }

    fn choose_substeps(&mut self, workers: Workers, seconds: f64) {
        self.substeps = self.settings.substeps * self.joints.start_step(seconds, self.settings.substeps, &self.store);
        let before = std::mem::replace(&mut self.h, seconds / f64::from(self.substeps));
        if before > 0.0 && before != self.h {
            self.contacts.rescale(&self.store, (self.h / before) as f32);
            if !std::mem::replace(&mut self.needs.pairs, true) {
                self.find_pairs(workers, seconds);
            }
        }
    }

    /// Finds the pairs for the next `seconds`, wakes the islands that an awake body comes near, and picks the small ones.
    fn find_pairs(&mut self, workers: Workers, seconds: f64) {
        loop {
            let tiling = self.tiling(workers);
            self.broadphase.find_pairs(&mut self.store, tiling, seconds);
            let dynamic = self.store.dynamic;
            if !self
                .store
                .wake(self.broadphase.still_pairs().map(|[slot, _]| slot as usize).filter(|slot| *slot < dynamic))
            {
                break;
            }
            self.arrange();
        }
        let Self { store, joints, broadphase, contacts, surfaces, .. } = self;
        self.small_islands.choose(store, joints, broadphase, contacts, surfaces, self.h);
    }

    fn list_contacts(&mut self, workers: Workers) {
        let (store, tiling) = (&self.store, self.tiling(workers));
        let context = ContactContext {
            motions: &store.motions,
            properties: &store.properties,
            fat_aabbs: &store.fat_aabbs,
            surfaces: &self.surfaces,
            h: self.h,
        };
        let pairs =
            self.broadphase.awake_pairs().chain(self.broadphase.still_pairs()).map(|[a, b]| store.ordered(a, b));
        let has_direct =
            |pair: &[u32; 2]| self.small_islands.body_count() > 0 && store.properties[pair[1] as usize].is_direct;
        self.contacts.relist(
            pairs.filter(|pair| !has_direct(pair) && !self.joints.disables_collision(*pair, store)),
            store,
            &context,
            tiling,
            (self.broadphase.horizon as f32, self.needs.edits),
            |keys| self.small_islands.former_impulses(keys, self.h),
        );
        self.small_islands.forget_former();
        if std::mem::take(&mut self.needs.edits) {
            self.store.records.iter_mut().for_each(|record| record.edited = false);
        }

        let seams = self.contacts.seams.len();
        let is_mixed = seams > 2 * *self.fresh_seams.get_or_insert(seams) && seams * SEAM_RATIO > self.store.awake;
        (self.needs.pairs, self.needs.layout) = (false, is_mixed);
    }
}
