//! Chooses the islands that are small enough for the direct solver.

use super::{
    blows::{Blow, Blows},
    ordering::Ordering,
    trains::Trains,
};
use crate::physics::{
    bodies::{
        settings::SolverSettings,
        solver::{broadphase::Broadphase, joints::Joints},
        store::Store,
    },
    union_find::UnionFind,
};

/// An island is small if it has no more bodies without links than the first, and no more in all than the second.
const LARGEST_ISLAND: [u32; 2] = [20, 160];
/// The most bodies in all small islands together: usually, and at rough settings.
pub const MOST_DIRECT: usize = 256;
const MOST_BODIES: [usize; 2] = [MOST_DIRECT, 64];
/// Linkages with more pairs that may touch are a heap and no small island: usually, and at rough settings. Each of a heap's
/// many impacts would be solved for the whole of it.
const HEAP: [u32; 2] = [128, 40];
/// A pair of moving polygons counts so often if one is part of a compound. The pieces of a cracked wall lie flush, and it takes
/// many factorisations to find which of their contacts carry the load.
const FLUSH: u32 = 3;
/// A [train](super::trains) has no more loose bodies than this.
const LONGEST_TRAIN: u32 = 1000;

#[derive(Default)]
pub struct Grouping {
    islands: UnionFind,
    /// By the slot of an island's root.
    counts: Vec<Count>,
    /// The root and the slot of each body in an island that may be a train.
    candidates: Vec<(usize, usize)>,
    pub ordering: Ordering,
}

#[derive(Clone, Copy, Default)]
struct Count {
    loose: u32,
    all: u32,
    /// Those that may touch.
    pairs: u32,
    is_heap: bool,
    has_polygon: bool,
    has_web: bool,
    is_near_track: bool,
    is_train: bool,
    blow: Option<Blow>,
}

impl Count {
    fn is_small(&self) -> bool {
        self.loose <= LARGEST_ISLAND[0] && self.all <= LARGEST_ISLAND[1] && !self.has_web && !self.is_heap
    }

    fn may_be_train(&self) -> bool {
        (LARGEST_ISLAND[0] + 1..=LONGEST_TRAIN).contains(&self.loose) && self.all - self.loose <= LARGEST_ISLAND[0]
    }

    /// The lower, the more it needs the direct solver: lone discs are nearly as exact without it.
    fn rank(&self) -> usize {
        if self.all > self.loose { 0 } else { 2 - usize::from(self.has_polygon) }
    }
}

impl Grouping {
    /// Sets `is_direct` on the awake bodies. `foresee` may add to the `blows` once the `trains` are known.
    pub fn choose(
        &mut self,
        store: &mut Store,
        joints: &Joints,
        broadphase: &Broadphase,
        (settings, has_tracks): (&SolverSettings, bool),
        (trains, blows): (&mut Trains, &mut Blows),
        foresee: impl FnOnce(&mut Blows, &Trains, &Store),
    ) {
        self.ordering.clear();
        trains.clear();
        let is_rough = usize::from(settings.is_rough());
        let (awake, most_bodies) = (store.awake, MOST_BODIES[is_rough]);
        let mut is_worth_a_look = awake <= MOST_DIRECT || has_tracks;
        for body in &mut store.properties[..awake] {
            body.is_direct = false;
            is_worth_a_look |= body.is_linked || body.hull.is_some();
        }
        if !is_worth_a_look {
            return;
        }
        let connections =
            || joints.connections().map(|ends| ends.map(|slot| slot as u32)).chain(broadphase.awake_pairs());
        self.islands.reset(awake);
        connections().for_each(|[a, b]| self.islands.unite(a as usize, b as usize));
        self.count_bodies(store, joints);
        if self.counts.iter().any(Count::may_be_train) {
            self.find_trains(store, broadphase, trains);
            foresee(blows, trains, store);
            for island in self.candidates.chunk_by(|a, b| a.0 == b.0) {
                let (count, slots) = (&mut self.counts[island[0].0], island.iter().map(|(_, slot)| *slot));
                count.blow = blows.on(slots, store).filter(|_| count.is_train);
            }
        }
        for [still, slot] in broadphase.still_pairs().take_while(|_| has_tracks) {
            self.counts[self.islands.root(slot as usize)].is_near_track |=
                store.records[still as usize].track.is_some();
        }
        if self.counts.iter().any(|count| count.is_small() && count.all > LARGEST_ISLAND[0]) {
            self.find_heaps(store, joints, broadphase, HEAP[is_rough]);
        }

        let is_taken = self.selection(awake, most_bodies);
        if !self.counts.iter().any(|count| count.all > 0 && is_taken(count)) {
            return;
        }
        let bodies = &mut store.properties[..awake];
        for (slot, body) in bodies.iter_mut().enumerate() {
            body.is_direct = is_taken(&self.counts[self.islands.root(slot)]);
        }
        let chosen = connections().filter(|[a, _]| bodies[*a as usize].is_direct);
        self.ordering.list(awake, chosen, (0..awake).filter(|slot| bodies[*slot].is_direct));
        if blows.are_any() {
            self.line_up_trains(store);
        }
    }

