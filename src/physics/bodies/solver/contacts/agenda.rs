//! The batches of one list that the passes must solve.

use fearless_simd::prelude::*;

use super::batch::{Along, Batch, Effort};
use crate::physics::{
    bodies::{
        solver::{
            lanes::{Float, Twist},
            solver_bodies::Quad,
        },
        tolerance::VELOCITY_CONVERGED,
    },
    prefetch::Ahead,
};

/// Nearly every operation on a batch waits for the one before. So this many batches of one colour go through each stage
/// of a pass together, and the processor works on one while another waits.
const ABREAST: usize = 4;

#[derive(Default)]
pub struct Agenda {
    /// Those in which a pair rests in this substep.
    resting: Vec<Entry>,
    /// Those of them whose last pass changed something that matters.
    unsettled: Vec<Entry>,
}

#[derive(Clone, Copy)]
#[repr(align(8))]
struct Entry {
    batch: u32,
    colour: u16,
    is_settled: bool,
}

impl Agenda {
    pub fn clear(&mut self) {
        self.resting.clear();
    }

    #[inline(always)]
    pub fn add(&mut self, batch: usize, colour: u16, is_settled: bool) {
        self.resting.push(Entry { batch: batch as u32, colour, is_settled });
    }

    /// Makes the next velocity pass a whole one.
    pub fn unsettle(&mut self) {
        self.unsettled.clone_from(&self.resting);
    }

    /// Lets it skip those that were added as settled.
    pub fn keep_unsettled(&mut self) {
        self.unsettle();
        self.drop_settled();
    }

    /// A pass over the batches that have not settled. Returns each lane's largest correction, in m/s. `is_cold` says that
    /// they may have left the cache.
    #[inline(always)]
    pub fn solve_velocities<S: Simd, B: Batch>(
        &mut self,
        simd: S,
        batches: &mut [B],
        velocity_changes: &mut [Quad],
        effort: Effort,
        is_cold: bool,
    ) -> Float<S> {
        let (zero, ahead) = (Float::splat(simd, 0.0), is_cold.then_some(Ahead::by::<B>(ABREAST)));
        let (mut found, mut largest) =
            ([([Twist::zero(simd); 2], Along { normal: [zero; 2], tangent: zero }); ABREAST], zero);
        let colours = self.unsettled.chunk_by_mut(|one, next| one.colour == next.colour);
        for abreast in colours.flat_map(|colour| colour.chunks_mut(ABREAST)) {
            for (entry, (bodies, along)) in abreast.iter().zip(&mut found) {
                let batch = &mut batches[entry.batch as usize];
                *bodies = batch.pairs().gather(simd, velocity_changes);
                *along = batch.speeds(simd, bodies, ahead);
            }
            for (entry, (_, along)) in abreast.iter_mut().zip(&mut found) {
                let correction;
                (*along, correction) = batches[entry.batch as usize].solve(simd, *along, effort, ahead);
                entry.is_settled = !correction.simd_gt(VELOCITY_CONVERGED).any_true();
                largest = largest.max(correction);
            }
            for (entry, (mut bodies, impulses)) in abreast.iter().zip(found.iter().copied()) {
                let batch = &batches[entry.batch as usize];
                batch.apply(simd, &mut bodies, impulses, effort.may_carry, ahead);
                batch.pairs().scatter(simd, bodies, velocity_changes);
            }
        }
        self.drop_settled();
        largest
    }

    /// Returns each lane's largest correction, as a fraction of its size.
    #[inline(always)]
    pub fn solve_positions<S: Simd>(&self, simd: S, batches: &[impl Batch], corrections: &mut [Quad]) -> Float<S> {
        let mut largest = Float::splat(simd, 0.0);
        for entry in &self.resting {
            largest = largest.max(batches[entry.batch as usize].solve_positions(simd, corrections));
        }
        largest
    }

    /// It has no branch, since no processor could predict one.
    fn drop_settled(&mut self) {
        let mut kept = 0;
        for index in 0..self.unsettled.len() {
            let entry = self.unsettled[index];
            self.unsettled[kept] = entry;
            kept += usize::from(!entry.is_settled);
        }
        self.unsettled.truncate(kept);
    }
}
