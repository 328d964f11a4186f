//! The pairs of one tile or seam in their batches.

use super::{
    batch::Batch,
    directory::{Directory, Lookup, Neighbour},
    discs::DiscBatch,
    faces::FaceBatch,
    place::{PairKind, Place},
    warm_start::WarmStart,
};
use crate::physics::bodies::solver::lanes::WIDTH;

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
    pub(super) len: usize,
    /// It also has the pairs that only *pass*. They do not meet unless one of the bodies leaves its course, and then looks
    /// for itself.
    pub(super) directory: Directory,
    /// A giant and a body in its box that do not meet unless one of them escapes.
    pub(super) out_of_reach: Vec<[u32; 2]>,
}

impl ContactList {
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
