//! Solves the contacts inside one tile, or those across one seam between tiles.

use bevy::math::DVec2;
use fearless_simd::{Level, dispatch, prelude::*};

use super::{
    agenda::{Agenda, Among},
    batch::{Batch, ContactContext, Effort},
    list::{ContactList, KINDS, PairKind, for_each_list},
};
use crate::physics::bodies::{
    scratch::Scratch,
    solver::{
        lanes::{Float, WIDTH, set_lanes},
        solver_bodies::Quad,
        starts::SubstepStart,
    },
    tolerance::VELOCITY_CONVERGED,
};

/// Among many pairs, after a velocity pass over all batches, up to so many skip those that have settled.
const PARTIAL_PASSES: u32 = 7;

#[derive(Clone, Default)]
pub struct ContactGroup {
    pub list: ContactList,
    /// The heat that its contacts have made and the work that its belts have done, until the books take them.
    pub heat_and_work: DVec2,
    /// By kind.
    agendas: Scratch<[Agenda; KINDS]>,
    /// So many of the next velocity passes skip the batches that have settled.
    partial_passes_left: u32,
    /// The pairs that may have an impact in this substep.
    pub impact_candidates: Scratch<Vec<[u32; 2]>>,
    /// The pairs that came in as fast as an impact in this substep, and that the contact solver stopped.
    pub landings: Scratch<Vec<[u32; 2]>>,
    /// The places of the pairs that may become such.
    arrivals: Scratch<Vec<(PairKind, u32)>>,
}

impl ContactGroup {
    /// Prepares the substep and lists the [`Self::impact_candidates`]. `is_unbooked` says that the last substep's
    /// impulses are not in the step's sums yet. Returns whether the position passes are needed.
    pub fn prepare(
        &mut self,
        level: Level,
        context: &ContactContext,
        start: SubstepStart,
        velocity_changes: &mut [Quad],
        is_unbooked: bool,
    ) -> bool {
        self.impact_candidates.clear();
        self.partial_passes_left = 0;
        let mut overlaps = false;
        dispatch!(level, simd => for_each_list!(self.list, iter_mut, |kind, batches| {
            let agenda = &mut self.agendas[kind.index()];
            agenda.clear();
            for (index, batch) in batches.iter_mut().enumerate() {
                if is_unbooked {
                    count_substep(simd, batch);
                }
                let findings = batch.prepare(simd, context, &start.evened(), velocity_changes, kind.against_static);
                overlaps |= findings.overlaps;
                if batch.pairs().any_resting {
                    // Static bodies must take back at once what the pass has pushed into them.
                    agenda.add(index, batch.pairs().colour, findings.overlaps | kind.against_static);
                }
                for lane in set_lanes(findings.candidates) {
                    self.impact_candidates.push(batch.pairs().slots[lane]);
                }
                for lane in set_lanes(findings.arrivals) {
                    self.arrivals.push((kind, (index * WIDTH + lane) as u32));
                }
            }
        }));
        overlaps
    }

    /// Lists the [`Self::landings`], after the last velocity pass.
    pub fn keep_landings(&mut self) {
        fn landed(batches: &[impl Batch], place: u32) -> Option<[u32; 2]> {
            let (batch, lane) = (&batches[place as usize / WIDTH], place as usize % WIDTH);
            batch.has_landed(lane).then(|| batch.pairs().slots[lane])
        }
        self.landings.clear();
        for (kind, place) in self.arrivals.drain(..) {
            let layer = usize::from(kind.against_static);
            self.landings.extend(if kind.has_face {
                landed(&self.list.faces[layer], place)
            } else {
                landed(&self.list.discs[layer], place)
            });
        }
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

    /// One velocity pass over the contacts with static bodies alone.
    pub fn solve_against_static(&mut self, level: Level, velocity_changes: &mut [Quad], effort: Effort) -> f32 {
        for_each_list!(self.list, iter, |kind, _| match kind.against_static {
            true => self.agendas[kind.index()].unsettle(),
            false => self.agendas[kind.index()].settle(),
        });
        self.partial_passes_left = 0;
        self.solve_unsettled(level, velocity_changes, effort, false)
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
    pub fn solve_positions(&self, level: Level, corrections: &mut [Quad], among: Among) -> f32 {
        dispatch!(level, simd => {
            let mut largest = Float::splat(simd, 0.0);
            for_each_list!(self.list, iter, |kind, batches| {
                largest = largest.max(self.agendas[kind.index()].solve_positions(simd, batches, corrections, among));
            });
            largest.reduce_max()
        })
    }

    /// Adds the impulses of the substeps since the last call to the bodies' tallies.
    pub fn hand_in_sums(&mut self, level: Level, tallies: &mut [Quad]) {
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
