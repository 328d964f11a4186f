//! Chooses the islands that are small enough for the direct solver, and puts their bodies in a good order.

use crate::physics::{
    bodies::{solver::joints::Joints, store::Store},
    union_find::UnionFind,
};

/// An island is small if it has no more bodies without links than the first, and no more in all than the second.
const LARGEST_ISLAND: [u32; 2] = [20, 160];
/// The most bodies in all small islands together.
const MOST_BODIES: usize = 256;

#[derive(Default)]
pub struct Grouping {
    islands: UnionFind,
    /// By the slot of an island's root.
    counts: Vec<Count>,
    /// Each connection in both directions, sorted.
    neighbours: Vec<[u32; 2]>,
    /// For each slot in a small island, that island's number and its place among the members.
    pub places: Vec<(u32, u32)>,
    /// The slots of the small islands, one island after another, and where each island ends.
    pub slots: Vec<u32>,
    pub ends: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct Count {
    loose: u32,
    all: u32,
    has_polygon: bool,
    has_web: bool,
}

impl Count {
    fn is_small(&self) -> bool {
        self.loose <= LARGEST_ISLAND[0] && self.all <= LARGEST_ISLAND[1] && !self.has_web
    }

    /// The lower, the more it needs the direct solver: lone discs are nearly as exact without it.
    fn rank(&self) -> usize {
        if self.all > self.loose { 0 } else { 2 - usize::from(self.has_polygon) }
    }
}

const UNPLACED: (u32, u32) = (u32::MAX, 0);

impl Grouping {
    /// Sets `is_direct` on the awake bodies. `pairs` are those of two awake bodies.
    pub fn choose<P: Iterator<Item = [u32; 2]>>(&mut self, store: &mut Store, joints: &Joints, pairs: impl Fn() -> P) {
        self.slots.clear();
        self.ends.clear();
        let (awake, bodies) = (store.awake, &mut store.properties[..store.awake]);
        let mut is_worth_a_look = awake <= MOST_BODIES;
        for body in bodies.iter_mut() {
            body.is_direct = false;
            is_worth_a_look |= body.is_linked || body.hull.is_some();
        }
        if !is_worth_a_look {
            return;
        }
        let connections = || pairs().chain(joints.connections().map(|ends| ends.map(|slot| slot as u32)));
        self.islands.reset(awake);
        connections().for_each(|[a, b]| self.islands.unite(a as usize, b as usize));
        self.counts.clear();
        self.counts.resize(awake, Count::default());
        for (slot, body) in bodies.iter().enumerate() {
            let count = &mut self.counts[self.islands.root(slot)];
            count.all += 1;
            count.loose += u32::from(!body.is_linked);
            count.has_polygon |= body.hull.is_some();
            count.has_web |= body.is_linked && joints.is_in_web(slot);
        }

        let mut ranked = [0; 3];
        self.counts
            .iter()
            .filter(|count| count.is_small())
            .for_each(|count| ranked[count.rank()] += count.all as usize);
        let ranks = if awake <= MOST_BODIES {
            3
        } else {
            (0..=2).rfind(|ranks| ranked[..*ranks].iter().sum::<usize>() <= MOST_BODIES).unwrap_or(0)
        };
        if ranked[..ranks].iter().all(|bodies| *bodies == 0) {
            return;
        }
        for (slot, body) in bodies.iter_mut().enumerate() {
            let count = self.counts[self.islands.root(slot)];
            body.is_direct = count.is_small() && count.rank() < ranks;
        }
        self.neighbours.clear();
        let chosen = connections().filter(|[a, _]| bodies[*a as usize].is_direct);
        self.neighbours.extend(chosen.flat_map(|[a, b]| [[a, b], [b, a]]));
        self.neighbours.sort_unstable();
        self.places.clear();
        self.places.resize(awake, UNPLACED);
        for slot in (0..awake).filter(|slot| bodies[*slot].is_direct) {
            if self.places[slot] == UNPLACED {
                self.list_island(slot as u32);
            }
        }
    }

    /// Breadth first from a far end, so that neighbours get rows close to each other.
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
