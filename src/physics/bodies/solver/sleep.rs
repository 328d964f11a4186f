//! Islands of resting bodies sleep: they leave the solver until something comes near or changes.

use bevy::math::DVec2;

use super::{
    Solver,
    contacts::Group,
    store::{Ledger, Motion, Store},
};

/// Steps between two looks for sleepers.
pub(super) const PERIOD: u64 = 60;
/// A body on its own rests if no part of it was faster than this throughout a period, in m/s. A heap never gets that
/// still, so the limit grows with the number of loose bodies in the island, to the power 1.5.
const LONE_SPEED: f32 = 1e-5;
/// It stops growing at this many times the body's size each second.
const HEAP_SPEED: f32 = 0.2;
/// Unless its speed is only rounding, in m/s, an island must also be slowing down, to this share of the last period's.
const NOISE: f32 = 1e-6;
const SLOWING: f32 = 0.999;

#[derive(Clone, Copy, Default)]
pub(super) struct Island {
    /// The union-find's link towards the island's root.
    parent: u32,
    loose_bodies: u32,
    peak_speeds: [f32; 2],
    is_restless: bool,
}

impl Solver {
    /// Returns whether any body fell asleep.
    pub(super) fn put_resting_islands_to_sleep(&mut self, step_seconds: f64) -> bool {
        let (store, islands) = (&mut self.store, &mut *self.islands);
        islands.clear();
        islands.extend((0..store.awake as u32).map(|parent| Island { parent, ..Island::default() }));
        let neighbours = self.contacts.groups().flat_map(Group::neighbours).map(|pair| pair.map(|slot| slot as usize));
        for [a, b] in neighbours.filter(|[a, _]| *a < store.awake).chain(self.links.connections()) {
            unite(islands, a, b);
        }

        for slot in 0..store.awake {
            let (root, traits, ledger) = (find(islands, slot), &store.traits[slot], &mut store.ledgers[slot]);
            ledger.note_speed(&store.motions[slot], traits, step_seconds);
            let island = &mut islands[root];
            island.loose_bodies += u32::from(!traits.is_linked);
            island.peak_speeds = [0, 1].map(|period| island.peak_speeds[period].max(ledger.peak_speeds[period]));
            let is_held = (ledger.touched || traits.is_linked) && traits.free_acceleration != DVec2::ZERO;
            let limit = if is_held {
                HEAP_SPEED * traits.size as f32
            } else if traits.is_linked {
                NOISE
            } else {
                0.0
            };
            island.is_restless |= ledger.peak_speeds[0] > limit || self.hand.is_some_and(|hand| hand.slot == slot);
        }
        let mut any = false;
        for slot in 0..store.awake {
            let root = find(islands, slot);
            let Island { loose_bodies, peak_speeds: [now, before], is_restless, .. } = islands[root];
            let is_slow =
                now <= LONE_SPEED * (loose_bodies.max(1) as f32).powf(1.5) && (now <= NOISE || now < SLOWING * before);
            let ledger = &mut store.ledgers[slot];
            ledger.peak_speeds = [0.0, ledger.peak_speeds[0]];
            if is_slow && !is_restless {
                let Motion { position, angle, .. } = store.motions[slot];
                store.motions[slot] = Motion { position, angle, ..Motion::default() };
                ledger.open(&store.motions[slot]);
                store.records[slot].island = Some(store.traits[root].key);
                any = true;
            }
        }
        any
    }
}

impl Store {
    /// Wakes the whole islands of these bodies, which then need new slots. Returns whether any was asleep.
    pub(super) fn wake(&mut self, slots: impl Iterator<Item = usize>) -> bool {
        let mut islands: Vec<u32> = slots.filter_map(|slot| self.records[slot].island).collect();
        islands.sort_unstable();
        islands.dedup();
        for slot in (self.awake..self.dynamic).filter(|_| !islands.is_empty()) {
            if self.records[slot].island.take_if(|island| islands.binary_search(island).is_ok()).is_some() {
                self.ledgers[slot].peak_speeds = Ledger::RESTLESS;
            }
        }
        !islands.is_empty()
    }
}

fn find(islands: &mut [Island], mut slot: usize) -> usize {
    while islands[slot].parent as usize != slot {
        islands[slot].parent = islands[islands[slot].parent as usize].parent;
        slot = islands[slot].parent as usize;
    }
    slot
}

fn unite(islands: &mut [Island], a: usize, b: usize) {
    let (a, b) = (find(islands, a), find(islands, b));
    islands[a.max(b)].parent = a.min(b) as u32;
}
