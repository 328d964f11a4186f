//! What the solver asks of a batch of eight contacts.

use bevy::math::DVec2;
use fearless_simd::prelude::*;

use super::{couple::Couples, lanes::Float, warm::Warm};
use crate::physics::bodies::solver::{
    broadphase::Leash,
    frame::{Indexing, Quad, Start},
    store::{Motion, Traits},
    surfaces::Surfaces,
};

/// The bodies, by slot.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub motions: &'a [Motion],
    pub traits: &'a [Traits],
    pub leashes: &'a [Leash],
    pub surfaces: &'a Surfaces,
    /// The length of a substep.
    pub h: f64,
}

impl Scene<'_> {
    pub fn traits_of(&self, [a, b]: [u32; 2]) -> [&Traits; 2] {
        [&self.traits[a as usize], &self.traits[b as usize]]
    }

    pub fn origins_of(&self, [a, b]: [u32; 2]) -> [DVec2; 2] {
        [self.leashes[a as usize].origin, self.leashes[b as usize].origin]
    }
}

/// What preparing a batch found.
pub struct Findings {
    /// A bit for each lane that may have an impact in this substep.
    pub suspects: u64,
    /// Whether any lane overlaps enough to need the position passes.
    pub overlaps: bool,
}

pub trait Batch: Default {
    fn couples(&self) -> &Couples;

    fn couples_mut(&mut self) -> &mut Couples;

    /// Puts the pair that [`Couples::slots`] names in its lane.
    fn fill(&mut self, lane: usize, warm: Warm, scene: &Scene, indexing: Indexing);

    fn warm(&self, lane: usize) -> Warm;

    /// The normal impulse of each pair.
    fn load<S: Simd>(&self, simd: S) -> Float<S>;

    /// Measures the contacts, decides which of them rest, and applies their last impulses to the kicks: the changes
    /// of velocity in this substep.
    fn prepare<S: Simd>(
        &mut self,
        simd: S,
        scene: &Scene,
        start: &Start,
        kicks: &mut [Quad],
        against_static: bool,
    ) -> Findings;

    /// One pass of sequential impulses. Returns the largest correction of each pair, in m/s.
    fn solve_velocities<S: Simd>(&mut self, simd: S, kicks: &mut [Quad]) -> Float<S>;

    /// One pass that moves overlapping bodies apart. Returns each pair's correction as a fraction of its size.
    fn solve_positions<S: Simd>(&self, simd: S, shifts: &mut [Quad]) -> Float<S>;
}
