//! Solves the contacts inside one tile, or those across one seam between tiles.

use bevy::math::DVec2;
use fearless_simd::{Level, dispatch, prelude::*};

use super::{
    agenda::Agenda,
    batch::{Batch, ContactContext, Effort},
    discs::DiscBatch,
    faces::FaceBatch,
    list::{Candidate, ContactList, for_each_list},
    place::{KINDS, PairKind, Place},
    preparation::{FirstPasses, Preparation, Prepared},
    relisting::Relisting,
};
use crate::physics::{
    bodies::{
        scratch::Scratch,
        solver::{
            lanes::{Float, WIDTH, set_lanes},
            solver_bodies::{BodyArrays, Quad},
            starts::SubstepStart,
        },
        store::Store,
        tolerance::VELOCITY_CONVERGED,
    },
    prefetch::read_through,
};

/// Among many pairs, after a velocity pass over all batches, up to so many skip those that have settled.
const PARTIAL_PASSES: u32 = 7;
/// With a pair for so many bodies, the batches use most cache lines of the bodies' lists.
const BODIES_PER_PAIR: usize = 8;

#[derive(Clone, Default)]
pub struct ContactGroup {
    pub list: ContactList,
    pub relisting: Scratch<Relisting>,
    /// The heat that its contacts have made and the work that its belts have done, until the books take them.
    pub heat_and_work: DVec2,
    /// By kind.
    agendas: Scratch<[Agenda; KINDS]>,
    /// So many of the next velocity passes skip the batches that have settled.
    partial_passes_left: u32,
    /// The last substep's impulses are not in the step's sums yet.
    is_unbooked: bool,
    /// The pairs that may have an impact in this substep.
    pub impact_candidates: Scratch<Vec<Candidate>>,
    /// The pairs that came in as fast as an impact in this substep, and that the contact solver stopped.
    pub landings: Scratch<Vec<[u32; 2]>>,
    /// The pairs that will become the first, and those that may become the second.
    candidates: Scratch<Vec<Place>>,
    arrivals: Scratch<Vec<Place>>,
}

/// The impulses and the sums of a group as they once were.
#[derive(Default)]
pub struct KeptBatches {
    discs: [Vec<DiscBatch>; 2],
    faces: [Vec<FaceBatch>; 2],
    is_unbooked: bool,
    heat_and_work: DVec2,
}

impl ContactGroup {
    pub fn keep(&self, kept: &mut KeptBatches) {
        kept.discs.clone_from(&self.list.discs);
        kept.faces.clone_from(&self.list.faces);
        (kept.is_unbooked, kept.heat_and_work) = (self.is_unbooked, self.heat_and_work);
    }

    pub fn restore(&mut self, kept: &KeptBatches) {
        self.list.discs.clone_from(&kept.discs);
        self.list.faces.clone_from(&kept.faces);
        (self.is_unbooked, self.heat_and_work) = (kept.is_unbooked, kept.heat_and_work);
    }

    /// Prepares the substep.
    pub fn prepare(
        &mut self,
        level: Level,
        context: &ContactContext,
        start: SubstepStart,
        bodies: &mut BodyArrays,
        first_passes: Option<FirstPasses>,
    ) -> Prepared {
        let is_unbooked = std::mem::replace(&mut self.is_unbooked, true);
        self.partial_passes_left = if first_passes.is_some() { PARTIAL_PASSES } else { 0 };
        self.bring_in(&[start.paths, start.trends, bodies.velocity_changes]);
        if first_passes.is_some() {
            self.bring_in(&[bodies.corrections]);
        }
        dispatch!(level, simd => {
            let mut preparation = Preparation::new(simd, *context, start, bodies, first_passes);
            for_each_list!(self.list, iter_mut, |kind, batches| {
                let agenda = &mut self.agendas[kind.index()];
                agenda.clear();
                for (index, batch) in batches.iter_mut().enumerate() {
                    if is_unbooked {
                        count_substep(simd, batch);
                    }
                    let (findings, is_settled) = preparation.prepare(batch, kind.against_static);
                    if batch.pairs().any_resting {
                        agenda.add(index, batch.pairs().colour, is_settled);
                    }
                    for lane in set_lanes(findings.candidates) {
                        self.candidates.push(Place::new(kind, index * WIDTH + lane));
                    }
                    for lane in set_lanes(findings.arrivals) {
                        self.arrivals.push(Place::new(kind, index * WIDTH + lane));
                    }
                }
                if first_passes.is_some() {
                    agenda.keep_unsettled();
                }
            });
            preparation.prepared
        })
    }

