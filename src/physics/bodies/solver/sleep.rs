//! Islands of resting bodies sleep: they leave the solver until something comes near or changes.

use bevy::math::DVec2;

use super::{
    contacts::ContactList,
    islands::{Island, Islands},
    state::Solver,
};
use crate::physics::bodies::store::Motion;

/// Steps between two looks for sleepers.
pub const PERIOD: u64 = 60;
/// A body on its own rests if no part of it was faster than this throughout a period, in m/s. A heap never gets that
/// still, so the limit grows with the number of loose bodies in the island, to the power 1.5.
const LONE_SPEED: f32 = 1e-5;
/// It stops growing at this many times the body's size each second.
const HEAP_SPEED: f32 = 0.2;
/// Unless its speed is only rounding, in m/s, an island must also be slowing down, to this share of the last period's.
const NOISE: f32 = 1e-6;
const SLOWING: f32 = 0.999;

impl Solver {
    /// Returns whether any body fell asleep.
    pub(super) fn put_resting_islands_to_sleep(&mut self, step_seconds: f64) -> bool {
        let (store, Islands { groups, sums }) = (&mut self.store, &mut *self.islands);
        groups.reset(store.awake);
        sums.clear();
        sums.resize(store.awake, Island::default());
        let of_small_islands = self.small_islands.pairs(self.h).map(|(pair, _)| pair);
        let neighbours = self
            .contacts
            .lists()
            .flat_map(ContactList::neighbours)
            .chain(of_small_islands)
            .map(|pair| pair.map(|slot| slot as usize));
        for [a, b] in neighbours.filter(|[a, _]| *a < store.awake).chain(self.joints.connections()) {
            groups.unite(a, b);
        }

        for slot in 0..store.awake {
            let (root, properties, ledger) = (groups.root(slot), &store.properties[slot], &mut store.ledgers[slot]);
            ledger.note_speed(&store.motions[slot], properties, step_seconds);
            let island = &mut sums[root];
            island.loose_bodies += u32::from(!properties.is_linked);
            island.peak_speeds = [0, 1].map(|period| island.peak_speeds[period].max(ledger.peak_speeds[period]));
            let is_held =
                (ledger.was_touched() || properties.is_linked) && properties.steady_acceleration != DVec2::ZERO;
            let limit = if is_held {
                HEAP_SPEED * properties.size as f32
            } else if properties.is_linked {
                NOISE
            } else {
                0.0
            };
            island.is_restless |= ledger.peak_speeds[0] > limit || ledger.stays_awake;
        }
        let mut any = false;
        for slot in 0..store.awake {
            let root = groups.root(slot);
            let Island { loose_bodies, peak_speeds: [now, before], is_restless } = sums[root];
            let is_slow = now <= LONE_SPEED * (loose_bodies.max(1) as f32).sqrt().powi(3)
                && (now <= NOISE || now < SLOWING * before);
            let ledger = &mut store.ledgers[slot];
            ledger.peak_speeds = [0.0, ledger.peak_speeds[0]];
            if is_slow && !is_restless {
                let Motion { position, angle, .. } = store.motions[slot];
                store.motions[slot] = Motion { position, angle, ..Motion::default() };
                ledger.open(&store.motions[slot]);
                store.records[slot].island = Some(store.properties[root].key);
                any = true;
            }
        }
        any
    }
}
