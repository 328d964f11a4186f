//! The pairs of one tile or seam in their batches, and how they are listed anew.

use std::{hint::select_unpredictable, ops::Range};

use super::{
    batch::{Batch, ContactContext},
    colouring::Colouring,
    directory::{Directory, Lookup, Neighbour},
    discs::DiscBatch,
    faces::FaceBatch,
    place::{KINDS, PairKind, Place, UNBATCHED},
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

/// Evaluates an expression on the batch and the lane at a [`Place`].
macro_rules! at_place {
    ($list:expr, $place:expr, |$batch:ident, $lane:ident| $body:expr) => {{
        let (PairKind { against_static, has_face }, position) = ($place.kind(), $place.position());
        let (layer, index, $lane) = (usize::from(against_static), position / WIDTH, position % WIDTH);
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
    /// The number of pairs in those.
    len: usize,
    /// It also has the pairs that only *pass*. They do not meet unless one of the bodies leaves its course, and then looks
    /// for itself.
    directory: Directory,
    /// A giant and a body in its box that do not meet unless one of them escapes.
    out_of_reach: Vec<[u32; 2]>,

    /// The pairs of the next list: as they were found, and by kind.
    proposed: Scratch<Vec<[u32; 2]>>,
    lists: Scratch<Vec<u8>>,
    pending: Scratch<[Vec<[u32; 2]>; KINDS + 1]>,
    warm_starts: Scratch<Vec<WarmStart>>,
    /// The impulses of the list before, by kind and place.
    former: Scratch<[Vec<WarmStart>; KINDS + 1]>,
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
        inherit: Option<impl Fn([u32; 2], Option<WarmStart>) -> WarmStart>,
    ) {
        self.sort_proposed(context, bodies.clone(), outlook, admit);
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
        self.lists.resize(self.proposed.len(), 0);
        let (proposed, lists, mut kept) = (&mut self.proposed[..], &mut self.lists[..], 0);
        for index in 0..proposed.len() {
            if are_few && let Some(later) = proposed.get(index + PAIRS_AHEAD) {
                for slot in later.map(|slot| slot as usize) {
                    prefetch(&context.properties[slot]);
                    prefetch(&context.fat_aabbs[slot]);
                }
            }
            let Some(pair) = admit(proposed[index]) else { continue };
            let ([a, b], fat_aabbs) = (context.properties_of(pair), pair.map(|slot| &context.fat_aabbs[slot as usize]));
            let kind = PairKind { against_static: a.is_static(), has_face: a.hull.is_some() | b.hull.is_some() };
            let has_giant =
                !kind.against_static && larger(a.radius, b.radius) > outlook.giant_beside(smaller(a.radius, b.radius));
            if has_giant && !FatAabb::may_reach([(fat_aabbs[0], a), (fat_aabbs[1], b)]) {
                self.out_of_reach.push(pair);
                continue;
            }
            let passes = !kind.against_static & !fat_aabbs[0].may_meet(fat_aabbs[1], a.radius + b.radius, horizon);
            (proposed[kept], lists[kept]) = (pair, select_unpredictable(passes, UNBATCHED, kind.index()) as u8);
            kept += 1;
        }
        // In the same loop, each pair would wait for the one before.
        proposed[..kept].iter().zip(lists).for_each(|(pair, list)| self.pending[usize::from(*list)].push(*pair));
        self.proposed.clear();
    }

    fn find_warm_starts(&mut self, inherit: Option<impl Fn([u32; 2], Option<WarmStart>) -> WarmStart>) {
        // Read in their order, the batches come from memory much sooner than pair by pair.
        for_each_list!(self, iter, |kind, batches| {
            let former = &mut self.former[kind.index()];
            former.clear();
            batches.iter().for_each(|batch| former.extend((0..WIDTH).map(|lane| batch.warm(lane))));
        });
        self.former[UNBATCHED].resize(1, WarmStart::default());
        let former = |place: Place| self.former[place.list()][place.position()];
        self.warm_starts.clear();
        for pairs in &self.pending[..KINDS] {
            let places = pairs.iter().map(|pair| self.directory.place_of(*pair));
            match &inherit {
                None => self.warm_starts.extend(places.map(former)),
                Some(inherit) => self
                    .warm_starts
                    .extend(pairs.iter().zip(places).map(|(pair, place)| inherit(*pair, place.batched().map(former)))),
            }
        }
    }

    fn fill_batches(&mut self, context: &ContactContext, bodies: Range<usize>, indexing: Indexing) {
        self.directory.reset(bodies.clone());
        self.len = self.warm_starts.len();
        let mut inherited = &self.warm_starts[..];
        for_each_list!(self, iter_mut, |kind, batches| {
            let pairs = &mut self.pending[kind.index()];
            let own;
            (own, inherited) = inherited.split_at(pairs.len());
            let places = self.colouring.arrange(pairs, own, bodies.clone(), batches);
            self.directory
                .extend(pairs.iter().zip(places).map(|(pair, place)| (*pair, Place::new(kind, *place as usize))));
            for ((pair, place), warm) in pairs.drain(..).zip(places).zip(own) {
                let (batch, lane) = (&mut batches[*place as usize / WIDTH], *place as usize % WIDTH);
                batch.pairs_mut().slots[lane] = pair;
                batch.pairs_mut().len += 1;
                batch.fill(lane, *warm, context, indexing);
            }
        });
        self.directory.extend(self.pending[UNBATCHED].drain(..).map(|pair| (pair, Place::NONE)));
        self.directory.sort();
    }

    /// Forgets the pairs and keeps the memory.
    pub fn clear(&mut self) {
        self.discs.iter_mut().for_each(Vec::clear);
        self.faces.iter_mut().for_each(Vec::clear);
        self.len = 0;
        self.directory.reset(0..0);
        self.out_of_reach.clear();
    }

    /// The impulses of a pair, if it is listed.
    #[inline(always)]
    pub fn warm(&self, pair: [u32; 2]) -> Option<WarmStart> {
        self.directory.place_of(pair).batched().map(|place| self.warm_at(place))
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

    pub fn prefetch_neighbours_of(&self, slot: u32, lookup: Lookup) {
        self.directory.prefetch(slot, lookup);
    }

    #[inline(always)]
    pub fn neighbours_of(&self, slot: u32) -> &[Neighbour] {
        self.directory.neighbours_of(slot)
    }

    /// Every two bodies whose boxes overlap.
    pub fn neighbours(&self) -> impl Iterator<Item = [u32; 2]> + '_ {
        self.directory.pairs().chain(self.out_of_reach.iter().copied())
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Every pair with its impulses.
    pub fn pairs(&self) -> impl Iterator<Item = ([u32; 2], WarmStart)> + '_ {
        fn of(batch: &impl Batch) -> impl Iterator<Item = ([u32; 2], WarmStart)> + '_ {
            (0..batch.pairs().len).map(|lane| (batch.pairs().slots[lane], batch.warm(lane)))
        }
        self.discs.iter().flatten().flat_map(of).chain(self.faces.iter().flatten().flat_map(of))
    }

    pub fn bytes(&self) -> usize {
        let mut bytes = self.directory.bytes() + size_of_val(self.out_of_reach.as_slice());
        for_each_list!(self, iter, |_, batches| bytes += size_of_val(batches.as_slice()));
        bytes
    }
}
