//! What the solver keeps between steps.

use bevy::{ecs::change_detection::Tick, prelude::*};

use super::{
    broadphase::Broadphase,
    contacts::Contacts,
    direct::SmallIslands,
    impacts::ImpactSolver,
    islands::Islands,
    joints::Joints,
    solver_bodies::SolverBodies,
    surfaces::Surfaces,
    workers::{Tiling, Workers},
};
use crate::physics::{
    Compute, FaultCause, Faults,
    bodies::{
        forces::AllForces,
        scratch::Scratch,
        settings::{Environment, SolverSettings},
        store::Store,
    },
};

/// The rigid-body solver's memory between steps, and what it found in the last one.
#[derive(Resource, Clone, Default)]
pub struct Solver {
    pub(super) settings: SolverSettings,
    pub(super) environment: Environment,
    pub(super) surfaces: Surfaces,
    pub(super) store: Store,
    pub(super) forces: AllForces,
    pub(super) broadphase: Broadphase,
    pub(super) contacts: Contacts,
    pub(super) joints: Joints,
    pub(super) small_islands: SmallIslands,
    pub(super) books: Books,
    /// The substeps of this step, and their length.
    pub(super) substeps: u32,
    pub(super) h: f64,
    pub(super) needs: Needs,
    /// The pairs across seams when the tiles were cut.
    pub(super) fresh_seams: Option<usize>,
    /// Whether the fault is this solver's, and so for it to withdraw.
    has_fault: bool,
    pub(super) written: Scratch<Written>,
    pub(super) bodies: Scratch<SolverBodies>,
    pub(super) impacts: Scratch<ImpactSolver>,
    pub(super) islands: Scratch<Islands>,
}

/// The sums behind the energy books, in J.
#[derive(Clone, Copy, Default)]
pub struct Books {
    pub work: f64,
    pub heat: f64,
    /// The energy at the start of the first step.
    pub start: Option<f64>,
    /// The energy before this step's edits, if there were any.
    pub before_edits: Option<f64>,
}

/// What is out of date.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    /// The arrangement of the slots.
    pub layout: bool,
    /// The list of pairs.
    pub pairs: bool,
    /// The contacts of the bodies that were edited.
    pub edits: bool,
    /// The `Slot` components.
    pub slots: bool,
    /// The ledgers, which lack the contacts' latest impulses.
    pub booking: bool,
}

/// What the last step left in the components. A restored solver has none, and so compares everything.
#[derive(Default)]
pub struct Written {
    pub tick: Option<Tick>,
    pub bodies: usize,
    pub statics: usize,
    pub links: usize,
}

impl Solver {
    pub(super) fn with_workers(&mut self, compute: &Compute, work: impl FnOnce(&mut Self, Workers) + Send) {
        match (self.store.tile_count() > 1).then(|| compute.pool()).flatten() {
            Some(pool) => Workers::of(pool, |workers| work(self, workers)),
            None => work(self, Workers { parallel: false }),
        }
    }

    pub(super) fn tiling(&self, workers: Workers) -> Tiling {
        Tiling { workers, tiles: self.store.tile_count(), tile_size: self.store.tile_size }
    }

    pub(super) fn wake_all(&mut self) {
        self.needs.layout |= self.store.wake(0..self.store.len());
    }

    /// Raises a fault, or withdraws this solver's own.
    pub(super) fn report(&mut self, cause: Option<FaultCause>, faults: &mut Faults) {
        if std::mem::replace(&mut self.has_fault, cause.is_some()) || self.has_fault {
            faults.set(cause);
        }
    }

    pub(in crate::physics::bodies) fn bytes(&self) -> usize {
        self.store.bytes()
            + self.broadphase.bytes()
            + self.contacts.bytes()
            + self.joints.bytes()
            + self.small_islands.bytes()
    }
}
