//! The stages of a step between gathering and writing back.

use bevy::prelude::*;

use super::{
    broadphase::are_many_strays,
    contacts::ContactContext,
    crush,
    direct::{MOST_DIRECT, Watch},
    gas::has_coasted,
    joints::Refinement,
    layout,
    pieces::Run,
    spread::spread_clumps,
    state::Solver,
};
use crate::physics::{
    Clock, Compute,
    bodies::{forces::Force, script::Script, store::LastChange},
    prefetch::prefetch_later,
    workers::{Tiling, Workers},
};

/// The tiles are cut anew when the bodies have mixed so much that the pairs across seams have doubled, and are more
/// than one in this many.
const SEAM_RATIO: usize = 16;
/// In the choice of substeps, a body that is pushed, or a constraint of a small island, costs as much as so many other bodies.
const COST_OF_PUSHES: usize = 8;
/// Their frequency is only estimated, so it is taken as so many times as high.
const PUSH_MARGIN: f64 = 2.0;
/// A gas takes so many substeps as one. At rough settings, so does a scene that has only small islands,
const MERGED: u32 = 4;
/// if it has so many bodies and links. A smaller one costs too little for that to be worth its error.
const WORTH_MERGING: usize = 12;

/// Counts of the awake bodies at the start of a step.
#[derive(Clone, Copy, Default)]
struct Census {
    /// They would leave their fat AABB or their course in it.
    escaping: usize,
    coasting: usize,
    /// The sum of their speeds squared.
    squared_speeds: f64,
}

impl Census {
    fn merge(self, other: Self) -> Self {
        Self {
            escaping: self.escaping + other.escaping,
            coasting: self.coasting + other.coasting,
            squared_speeds: self.squared_speeds + other.squared_speeds,
        }
    }
}

pub fn find_pairs(mut solver: ResMut<Solver>, compute: Res<Compute>) {
    solver.with_workers(&compute, |solver, workers| {
        let seconds = solver.step_length();
        if solver.leg.resume.is_none() {
            solver.watch_trains();
        }
        if solver.needs.layout {
            solver.arrange();
        } else if solver.needs.slots {
            solver.bind();
        }
        solver.book_edits();
        solver.open_accounts();
        let Census { escaping, coasting, squared_speeds } = solver.open_ledgers(solver.tiling(workers), seconds);
        solver.watch_for_gas(
            coasting == solver.store.awake,
            (squared_speeds / solver.store.awake as f64).sqrt() * seconds,
        );
        solver.needs.pairs |= solver.needs.edits || are_many_strays(escaping, solver.store.awake);
        if solver.needs.pairs {
            let horizon = solver.broadphase.plan(seconds, solver.store.awake, solver.contacts.pair_count());
            solver.find_pairs(workers, horizon);
        }
        if solver.leg.resume.is_none() {
            solver.choose_substeps(workers, seconds);
            solver.small_islands.start_step();
            solver.budget.start_step();
            solver.exchanges.0.clear();
            (solver.exchanges.1, solver.books.contact_heat) = (0.0, 0.0);
        }
        solver.joints.open_sums(&solver.store);
    });
}

pub fn list_contacts(mut solver: ResMut<Solver>, compute: Res<Compute>) {
    if solver.needs.pairs {
        solver.with_workers(&compute, Solver::list_contacts);
    }
}

pub fn run_substeps(mut solver: ResMut<Solver>, mut script: ResMut<Script>, compute: Res<Compute>, clock: Res<Clock>) {
    if solver.store.awake > 0 && !solver.leg.is_halted {
        let (simd, script) = (compute.simd(), &mut *script);
        solver.with_workers(&compute, |solver, workers| solver.run_leg(&mut Run { simd, workers, script }, *clock));
    } else {
        let over = solver.leg.resume.take().map_or(0.0, |time| time.fraction_of_step(0.0));
        solver.leg.share = if solver.leg.is_halted { 0.0 } else { 1.0 - over };
    }
}

