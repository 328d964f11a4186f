//! The bodies that pass through each other because of what holds them.

use bevy::platform::collections::HashSet;
use smallvec::SmallVec;

use super::record::LinkRecord;
use crate::physics::{
    bodies::{links::AnyConstraint, store::Store},
    union_find::UnionFind,
};

#[derive(Clone, Default)]
pub struct Exemptions {
    /// By slot, the bodies that a hinge or a slider joins to it and that come before it in [`Store::ordered`].
    partners: Vec<SmallVec<[u32; 4]>>,
    /// By slot, one of all that is welded together with it. The last is that of the world, which the walls and the tracks are part
    /// of. It is empty if there are no welds.
    wholes: Vec<u32>,
    /// Each bead's slot, and the key of its track.
    beads: HashSet<[u32; 2]>,
}

impl Exemptions {
    /// `ends` are the slots of each record's bodies.
    pub fn new(records: &[LinkRecord], ends: &[[Option<usize>; 2]], store: &Store) -> Self {
        let (mut exemptions, mut wholes) = (Self::default(), UnionFind::default());
        let world = store.len();
        for (record, ends) in records.iter().zip(ends) {
            let first = ends[0].map(|slot| slot as u32);
            exemptions.beads.extend(first.zip(record.track).map(<[u32; 2]>::from));
            if matches!(record.kind, AnyConstraint::Weld(_)) {
                if wholes.is_empty() {
                    wholes.reset(world + 1);
                }
                let [a, b] = ends.map(|end| end.unwrap_or(world));
                wholes.unite(a, b);
            } else if let [Some(a), Some(b)] = *ends
                && !record.kind.properties().collides
            {
                let [first, second] = store.ordered(a as u32, b as u32);
                exemptions.partners.resize(store.len(), SmallVec::new());
                exemptions.partners[second as usize].push(first);
            }
        }
        if !wholes.is_empty() {
            exemptions.wholes.extend((0..=world).map(|slot| wholes.root(slot) as u32));
        }
        exemptions
    }

    /// For two bodies in the order of [`Store::ordered`], in which a driven one follows only a static or a driven one.
    #[inline]
    pub fn covers(&self, [a, b]: [u32; 2], store: &Store) -> bool {
        store.properties[b as usize].is_linked
            && (self.partners.get(b as usize).is_some_and(|partners| partners.contains(&a))
                || self.wholes.get(b as usize).is_some_and(|whole| self.whole_of(a as usize, store) == Some(whole))
                || store.properties[b as usize].is_driven()
                || !self.beads.is_empty()
                    && store.records[a as usize].track.is_some_and(|key| self.beads.contains(&[b, key])))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.partners.as_slice()) + size_of_val(self.wholes.as_slice())
    }

    fn whole_of(&self, slot: usize, store: &Store) -> Option<&u32> {
        if store.is_of_world(slot) { self.wholes.last() } else { self.wholes.get(slot) }
    }
}
