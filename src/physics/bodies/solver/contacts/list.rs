//! The pairs of one tile or seam in their batches, and how they are listed anew.

use std::{hint::select_unpredictable, ops::Range};

use super::{
    batch::{Batch, ContactContext},
    colouring::Colouring,
    directory::{Directory, Lookup},
    discs::DiscBatch,
    faces::FaceBatch,
    warm_start::WarmStart,
};
use crate::{
    math::{larger, smaller},
    physics::{
        bodies::{
            scratch::Scratch,
            solver::{lanes::WIDTH, solver_bodies::Indexing},
            store::{FatAabb, Outlook},
        },
        prefetch::{prefetch, read_through},
    },
};

pub const KINDS: usize = 4;
/// Until they are listed, the pairs that only pass are kept after those of each kind.
const PASSING: usize = KINDS;
/// With fewer pairs than this for each body, the bodies are fetched pair by pair, the second number ahead, and not all at once.
const FEW_PAIRS: usize = 2;
const PAIRS_AHEAD: usize = 16;

/// Runs a statement on each list of batches, in the order in which they are solved. Static bodies come last, so that
/// every pass ends with nothing moving into them.
macro_rules! for_each_list {
    ($list:expr, $iter:ident, |$kind:pat_param, $batches:pat_param| $body:expr) => {
        for (layer, (discs, faces)) in $list.discs.$iter().zip($list.faces.$iter()).enumerate() {
            let against_static = layer == 1;
            let ($kind, $batches) = (PairKind { against_static, has_face: false }, discs);
            $body;
            let ($kind, $batches) = (PairKind { against_static, has_face: true }, faces);
            $body;
        }
    };
}
pub(super) use for_each_list;

#[derive(Clone, Copy, Default)]
pub struct PairKind {
    pub against_static: bool,
    pub has_face: bool,
}

impl PairKind {
    pub fn index(self) -> usize {
        2 * usize::from(self.against_static) + usize::from(self.has_face)
    }
}

/// Where a pair is: its batch times [`WIDTH`], plus its lane, in the list of its kind.
pub type Place = (PairKind, u32);

/// Evaluates an expression on the batch and the lane at a [`Place`].
macro_rules! at_place {
    ($list:expr, $place:expr, |$batch:ident, $lane:ident| $body:expr) => {{
        let (PairKind { against_static, has_face }, place) = $place;
        let (layer, index, $lane) = (usize::from(against_static), place as usize / WIDTH, place as usize % WIDTH);
        if has_face {
            let $batch = &$list.faces[layer][index];
            $body
        } else {
            let $batch = &$list.discs[layer][index];
            $body
        }
    }};
}

/// A pair that may have an impact.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub pair: [u32; 2],
    /// Its resting impulse along the normal.
    pub load: f32,
}

#[derive(Clone, Default)]
pub struct ContactList {
    /// Between two moving bodies, and against a static one.
    pub(super) discs: [Vec<DiscBatch>; 2],
    pub(super) faces: [Vec<FaceBatch>; 2],
    places: Directory<Place>,
    /// Pairs that do not meet unless one of the bodies leaves its course, and then looks for itself.
    passing: Directory<()>,
    /// A giant and a body in its box that do not meet unless one of them escapes.
    out_of_reach: Vec<[u32; 2]>,

    /// The pairs of the next list: as they were found, and by kind.
    proposed: Scratch<Vec<[u32; 2]>>,
    pending: Scratch<[Vec<[u32; 2]>; KINDS + 1]>,
    warm_starts: Scratch<Vec<WarmStart>>,
    /// The impulses of the list before, by kind and place.
    former: Scratch<[Vec<WarmStart>; KINDS]>,
    colouring: Scratch<Colouring>,
}

impl ContactList {
    /// Adds to the pairs that [`Self::relist`] will use.
    pub fn propose(&mut self, pairs: &[[u32; 2]]) {
        self.proposed.extend_from_slice(pairs);
    }

    /// Replaces the pairs with the proposed ones. `admit` puts a pair in order, or drops it. `inherit` turns what the list
    /// remembers of a pair into what it starts from.
    pub fn relist(
        &mut self,
        context: &ContactContext,
        bodies: Range<usize>,
        (indexing, outlook): (Indexing, &Outlook),
        admit: impl Fn([u32; 2]) -> Option<[u32; 2]>,
        inherit: impl Fn([u32; 2], Option<WarmStart>) -> WarmStart,
    ) {
        self.sort_proposed(context, bodies.clone(), outlook, admit);
        self.passing.reset(bodies.clone());
        self.pending[PASSING].drain(..).for_each(|pair| self.passing.insert(pair, ()));
        self.find_warm_starts(inherit);
        self.fill_batches(context, bodies, indexing);
    }

