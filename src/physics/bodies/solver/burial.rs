//! Bodies that are put at one place are *buried* in each other. All of them touch, and following every pair would take
//! quadratic time. A few pairs of each push them apart nearly as soon.

use super::broadphase::Broadphase;
use crate::physics::bodies::store::{FatAabb, Store};

/// It is looked for only if there are more than so many pairs for each body, and the second number in all.
const CROWDED: [usize; 2] = [6, 2000];
/// Two bodies are inside each other if their centres are nearer than this share of their inner radii together.
const INSIDE: f64 = 0.8;
/// A body that is inside so many others is buried, and no more of those are paired with it.
const BURIED: u8 = 6;

/// For each awake body. It is empty unless the scene is crowded.
#[derive(Default)]
pub struct Burials(Vec<Overlaps>);

/// How many others a body was found inside of, and with how many of them it was paired.
#[derive(Clone, Copy, Default)]
struct Overlaps {
    found: u8,
    listed: u8,
}

pub fn are_inside_each_other([a, b]: [usize; 2], store: &Store) -> bool {
    let distance = store.motions[a].position.distance(store.motions[b].position);
    distance < INSIDE * (store.properties[a].size + store.properties[b].size)
}

impl Burials {
    /// Drops the pairs that buried bodies do without. One that is not wanted anyway does not count.
    pub fn sift(&mut self, broadphase: &mut Broadphase, store: &Store, is_wanted: impl Fn([u32; 2]) -> bool) {
        self.0.clear();
        if broadphase.awake_lists().map(<[_]>::len).sum::<usize>() > (CROWDED[0] * store.awake).max(CROWDED[1]) {
            self.0.resize(store.awake, Overlaps::default());
            broadphase.retain(|&[a, b]| !is_wanted(store.ordered(a, b)) || self.admit([a, b], store));
        }
    }

    fn admit(&mut self, pair: [u32; 2], store: &Store) -> bool {
        let [a, b] = pair.map(|slot| slot as usize);
        if !are_inside_each_other([a, b], store) {
            return self.0[a].found.min(self.0[b].found) < BURIED;
        }
        let has_room = self.0[a].listed.max(self.0[b].listed) < BURIED;
        for slot in [a, b] {
            let Overlaps { found, listed } = self.0[slot];
            self.0[slot] = Overlaps { found: found.saturating_add(1), listed: listed + u8::from(has_room) };
        }
        has_room
    }

    pub fn mark(&self, fat_aabbs: &mut [FatAabb]) {
        self.0.iter().zip(fat_aabbs).for_each(|(overlaps, fat_aabb)| fat_aabb.is_buried = overlaps.found >= BURIED);
    }
}
