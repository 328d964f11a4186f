//! The contacts inside one tile, or those across one seam between tiles.

use std::ops::Range;

use bevy::math::DVec2;
use fearless_simd::{Level, dispatch, prelude::*};

use super::{
    agenda::{Agenda, Among},
    batch::{Batch, ContactContext, Effort},
    colouring::Colouring,
    directory::Directory,
    discs::DiscBatch,
    faces::FaceBatch,
    warm_start::WarmStart,
};
use crate::physics::bodies::{
    scratch::Scratch,
    solver::{
        lanes::{Float, WIDTH, set_lanes},
        solver_bodies::{Indexing, Quad},
        starts::SubstepStart,
    },
    tolerance::VELOCITY_CONVERGED,
};

/// Among many pairs, after a velocity pass over all batches, up to so many skip those that have settled.
const PARTIAL_PASSES: u32 = 7;

/// Runs a statement on each list of batches, in the order in which they are solved. Static bodies come last, so that
/// every pass ends with nothing moving into them.
macro_rules! for_each_list {
    ($group:expr, $iter:ident, |$kind:pat_param, $batches:pat_param| $body:expr) => {
        for (layer, (discs, faces)) in $group.discs.$iter().zip($group.faces.$iter()).enumerate() {
            let against_static = layer == 1;
            let ($kind, $batches) = (PairKind { against_static, has_face: false }, discs);
            $body;
            let ($kind, $batches) = (PairKind { against_static, has_face: true }, faces);
            $body;
        }
    };
}

#[derive(Clone, Copy, Default)]
struct PairKind {
    against_static: bool,
    has_face: bool,
}

const KINDS: usize = 4;

impl PairKind {
    fn index(self) -> usize {
        2 * usize::from(self.against_static) + usize::from(self.has_face)
    }
}

#[derive(Clone, Default)]
pub struct ContactGroup {
    /// Between two moving bodies, and against a static one.
    discs: [Vec<DiscBatch>; 2],
    faces: [Vec<FaceBatch>; 2],
    /// Where each pair is.
    places: Directory<(PairKind, u32)>,
    /// Pairs that do not meet unless one of the bodies leaves its course, and then looks for itself.
    passing: Directory<()>,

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
    /// The pairs of the next list: as they were found, and by kind, with those that only pass last.
    proposed: Scratch<Vec<[u32; 2]>>,
    pending: Scratch<[Vec<[u32; 2]>; KINDS + 1]>,
    pending_warm_starts: Scratch<Vec<WarmStart>>,
    /// The impulses of the list before, by kind and place.
    former: Scratch<[Vec<WarmStart>; KINDS]>,
    colouring: Scratch<Colouring>,
}

impl ContactGroup {
    /// Adds a pair to the list that [`Self::relist`] will use.
    pub fn propose(&mut self, pair: [u32; 2]) {
        self.proposed.push(pair);
    }

    /// Replaces the pairs with the proposed ones. `admit` puts a pair in order, or drops it. `inherit` turns what the group
    /// remembers of a pair into what it starts from.
    pub fn relist(
        &mut self,
        context: &ContactContext,
        bodies: Range<usize>,
        (indexing, horizon): (Indexing, f32),
        admit: impl Fn([u32; 2]) -> Option<[u32; 2]>,
        inherit: impl Fn([u32; 2], Option<WarmStart>) -> WarmStart,
    ) {
        for pair in self.proposed.drain(..).filter_map(admit) {
            let ([a, b], fat_aabbs) = (context.properties_of(pair), pair.map(|slot| &context.fat_aabbs[slot as usize]));
            let kind = PairKind { against_static: a.is_static(), has_face: a.hull.is_some() | b.hull.is_some() };
            let passes = !kind.against_static & !fat_aabbs[0].may_meet(fat_aabbs[1], a.radius + b.radius, horizon);
            self.pending[std::hint::select_unpredictable(passes, KINDS, kind.index())].push(pair);
        }
        self.passing.reset(bodies.clone());
        self.pending[KINDS].drain(..).for_each(|pair| self.passing.insert(pair, ()));
        let mut warm_starts = std::mem::take(&mut *self.pending_warm_starts);
        // Read in their order, the batches come from memory much sooner than pair by pair.
        for_each_list!(self, iter, |kind, batches| {
            let former = &mut self.former[kind.index()];
            former.clear();
            batches.iter().for_each(|batch| former.extend((0..WIDTH).map(|lane| batch.warm(lane))));
        });
        let former = |pair| self.places.get(pair).map(|(kind, place)| self.former[kind.index()][place as usize]);
        for pairs in self.pending.iter() {
            warm_starts.extend(pairs.iter().map(|pair| inherit(*pair, former(*pair))));
        }
        self.places.reset(bodies.clone());
        let mut inherited = &warm_starts[..];
        for_each_list!(self, iter_mut, |kind, batches| {
            let pairs = &mut self.pending[kind.index()];
            let own;
            (own, inherited) = inherited.split_at(pairs.len());
            let places = self.colouring.arrange(pairs, own, bodies.clone(), batches);
            for ((pair, place), warm) in pairs.drain(..).zip(places).zip(own) {
                let (batch, lane) = (&mut batches[*place as usize / WIDTH], *place as usize % WIDTH);
                batch.pairs_mut().slots[lane] = pair;
                batch.pairs_mut().len += 1;
                batch.fill(lane, *warm, context, indexing);
                self.places.insert(pair, (kind, *place));
            }
        });
        debug_assert!(inherited.is_empty());
        warm_starts.clear();
        *self.pending_warm_starts = warm_starts;
    }

