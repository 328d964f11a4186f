//! The rigid-body solver: one step, from the components to the components.
//!
//! `gather` → `broadphase` → `contacts` → `substep` (with `links` and `impacts`), several times → `write_back`.

mod broadphase;
mod contacts;
mod convert;
mod forces;
mod frame;
mod gather;
mod geometry;
mod impacts;
mod layout;
mod links;
mod report;
mod sleep;
mod store;
mod substep;
mod surfaces;
mod tolerance;
mod workers;
mod write_back;

use bevy::prelude::*;
use fearless_simd::Level;

pub use report::ContactPoint;
pub(super) use write_back::Slot;

use self::{
    broadphase::Broadphase,
    contacts::{Contacts, Scene},
    forces::Hand,
    impacts::Impacts,
    links::Links,
    store::{History, Store},
    surfaces::Surfaces,
    workers::{Scratch, Tiling, Workers},
};
use super::{Environment, SolverSettings};
use crate::physics::{Clock, ClothTurn, Compute, Fault, Id, PhysicsSet};

/// The pairs are listed anew when more than one in this many bodies would stray from its room during the step.
const STRAY_RATIO: usize = 64;
/// The tiles are cut anew when the bodies have mixed so much that the pairs across seams have doubled, and are more
/// than one in this many.
const SEAM_RATIO: usize = 16;

pub(super) fn plugin(app: &mut App) {
    let gather = (gather::gather_settings, gather::gather_bodies, gather::gather_links, gather::gather_grab);
    app.init_resource::<Solver>().add_systems(
        FixedUpdate,
        (
            gather.chain().in_set(PhysicsSet::Gather).before(ClothTurn(PhysicsSet::Gather)),
            find_pairs.in_set(PhysicsSet::Broadphase),
            list_contacts.in_set(PhysicsSet::Contacts),
            run_substeps.in_set(PhysicsSet::ImpulseSolve),
            (write_back::write_slots, write_back::write_bodies, write_back::write_links)
                .chain()
                .in_set(PhysicsSet::WriteBack)
                .before(ClothTurn(PhysicsSet::WriteBack)),
        ),
    );
}

/// The rigid-body solver's memory between steps, and what it found in the last one.
#[derive(Resource, Clone, Default)]
pub struct Solver {
    settings: SolverSettings,
    environment: Environment,
    surfaces: Surfaces,
    store: Store,
    broadphase: Broadphase,
    contacts: Contacts,
    links: Links,
    hand: Option<Hand>,
    /// The substeps of this step, and their length.
    substeps: u32,
    h: f64,
    needs: Needs,
    /// The pairs across seams when the tiles were cut.
    fresh_seams: Option<usize>,
    /// Whether the [`Fault`] is this solver's, and so for it to withdraw.
    has_fault: bool,
    written: Scratch<gather::Written>,
    frame: Scratch<frame::Frame>,
    /// For each tile, the bodies that must search for what they may hit in this substep.
    searchers: Scratch<Vec<Vec<u32>>>,
    impacts: Scratch<Impacts>,
    islands: Scratch<Vec<sleep::Island>>,
}

/// What is out of date.
#[derive(Clone, Copy, Default)]
struct Needs {
    /// The arrangement of the slots.
    layout: bool,
    /// The list of pairs.
    pairs: bool,
    /// The contacts of the bodies that were edited.
    edits: bool,
    /// The [`Slot`] components.
    slots: bool,
    /// The ledgers, which lack the contacts' latest impulses.
    booking: bool,
}

fn find_pairs(mut solver: ResMut<Solver>, compute: Res<Compute>, clock: Res<Clock>) {
    solver.with_workers(&compute, |solver, workers| {
        if solver.needs.layout {
            solver.arrange();
        }
        let strays = solver.open_ledgers(solver.tiling(workers), clock.step_seconds());
        solver.choose_substeps(clock.step_seconds());
        solver.needs.pairs |= solver.needs.edits || strays * STRAY_RATIO > solver.store.awake;
        if solver.needs.pairs {
            solver.find_pairs(workers, clock.step_seconds());
        }
    });
}

fn list_contacts(mut solver: ResMut<Solver>, compute: Res<Compute>) {
    if solver.needs.pairs {
        solver.with_workers(&compute, Solver::list_contacts);
    }
}

