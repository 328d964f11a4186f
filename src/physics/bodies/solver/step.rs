//! The stages of a step between gathering and writing back.

use std::ops::Add;

use bevy::prelude::*;
use fearless_simd::Level;

use super::{
    contacts::ContactContext,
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

pub fn find_pairs(mut solver: ResMut<Solver>, compute: Res<Compute>, clock: Res<Clock>) {
    solver.with_workers(&compute, |solver, workers| {
        if solver.needs.layout {
            solver.arrange();
        } else if solver.needs.slots {
            solver.forces.bind(&solver.store, &solver.environment);
        }
        let escaping = solver.open_ledgers(solver.tiling(workers), clock.step_seconds());
        solver.choose_substeps(clock.step_seconds());
        solver.needs.pairs |= solver.needs.edits || escaping * ESCAPE_RATIO > solver.store.awake;
        if solver.needs.pairs {
            solver.find_pairs(workers, clock.step_seconds());
        }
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
            let follow_up = self.substep(simd, self.tiling(workers), &time);
            if follow_up.struck_sleeper {
                self.book_contacts(simd, self.tiling(workers));
                self.wake_struck_islands(workers, &time);
            }
            self.needs.pairs |= follow_up.unlisted_pair;
        }
        self.book_contacts(simd, self.tiling(workers));
    }

    /// Lets the sleepers that were struck in this substep take part in the rest of the step.
    fn wake_struck_islands(&mut self, workers: Workers, time: &SubstepTime) {
        self.note_sleep(time.fraction_of_step(1.0));
        let sleepers = self.store.awake..self.store.dynamic;
        let struck: Vec<usize> =
            sleepers.filter(|slot| self.store.motions[*slot].last_change != LastChange::Smooth).collect();
        self.store.wake(struck.into_iter());
        self.arrange();
        self.find_pairs(workers, time.rest_of_step());
        self.list_contacts(workers);
        // The others may yet wake at the start of a later step.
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

    fn choose_substeps(&mut self, seconds: f64) {
        self.substeps = self.settings.substeps * self.joints.start_step(seconds, self.settings.substeps, &self.store);
        let before = std::mem::replace(&mut self.h, seconds / f64::from(self.substeps));
        if before > 0.0 && before != self.h {
            self.contacts.rescale(&self.store, (self.h / before) as f32);
            self.needs.pairs = true;
        }
    }

    /// Finds the pairs for the next `seconds`, and wakes the islands that an awake body comes near.
    fn find_pairs(&mut self, workers: Workers, seconds: f64) {
        loop {
            let tiling = self.tiling(workers);
            self.broadphase.find_pairs(&mut self.store, tiling, seconds);
            let dynamic = self.store.dynamic;
            if !self
                .store
                .wake(self.broadphase.still_pairs().map(|[slot, _]| slot as usize).filter(|slot| *slot < dynamic))
            {
                return;
            }
            self.arrange();
        }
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
        self.contacts.relist(
            pairs.filter(|pair| !self.joints.disables_collision(*pair, store)),
            store,
            &context,
            tiling,
            self.broadphase.horizon as f32,
            self.needs.edits,
        );
        if std::mem::take(&mut self.needs.edits) {
            self.store.records.iter_mut().for_each(|record| record.edited = false);
        }

        let seams = self.contacts.seams.len();
        let is_mixed = seams > 2 * *self.fresh_seams.get_or_insert(seams) && seams * SEAM_RATIO > self.store.awake;
        (self.needs.pairs, self.needs.layout) = (false, is_mixed);
    }
}
