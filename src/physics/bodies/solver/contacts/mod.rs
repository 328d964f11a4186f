//! Resting contacts, solved by sequential impulses that start from those of the last substep.

mod approach;
mod batch;
mod boxes;
mod colouring;
mod directory;
mod discs;
mod faces;
mod features;
mod group;
mod pairs;
mod warm_start;

use bevy::{math::DVec2, platform::collections::HashMap};

pub use batch::ContactContext;
pub use group::ContactGroup;
use group::PairKind;
pub use warm_start::WarmStart;

use super::solver_bodies::Indexing;
use crate::physics::{
    bodies::store::Store,
    prefetch::prefetch,
    workers::{PerTile, Tiling},
};

#[derive(Clone, Default)]
pub struct Contacts {
    pub tiles: Vec<ContactGroup>,
    /// The pairs whose bodies are in different tiles. One thread solves them between the tiles' turns.
    pub seams: ContactGroup,
    /// The impulses of pairs that are asleep or are being moved to new slots, by the bodies' keys.
    cache: HashMap<[u32; 2], WarmStart>,
    /// The pairs that are asleep, by their slots, for display.
    asleep: Vec<([u32; 2], WarmStart)>,
    /// Whether the next list takes its impulses from the cache.
    is_cached: bool,
}

impl Contacts {
    /// Lists these pairs, in the order of [`Store::ordered`], for `horizon` seconds. They keep their impulses, unless a
    /// body was edited. `former` gives those of a pair that was in a small island, by its keys.
    pub fn relist(
        &mut self,
        pairs: impl Iterator<Item = [u32; 2]>,
        store: &Store,
        context: &ContactContext,
        tiling: Tiling,
        (horizon, any_edited): (f32, bool),
        former: impl Fn([u32; 2]) -> Option<WarmStart> + Sync,
    ) {
        self.tiles.resize_with(tiling.tiles, ContactGroup::default);
        for pair in pairs {
            let has_face = context.properties_of(pair).iter().any(|properties| properties.hull.is_some());
            let kind = PairKind { against_static: pair[0] as usize >= store.dynamic, has_face };
            tile_of(pair, store).map_or(&mut self.seams, |tile| &mut self.tiles[tile]).propose(kind, pair);
        }
        let (cache, is_cached) = (&self.cache, self.is_cached);
        let inherit = |pair: [u32; 2], listed: Option<WarmStart>| {
            if any_edited && pair.iter().any(|slot| store.records[*slot as usize].edited) {
                return WarmStart::default();
            }
            if is_cached {
                cache.get(&keys(pair, store)).copied()
            } else {
                listed.or_else(|| former(keys(pair, store)))
            }
            .unwrap_or_default()
        };
        tiling.workers.join(
            || {
                tiling.each(PerTile(&mut self.tiles), |first, group| {
                    let bodies = first..(first + tiling.tile_size).min(store.awake);
                    store.properties.get(bodies.clone()).into_iter().for_each(prefetch);
                    store.fat_aabbs.get(bodies.clone()).into_iter().for_each(prefetch);
                    group.0[0].relist(context, bodies, (Indexing::Tile(first), horizon), inherit);
                });
            },
            || self.seams.relist(context, 0..store.awake, (Indexing::Whole(store.tile_size), horizon), inherit),
        );

        if std::mem::take(&mut self.is_cached) {
            let still: HashMap<u32, u32> =
                (store.awake..store.len()).map(|slot| (store.properties[slot].key, slot as u32)).collect();
            self.cache.retain(|keys, _| keys.iter().all(|key| still.contains_key(key)));
            self.cache.shrink_to_fit();
            self.asleep.extend(self.cache.iter().map(|(keys, warm)| (keys.map(|key| still[&key]), *warm)));
        }
    }

    /// Sets the impulses aside, before the bodies change slots.
    pub fn cache_impulses(&mut self, store: &Store) {
        let pairs = self
            .tiles
            .iter()
            .chain([&self.seams])
            .flat_map(ContactGroup::pairs)
            .filter(|(_, warm)| *warm != WarmStart::default());
        self.cache.extend(pairs.map(|(pair, warm)| (keys(pair, store), warm)));
        self.tiles.iter_mut().chain([&mut self.seams]).for_each(ContactGroup::clear);
        self.asleep.clear();
        self.is_cached = true;
    }

    /// The same for the pairs of small islands, by their keys, in case they fall asleep.
    pub fn cache(&mut self, pairs: impl Iterator<Item = ([u32; 2], WarmStart)>) {
        self.cache.extend(pairs.filter(|(_, warm)| *warm != WarmStart::default()));
    }

    /// Scales the remembered impulses, for a substep of another length.
    pub fn rescale(&mut self, store: &Store, factor: f32) {
        self.cache_impulses(store);
        for warm in self.cache.values_mut() {
            (warm.normal, warm.friction, warm.rolling) =
                (warm.normal.map(|impulse| impulse * factor), warm.friction * factor, warm.rolling * factor);
        }
    }

    /// The impulses of two bodies in the order of [`Store::ordered`], if they are listed.
    #[inline(always)]
    pub fn warm(&self, pair: [u32; 2], store: &Store) -> Option<WarmStart> {
        tile_of(pair, store).map_or(Some(&self.seams), |tile| self.tiles.get(tile))?.warm(pair)
    }

    /// The same wherever they are kept, between two lists.
    pub fn remembered(&self, pair: [u32; 2], store: &Store) -> Option<WarmStart> {
        if self.is_cached { self.cache.get(&keys(pair, store)).copied() } else { self.warm(pair, store) }
    }

    /// The heat and the belts' work that the contacts have handed in since the last call.
    pub fn take_heat_and_work(&mut self) -> DVec2 {
        self.tiles.iter_mut().chain([&mut self.seams]).map(|group| std::mem::take(&mut group.heat_and_work)).sum()
    }

    /// The listed pairs of an awake body.
    pub fn pairs_of(&self, slot: u32, store: &Store) -> impl Iterator<Item = [u32; 2]> + '_ {
        self.tiles[(slot / store.tile_size as u32) as usize].pairs_of(slot).chain(self.seams.pairs_of(slot))
    }

    /// Of the awake bodies.
    pub fn pair_count(&self) -> usize {
        self.groups().map(ContactGroup::len).sum()
    }

    pub fn groups(&self) -> impl Iterator<Item = &ContactGroup> {
        self.tiles.iter().chain([&self.seams])
    }

    /// Every pair with its impulses, awake or asleep.
    pub fn pairs(&self) -> impl Iterator<Item = ([u32; 2], WarmStart)> + '_ {
        self.groups().flat_map(ContactGroup::pairs).chain(self.asleep.iter().copied())
    }

    pub fn bytes(&self) -> usize {
        self.groups().map(ContactGroup::bytes).sum::<usize>()
            + (self.cache.capacity() + self.asleep.len()) * size_of::<([u32; 2], WarmStart)>()
    }
}

/// The tile that holds a pair, or `None` if it lies across a seam.
fn tile_of([a, b]: [u32; 2], store: &Store) -> Option<usize> {
    let tile = b / store.tile_size as u32;
    (a as usize >= store.dynamic || a / store.tile_size as u32 == tile).then_some(tile as usize)
}

fn keys(pair: [u32; 2], store: &Store) -> [u32; 2] {
    pair.map(|slot| store.properties[slot as usize].key)
}
