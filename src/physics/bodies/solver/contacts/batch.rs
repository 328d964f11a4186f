//! What the solver asks of a batch of eight contacts.

use bevy::math::DVec2;
use fearless_simd::prelude::*;

use super::{breakaway::Proof, pairs::ContactPairs, warm_start::WarmStart};
use crate::physics::{
    bodies::{
        solver::{
            lanes::{Float, Twist, Vector},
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
    /// Those of the awake bodies that are in hand, and those of all others, each with their first slot.
    motions: [(usize, &'a [Motion]); 2],
    /// Those of the driven bodies, while their own tiles may be moving them.
    driven: &'a [Motion],
    pub properties: &'a [BodyProperties],
    pub fat_aabbs: &'a [FatAabb],
    pub belts: &'a [f64],
    pub surfaces: &'a Surfaces,
    /// The length of a substep.
    pub h: f64,
    pub proof: Proof,
}

impl<'a> ContactContext<'a> {
    pub fn new(store: &'a Store, surfaces: &'a Surfaces, h: f64) -> Self {
        let Store { motions, properties, fat_aabbs, belts, awake, .. } = store;
        Self {
            motions: [(0, &motions[..]), (*awake, &motions[*awake..])],
            driven: &[],
            properties,
            fat_aabbs,
            belts,
            surfaces,
            h,
            proof: Proof::ROUGH,
        }
    }

    /// Leaves out the awake bodies' motions, so that each tile may change its own.
    pub fn split(
        store: &'a mut Store,
        driven: &'a [Motion],
        surfaces: &'a Surfaces,
        h: f64,
    ) -> (Self, &'a mut [Motion]) {
        let Store { motions, properties, fat_aabbs, belts, awake, .. } = store;
        let (of_awake, others) = motions.split_at_mut(*awake);
        (
            Self {
                motions: [(0, &[]), (*awake, others)],
                driven,
                properties,
                fat_aabbs,
                belts,
                surfaces,
                h,
                proof: Proof::ROUGH,
            },
            of_awake,
        )
    }

    /// Puts back those from a slot on.
    pub fn with_motions(self, first_slot: usize, motions: &'a [Motion]) -> Self {
        Self { motions: [(first_slot, motions), self.motions[1]], ..self }
    }

    pub fn motion(&self, slot: usize) -> &Motion {
        if let Some(copy) = self.properties[slot].drive_index().and_then(|index| self.driven.get(index)) {
            return copy;
        }
        let (first, motions) = self.motions[usize::from(slot >= self.motions[1].0)];
        &motions[slot - first]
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
    /// The velocity changes may be carried into later substeps. A pass then gives the bodies the difference of two whole
    /// impulses, so that the roundings of a deep heap's loads cancel and do not add up.
    pub may_carry: bool,
}

impl Effort {
    /// For `some` of `all` the pairs. Seams get half the passes and so overshoot more readily: they count by themselves.
    pub fn new(all: usize, some: usize, may_carry: bool) -> Self {
        Self { has_many_pairs: all >= MANY_PAIRS, relaxation: if some >= HEAP { RELAXATION } else { 1.0 }, may_carry }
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

/// What measuring a batch found.
pub struct BatchFindings {
    /// A bit for each lane that may have an impact in this substep.
    pub candidates: u64,
    /// The same for lanes that come in as fast as an impact, and that the contact solver takes all the same.
    pub arrivals: u64,
    /// Whether any lane overlaps enough to need the position passes.
    pub overlaps: bool,
    /// A bit for each lane whose two bodies have exchanged their roles.
    pub flipped: u64,
}

pub trait Batch: Default {
    /// A kernel fetches a later batch a few lines at a time as it goes. All at once, they would fill the processor's
    /// queue and stall it.
    const AHEAD: Ahead = Ahead::by::<Self>(4);

    fn pairs(&self) -> &ContactPairs;

    fn pairs_mut(&mut self) -> &mut ContactPairs;

    /// Fetches what handing in the sums reads, of a later batch.
    fn fetch_later_sums(&self);

    /// Puts the pair that [`ContactPairs::slots`] names in its lane.
    fn fill(&mut self, lane: usize, warm: WarmStart, context: &ContactContext, indexing: Indexing);

    fn warm(&self, lane: usize) -> WarmStart;

    /// Whether a point that arrived in this substep now carries a load.
    fn has_landed(&self, lane: usize) -> bool;

    fn impulses<S: Simd>(&self, simd: S) -> Along<S>;

    /// The normal impulse of each pair.
    fn load<S: Simd>(&self, simd: S) -> Float<S>;

    /// Each normal impulse times the speed at which its point parted at the start of the substep.
    fn power<S: Simd>(&self, simd: S) -> Float<S>;

    /// Measures the contacts and decides which of them rest. The others lose their impulses.
    fn measure<S: Simd>(
        &mut self,
        simd: S,
        context: &ContactContext,
        start: &SubstepStart,
        against_static: bool,
    ) -> BatchFindings;

    /// Those of two normal impulses about each body's centre, unless they go through both centres.
    fn moments<S: Simd>(&self, simd: S, impulses: [Float<S>; 2]) -> Option<[Float<S>; 2]>;

    /// About the impulse that would change the speeds as much as this one does with these moments.
    fn bound<S: Simd>(&self, simd: S, impulse: Vector<S>, moments: [Float<S>; 2]) -> Float<S>;

    /// The first stage of a pass of sequential impulses: how fast the points part and slide with these velocity changes.
    /// Each stage fetches a part of the batch that lies `ahead`.
    fn speeds<S: Simd>(&mut self, simd: S, bodies: &mut [Twist<S>; 2], ahead: Option<Ahead>) -> Along<S>;

    /// The second: the changes of the impulses, and each pair's [`ContactPairs::unsettled`] speed, in m/s.
    fn solve<S: Simd>(
        &mut self,
        simd: S,
        speeds: Along<S>,
        effort: Effort,
        ahead: Option<Ahead>,
    ) -> (Along<S>, Float<S>);

    /// The third stage gives the changes to the bodies. See [`Effort::may_carry`].
    #[inline(always)]
    fn apply<S: Simd>(
        &self,
        simd: S,
        bodies: &mut [Twist<S>; 2],
        changes: Along<S>,
        may_carry: bool,
        ahead: Option<Ahead>,
    ) {
        let (pairs, Along { normal: [left, right], tangent }) = (self.pairs(), changes);
        if let Some(ahead) = ahead {
            pairs.fetch_friction(ahead);
        }
        if let Some(moments) = self.moments(simd, changes.normal) {
            pairs.turn(simd, bodies, moments);
        }
        let impulse = if may_carry {
            let now = self.impulses(simd);
            let before = pairs.impulse(simd, (now.normal[0] - left) + (now.normal[1] - right), now.tangent - tangent);
            pairs.impulse(simd, self.load(simd), now.tangent) - before
        } else {
            pairs.impulse(simd, left + right, tangent)
        };
        let levers = pairs.friction.levers(simd);
        pairs.push(simd, bodies, impulse);
        pairs.turn(simd, bodies, [levers[0] * tangent, levers[1] * tangent]);
    }

    /// One pass that moves overlapping bodies apart. Returns each pair's correction as a fraction of its size.
    fn solve_positions<S: Simd>(&self, simd: S, corrections: &mut [Quad]) -> Float<S>;
}
