//! The vertices as flat arrays, and their free motion.
//!
//! A row is cut into eight strips, one to a lane: block j holds column j of every strip. The neighbours of a
//! block's eight vertices are then another whole block, so eight links are solved with no gathering. Only at the
//! seam between two strips is the neighbour one lane over.

use bevy::prelude::*;
use fearless_simd::{f32x8, prelude::*};

use super::{
    Layout,
    lanes::{Floats, LANES, Slots, Vectors, Wide},
};

/// A bend link skips a column, and its two ends must fall in different blocks.
const NARROWEST_STRIP: usize = 3;
/// A sheet is cut into a band for every so many rows, which workers share, up to the second number of bands. They depend on
/// the grid alone, so the number of workers changes no result.
const BANDS: [usize; 2] = [32, 8];

#[derive(Default)]
pub(super) struct Particles {
    /// Columns in a strip, which is also blocks in a row.
    pub(super) strip: usize,
    /// A power of two.
    pub(super) bands: usize,
    /// The slot of each vertex, by its index.
    pub(super) slots: Vec<usize>,
    pub(super) position: Vec<Vectors>,
    /// The position when the substep began.
    pub(super) previous: Vec<Vectors>,
    pub(super) velocity: Vec<Vectors>,
    /// Zero for a pin, and in the lanes past the end of a row.
    pub(super) inverse_mass: Vec<Floats>,
    /// Force × h² summed over the substeps so far, in kg·m. It is complete only for pins.
    pub(super) load: Vec<Vectors>,
    /// The u that the threads gave the links along the row and along the column from each block.
    pub(super) pushes: Vec<[Floats; 2]>,
}

impl Particles {
    pub(super) fn new(layout: &Layout) -> Self {
        let strip = layout.side().div_ceil(LANES).max(NARROWEST_STRIP);
        let slot = |(row, column): (usize, usize)| (row * strip + column % strip) * LANES + column / strip;
        let zeros = vec![Vectors::default(); layout.side() * strip];
        Self {
            strip,
            bands: 1 << (layout.side() / BANDS[0]).clamp(1, BANDS[1]).ilog2(),
            pushes: vec![Default::default(); zeros.len()],
            slots: (0..layout.side().pow(2)).map(|index| slot(layout.row_and_column(index))).collect(),
            inverse_mass: vec![Floats::default(); zeros.len()],
            position: zeros.clone(),
            previous: zeros.clone(),
            velocity: zeros.clone(),
            load: zeros,
        }
    }

    /// Verlet's x' = x + (x − x₋)·decay + g·h², with x − x₋ kept as v·h.
    #[inline(always)]
    pub(super) fn predict<S: Simd>(&mut self, simd: S, h: f32, decay: f32, gravity: Vec3) {
        let kick = Wide::splat(simd, gravity * h);
        let (one, zero) = (f32x8::splat(simd, 1.0), f32x8::splat(simd, 0.0));
        for block in 0..self.position.len() {
            let is_free = self.inverse_mass[block].load(simd).simd_gt(zero).select(one, zero);
            let velocity = (self.velocity[block].load(simd) * decay + kick) * is_free;
            self.previous[block] = self.position[block];
            self.position[block].accumulate(velocity * h);
            self.velocity[block].store(velocity);
        }
    }

    /// Turns the corrections into velocity. This equals v = (x − x₋)/h, but keeps the digits of gravity and damping
    /// that are too fine for a position.
    #[inline(always)]
    pub(super) fn update_velocities<S: Simd>(&mut self, simd: S, h: f32) {
        for block in 0..self.position.len() {
            let predicted = self.previous[block].load(simd) + self.velocity[block].load(simd) * h;
            self.velocity[block].accumulate((self.position[block].load(simd) - predicted) * h.recip());
        }
    }

    /// Applies the impulse of the threads along the rows (0) or the columns (1), and notes their links' `push`.
    #[inline(always)]
    pub(super) fn pull_on<S: Simd>(&mut self, block: usize, impulse: Wide<S>, family: usize, push: f32x8<S>) {
        self.position[block].accumulate(impulse * self.inverse_mass[block].load(push.simd));
        self.load[block].accumulate(impulse);
        self.pushes[block][family].store(push);
    }

    /// How far a vertex has come in this substep.
    #[inline(always)]
    pub(super) fn travel(&self, slot: usize) -> Vec3 {
        self.position.at(slot) - self.previous.at(slot)
    }

    /// Moves a vertex in inverse proportion to its mass.
    #[inline(always)]
    pub(super) fn push(&mut self, slot: usize, mass_times_shift: Vec3) {
        self.shift(slot, mass_times_shift * self.inverse_mass.at(slot));
    }

    #[inline(always)]
    pub(super) fn shift(&mut self, slot: usize, by: Vec3) {
        let moved = self.position.at(slot) + by;
        self.position.set(slot, moved);
    }
}
