//! Resting contacts, solved by sequential impulses that start from those of the last substep.

mod agenda;
mod approach;
mod batch;
mod boxes;
mod breakaway;
mod colouring;
mod directory;
mod discs;
mod face_heat;
mod faces;
mod features;
mod friction;
mod given;
mod group;
mod list;
mod offsets;
mod pairs;
mod place;
mod preparation;
mod reaction;
mod relisting;
mod sums;
mod warm_start;

use std::ops::Range;

use bevy::{math::DVec2, platform::collections::HashMap};
use fearless_simd::Level;

pub use batch::{ContactContext, Effort};
pub use breakaway::Proof;
pub use directory::Lookup;
pub use group::{ContactGroup, KeptBatches};
pub use list::{Candidate, ContactList};
pub use preparation::FirstPasses;
pub use reaction::Reaction;
pub use warm_start::{WarmStart, WarmStarts};

use super::{broadphase::Broadphase, solver_bodies::Indexing};
use crate::physics::{
    bodies::store::{Outlook, Store},
    workers::{PerTile, Tiling, cuts_around},
};

#[derive(Clone, Default)]
pub struct TileContacts {
    pub inside: ContactGroup,
    /// The pairs across the cut before this tile, of those in the region that it halves. See [`Tiling::fold_regions`].
    pub seam: ContactGroup,
}

impl TileContacts {
    pub fn groups(&self) -> [&ContactGroup; 2] {
        [&self.inside, &self.seam]
    }

    pub fn seam_of(region: &mut [Self]) -> &mut ContactGroup {
        &mut region[region.len() / 2].seam
    }
}

#[derive(Clone, Default)]
pub struct Contacts {
    pub tiles: Vec<TileContacts>,
    /// For each awake body, whether a pair of it was proposed to any seam.
    pub is_on_seam: Vec<bool>,
    /// The same for a pair with a static body.
    is_near_static: Vec<bool>,
    /// The impulses of pairs that are asleep or are being moved to new slots, by the bodies' keys.
    cache: WarmStarts,
    /// The pairs that are asleep, by their slots, for display.
    asleep: Vec<([u32; 2], WarmStart)>,
    /// Whether the next list takes its impulses from the cache.
    is_cached: bool,
}

impl Contacts {
    /// Sorts the pairs that were found into their groups, for the next list.
    pub fn propose(&mut self, broadphase: &Broadphase, store: &Store) {
        self.tiles.resize_with(store.tile_count(), TileContacts::default);
        for flags in [&mut self.is_on_seam, &mut self.is_near_static] {
            flags.clear();
            flags.resize(store.awake, false);
        }
        for mut pairs in broadphase.awake_lists() {
            while !pairs.is_empty() {
                pairs = &pairs[self.propose_first(pairs, store)..];
            }
        }
        for pair @ [_, slot] in broadphase.still_pairs() {
            self.is_near_static[slot as usize] = true;
            self.tiles[slot as usize / store.tile_size].inside.relisting.propose(&[pair]);
        }
    }

    /// Takes the first pair, and those of its tile that follow it: a sweep finds long runs of them. Returns how many.
    fn propose_first(&mut self, pairs: &[[u32; 2]], store: &Store) -> usize {
        match self.home_of(pairs[0], store) {
            Home::Tile(tile) => {
                let is_inside = |slot: &u32| (*slot as usize).wrapping_sub(tile * store.tile_size) < store.tile_size;
                let count = 1 + pairs[1..].iter().take_while(|pair| pair.iter().all(is_inside)).count();
                self.tiles[tile].inside.relisting.propose(&pairs[..count]);
                count
            }
            Home::Seam(cut) => {
                self.tiles[cut].seam.relisting.propose(&pairs[..1]);
                pairs[0].into_iter().for_each(|slot| self.is_on_seam[slot as usize] = true);
                1
            }
        }
    }