    fn sort_proposed(
        &mut self,
        context: &ContactContext,
        bodies: Range<usize>,
        outlook: &Outlook,
        admit: impl Fn([u32; 2]) -> Option<[u32; 2]>,
    ) {
        let horizon = outlook.horizon as f32;
        self.out_of_reach.clear();
        let are_few = self.proposed.len() < FEW_PAIRS * bodies.len();
        if !are_few {
            read_through(&context.properties[bodies.clone()], |body| body.radius as f32);
            read_through(&context.fat_aabbs[bodies], |fat_aabb| fat_aabb.margin);
        }
        for (index, pair) in self.proposed.iter().enumerate() {
            if are_few && let Some(later) = self.proposed.get(index + PAIRS_AHEAD) {
                for slot in later.map(|slot| slot as usize) {
                    prefetch(&context.properties[slot]);
                    prefetch(&context.fat_aabbs[slot]);
                }
            }
            let Some(pair) = admit(*pair) else { continue };
            let ([a, b], fat_aabbs) = (context.properties_of(pair), pair.map(|slot| &context.fat_aabbs[slot as usize]));
            let kind = PairKind { against_static: a.is_static(), has_face: a.hull.is_some() | b.hull.is_some() };
            let has_giant =
                !kind.against_static && larger(a.radius, b.radius) > outlook.giant_beside(smaller(a.radius, b.radius));
            if has_giant && !FatAabb::may_reach([(fat_aabbs[0], a), (fat_aabbs[1], b)]) {
                self.out_of_reach.push(pair);
                continue;
            }
            let passes = !kind.against_static & !fat_aabbs[0].may_meet(fat_aabbs[1], a.radius + b.radius, horizon);
            self.pending[select_unpredictable(passes, PASSING, kind.index())].push(pair);
        }
        self.proposed.clear();
    }

    fn find_warm_starts(&mut self, inherit: impl Fn([u32; 2], Option<WarmStart>) -> WarmStart) {
        // Read in their order, the batches come from memory much sooner than pair by pair.
        for_each_list!(self, iter, |kind, batches| {
            let former = &mut self.former[kind.index()];
            former.clear();
            batches.iter().for_each(|batch| former.extend((0..WIDTH).map(|lane| batch.warm(lane))));
        });
        let former = |pair| self.places.get(pair).map(|(kind, place)| self.former[kind.index()][place as usize]);
        self.warm_starts.clear();
        for pairs in &self.pending[..KINDS] {
            self.warm_starts.extend(pairs.iter().map(|pair| inherit(*pair, former(*pair))));
        }
    }

    fn fill_batches(&mut self, context: &ContactContext, bodies: Range<usize>, indexing: Indexing) {
        self.places.reset(bodies.clone());
        let mut inherited = &self.warm_starts[..];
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
    }

    /// Forgets the pairs and keeps the memory.
    pub fn clear(&mut self) {
        self.discs.iter_mut().for_each(Vec::clear);
        self.faces.iter_mut().for_each(Vec::clear);
        self.places.reset(0..0);
        self.passing.reset(0..0);
        self.out_of_reach.clear();
    }

    /// The impulses of a pair, if it is listed.
    #[inline(always)]
    pub fn warm(&self, pair: [u32; 2]) -> Option<WarmStart> {
        self.places.get(pair).map(|place| self.warm_at(place))
    }

    #[inline(always)]
    fn warm_at(&self, place: Place) -> WarmStart {
        at_place!(self, place, |batch, lane| batch.warm(lane))
    }

    /// Its resting impulse along the normal.
    pub fn load_at(&self, place: Place) -> f32 {
        self.warm_at(place).load()
    }

    pub fn candidate_at(&self, place: Place) -> Candidate {
        let pair = at_place!(self, place, |batch, lane| batch.pairs().slots[lane]);
        Candidate { pair, load: self.load_at(place) }
    }

    /// The pair, if it [has landed](Batch::has_landed).
    pub fn landed_at(&self, place: Place) -> Option<[u32; 2]> {
        at_place!(self, place, |batch, lane| batch.has_landed(lane).then(|| batch.pairs().slots[lane]))
    }

    pub fn prefetch_pairs_of(&self, slot: u32, lookup: Lookup) {
        self.places.prefetch(slot, lookup);
        self.passing.prefetch(slot, lookup);
    }

    /// The pairs of a body that are in the batches.
    pub fn contacts_of(&self, slot: u32) -> impl Iterator<Item = ([u32; 2], Place)> + '_ {
        self.places.pairs_of(slot)
    }

    /// Those that only pass.
    pub fn passing_of(&self, slot: u32) -> impl Iterator<Item = [u32; 2]> + '_ {
        self.passing.pairs_of(slot).map(|(pair, ())| pair)
    }

    /// Every two bodies whose boxes overlap.
    pub fn neighbours(&self) -> impl Iterator<Item = [u32; 2]> + '_ {
        self.places.pairs().chain(self.passing.pairs()).chain(self.out_of_reach.iter().copied())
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

    pub fn bytes(&self) -> usize {
        let mut bytes = self.places.bytes() + self.passing.bytes() + size_of_val(self.out_of_reach.as_slice());
        for_each_list!(self, iter, |_, batches| bytes += size_of_val(batches.as_slice()));
        bytes
    }
}