impl Solver {
    /// Lets the sleepers that were struck in this substep take part in the rest of the step.
    pub(super) fn wake_struck_islands(&mut self) {
        let sleepers = self.store.awake..self.store.dynamic;
        let struck: Vec<usize> =
            sleepers.filter(|slot| self.store.motions[*slot].last_change != LastChange::Smooth).collect();
        self.store.wake(struck.into_iter());
        self.arrange();
    }

    pub(super) fn relist_within_step(&mut self, workers: Workers, seconds: f64) {
        self.find_pairs(workers, seconds);
        self.list_contacts(workers);
        // Those that still sleep may yet wake at the start of a later step.
        self.note_sleep(0.0);
    }

    pub(super) fn note_sleep(&mut self, fraction: f64) {
        for ledger in &mut self.store.ledgers[self.store.awake..self.store.dynamic] {
            ledger.slept = fraction as f32;
        }
    }

    fn watch_trains(&mut self) {
        let step = self.step_length();
        let Self { small_islands: islands, store, contacts, broadphase, budget, needs, .. } = self;
        let has_same_slots = !needs.layout && !needs.edits;
        if islands.release_trains(has_same_slots.then_some(store), self.h) {
            needs.pairs = true;
        } else if has_same_slots {
            needs.pairs |= islands.watch_trains(store, contacts, &mut Watch { budget, h: self.h, step })
                || islands.trains.are_approached(store, step, broadphase.course_time(step));
        }
    }

    /// Gives the bodies new slots.
    fn arrange(&mut self) {
        self.contacts.cache_impulses(&self.store);
        self.book_heat_and_work();
        self.contacts.cache(self.small_islands.keyed_pairs(self.h));
        layout::arrange(&mut self.store);
        self.joints.bind(&mut self.store, self.settings.is_rough());
        self.bind();
        let room =
            self.environment.walls.map(|walls| [walls.min, walls.max].map(|corner| corner / self.store.units.length));
        self.broadphase.list_still(&mut self.store, room);
        (self.needs.layout, self.needs.pairs, self.needs.slots) = (false, true, true);
        self.fresh_seams = None;
    }

    /// Renews what is kept by slot.
    fn bind(&mut self) {
        self.has_only_balls = false;
        self.forces.bind(&self.store, &self.environment);
        self.renew_accounts();
        self.bind_tracks();
        let store = &mut self.store;
        store.belts.clear();
        if store.records.iter().any(|record| record.body.surface_speed != 0.0) {
            store.belts.extend(store.records.iter().map(|record| record.body.surface_speed / store.units.speed()));
        }
        self.slots.clear();
        self.slots.extend(store.properties.iter().take_while(|_| self.is_scripted).map(|body| body.key).zip(0..));
    }

    /// For a step of `seconds`.
    fn open_ledgers(&mut self, tiling: Tiling, seconds: f64) -> Census {
        let store = &mut self.store;
        let course_time = self.broadphase.course_time(seconds);
        tiling.fold(&mut store.ledgers[..store.awake], Census::merge, |first, ledgers| {
            let mut census = Census::default();
            for (slot, ledger) in (first..).zip(ledgers) {
                let (motion, properties) = (&store.motions[slot], &store.properties[slot]);
                prefetch_later(motion);
                prefetch_later(properties);
                prefetch_later(ledger);
                prefetch_later(&store.fat_aabbs[slot]);
                ledger.note_speed(motion, properties, seconds);
                ledger.open(motion);
                census.coasting += usize::from(has_coasted(motion, properties));
                census.squared_speeds += motion.velocity.length_squared();
                census.escaping +=
                    usize::from(!store.fat_aabbs[slot].covers(&motion.coasted(seconds), properties, course_time));
            }
            census
        })
    }

