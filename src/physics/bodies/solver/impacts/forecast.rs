//! The impacts that lie ahead in a substep, if nothing comes between.

use std::collections::BinaryHeap;

use super::{
    context::ImpactContext,
    timing::{Encounter, have_prospect},
};
use crate::physics::{
    bodies::{
        solver::{
            contacts::{Candidate, Lookup, WarmStart},
            crush::{CRUSH_TRAVEL, is_crushed},
            lanes::set_lanes,
        },
        store::{Store, swept_aabb},
    },
    prefetch::prefetch,
};

/// A body that has used up its allowance stops for the rest of the substep after this many more on static bodies.
pub const LAST_IMPACTS: u32 = 4;
/// A search along a path may always find this many moving bodies.
const USUAL_FINDS: usize = 32;
/// All searches of a substep may find this many more, and the second number for each body. Only bodies that are heaped
/// inside each other use that up, and they would take quadratic time.
const SPARE_FINDS: [usize; 2] = [50_000, 16];

/// The bodies of so many pairs are fetched at once, so that the waits for memory overlap.
const FETCHED_TOGETHER: usize = 8;

/// Ordered so that the earliest is the greatest: the bits of a positive float sort like the number.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Predicted {
    left_bits: u64,
    pair: [u32; 2],
    /// The event is void if either body has had a jump since it was predicted.
    jumps: [u32; 2],
}

#[derive(Clone, Copy, Default)]
pub struct ImpactCount {
    pub jumps: u32,
    pub spent: f32,
    pub overdrawn: u32,
    /// The time that was left at its last jump.
    pub left: f32,
}

#[derive(Default)]
pub struct Forecast {
    queue: BinaryHeap<Predicted>,
    neighbours: Vec<u32>,
    spare_finds: usize,
    /// Two bodies met that are not in the list of pairs.
    pub unlisted_pair: bool,
}

impl Forecast {
    /// Starts a substep from the candidates among a tile's contacts, and from what its bodies that are `off_course` may hit.
    pub fn start(&mut self, tile: usize, off_course: &[u32], counts: &[ImpactCount], context: &ImpactContext) {
        let tiles = &context.contacts.tiles;
        self.spare_finds = (SPARE_FINDS[0] + SPARE_FINDS[1] * context.store.awake) / tiles.len();
        self.unlisted_pair = false;
        for slot in off_course {
            self.predict_all(*slot, context.time.h, counts, context);
        }
        for group in tiles[tile].groups() {
            self.predict_each(&group.impact_candidates, context.time.h, counts, context);
        }
    }

    pub fn take_over(&mut self, other: &mut Self) {
        self.queue.extend(other.queue.drain());
        self.spare_finds += other.spare_finds;
        self.unlisted_pair |= other.unlisted_pair;
    }

    /// Takes the earliest impact that still holds: its pair, and the seconds that are left after it.
    pub fn next(&mut self, counts: &[ImpactCount]) -> Option<([u32; 2], f64)> {
        let holds = |it: &Predicted| it.jumps == it.pair.map(|slot| counts[slot as usize].jumps);
        std::iter::from_fn(|| self.queue.pop()).find(holds).map(|it| (it.pair, f64::from_bits(it.left_bits)))
    }

    /// Impacts come from all over the scene, so the next one's bodies are fetched while this one is carried out.
    pub fn prefetch_next(&self, counts: &[ImpactCount], context: &ImpactContext) {
        for slot in self.next_awake(context.store) {
            context.store.prefetch(slot as usize);
            prefetch(&counts[slot as usize]);
            context.contacts.prefetch_neighbours_of(slot, context.store, Lookup::Span);
        }
    }

    /// A while after that.
    pub fn prefetch_next_neighbours(&self, ImpactContext { contacts, store, .. }: &ImpactContext) {
        self.next_awake(store).for_each(|slot| contacts.prefetch_neighbours_of(slot, store, Lookup::Neighbours));
    }

    fn next_awake(&self, store: &Store) -> impl Iterator<Item = u32> {
        self.queue.peek().into_iter().flat_map(|next| next.pair).filter(|slot| (*slot as usize) < store.awake)
    }