    /// Lists of the bodies come from memory much sooner in their order than as the batches ask for them.
    fn bring_in(&self, lists: &[&[Quad]]) {
        for list in lists.iter().filter(|list| list.len() < BODIES_PER_PAIR * self.list.len()) {
            read_through(list, |quad| quad.0[0]);
        }
    }

    /// Lists the [`Self::impact_candidates`] and the [`Self::landings`], after the last velocity pass.
    pub fn finish(&mut self) {
        self.impact_candidates.clear();
        self.impact_candidates.extend(self.candidates.drain(..).map(|place| self.list.candidate_at(place)));
        self.landings.clear();
        self.landings.extend(self.arrivals.drain(..).filter_map(|place| self.list.landed_at(place)));
    }

    /// Up to this many velocity passes. Returns the last one's largest correction, in m/s.
    pub fn solve_velocities(
        &mut self,
        level: Level,
        velocity_changes: &mut [Quad],
        passes: u32,
        effort: Effort,
    ) -> f32 {
        let mut largest = f32::INFINITY;
        for pass in 0..passes {
            if largest > VELOCITY_CONVERGED {
                largest = self.velocity_pass(level, velocity_changes, effort, effort.has_many_pairs && pass == 0);
            }
        }
        largest
    }

    fn velocity_pass(&mut self, level: Level, velocity_changes: &mut [Quad], effort: Effort, is_cold: bool) -> f32 {
        let is_whole = self.partial_passes_left == 0 || !effort.has_many_pairs;
        if is_whole {
            self.agendas.iter_mut().for_each(Agenda::unsettle);
        }
        let largest = self.solve_unsettled(level, velocity_changes, effort, is_cold);
        self.partial_passes_left = match is_whole {
            true => PARTIAL_PASSES,
            false if largest <= VELOCITY_CONVERGED => 0,
            false => self.partial_passes_left - 1,
        };
        // Only a whole pass can tell that all have converged.
        if is_whole { largest } else { f32::INFINITY }
    }

    fn solve_unsettled(&mut self, level: Level, velocity_changes: &mut [Quad], effort: Effort, is_cold: bool) -> f32 {
        dispatch!(level, simd => {
            let mut largest = Float::splat(simd, 0.0);
            for_each_list!(self.list, iter_mut, |kind, batches| if !batches.is_empty() {
                let agenda = &mut self.agendas[kind.index()];
                largest = largest.max(agenda.solve_velocities(simd, batches, velocity_changes, effort, is_cold));
            });
            largest.reduce_max()
        })
    }

    /// One position pass. Returns its largest correction, as a fraction of the pair's size.
    pub fn solve_positions(&self, level: Level, corrections: &mut [Quad]) -> f32 {
        dispatch!(level, simd => {
            let mut largest = Float::splat(simd, 0.0);
            for_each_list!(self.list, iter, |kind, batches| {
                largest = largest.max(self.agendas[kind.index()].solve_positions(simd, batches, corrections));
            });
            largest.reduce_max()
        })
    }

    /// Counts the rest of the faces' heat, before their batches are given up.
    pub fn close_faces(&mut self, store: &Store) {
        let batches = self.list.faces.iter_mut().flatten().filter(|batch| batch.pairs().any_resting);
        self.heat_and_work.x +=
            dispatch!(Level::baseline(), simd => batches.map(|batch| batch.last_heat(simd, store)).sum::<f64>());
    }

    /// Adds the impulses of the substeps since the last call to the bodies' tallies.
    pub fn hand_in_sums(&mut self, level: Level, tallies: &mut [Quad]) {
        if !std::mem::take(&mut self.is_unbooked) {
            return;
        }
        dispatch!(level, simd => for_each_list!(self.list, iter_mut, |_, batches| for batch in batches {
            batch.fetch_later_sums();
            count_substep(simd, batch);
            self.heat_and_work += batch.pairs_mut().hand_in_sums(simd, tallies);
        }));
    }
}

#[inline(always)]
fn count_substep<S: Simd>(simd: S, batch: &mut impl Batch) {
    if batch.pairs().any_resting {
        let (load, power) = (batch.load(simd), batch.power(simd));
        batch.pairs_mut().count_substep(simd, load, power);
    }
}