    /// Forgets the pairs and keeps the memory.
    pub fn clear(&mut self) {
        self.discs.iter_mut().for_each(Vec::clear);
        self.faces.iter_mut().for_each(Vec::clear);
        self.places.reset(0..0);
        self.passing.reset(0..0);
    }

    /// The impulses of a pair, if it is listed.
    #[inline(always)]
    pub fn warm(&self, pair: [u32; 2]) -> Option<WarmStart> {
        let (kind, place) = self.places.get(pair)?;
        let (layer, batch, lane) = (usize::from(kind.against_static), place as usize / WIDTH, place as usize % WIDTH);
        Some(if kind.has_face { self.faces[layer][batch].warm(lane) } else { self.discs[layer][batch].warm(lane) })
    }

    pub fn pairs_of(&self, slot: u32) -> impl Iterator<Item = [u32; 2]> + '_ {
        self.contacts_of(slot).chain(self.passing.pairs_of(slot).map(|(pair, ())| pair))
    }

    pub fn prefetch_pairs_of(&self, slot: u32) {
        self.places.prefetch(slot);
        self.passing.prefetch(slot);
    }

    /// Without those that only pass.
    pub fn contacts_of(&self, slot: u32) -> impl Iterator<Item = [u32; 2]> + '_ {
        self.places.pairs_of(slot).map(|(pair, _)| pair)
    }

    /// Every two bodies whose boxes overlap.
    pub fn neighbours(&self) -> impl Iterator<Item = [u32; 2]> + '_ {
        self.places.pairs().chain(self.passing.pairs())
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// Every pair with its impulses.
    pub fn pairs(&self) -> impl Iterator<Item = ([u32; 2], WarmStart)> + '_ {
        fn of(batch: &impl Batch) -> impl Iterator<Item = ([u32; 2], WarmStart)> + '_ {
            (0..batch.pairs().len).map(|lane| (batch.pairs().slots[lane], batch.warm(lane)))
        }
        self.discs.iter().flatten().flat_map(of).chain(self.faces.iter().flatten().flat_map(of))
    }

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
        dispatch!(level, simd => for_each_list!(self, iter_mut, |kind, batches| {
            let agenda = &mut self.agendas[kind.index()];
            agenda.clear();
            for (index, batch) in batches.iter_mut().enumerate() {
                if is_unbooked {
                    count_substep(simd, batch);
                }
                let findings = batch.prepare(simd, context, &start.evened(), velocity_changes, kind.against_static);
                overlaps |= findings.overlaps;
                if batch.pairs().any_resting {
                    agenda.add(index, batch.pairs().colour, findings.overlaps);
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
                landed(&self.faces[layer], place)
            } else {
                landed(&self.discs[layer], place)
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
        for_each_list!(self, iter, |kind, _| match kind.against_static {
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
            for_each_list!(self, iter_mut, |kind, batches| if !batches.is_empty() {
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
            for_each_list!(self, iter, |kind, batches| {
                largest = largest.max(self.agendas[kind.index()].solve_positions(simd, batches, corrections, among));
            });
            largest.reduce_max()
        })
    }

    /// Adds the impulses of the substeps since the last call to the bodies' tallies.
    pub fn hand_in_sums(&mut self, level: Level, tallies: &mut [Quad]) {
        dispatch!(level, simd => for_each_list!(self, iter_mut, |_, batches| for batch in batches {
            batch.fetch_later_sums();
            count_substep(simd, batch);
            self.heat_and_work += batch.pairs_mut().hand_in_sums(simd, tallies);
        }));
    }

    pub fn bytes(&self) -> usize {
        let mut bytes = size_of::<Self>() + self.places.bytes() + self.passing.bytes();
        for_each_list!(self, iter, |_, batches| bytes += size_of_val(batches.as_slice()));
        bytes
    }
}

#[inline(always)]
fn count_substep<S: Simd>(simd: S, batch: &mut impl Batch) {
    if batch.pairs().any_resting {
        let (load, power) = (batch.load(simd), batch.power(simd));
        batch.pairs_mut().count_substep(simd, load, power);
    }
}
