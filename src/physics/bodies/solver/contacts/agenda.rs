//! The batches of one list that the passes must solve.

use fearless_simd::prelude::*;

use super::batch::{Along, Batch, Effort};
use crate::physics::{
    bodies::{
        solver::{
            lanes::{Float, Twist, Vector},
            solver_bodies::Quad,
        },
        tolerance::VELOCITY_CONVERGED,
    },
    prefetch::Ahead,
};

/// Nearly every operation on a batch waits for the one before. So this many batches of one colour go through each stage
/// of a pass together, and the processor works on one while another waits.
const ABREAST: usize = 4;

/// The batches of a position pass. A first one may skip moving bodies that overlap by no more than the slop.
#[derive(Clone, Copy)]
pub enum Among {
    Resting,
    Overlapping,
}

#[derive(Default)]
pub struct Agenda {
    /// Those in which a pair rests in this substep.
    resting: Vec<Entry>,
    /// Those of them whose last pass changed something that matters.
    unsettled: Vec<Entry>,
    /// Those that are [`Among::Overlapping`].
    overlapping: Vec<Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    batch: u32,
    colour: u32,
    is_settled: bool,
}

impl Agenda {
    pub fn clear(&mut self) {
        self.resting.clear();
        self.overlapping.clear();
    }

    pub fn add(&mut self, batch: usize, colour: u32, overlaps: bool) {
        let entry = Entry { batch: batch as u32, colour, is_settled: false };
        self.resting.push(entry);
        // Adding and taking back is quicker than a branch that cannot be predicted.
        self.overlapping.push(entry);
        self.overlapping.truncate(self.overlapping.len() - usize::from(!overlaps));
    }

    /// Makes the next velocity pass a whole one.
    pub fn unsettle(&mut self) {
        self.unsettled.clone_from(&self.resting);
    }

    /// Makes it skip all.
    pub fn settle(&mut self) {
        self.unsettled.clear();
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
        let still = Twist { linear: Vector { x: zero, y: zero }, angular: zero };
        let (mut found, mut largest) = ([([still; 2], Along { normal: [zero; 2], tangent: zero }); ABREAST], zero);
        let colours = self.unsettled.chunk_by_mut(|one, next| one.colour == next.colour);
        for abreast in colours.flat_map(|colour| colour.chunks_mut(ABREAST)) {
            for (entry, found) in abreast.iter().zip(&mut found) {
                *found = batches[entry.batch as usize].speeds(simd, velocity_changes, ahead);
            }
            for (entry, (_, along)) in abreast.iter_mut().zip(&mut found) {
                let correction;
                (*along, correction) = batches[entry.batch as usize].solve(simd, *along, effort, ahead);
                entry.is_settled = !correction.simd_gt(VELOCITY_CONVERGED).any_true();
                largest = largest.max(correction);
            }
            for (entry, (bodies, impulses)) in abreast.iter().zip(&found) {
                batches[entry.batch as usize].apply(simd, *bodies, *impulses, velocity_changes, ahead);
            }
        }
        self.drop_settled();
        largest
    }

    /// Returns each lane's largest correction, as a fraction of its size.
    #[inline(always)]
    pub fn solve_positions<S: Simd>(
        &self,
        simd: S,
        batches: &[impl Batch],
        corrections: &mut [Quad],
        among: Among,
    ) -> Float<S> {
        let mut largest = Float::splat(simd, 0.0);
        let entries = match among {
            Among::Resting => &self.resting,
            Among::Overlapping => &self.overlapping,
        };
        for entry in entries {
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
