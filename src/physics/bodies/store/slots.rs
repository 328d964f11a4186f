//! The bodies as flat arrays. A body's index in them is its *slot*.

use super::{account::Account, fat_aabb::FatAabb, ledger::Ledger, motion::Motion, properties::BodyProperties};
use crate::physics::{
    bodies::{body::Body, units::Units},
    prefetch::prefetch,
};

/// Awake bodies first, then sleeping ones, then static ones, then the walls.
#[derive(Clone, Default)]
pub struct Store {
    pub motions: Vec<Motion>,
    pub properties: Vec<BodyProperties>,
    pub fat_aabbs: Vec<FatAabb>,
    pub ledgers: Vec<Ledger>,
    pub records: Vec<BodyRecord>,
    /// The number of awake bodies.
    pub awake: usize,
    /// The number of awake and sleeping bodies.
    pub dynamic: usize,
    /// At least the number of driven ones among those.
    pub driven: usize,
    /// The awake bodies are cut into tiles of this many slots, each a compact region of space.
    pub tile_size: usize,
    /// The slots of the bodies that have an account, in rising order.
    pub accounted: Vec<u32>,
    /// Whether any of those has been written in since they were opened.
    pub has_entries: bool,
    /// Each slot's surface speed, or nothing if none has any.
    pub belts: Vec<f64>,
    /// All but the records' components are in these.
    pub units: Units,
}

/// What is needed only when bodies are gathered, arranged and written back.
#[derive(Clone, Debug)]
pub struct BodyRecord {
    /// The component as it was gathered. Only a static body's motion is up to date.
    pub body: Body,
    /// The group that it sleeps with.
    pub island: Option<u32>,
    /// Set by an edit: its contacts start afresh.
    pub edited: bool,
    pub removed: bool,
    /// For a chord of a track, the track's key.
    pub track: Option<u32>,
    pub account: Option<Box<Account>>,
}

impl BodyRecord {
    pub fn new(body: Body) -> Self {
        Self { body, island: None, edited: false, removed: false, track: None, account: None }
    }
}

impl Store {
    pub fn len(&self) -> usize {
        self.motions.len()
    }

    pub fn push(&mut self, record: BodyRecord, properties: BodyProperties, motion: Motion) {
        self.records.push(record);
        self.properties.push(properties);
        self.motions.push(motion);
        self.fat_aabbs.push(FatAabb::default());
        self.ledgers.push(Ledger { peak_speeds: Ledger::RESTLESS, ..Ledger::default() });
    }

    /// Keeps these slots, in this order.
    pub fn reorder(&mut self, order: &[u32]) {
        fn pick<T: Clone>(items: &mut Vec<T>, order: &[u32]) {
            *items = order.iter().map(|slot| items[*slot as usize].clone()).collect();
        }
        pick(&mut self.motions, order);
        pick(&mut self.properties, order);
        pick(&mut self.fat_aabbs, order);
        pick(&mut self.ledgers, order);
        pick(&mut self.records, order);
    }

    pub fn slot_of(&self, key: u32) -> Option<usize> {
        self.properties
            .iter()
            .zip(&self.records)
            .position(|(properties, record)| properties.key == key && !record.removed)
    }

    /// Fetches a body that will soon be looked at out of turn.
    #[inline(always)]
    pub fn prefetch(&self, slot: usize) {
        prefetch(&self.motions[slot]);
        prefetch(&self.properties[slot]);
        prefetch(&self.fat_aabbs[slot]);
        self.ledgers[slot].prefetch_for_impact();
    }

    pub fn account_mut(&mut self, slot: usize) -> Option<&mut Account> {
        self.has_entries = true;
        self.records[slot].account.as_deref_mut()
    }

    /// How much faster the surfaces of two bodies slip than the bodies do, along their contact's tangent.
    pub fn belt_speed(belts: &[f64], pair: [u32; 2]) -> f64 {
        if belts.is_empty() { 0.0 } else { belts[pair[0] as usize] + belts[pair[1] as usize] }
    }

    pub fn tile_count(&self) -> usize {
        self.awake.div_ceil(self.tile_size.max(1))
    }

    /// The slots of the walls, which are the last.
    pub fn walls(&self) -> std::ops::Range<usize> {
        self.len() - self.properties.iter().rev().take_while(|body| body.entity.is_none()).count()..self.len()
    }

    /// Whether it is a wall or a chord of a track, and so no body of the scene.
    pub fn is_of_world(&self, slot: usize) -> bool {
        self.properties[slot].entity.is_none() || self.records[slot].track.is_some()
    }

    /// Two slots in the order that does not depend on the arrangement: a static body first, then a driven one, or else the older one.
    pub fn ordered(&self, a: u32, b: u32) -> [u32; 2] {
        let rank = |slot: u32| {
            let body = &self.properties[slot as usize];
            u64::from((slot as usize) < self.dynamic) << 33 | u64::from(!body.is_driven()) << 32 | u64::from(body.key)
        };
        if rank(a) < rank(b) { [a, b] } else { [b, a] }
    }

    /// Wakes the whole islands of these bodies, which then need new slots. Returns whether any was asleep.
    pub fn wake(&mut self, slots: impl Iterator<Item = usize>) -> bool {
        let mut islands: Vec<u32> = slots.filter_map(|slot| self.records[slot].island).collect();
        islands.sort_unstable();
        islands.dedup();
        // Those that fell asleep in the last step still have their old slots.
        for slot in (0..self.dynamic).filter(|_| !islands.is_empty()) {
            if self.records[slot].island.take_if(|island| islands.binary_search(island).is_ok()).is_some() {
                self.ledgers[slot].peak_speeds = Ledger::RESTLESS;
            }
        }
        !islands.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.len() * size_of::<(Motion, BodyProperties, FatAabb, Ledger, BodyRecord)>()
            + self.accounted.len() * size_of::<Account>()
    }
}
