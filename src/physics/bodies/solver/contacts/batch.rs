//! What the solver asks of a batch of eight contacts.

use bevy::math::DVec2;
use fearless_simd::prelude::*;

use super::{pairs::ContactPairs, warm_start::WarmStart};
use crate::physics::{
    bodies::{
        solver::{
            lanes::{Float, Twist},
            solver_bodies::{Indexing, Quad},
            starts::SubstepStart,
            surfaces::Surfaces,
        },
        store::{BodyProperties, FatAabb, Motion, Store},
    },
    prefetch::Ahead,
};

/// From so many pairs on, this is the [`Effort::relaxation`].
const HEAP: usize = 200;
const RELAXATION: f32 = 1.4;
/// And from so many on, this is [`Effort::settled`], and the contacts outgrow the cache.
const MANY_PAIRS: usize = 1000;
const SETTLED: f32 = 1e-3;

/// The bodies, by slot.
#[derive(Clone, Copy)]
pub struct ContactContext<'a> {
    pub motions: &'a [Motion],
    pub properties: &'a [BodyProperties],
    pub fat_aabbs: &'a [FatAabb],
    pub belts: &'a [f64],
    pub surfaces: &'a Surfaces,
    /// The length of a substep.
    pub h: f64,
}

impl<'a> ContactContext<'a> {
    pub fn new(store: &'a Store, surfaces: &'a Surfaces, h: f64) -> Self {
        let Store { motions, properties, fat_aabbs, belts, .. } = store;
        Self { motions, properties, fat_aabbs, belts, surfaces, h }
    }

    pub fn properties_of(&self, [a, b]: [u32; 2]) -> [&BodyProperties; 2] {
        [&self.properties[a as usize], &self.properties[b as usize]]
    }

    pub fn belt_speed(&self, pair: [u32; 2]) -> f64 {
        Store::belt_speed(self.belts, pair)
    }

    pub fn origins_of(&self, [a, b]: [u32; 2]) -> [DVec2; 2] {
        [self.fat_aabbs[a as usize].origin, self.fat_aabbs[b as usize].origin]
    }
}

/// How a velocity pass is made.
#[derive(Clone, Copy)]
pub struct Effort {
    pub has_many_pairs: bool,
    /// Discs correct their normal impulses by this many times what each alone would need: *over-relaxation*. A load then
    /// spreads through a heap in fewer passes. A stack of polygons would rock.
    pub relaxation: f32,
}

impl Effort {
    /// For `some` of `all` the pairs. Seams get half the passes and so overshoot more readily: they count by themselves.
    pub fn new(all: usize, some: usize) -> Self {
        Self { has_many_pairs: all >= MANY_PAIRS, relaxation: if some >= HEAP { RELAXATION } else { 1.0 } }
    }

    /// A change of an impulse by less than this share of its load has left it as it was.
    #[inline(always)]
    pub fn settled(self) -> f32 {
        if self.has_many_pairs { SETTLED } else { 0.0 }
    }
}

/// Speeds or impulses: along the normal at each of two points, and along the tangent.
#[derive(Clone, Copy)]
pub struct Along<S: Simd> {
    pub normal: [Float<S>; 2],
    pub tangent: Float<S>,
}

/// What preparing a batch found.
pub struct BatchFindings {
    /// A bit for each lane that may have an impact in this substep.
    pub candidates: u64,
    /// The same for lanes that come in as fast as an impact, and that the contact solver takes all the same.
    pub arrivals: u64,
    /// Whether any lane overlaps enough to need the position passes.
    pub overlaps: bool,
}

pub trait Batch: Default {
    /// A kernel fetches a later batch a few lines at a time as it goes. All at once, they would fill the processor's
    /// queue and stall it.
    const AHEAD: Ahead = Ahead::by::<Self>(2);

    fn pairs(&self) -> &ContactPairs;

    fn pairs_mut(&mut self) -> &mut ContactPairs;

    /// Fetches what handing in the sums reads, of a later batch.
    fn fetch_later_sums(&self);

    /// Puts the pair that [`ContactPairs::slots`] names in its lane.
    fn fill(&mut self, lane: usize, warm: WarmStart, context: &ContactContext, indexing: Indexing);

    fn warm(&self, lane: usize) -> WarmStart;

    /// Whether a point that arrived in this substep now carries a load.
    fn has_landed(&self, lane: usize) -> bool;

    /// The normal impulse of each pair.
    fn load<S: Simd>(&self, simd: S) -> Float<S>;

    /// Each normal impulse times the speed at which its point parted at the start of the substep.
    fn power<S: Simd>(&self, simd: S) -> Float<S>;

    /// Measures the contacts, decides which of them rest, and applies their last impulses to the velocity
    /// changes.
    fn prepare<S: Simd>(
        &mut self,
        simd: S,
        context: &ContactContext,
        start: &SubstepStart,
        velocity_changes: &mut [Quad],
        against_static: bool,
    ) -> BatchFindings;

    /// The first stage of a pass of sequential impulses: the bodies' velocity changes, and how fast the points part and
    /// slide with them. Each stage fetches a part of the batch that lies `ahead`.
    fn speeds<S: Simd>(
        &mut self,
        simd: S,
        velocity_changes: &[Quad],
        ahead: Option<Ahead>,
    ) -> ([Twist<S>; 2], Along<S>);

    /// The second: the changes of the impulses, and each pair's [`ContactPairs::unsettled`] speed, in m/s.
    fn solve<S: Simd>(
        &mut self,
        simd: S,
        speeds: Along<S>,
        effort: Effort,
        ahead: Option<Ahead>,
    ) -> (Along<S>, Float<S>);

    /// Applies the moments of the two normal impulses.
    fn turn<S: Simd>(&self, simd: S, bodies: &mut [Twist<S>; 2], impulses: [Float<S>; 2]);

    /// The third stage gives the changes to the bodies.
    #[inline(always)]
    fn apply<S: Simd>(
        &self,
        simd: S,
        mut bodies: [Twist<S>; 2],
        impulses: Along<S>,
        velocity_changes: &mut [Quad],
        ahead: Option<Ahead>,
    ) {
        if let Some(ahead) = ahead {
            self.pairs().fetch_friction(ahead);
        }
        self.turn(simd, &mut bodies, impulses.normal);
        self.pairs().push_and_rub(simd, &mut bodies, impulses.normal[0] + impulses.normal[1], impulses.tangent);
        self.pairs().scatter(simd, bodies, velocity_changes);
    }

    /// One pass that moves overlapping bodies apart. Returns each pair's correction as a fraction of its size.
    fn solve_positions<S: Simd>(&self, simd: S, corrections: &mut [Quad]) -> Float<S>;
}