fn run_substeps(mut solver: ResMut<Solver>, compute: Res<Compute>) {
    if solver.store.awake > 0 {
        solver.with_workers(&compute, |solver, workers| solver.run_substeps(compute.simd(), workers));
    }
}

impl Solver {
    fn with_workers(&mut self, compute: &Compute, work: impl FnOnce(&mut Self, Workers) + Send) {
        match (self.store.tile_count() > 1).then(|| compute.pool()).flatten() {
            Some(pool) => Workers::of(pool, |workers| work(self, workers)),
            None => work(self, Workers { parallel: false }),
        }
    }

    fn tiling(&self, workers: Workers) -> Tiling {
        Tiling { workers, tiles: self.store.tile_count(), tile_size: self.store.tile_size }
    }

    /// Gives the bodies new slots.
    fn arrange(&mut self) {
        self.contacts.shelve(&self.store);
        layout::arrange(&mut self.store);
        self.links.bind(&mut self.store);
        self.broadphase.list_still(&mut self.store, self.environment.walls.map(|walls| [walls.min, walls.max]));
        self.hand = self.hand.and_then(|hand| Some(Hand { slot: self.store.slot_of(hand.key)?, ..hand }));
        self.needs = Needs { layout: false, pairs: true, slots: true, ..self.needs };
        self.fresh_seams = None;
    }

    /// Returns how many bodies would leave their room or their course in the next `seconds`.
    fn open_ledgers(&mut self, tiling: Tiling, seconds: f64) -> usize {
        let Store { motions, traits, leashes, ledgers, awake, .. } = &mut self.store;
        let course_time = self.broadphase.course_time(seconds);
        tiling.fold(&mut ledgers[..*awake], std::ops::Add::add, |first, ledgers| {
            let mut strays = 0;
            for (((ledger, motion), traits), leash) in
                ledgers.iter_mut().zip(&motions[first..]).zip(&traits[first..]).zip(&leashes[first..])
            {
                ledger.note_speed(motion, traits, seconds);
                ledger.open(motion);
                let later = motion.coasted(seconds);
                strays += usize::from(
                    leash.is_stray | !leash.holds(&later, traits) | !leash.is_on_course(&later, course_time),
                );
            }
            strays
        })
    }

    fn choose_substeps(&mut self, seconds: f64) {
        self.substeps = self.settings.substeps * self.links.start_step(seconds, self.settings.substeps, &self.store);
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
        let scene = Scene {
            motions: &store.motions,
            traits: &store.traits,
            leashes: &store.leashes,
            surfaces: &self.surfaces,
            h: self.h,
        };
        let pairs =
            self.broadphase.awake_pairs().chain(self.broadphase.still_pairs()).map(|[a, b]| store.ordered(a, b));
        self.contacts.relist(
            pairs.filter(|pair| !self.links.excuses(*pair, store)),
            store,
            &scene,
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

    fn run_substeps(&mut self, level: Level, workers: Workers) {
        for remaining in (0..self.substeps).rev() {
            let aftermath = self.substep(level, self.tiling(workers));
            if aftermath.struck_sleeper {
                self.book_contacts(level, self.tiling(workers));
                let sleepers = self.store.awake..self.store.dynamic;
                let struck: Vec<usize> =
                    sleepers.filter(|slot| self.store.motions[*slot].history != History::Smooth).collect();
                self.store.wake(struck.into_iter());
                self.arrange();
                self.find_pairs(workers, self.h * f64::from(remaining));
                self.list_contacts(workers);
            }
            self.needs.pairs |= aftermath.unlisted_pair;
        }
        self.book_contacts(level, self.tiling(workers));
    }

    fn wake_all(&mut self) {
        self.needs.layout |= self.store.wake(0..self.store.len());
    }

    /// Raises a fault, or withdraws this solver's own.
    fn report(&mut self, problem: Option<String>, fault: &mut Fault) {
        if std::mem::replace(&mut self.has_fault, problem.is_some()) || self.has_fault {
            fault.0 = problem;
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.store.bytes() + self.broadphase.bytes() + self.contacts.bytes() + self.links.bytes()
    }
}

fn describe(id: Id, name: Option<&Name>) -> String {
    name.map_or_else(|| format!("Body {}", id.number()), |name| format!("Body \"{name}\""))
}
