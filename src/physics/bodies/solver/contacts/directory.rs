//! Finds the pairs of a body, and where they are kept.

use std::{hint::select_unpredictable, ops::Range};

use super::place::Place;
use crate::physics::prefetch::prefetch;

/// With more than so many bodies for each pair, it is quicker to empty their spans pair by pair.
const SPARSE: usize = 16;
/// A search compares so many neighbours, whether or not a body has them all. The end of a loop could not be predicted.
const WINDOW: usize = 8;

/// The neighbours of each body lie side by side.
#[derive(Clone, Default)]
pub struct Directory {
    first_slot: usize,
    /// For each body, and last for all those of other slots, its part of the neighbours.
    spans: Vec<Span>,
    neighbours: Vec<Neighbour>,
    pairs: Vec<([u32; 2], Place)>,
}

#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    len: u32,
}

/// The other body of a pair.
#[derive(Clone, Copy, Default)]
pub struct Neighbour {
    pub slot: u32,
    pub place: Place,
}

/// The two reads that lead to a body's neighbours. The second can be fetched without a wait only once the first has come.
#[derive(Clone, Copy)]
pub enum Lookup {
    Span,
    Neighbours,
}

impl Directory {
    /// Empties it for the pairs of these slots.
    pub fn reset(&mut self, slots: Range<usize>) {
        // A seam has few pairs among many bodies.
        if self.pairs.len() * SPARSE > self.spans.len() {
            self.spans.clear();
        } else {
            let index = index_among(self.first_slot, &self.spans);
            self.pairs.iter().flat_map(|(pair, _)| pair).for_each(|slot| self.spans[index(*slot)] = Span::default());
        }
        self.first_slot = slots.start;
        self.pairs.clear();
        self.spans.resize(slots.len() + 1, Span::default());
    }

    /// They can be found after [`Self::sort`].
    pub fn extend(&mut self, pairs: impl Iterator<Item = ([u32; 2], Place)>) {
        self.pairs.extend(pairs);
    }

    /// A counting sort that visits only the bodies which have pairs.
    pub fn sort(&mut self) {
        self.neighbours.resize(2 * self.pairs.len() + WINDOW, Neighbour::default());
        let (index, spans, neighbours) =
            (index_among(self.first_slot, &self.spans), &mut self.spans[..], &mut self.neighbours[..]);
        self.pairs.iter().flat_map(|(pair, _)| pair).for_each(|slot| spans[index(*slot)].len += 1);
        let mut taken = 0;
        for &([a, b], place) in &self.pairs {
            for (own, slot) in [(a, b), (b, a)] {
                // A span is filled from its end, and gets that with its first pair.
                let span = &mut spans[index(own)];
                let is_new = span.start == 0;
                taken += select_unpredictable(is_new, span.len, 0);
                span.start = select_unpredictable(is_new, taken, span.start) - 1;
                neighbours[span.start as usize] = Neighbour { slot, place };
            }
        }
        spans[index(u32::MAX)] = Span::default();
    }

    #[inline(always)]
    pub fn neighbours_of(&self, slot: u32) -> &[Neighbour] {
        let Span { start, len } = self.span_of(slot);
        &self.neighbours[start as usize..][..len as usize]
    }

    /// The second body must be one of its slots.
    #[inline(always)]
    pub fn place_of(&self, [first, second]: [u32; 2]) -> Place {
        let Span { start, len } = self.span_of(second);
        let from_start = &self.neighbours[start as usize..];
        match from_start.first_chunk::<WINDOW>().filter(|_| len as usize <= WINDOW) {
            Some(window) => {
                let found = (0..WINDOW)
                    .fold(1 << (WINDOW - 1), |bits: u32, at| bits | u32::from(window[at].slot == first) << at);
                let at = found.trailing_zeros();
                let near = window[at as usize % WINDOW];
                select_unpredictable((at < len) & (near.slot == first), near.place, Place::NONE)
            }
            None => from_start[..len as usize].iter().find(|it| it.slot == first).map_or(Place::NONE, |it| it.place),
        }
    }

    #[inline(always)]
    fn span_of(&self, slot: u32) -> Span {
        self.spans.get((slot as usize).wrapping_sub(self.first_slot)).copied().unwrap_or_default()
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: u32, lookup: Lookup) {
        let Some(span) = self.spans.get((slot as usize).wrapping_sub(self.first_slot)) else { return };
        match lookup {
            Lookup::Span => prefetch(span),
            Lookup::Neighbours => {
                let Some(window) = self.neighbours[span.start as usize..].first_chunk::<WINDOW>() else { return };
                prefetch(&window[0]);
                prefetch(&window[WINDOW - 1]);
            }
        }
    }

    pub fn pairs(&self) -> impl Iterator<Item = [u32; 2]> + '_ {
        self.pairs.iter().map(|(pair, _)| *pair)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.spans.as_slice())
            + size_of_val(self.neighbours.as_slice())
            + size_of_val(self.pairs.as_slice())
    }
}

/// Where each slot's span is.
fn index_among(first_slot: usize, spans: &[Span]) -> impl Fn(u32) -> usize + use<> {
    let others = spans.len().saturating_sub(1);
    move |slot| (slot as usize).wrapping_sub(first_slot).min(others)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::{super::place::PairKind, *};

    #[test]
    fn it_finds_what_a_search_of_all_pairs_would_whatever_it_held_before() {
        let (mut random, mut directory) = (Xoshiro256PlusPlus::seed_from_u64(15), Directory::default());
        for round in 0..300 {
            let first = random.random_range(0..5_u32);
            let slots = first..first + random.random_range(1..40);
            // The slots just after the last stand for static bodies.
            let all = slots.clone().flat_map(|second| (second + 1..slots.end + 2).map(move |first| [first, second]));
            let listed = all.clone().filter(|_| random.random_bool([0.002, 0.1, 0.6][round / 4 % 3]));
            let pairs: Vec<_> = listed.zip(0..).map(|(pair, at)| (pair, Place::new(PairKind::default(), at))).collect();
            directory.reset(slots.start as usize..slots.end as usize);
            directory.extend(pairs.iter().copied());
            directory.sort();

            for pair in all {
                assert!(directory.place_of(pair).batched() == pairs.iter().find(|it| it.0 == pair).map(|it| it.1));
            }
            for slot in 0..slots.end + 2 {
                let own = pairs.iter().rev().filter(|(pair, _)| pair.contains(&slot) && slots.contains(&slot));
                let found = directory.neighbours_of(slot).iter().map(|it| (it.slot, it.place));
                assert!(found.eq(own.map(|([a, b], place)| (a + b - slot, *place))), "round {round}");
            }
        }
    }
}
