//! Finds the pairs of a body, and where they are kept.

use std::ops::Range;

use crate::physics::prefetch::prefetch;

const NONE: u32 = u32::MAX;
/// With more than so many bodies for each pair, it is quicker to empty their lists pair by pair.
const SPARSE: usize = 16;

/// For each body, a linked list of its pairs. Those lists are short and lie close together, which makes them quicker
/// than a hash table.
#[derive(Clone, Default)]
pub struct Directory<T> {
    first_slot: usize,
    newest: Vec<u32>,
    entries: Vec<PairEntry<T>>,
}

#[derive(Clone, Copy, Default)]
struct PairEntry<T> {
    pair: [u32; 2],
    /// The entry before this one in each body's list.
    before: [u32; 2],
    place: T,
}

/// The two reads that lead to a body's pairs. The second can be fetched without a wait only once the first has come.
#[derive(Clone, Copy)]
pub enum Lookup {
    Index,
    /// Its newest pair. The others mostly lie close to that.
    Entry,
}

impl<T: Copy> Directory<T> {
    /// Empties it for the pairs of these slots.
    pub fn reset(&mut self, slots: Range<usize>) {
        // A seam has few pairs among many bodies.
        if self.entries.len() * SPARSE > self.newest.len() {
            self.newest.clear();
        } else {
            for slot in self.entries.iter().flat_map(|entry| entry.pair) {
                if let Some(newest) = self.newest.get_mut((slot as usize).wrapping_sub(self.first_slot)) {
                    *newest = NONE;
                }
            }
        }
        self.first_slot = slots.start;
        self.entries.clear();
        self.newest.resize(slots.len(), NONE);
    }

    pub fn insert(&mut self, pair: [u32; 2], place: T) {
        let before = pair.map(|slot| {
            let newest = self.newest.get_mut((slot as usize).wrapping_sub(self.first_slot));
            newest.map_or(NONE, |newest| std::mem::replace(newest, self.entries.len() as u32))
        });
        self.entries.push(PairEntry { pair, before, place });
    }

    pub fn pairs_of(&self, slot: u32) -> impl Iterator<Item = ([u32; 2], T)> + '_ {
        let mut next = self.newest.get((slot as usize).wrapping_sub(self.first_slot)).copied().unwrap_or(NONE);
        std::iter::from_fn(move || {
            let entry = self.entries.get(next as usize)?;
            next = entry.before[usize::from(entry.pair[1] == slot)];
            Some((entry.pair, entry.place))
        })
    }

    pub fn prefetch(&self, slot: u32, lookup: Lookup) {
        let Some(newest) = self.newest.get((slot as usize).wrapping_sub(self.first_slot)) else { return };
        match lookup {
            Lookup::Index => prefetch(newest),
            Lookup::Entry => self.entries.get(*newest as usize).into_iter().for_each(prefetch),
        }
    }

    pub fn pairs(&self) -> impl Iterator<Item = [u32; 2]> + '_ {
        self.entries.iter().map(|entry| entry.pair)
    }

    pub fn get(&self, pair: [u32; 2]) -> Option<T> {
        self.pairs_of(pair[1]).find(|(listed, _)| listed[0] == pair[0]).map(|(_, place)| place)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.newest.as_slice()) + size_of_val(self.entries.as_slice())
    }
}