    /// A thin slab is near many others, so the search would list a tower of them to and fro.
    fn line_up_trains(&mut self, store: &Store) {
        let (centre, mut start) = (|slot: u32| store.motions[slot as usize].position, 0);
        for island in 0..self.ordering.ends.len() {
            let end = self.ordering.ends[island];
            let [first, last] = [std::mem::replace(&mut start, end), end - 1].map(|place| self.ordering.slots[place]);
            if self.blow_on(first as usize).is_some() {
                self.ordering.sort(island, |slot| centre(slot).dot(centre(last) - centre(first)));
            }
        }
    }

    /// For a body of the islands that were taken: why its island was, if that is a train.
    pub fn blow_on(&mut self, slot: usize) -> Option<Blow> {
        self.counts[self.islands.root(slot)].blow
    }

    /// Tells the islands that are taken: as many ranks as fit whole, and then those near tracks, whose chords make a poor curve.
    fn selection(&self, awake: usize, most_bodies: usize) -> impl Fn(&Count) -> bool + use<> {
        let (mut ranked, mut near_tracks) = ([0; 3], [0; 3]);
        for count in self.counts.iter().filter(|count| count.is_small()) {
            ranked[count.rank()] += count.all as usize;
            near_tracks[count.rank()] += if count.is_near_track { count.all as usize } else { 0 };
        }
        let up_to = |ranks: usize| ranked[..ranks].iter().sum::<usize>();
        let ranks = if awake <= most_bodies { 3 } else { (0..=2).rfind(|it| up_to(*it) <= most_bodies).unwrap_or(0) };
        let takes_riders = up_to(ranks) + near_tracks[ranks..].iter().sum::<usize>() <= most_bodies;
        move |count| {
            count.blow.is_some() || count.is_small() && (count.rank() < ranks || takes_riders && count.is_near_track)
        }
    }

    fn count_bodies(&mut self, store: &Store, joints: &Joints) {
        self.counts.clear();
        self.counts.resize(store.awake, Count::default());
        for (slot, body) in store.properties[..store.awake].iter().enumerate() {
            let count = &mut self.counts[self.islands.root(slot)];
            count.all += 1;
            count.loose += u32::from(!body.is_linked);
            count.has_polygon |= body.hull.is_some();
            count.has_web |= body.is_linked && joints.is_in_web(slot, store);
        }
    }

    fn find_trains(&mut self, store: &Store, broadphase: &Broadphase, trains: &mut Trains) {
        let Self { islands, counts, candidates, .. } = self;
        let roots = (0..store.awake).map(|slot| (islands.root(slot), slot));
        candidates.clear();
        candidates.extend(roots.filter(|(root, _)| counts[*root].may_be_train()));
        candidates.sort_unstable();
        let mut any = false;
        for island in candidates.chunk_by(|a, b| a.0 == b.0) {
            let (count, slots) = (&mut counts[island[0].0], island.iter().map(|(_, slot)| *slot));
            count.is_train = trains.admit(slots, store);
            any |= count.is_train;
        }
        let pairs = broadphase.awake_pairs().take_while(|_| any).map(|pair| (islands.root(pair[0] as usize), pair));
        trains.couplings.extend(pairs.filter(|(root, _)| counts[*root].is_train));
        trains.couplings.sort_unstable();
    }

    fn find_heaps(&mut self, store: &Store, joints: &Joints, broadphase: &Broadphase, most_pairs: u32) {
        let may_meet = |pair: &[u32; 2]| {
            let [a, b] = pair.map(|slot| slot as usize);
            let radii = store.properties[a].radius + store.properties[b].radius;
            store.fat_aabbs[a].may_meet(&store.fat_aabbs[b], radii, broadphase.outlook.horizon as f32)
        };
        let pairs = broadphase.awake_pairs().filter(may_meet).chain(broadphase.still_pairs());
        for pair in pairs.map(|[a, b]| store.ordered(a, b)).filter(|pair| needs_pair(*pair, store, joints)) {
            let slots = pair.map(|slot| slot as usize);
            let is_flush = slots.iter().all(|slot| *slot < store.awake && store.properties[*slot].hull.is_some())
                && slots.iter().any(|slot| joints.is_in_compound(*slot));
            let count = &mut self.counts[self.islands.root(slots[1])];
            count.pairs += if is_flush { FLUSH } else { 1 };
            count.is_heap = count.all > LARGEST_ISLAND[0] && count.pairs > most_pairs;
        }
    }
}

/// A small island meets a track as a curve, and not by its chords.
pub fn needs_pair(pair: [u32; 2], store: &Store, joints: &Joints) -> bool {
    store.records[pair[0] as usize].track.is_none() && !joints.disables_collision(pair, store)
}