    /// Lists those of them that are wanted, in the order of [`Store::ordered`], for this `outlook`. They keep their
    /// impulses, unless a body was edited: then they start from those in `after_edits`, or from none. `former` gives those of a
    /// pair that was in a small island, by its keys.
    pub fn relist(
        &mut self,
        is_wanted: impl Fn([u32; 2]) -> bool + Sync,
        store: &Store,
        context: &ContactContext,
        tiling: Tiling,
        (outlook, after_edits): (&Outlook, Option<&WarmStarts>),
        former: Option<impl Fn([u32; 2]) -> Option<WarmStart> + Sync>,
    ) {
        let admit = |[a, b]: [u32; 2]| Some(store.ordered(a, b)).filter(|pair| is_wanted(*pair));
        let (cache, is_cached) = (&self.cache, self.is_cached);
        let inherit = |pair: [u32; 2], listed: Option<WarmStart>| {
            if let Some(loads) = after_edits.filter(|_| pair.iter().any(|slot| store.records[*slot as usize].edited)) {
                return loads.get(&pair).copied().unwrap_or_default();
            }
            if is_cached {
                cache.get(&keys(pair, store)).copied()
            } else {
                listed.or_else(|| former.as_ref()?(keys(pair, store)))
            }
            .unwrap_or_default()
        };
        let inherit = (is_cached || after_edits.is_some() || former.is_some()).then_some(inherit);
        let slots = |first: usize, tiles: usize| first..(first + tiles * tiling.tile_size).min(store.awake);
        let relist = |group: &mut ContactGroup, bodies: Range<usize>| {
            let indexing = Indexing { first_slot: bodies.start, ..Indexing::whole(store) };
            group.close_faces(store);
            group.relisting.relist(&mut group.list, context, bodies, (indexing, outlook), admit, inherit);
        };
        tiling.fold_regions(
            PerTile(&mut self.tiles),
            |(), ()| (),
            |first, PerTile(region)| {
                let bodies = slots(first, region.len());
                relist(TileContacts::seam_of(region), bodies);
            },
            |first, PerTile(tile)| relist(&mut tile[0].inside, slots(first, 1)),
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
            .flat_map(TileContacts::groups)
            .flat_map(|group| group.list.pairs())
            .filter(|(_, warm)| *warm != WarmStart::default());
        self.cache.extend(pairs.map(|(pair, warm)| (keys(pair, store), warm)));
        for group in self.groups_mut() {
            group.close_faces(store);
            group.list.clear();
        }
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
        match self.home_of(pair, store) {
            Home::Tile(tile) => &self.tiles.get(tile)?.inside,
            Home::Seam(cut) => &self.tiles.get(cut)?.seam,
        }
        .list
        .warm(pair)
    }

    /// The same wherever they are kept, between two lists.
    pub fn remembered(&self, pair: [u32; 2], store: &Store) -> Option<WarmStart> {
        if self.is_cached { self.cache.get(&keys(pair, store)).copied() } else { self.warm(pair, store) }
    }

    /// Copies what a substep changes and the next list takes over.
    pub fn keep(&self, kept: &mut Vec<KeptBatches>) {
        kept.resize_with(2 * self.tiles.len(), KeptBatches::default);
        self.tiles.iter().flat_map(TileContacts::groups).zip(kept).for_each(|(group, kept)| group.keep(kept));
    }

    pub fn restore(&mut self, kept: &[KeptBatches]) {
        self.groups_mut().zip(kept).for_each(|(group, kept)| group.restore(kept));
    }

    /// The heat and the belts' work that the contacts have handed in since the last call.
    pub fn take_heat_and_work(&mut self) -> DVec2 {
        self.groups_mut().map(|group| std::mem::take(&mut group.heat_and_work)).sum()
    }

    /// After a substep's last pass. They are by the index of each driven body.
    pub fn add_reactions(&self, simd: Level, store: &Store, reactions: &mut [Reaction]) {
        self.tiles.iter().for_each(|tile| tile.inside.list.add_reactions(simd, store, reactions));
    }

    /// Those that may hold pairs of an awake body that is not driven.
    #[inline]
    pub fn lists_of(&self, slot: u32, store: &Store) -> impl Iterator<Item = &ContactList> {
        let tile = (slot / store.tile_size as u32) as usize;
        let cuts = cuts_around(tile, if self.is_on_seam[slot as usize] { self.tiles.len() } else { 0 });
        std::iter::once(&self.tiles[tile].inside.list).chain(cuts.map(|cut| &self.tiles[cut].seam.list))
    }

    /// Those in its own tile.
    pub fn prefetch_neighbours_of(&self, slot: u32, store: &Store, lookup: Lookup) {
        self.tiles[(slot / store.tile_size as u32) as usize].inside.list.prefetch_neighbours_of(slot, lookup);
    }

    /// Whether it may have any [`Self::supports_of`].
    pub fn is_near_static(&self, slot: u32) -> bool {
        self.is_near_static[slot as usize]
    }

    /// For each contact of an awake body that is not driven: its load, which may be zero, and the other body.
    pub fn loads_on(&self, slot: u32, store: &Store) -> impl Iterator<Item = (f32, u32)> {
        self.lists_of(slot, store).flat_map(move |list| {
            list.neighbours_of(slot).iter().filter_map(|it| Some((list.load_at(it.place.batched()?), it.slot)))
        })
    }

    /// Whether a body is awake, and any of its contacts carries a load.
    pub fn is_loaded(&self, slot: u32, store: &Store) -> bool {
        (slot as usize) < store.awake && self.loads_on(slot, store).any(|(load, _)| load > 0.0)
    }

    /// Of the bodies that press on one that can move, the one that does so hardest, leaving out another.
    pub fn hardest_pressed(&self, slot: u32, but: u32, store: &Store) -> Option<u32> {
        let loads = (!store.properties[slot as usize].is_immovable()).then(|| self.loads_on(slot, store))?;
        loads.filter(|(load, other)| *load > 0.0 && *other != but).max_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    }

    /// Its contacts with static bodies.
    pub fn supports_of(&self, slot: u32, store: &Store) -> impl Iterator<Item = [u32; 2]> + '_ {
        let (tile, dynamic) = (&self.tiles[(slot / store.tile_size as u32) as usize], store.dynamic);
        let neighbours = tile.inside.list.neighbours_of(slot).iter();
        neighbours.filter(move |it| it.slot as usize >= dynamic).map(move |it| [it.slot, slot])
    }

