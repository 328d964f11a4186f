//! Sorts pairs into colours in which no moving body appears twice, so that any eight of a colour make a batch.

use super::{batch::Batch, place::PairKind, warm_start::WarmStart};
use crate::physics::bodies::solver::lanes::WIDTH;

/// Each colour has its loaded pairs first, then those that only rest, then the others. The passes skip a batch in which
/// nothing happens, and this puts the idle pairs together.
const RANKS: usize = 3;

fn rank(warm: &WarmStart) -> usize {
    let WarmStart { normal: [left, right], resting, .. } = *warm;
    usize::from((left == 0.0) & (right == 0.0)) + usize::from(!(resting[0] | resting[1]))
}

#[derive(Default)]
pub struct Colouring {
    /// For each body, a bit for each of the first 64 colours that it has, and how many further ones it has used up.
    taken: Vec<(u64, u32)>,
    /// For each pair, its place in `next`.
    lists: Vec<u32>,
    /// For each rank of each colour, the next free place.
    next: Vec<u32>,
}

impl Colouring {
    /// Replaces `batches` with empty ones for `pairs`, and returns each pair's place in them: its batch times
    /// [`WIDTH`], plus its lane. `bodies` are the slots of the moving bodies that may appear.
    pub fn arrange<B: Batch>(
        &mut self,
        kind: PairKind,
        pairs: &[[u32; 2]],
        warm_starts: &[WarmStart],
        bodies: std::ops::Range<usize>,
        batches: &mut Vec<B>,
    ) -> &[u32] {
        // The last entry stands for all static and driven bodies, and is cleared after every use.
        let nobody = bodies.len();
        self.taken.resize(nobody + 1, (0, 0));
        let index = |slot: u32| slot as usize - bodies.start;
        let indices = |[a, b]: &[u32; 2]| [if kind.against_static { nobody } else { index(*a) }, index(*b)];
        self.lists.clear();
        self.next.clear();
        for ([a, b], warm) in pairs.iter().map(indices).zip(warm_starts) {
            let mut colour = (self.taken[a].0 | self.taken[b].0).trailing_ones();
            if colour < u64::BITS {
                self.taken[a].0 |= 1 << colour;
                self.taken[b].0 |= 1 << colour;
            } else {
                let further = self.taken[a].1.max(self.taken[b].1);
                (self.taken[a].1, self.taken[b].1) = (further + 1, further + 1);
                colour += further;
            }
            self.taken[nobody] = (0, 0);
            let first = RANKS * colour as usize;
            if self.next.len() <= first {
                self.next.resize(first + RANKS, 0);
            }
            self.lists.push((first + rank(warm)) as u32);
            self.next[first + rank(warm)] += 1;
        }
        for [a, b] in pairs.iter().map(indices) {
            (self.taken[a], self.taken[b]) = ((0, 0), (0, 0));
        }

        let mut places = 0;
        batches.clear();
        for (colour, ranks) in self.next.as_chunks_mut::<RANKS>().0.iter_mut().enumerate() {
            for next in ranks {
                places += std::mem::replace(next, places);
            }
            places = places.next_multiple_of(WIDTH as u32);
            let first = batches.len();
            batches.resize_with(places as usize / WIDTH, B::default);
            batches[first..].iter_mut().for_each(|batch| batch.pairs_mut().colour = colour as u16);
        }
        for list in &mut self.lists {
            let next = &mut self.next[*list as usize];
            *list = std::mem::replace(next, *next + 1);
        }
        &self.lists
    }
}