    fn choose_substeps(&mut self, workers: Workers, seconds: f64) {
        let turn = std::mem::take(&mut self.push_frequency) * seconds / f64::from(self.settings.substeps);
        let load = COST_OF_PUSHES * (self.store.awake + self.small_islands.constraint_count());
        let for_pushes = match self.has_pushes() && self.books.potential.is_none() {
            // Nothing is known of them before the first step.
            true => Refinement::default().update(0.0, f64::INFINITY, load),
            false => self.push_refinement.update(0.0, PUSH_MARGIN * turn, load),
        };
        let for_links = self.joints.start_step(seconds, self.settings.substeps, &self.store);
        self.substeps = match self.is_gas() || self.may_merge_substeps() {
            true => self.settings.substeps.div_ceil(MERGED),
            false => self.settings.substeps * for_links.max(for_pushes),
        };
        let before = std::mem::replace(&mut self.h, seconds / f64::from(self.substeps));
        if before > 0.0 && before != self.h {
            self.contacts.rescale(&self.store, (self.h / before) as f32);
            if !std::mem::replace(&mut self.needs.pairs, true) {
                self.find_pairs(workers, seconds);
            }
        }
    }

    /// Small islands pick their own intervals, so only the forces on them need substeps.
    fn may_merge_substeps(&self) -> bool {
        let size = self.small_islands.body_count() + self.small_islands.link_count();
        // A train must hand back the loads of a substep after its blow.
        let are_all_small = self.iterated_count() == 0 && !self.small_islands.blows.are_any();
        self.settings.is_rough() && are_all_small && !self.has_pushes() && size >= WORTH_MERGING
    }

    /// Finds the pairs for the next `seconds`, spreads clumps, wakes the islands that an awake body comes near, and
    /// picks the small ones.
    fn find_pairs(&mut self, workers: Workers, seconds: f64) {
        let mut may_spread = self.needs.edits;
        loop {
            let tiling = self.tiling(workers);
            self.broadphase.find_pairs(&mut self.store, tiling, seconds);
            let (step, dynamic) = (self.step_length(), self.store.dynamic);
            let has_spread =
                std::mem::take(&mut may_spread) && spread_clumps(&mut self.store, &mut self.broadphase, step);
            let near = self.broadphase.still_pairs().map(|[slot, _]| slot as usize);
            let has_woken = self.store.wake(near.filter(|slot| *slot < dynamic));
            if !has_spread && !has_woken {
                break;
            }
            self.arrange();
        }
        self.start_afresh();
        if !self.has_only_balls {
            let has_tracks = !self.tracks.curves.is_empty();
            let watch = &mut Watch { h: self.h, step: self.step_length(), budget: &mut self.budget };
            let Self { store, joints, broadphase, contacts, surfaces, settings, .. } = self;
            let may_crush =
                crush::count_neighbours(&mut store.properties[..store.awake], surfaces, broadphase.awake_pairs());
            let heat =
                self.small_islands.choose(store, joints, broadphase, contacts, (surfaces, settings, has_tracks), watch);
            self.books.heat += heat * store.units.energy();
            self.has_only_balls = !may_crush && !has_tracks && joints.records.is_empty() && store.awake > MOST_DIRECT;
        }
    }

    fn list_contacts(&mut self, workers: Workers) {
        let after_edits = self.needs.edits.then(|| self.static_loads());
        let (store, tiling) = (&self.store, self.tiling(workers));
        let context = ContactContext::new(store, &self.surfaces, self.h);
        let has_direct = |slot: u32| self.small_islands.body_count() > 0 && store.properties[slot as usize].is_direct;
        let is_wanted = |pair: [u32; 2]| !has_direct(pair[1]) && !self.joints.disables_collision(pair, store);
        self.burials.sift(&mut self.broadphase, store, is_wanted);
        self.contacts.propose(&self.broadphase, store);
        self.contacts.relist(
            is_wanted,
            store,
            &context,
            tiling,
            (&self.broadphase.outlook, after_edits.as_ref()),
            self.small_islands.former_impulses(self.h),
        );
        self.book_heat_and_work();
        self.small_islands.forget_former();
        self.burials.mark(&mut self.store.fat_aabbs);
        if std::mem::take(&mut self.needs.edits) {
            self.store.records.iter_mut().for_each(|record| record.edited = false);
        }

        let seams = self.contacts.pairs_across_seams();
        let is_mixed = seams > 2 * *self.fresh_seams.get_or_insert(seams) && seams * SEAM_RATIO > self.store.awake;
        (self.needs.pairs, self.needs.layout) = (false, is_mixed);
    }
}
