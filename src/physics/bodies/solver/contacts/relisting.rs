//! Turns the pairs that were found for one tile or seam into its new list.

use std::{hint::select_unpredictable, ops::Range};

use super::{
    batch::{Batch, ContactContext},
    colouring::Colouring,
    list::{ContactList, for_each_list},
    place::{KINDS, PairKind, Place, UNBATCHED},
    warm_start::WarmStart,
};
use crate::{
    math::{larger, smaller},
    physics::{
        bodies::{
            solver::{lanes::WIDTH, solver_bodies::Indexing},
            store::{FatAabb, Outlook},
        },
        prefetch::{prefetch, read_through},
    },
};

/// With fewer pairs than this for each body, the bodies are fetched pair by pair, the second number ahead, and not all at once.
const FEW_PAIRS: usize = 2;
const PAIRS_AHEAD: usize = 16;

#[derive(Default)]
pub struct Relisting {
    /// The pairs as they were found, the [list](Place::list) that each is for, and those lists.
    proposed: Vec<[u32; 2]>,
    lists: Vec<u8>,
    pending: [Vec<[u32; 2]>; KINDS + 1],
    warm_starts: Vec<WarmStart>,
    /// The impulses of the list before, by kind and place.
    former: [Vec<WarmStart>; KINDS + 1],
    colouring: Colouring,
}

impl Relisting {
    /// Adds to the pairs that [`Self::relist`] will use.
    pub fn propose(&mut self, pairs: &[[u32; 2]]) {
        self.proposed.extend_from_slice(pairs);
    }

    /// Replaces the pairs of a `list` with the proposed ones. `admit` puts a pair in order, or drops it. `inherit` turns what the list
    /// remembers of a pair into what it starts from, where those may differ.
    pub fn relist(
        &mut self,
        list: &mut ContactList,
        context: &ContactContext,
        bodies: Range<usize>,
        (indexing, outlook): (Indexing, &Outlook),
        admit: impl Fn([u32; 2]) -> Option<[u32; 2]>,
        inherit: Option<impl Fn([u32; 2], Option<WarmStart>) -> WarmStart>,
    ) {
        self.sort_proposed(list, context, bodies.clone(), outlook, admit);
        self.find_warm_starts(list, inherit);
        self.fill_batches(list, context, bodies, indexing);
    }

    fn sort_proposed(
        &mut self,
        list: &mut ContactList,
        context: &ContactContext,
        bodies: Range<usize>,
        outlook: &Outlook,
        admit: impl Fn([u32; 2]) -> Option<[u32; 2]>,
    ) {
        let horizon = outlook.horizon as f32;
        list.out_of_reach.clear();
        let are_few = self.proposed.len() < FEW_PAIRS * bodies.len();
        if !are_few {
            read_through(&context.properties[bodies.clone()], |body| body.radius as f32);
            read_through(&context.fat_aabbs[bodies], |fat_aabb| fat_aabb.margin);
        }
        self.lists.resize(self.proposed.len(), 0);
        let (proposed, lists, mut kept) = (&mut self.proposed[..], &mut self.lists[..], 0);
        for index in 0..proposed.len() {
            if are_few && let Some(later) = proposed.get(index + PAIRS_AHEAD) {
                for slot in later.map(|slot| slot as usize) {
                    prefetch(&context.properties[slot]);
                    prefetch(&context.fat_aabbs[slot]);
                }
            }
            let Some(pair) = admit(proposed[index]) else { continue };
            let ([a, b], fat_aabbs) = (context.properties_of(pair), pair.map(|slot| &context.fat_aabbs[slot as usize]));
            let kind = PairKind { against_static: a.is_immovable(), has_face: a.hull.is_some() | b.hull.is_some() };
            let has_giant =
                !a.is_static() && larger(a.radius, b.radius) > outlook.giant_beside(smaller(a.radius, b.radius));
            if has_giant && !FatAabb::may_reach([(fat_aabbs[0], a), (fat_aabbs[1], b)]) {
                list.out_of_reach.push(pair);
                continue;
            }
            let passes = !kind.against_static & !fat_aabbs[0].may_meet(fat_aabbs[1], a.radius + b.radius, horizon);
            (proposed[kept], lists[kept]) = (pair, select_unpredictable(passes, UNBATCHED, kind.index()) as u8);
            kept += 1;
        }
        // In the same loop, each pair would wait for the one before.
        proposed[..kept].iter().zip(lists).for_each(|(pair, to)| self.pending[usize::from(*to)].push(*pair));
        self.proposed.clear();
    }

    fn find_warm_starts(
        &mut self,
        list: &ContactList,
        inherit: Option<impl Fn([u32; 2], Option<WarmStart>) -> WarmStart>,
    ) {
        // Read in their order, the batches come from memory much sooner than pair by pair.
        for_each_list!(list, iter, |kind, batches| {
            let former = &mut self.former[kind.index()];
            former.clear();
            batches.iter().for_each(|batch| former.extend((0..WIDTH).map(|lane| batch.warm(lane))));
        });
        self.former[UNBATCHED].resize(1, WarmStart::default());
        let former = |place: Place| self.former[place.list()][place.position()];
        self.warm_starts.clear();
        for pairs in &self.pending[..KINDS] {
            let places = pairs.iter().map(|pair| list.directory.place_of(*pair));
            match &inherit {
                None => self.warm_starts.extend(places.map(former)),
                Some(inherit) => {
                    let inherited = |(pair, place): (&[u32; 2], Place)| inherit(*pair, place.batched().map(former));
                    self.warm_starts.extend(pairs.iter().zip(places).map(inherited));
                }
            }
        }
    }

    fn fill_batches(
        &mut self,
        list: &mut ContactList,
        context: &ContactContext,
        bodies: Range<usize>,
        indexing: Indexing,
    ) {
        list.directory.reset(bodies.clone());
        list.len = self.warm_starts.len();
        let mut inherited = &self.warm_starts[..];
        for_each_list!(list, iter_mut, |kind, batches| {
            let pairs = &mut self.pending[kind.index()];
            let own;
            (own, inherited) = inherited.split_at(pairs.len());
            let places = self.colouring.arrange(kind, pairs, own, bodies.clone(), batches);
            list.directory
                .extend(pairs.iter().zip(places).map(|(pair, place)| (*pair, Place::new(kind, *place as usize))));
            for ((pair, place), warm) in pairs.drain(..).zip(places).zip(own) {
                let (batch, lane) = (&mut batches[*place as usize / WIDTH], *place as usize % WIDTH);
                batch.pairs_mut().slots[lane] = pair;
                batch.pairs_mut().len += 1;
                batch.fill(lane, *warm, context, indexing);
            }
        });
        list.directory.extend(self.pending[UNBATCHED].drain(..).map(|pair| (pair, Place::NONE)));
        list.directory.sort();
    }
}