    /// Of the awake bodies.
    pub fn pair_count(&self) -> usize {
        self.lists().map(ContactList::len).sum()
    }

    /// How the tiles and the seams make their velocity passes.
    pub fn efforts(&self, may_carry: bool) -> [Effort; 2] {
        let all = self.pair_count();
        [Effort::new(all, all, may_carry), Effort::new(all, self.pairs_across_seams(), may_carry)]
    }

    pub fn pairs_across_seams(&self) -> usize {
        self.tiles.iter().map(|tile| tile.seam.list.len()).sum()
    }

    pub fn lists(&self) -> impl Iterator<Item = &ContactList> {
        self.tiles.iter().flat_map(TileContacts::groups).map(|group| &group.list)
    }

    fn groups_mut(&mut self) -> impl Iterator<Item = &mut ContactGroup> {
        self.tiles.iter_mut().flat_map(|tile| [&mut tile.inside, &mut tile.seam])
    }

    #[inline(always)]
    fn home_of(&self, pair: [u32; 2], store: &Store) -> Home {
        let [a, b] = pair.map(|slot| (slot / store.tile_size as u32) as usize);
        if a == b || pair[0] as usize >= store.dynamic {
            return Home::Tile(b);
        }
        if store.driven > 0
            && let Some(side) = pair.iter().position(|slot| store.properties[*slot as usize].is_driven())
        {
            return Home::Tile([b, a][side]);
        }
        // A sleeper is beyond all tiles, and its pairs are in none.
        cuts_around(b, self.tiles.len()).find(|cut| (a < *cut) != (b < *cut)).map_or(Home::Tile(b), Home::Seam)
    }

    /// Every pair with its impulses, awake or asleep.
    pub fn pairs(&self) -> impl Iterator<Item = ([u32; 2], WarmStart)> + '_ {
        self.lists().flat_map(ContactList::pairs).chain(self.asleep.iter().copied())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.tiles.as_slice())
            + self.lists().map(ContactList::bytes).sum::<usize>()
            + self.is_on_seam.len()
            + self.is_near_static.len()
            + (self.cache.capacity() + self.asleep.len()) * size_of::<([u32; 2], WarmStart)>()
    }
}

/// The group that holds a pair.
enum Home {
    Tile(usize),
    Seam(usize),
}

fn keys(pair: [u32; 2], store: &Store) -> [u32; 2] {
    pair.map(|slot| store.properties[slot as usize].key)
}
