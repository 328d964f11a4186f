//! Lists islands breadth first from a far end. Neighbours then get rows close to each other, which keeps the matrix narrow.

const UNPLACED: (u32, u32) = (u32::MAX, 0);

#[derive(Default)]
pub struct Ordering {
    /// Each connection in both directions, sorted.
    neighbours: Vec<[u32; 2]>,
    /// For each slot that is listed, its island's number and its place among the members.
    pub places: Vec<(u32, u32)>,
    /// The slots, one island after another, and where each island ends.
    pub slots: Vec<u32>,
    pub ends: Vec<usize>,
}

impl Ordering {
    pub fn clear(&mut self) {
        self.slots.clear();
        self.ends.clear();
    }

    /// Lists the islands of the `seeds`, among so many `slots`.
    pub fn list(
        &mut self,
        slots: usize,
        connections: impl Iterator<Item = [u32; 2]>,
        seeds: impl Iterator<Item = usize>,
    ) {
        self.clear();
        self.neighbours.clear();
        self.neighbours.extend(connections.flat_map(|[a, b]| [[a, b], [b, a]]));
        self.neighbours.sort_unstable();
        self.places.clear();
        self.places.resize(slots, UNPLACED);
        for seed in seeds {
            if self.places[seed] == UNPLACED {
                self.list_island(seed as u32);
            }
        }
    }

    /// The slots of each.
    pub fn islands(&self) -> impl Iterator<Item = &[u32]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(start, end)| &self.slots[*start..*end])
    }

    /// Puts an island in the order of a `key` of its slots instead.
    pub fn sort(&mut self, island: usize, key: impl Fn(u32) -> f64) {
        let start = island.checked_sub(1).map_or(0, |last| self.ends[last]);
        let slots = &mut self.slots[start..self.ends[island]];
        slots.sort_unstable_by(|a, b| key(*a).total_cmp(&key(*b)).then(a.cmp(b)));
        slots.iter().zip(1..).for_each(|(slot, place)| self.places[*slot as usize].1 = place);
    }

    fn list_island(&mut self, seed: u32) {
        let first = self.slots.len();
        let far_end = self.search_from(seed);
        self.slots.drain(first..).for_each(|slot| self.places[slot as usize] = UNPLACED);
        self.search_from(far_end);
        self.ends.push(self.slots.len());
    }

    /// Returns the last body that it reaches.
    fn search_from(&mut self, seed: u32) -> u32 {
        let (island, first) = (self.ends.len() as u32, self.slots.len());
        self.places[seed as usize] = (island, 1);
        self.slots.push(seed);
        let (mut next, mut last) = (first, seed);
        while let Some(&slot) = self.slots.get(next) {
            let from = self.neighbours.partition_point(|[a, _]| *a < slot);
            for &[_, other] in self.neighbours[from..].iter().take_while(|[a, _]| *a == slot) {
                if self.places[other as usize] == UNPLACED {
                    self.slots.push(other);
                    self.places[other as usize] = (island, (self.slots.len() - first) as u32);
                }
            }
            (next, last) = (next + 1, slot);
        }
        last
    }
}
