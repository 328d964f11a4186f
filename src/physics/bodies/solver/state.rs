//! What the solver keeps between steps.

use std::sync::Arc;

use bevy::{ecs::change_detection::Tick, platform::collections::HashMap, prelude::*};

use super::{
    broadphase::Broadphase,
    budget::Budget,
    burial::Burials,
    checkpoint::Checkpoint,
    contacts::Contacts,
    direct::{Exchange, SmallIslands},
    drive_plans::Driving,
    impacts::ImpactSolver,
    islands::Islands,
    joints::{Joints, Refinement},
    lag::Lags,
    leg::Leg,
    solver_bodies::SolverBodies,
    starts::Starts,
    surfaces::Surfaces,
    tallies::Tallies,
};
use crate::physics::{
    Clock, Compute, FaultCause, Faults,
    bodies::{
        forces::{AllForces, Force},
        geometry::Curve,
        keys::HeldKeys,
        material::Material,
        scratch::Scratch,
        settings::{Environment, SolverSettings},
        store::{Push, Store},
    },
    workers::{Tiling, Workers},
};

/// The rigid-body solver's memory between steps, and what it found in the last one.
#[derive(Resource, Clone, Default)]
pub struct Solver {
    pub(super) settings: SolverSettings,
    pub(super) environment: Environment,
    pub(super) surfaces: Surfaces,
    pub(super) store: Store,
    pub(super) bodies: SolverBodies,
    pub(super) forces: AllForces,
    pub(super) broadphase: Broadphase,
    pub(super) contacts: Contacts,
    pub(super) joints: Joints,
    pub(super) small_islands: SmallIslands,
    pub(super) budget: Budget,
    pub(super) tracks: Tracks,
    pub(super) books: Books,
    pub(super) lags: Lags,
    pub(super) tallies: Tallies,
    /// What the small islands' pairs have done in this step, in N·s, and in how many seconds.
    pub(super) exchanges: (Vec<Exchange>, f64),
    pub(in crate::physics::bodies) welds_made: u32,
    /// At time zero: it tells the length of a step.
    pub(super) clock: Clock,
    pub(super) keys: HeldKeys,
    /// Whether the scene has formulas that act during a run. Then `slots` finds each body by its key.
    pub(super) is_scripted: bool,
    pub(super) slots: HashMap<u32, usize>,
    /// The fastest that the pushes varied in the last step, as an angular frequency.
    pub(super) push_frequency: f64,
    pub(super) push_refinement: Refinement,
    /// For how many steps the scene has been like a gas.
    pub(super) coasting_steps: u32,
    /// Whether many discs that bounce are all that is awake. They form neither crushes nor small islands.
    pub(super) has_only_balls: bool,
    /// Whether the velocity passes of the last substep came to an end by themselves.
    pub(super) has_converged: bool,
    /// The substeps of this step, and their length.
    pub(super) substeps: u32,
    pub(super) h: f64,
    pub(super) needs: Needs,
    /// The pairs across seams when the tiles were cut.
    pub(super) fresh_seams: Option<usize>,
    /// Whether the fault is this solver's, and so for it to withdraw.
    pub(super) has_fault: bool,
    pub(in crate::physics::bodies) leg: Scratch<Leg>,
    pub(super) pushes: Scratch<Vec<Push>>,
    /// For each of the first pushes, its place among the script's forces.
    pub(super) pushers: Scratch<Vec<usize>>,
    pub(super) written: Scratch<Written>,
    pub(super) starts: Scratch<Starts>,
    pub(super) driving: Scratch<Driving>,
    pub(super) impacts: Scratch<ImpactSolver>,
    pub(super) islands: Scratch<Islands>,
    pub(super) checkpoint: Scratch<Checkpoint>,
    pub(super) burials: Scratch<Burials>,
}

/// The sums behind the energy books, in J.
#[derive(Clone, Copy, Default)]
pub struct Books {
    pub work: f64,
    pub heat: f64,
    /// The part of the heat that the iterated contacts made in this step.
    pub contact_heat: f64,
    /// The energy at the start of the first step.
    pub start: Option<f64>,
    /// The energy before this step's edits, if there were any.
    pub before_edits: Option<f64>,
    /// The energy in the potentials of formulas, once a substep has begun.
    pub potential: Option<f64>,
}

/// In the order of their keys.
#[derive(Clone, Default)]
pub struct Tracks {
    /// Each one's key, material and curve in metres.
    pub sources: Vec<(u32, Material, Arc<Curve>)>,
    /// In the solver's unit.
    pub curves: Vec<Arc<Curve>>,
    /// The slot of one chord of each.
    pub chords: Vec<u32>,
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
    pub drives: usize,
}

impl Solver {
    pub(super) fn with_workers(&mut self, compute: &Compute, work: impl FnOnce(&mut Self, Workers) + Send) {
        match (self.store.tile_count() > 1 || self.joints.is_shareable()).then(|| compute.pool()).flatten() {
            Some(pool) => Workers::of(pool, |workers| work(self, workers)),
            None => work(self, Workers::ONE),
        }
    }

    pub(super) fn tiling(&self, workers: Workers) -> Tiling {
        Tiling { workers, tiles: self.store.tile_count(), tile_size: self.store.tile_size }
    }

    /// The length of a step in the solver's unit.
    pub(super) fn step_length(&self) -> f64 {
        self.clock.step_seconds() / self.store.units.time
    }

    pub(super) fn has_pushes(&self) -> bool {
        self.is_scripted || self.forces.is_field()
    }

    /// Whether something may act on a body that rests, or be forgotten while it sleeps.
    pub(super) fn forbids_sleep(&self) -> bool {
        self.has_pushes()
            || !self.store.belts.is_empty()
            || !self.tracks.curves.is_empty()
            || self.environment.table_friction > 0.0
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
            + size_of_val(self.bodies.velocity_changes.as_slice())
            + self.broadphase.bytes()
            + self.contacts.bytes()
            + self.joints.bytes()
            + self.small_islands.bytes()
            + self.tallies.bytes()
            + size_of_val(self.exchanges.0.as_slice())
    }
}