    /// Queues the next impacts of a body with all that is near the rest of its path.
    pub fn predict_all(&mut self, slot: u32, left: f64, counts: &[ImpactCount], context: &ImpactContext) {
        let (store, index) = (&*context.store, slot as usize);
        let mut neighbours = std::mem::take(&mut self.neighbours);
        let path = || swept_aabb(&store.motions[index], &store.properties[index], left);
        let most = USUAL_FINDS + self.spare_finds;
        if store.fat_aabbs[index].is_buried {
            neighbours.clear();
            context.broadphase.search_still(&path(), |slot| neighbours.push(slot));
        } else if store.fat_aabbs[index].has_escaped || store.properties[index].is_driven() {
            context.broadphase.search(&path(), most, &mut neighbours);
        } else {
            context.broadphase.search_escaped(path, most, &mut neighbours);
            self.predict_listed(slot, left, counts, context);
        }
        self.spare_finds = self.spare_finds.saturating_sub(neighbours.len().saturating_sub(USUAL_FINDS));
        neighbours.iter().for_each(|other| prefetch_for_prediction(*other, counts, store));
        for other in neighbours.iter().filter(|other| **other != slot) {
            let pair = store.ordered(slot, *other);
            if !context.joints.disables_collision(pair, store) {
                self.predict(pair, &|| context.contacts.warm(pair, store).map(WarmStart::load), left, counts, context);
            }
        }
        self.neighbours = neighbours;
    }

    fn predict_listed(&mut self, slot: u32, left: f64, counts: &[ImpactCount], context: &ImpactContext) {
        let store = &*context.store;
        let (motions, properties) = (&store.motions[..], &store.properties[..store.motions.len()]);
        let (own, body) = (&motions[slot as usize], &properties[slot as usize]);
        for list in context.contacts.lists_of(slot, store) {
            for neighbours in list.neighbours_of(slot).chunks(u64::BITS as usize) {
                // Without a branch, the processor works on all at once.
                let prospects = neighbours.iter().rfold(0, |bits, it| {
                    let other = it.slot as usize;
                    bits << 1 | u64::from(have_prospect([own, &motions[other]], [body, &properties[other]], left))
                });
                for near in set_lanes(prospects).map(|index| neighbours[index]) {
                    let load = || near.place.batched().map(|place| list.load_at(place));
                    self.predict(store.ordered(slot, near.slot), &load, left, counts, context);
                }
            }
        }
    }

    fn predict_each(&mut self, pairs: &[Candidate], left: f64, counts: &[ImpactCount], context: &ImpactContext) {
        for chunk in pairs.chunks(FETCHED_TOGETHER) {
            chunk.iter().flat_map(|it| it.pair).for_each(|slot| prefetch_for_prediction(slot, counts, context.store));
            for &Candidate { pair, load } in chunk {
                self.predict(pair, &|| Some(load), left, counts, context);
            }
        }
    }

    /// `load` is `None` for a pair that is in no batch.
    #[inline(always)]
    fn predict(
        &mut self,
        pair: [u32; 2],
        load: &dyn Fn() -> Option<f32>,
        left: f64,
        counts: &[ImpactCount],
        context: &ImpactContext,
    ) {
        let store = &*context.store;
        let encounter = Encounter::of(pair, store, context.time.h);
        let Some(prospect) = encounter.prospect(left) else { return };
        let counts = pair.map(|slot| counts[slot as usize]);
        let overdraft = match encounter.properties[0] {
            // It would run into a body that has stopped.
            first if first.is_driven() => LAST_IMPACTS - 1,
            first if first.is_static() => LAST_IMPACTS,
            _ => 0,
        };
        if counts.iter().any(|count| count.overdrawn > overdraft) {
            return;
        }
        let surface = || context.surfaces.between(encounter.properties[0].material, encounter.properties[1].material);
        if is_crushed(encounter.properties, surface)
            && encounter.travel() < CRUSH_TRAVEL * encounter.size()
            && load().is_some()
        {
            return;
        }
        if !encounter.are_discs() && load().is_some_and(|load| encounter.is_too_slow(left, load.into())) {
            return;
        }
        let mut is_listed = true;
        let load = &mut || {
            let load = load();
            is_listed = load.is_some();
            load.map_or(0.0, f64::from)
        };
        if let Some(left) = encounter.first_impact(prospect, left, load) {
            self.queue.push(Predicted {
                left_bits: left.abs().to_bits(),
                pair,
                jumps: counts.map(|count| count.jumps),
            });
        }
        self.unlisted_pair |= !is_listed;
    }
}

#[inline(always)]
fn prefetch_for_prediction(slot: u32, counts: &[ImpactCount], store: &Store) {
    prefetch(&store.motions[slot as usize]);
    prefetch(&store.properties[slot as usize]);
    prefetch(&counts[slot as usize]);
}
