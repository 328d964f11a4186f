//! Finds the pairs of bodies that may touch soon.

mod bands;
mod escaped;
#[cfg(test)]
mod tests;

use std::ops::Range;

use bevy::math::DVec2;

use bands::{Bands, Survey};
use escaped::EscapedBodies;

use crate::physics::{
    bodies::{
        geometry::{Aabb, Manifold, Placed},
        scratch::Scratch,
        store::{FatAabb, Outlook, Store, swept_aabb},
    },
    prefetch::prefetch_later,
    workers::{PerTile, Tiling, Workers, refill},
};

/// The pairs are listed anew when more than one in this many bodies would leave its course during the step.
const STRAY_RATIO: usize = 64;
/// The pairs are listed for at most this many steps ahead,
const FARTHEST_AHEAD: f64 = 4.0;
/// and for one while there are no more bodies than this. Longer boxes would join their small islands into large ones.
const FEW_BODIES: usize = 500;
/// Pairs are rare if there are more than this many bodies for each.
const SPARSE: usize = 4;

#[derive(Clone, Default)]
pub struct Broadphase {
    awake: Bands,
    /// Sleeping and static bodies, kept apart because they rarely change and are often large.
    still: Bands,
    walls: Range<usize>,
    pub outlook: Outlook,
    /// The seconds that have passed since the pairs were found.
    pub age: f64,
    /// The bodies that were off their course in the last substep.
    pub strays: usize,
    /// The corners of the free space between the walls.
    room: Option<[DVec2; 2]>,
    escaped: Scratch<EscapedBodies>,
    boxes: Scratch<Vec<Aabb>>,
    finds: Scratch<Vec<Finds>>,
}

/// What one worker found.
#[derive(Default)]
struct Finds {
    /// Two awake bodies.
    awake: Vec<[u32; 2]>,
    /// A static or sleeping body and an awake one.
    still: Vec<[u32; 2]>,
}

impl Broadphase {
    /// Lists the sleeping and static bodies.
    pub fn list_still(&mut self, store: &mut Store, room: Option<[DVec2; 2]>) {
        (self.walls, self.room) = (store.walls(), room);
        self.outlook.mean_radius =
            store.properties[..store.awake].iter().map(|properties| properties.radius).sum::<f64>()
                / store.awake.max(1) as f64;
        self.boxes.clear();
        for slot in store.awake..store.len() {
            let (fat_aabb, _) = FatAabb::new(&store.motions[slot], &store.properties[slot], &Outlook::default(), 0.0);
            store.fat_aabbs[slot] = fat_aabb;
            if slot < self.walls.start {
                // Without a margin, so that a neighbour has to come closer than it was when this one fell asleep.
                self.boxes.push(swept_aabb(&store.motions[slot], &store.properties[slot], 0.0));
            }
        }
        let as_one = Tiling { workers: Workers::ONE, tiles: 1, tile_size: self.boxes.len() };
        self.still.fill((&self.boxes, Survey::of_all(&self.boxes)), store.awake, as_one, &mut [()], |_, ()| ());
    }

    /// Plans a list at the start of a `step`, after one that had so many `pairs`, and returns its horizon. That is twice as
    /// far as the last if that one was reached with few strays, and otherwise as long as the last list has served.
    pub fn plan(&mut self, step: f64, awake: usize, pairs: usize) -> f64 {
        let served = (self.age / step).round();
        let could_last = self.age + step / 2.0 > self.outlook.horizon && !are_many_strays(self.strays, awake);
        let steps = if could_last { 2.0 * served } else { served };
        let is_large = awake > FEW_BODIES;
        (self.outlook.step, self.outlook.is_large) = (step, is_large);
        self.outlook.is_sparse = is_large && served > 0.0 && pairs * SPARSE < awake;
        step * if is_large { steps.clamp(1.0, FARTHEST_AHEAD) } else { 1.0 }
    }

    /// Gives every awake body a fat AABB for the next `seconds`, and finds the pairs whose boxes overlap.
    pub fn find_pairs(&mut self, store: &mut Store, tiling: Tiling, seconds: f64) {
        (self.outlook.horizon, self.age) = (seconds, 0.0);
        let mut boxes = std::mem::take(&mut *self.boxes);
        let mut finds = std::mem::take(&mut *self.finds);
        boxes.resize(store.awake, Aabb::default());
        finds.resize_with(tiling.tiles, Finds::default);
        let Store { motions, properties, fat_aabbs, ledgers, .. } = store;
        let survey = tiling.fold(
            (PerTile(&mut finds), (&mut boxes[..], &mut fat_aabbs[..store.awake])),
            Survey::merge,
            |first, (finds, (boxes, fat_aabbs))| {
                let finds = &mut finds.0[0].still;
                finds.clear();
                for (slot, (bounds, fat_aabb)) in (first..).zip(boxes.iter_mut().zip(fat_aabbs)) {
                    prefetch_later(&motions[slot]);
                    prefetch_later(&properties[slot]);
                    prefetch_later(fat_aabb);
                    let least_room = if properties[slot].is_direct { ledgers[slot].room } else { 0.0 };
                    (*fat_aabb, *bounds) = FatAabb::new(&motions[slot], &properties[slot], &self.outlook, least_room);
                    if self.is_in_the_open(bounds) {
                        continue;
                    }
                    self.search_still(bounds, |other| {
                        if reaches(bounds, properties[other as usize].placed(&motions[other as usize])) {
                            finds.push([other, slot as u32]);
                        }
                    });
                }
                Survey::of_all(boxes)
            },
        );
        self.awake.fill((&boxes, survey), 0, tiling, &mut finds, |part, finds| {
            refill(&mut finds.awake, |pairs| part.sweep(pairs));
        });
        (*self.boxes, *self.finds) = (boxes, finds);
    }

    /// How far along their courses the bodies should be, this many seconds from now. A course ends at the horizon.
    pub fn course_time(&self, seconds: f64) -> f32 {
        (self.age + seconds).min(self.outlook.horizon) as f32
    }

    /// The pairs of awake bodies that the last [`Self::find_pairs`] found.
    pub fn awake_pairs(&self) -> impl Iterator<Item = [u32; 2]> + '_ {
        self.awake_lists().flatten().copied()
    }

    /// The same in parts.
    pub fn awake_lists(&self) -> impl Iterator<Item = &[[u32; 2]]> {
        self.finds.iter().map(|finds| &finds.awake[..])
    }

    /// Forgets some of them.
    pub fn retain(&mut self, mut keeps: impl FnMut(&[u32; 2]) -> bool) {
        self.finds.iter_mut().for_each(|finds| finds.awake.retain(&mut keeps));
    }

    /// The pairs of a static or sleeping body and an awake one that it found.
    pub fn still_pairs(&self) -> impl Iterator<Item = [u32; 2]> + '_ {
        self.finds.iter().flat_map(|finds| finds.still.iter().copied())
    }

    /// Both kinds.
    pub fn pairs(&self) -> impl Iterator<Item = [u32; 2]> + '_ {
        self.awake_pairs().chain(self.still_pairs())
    }

    /// Lets searches find an escaped body on its path, until [`Self::forget_escaped`].
    pub fn add_escaped(&mut self, slot: u32, path: Aabb) {
        self.escaped.add(slot, path);
    }

    pub fn forget_escaped(&mut self, store: &Store) {
        self.escaped.reset(store.awake, self.awake.per_metre());
    }

    /// Replaces `found` with the bodies that may be inside `bounds`. An escaped one may be listed twice. It
    /// finds every still one, but stops looking for others at `most`.
    pub fn search(&self, bounds: &Aabb, most: usize, found: &mut Vec<u32>) {
        found.clear();
        self.search_still(bounds, |slot| found.push(slot));
        self.awake.search(bounds, listing(found, most));
        self.escaped.search(bounds, listing(found, most));
    }

    /// The same without the still bodies whose boxes alone reach it.
    pub fn search_near(&self, bounds: &Aabb, store: &Store, found: &mut Vec<u32>) {
        self.search(bounds, usize::MAX, found);
        let shape = |slot: usize| store.properties[slot].placed(&store.motions[slot]);
        found.retain(|slot| (*slot as usize) < store.awake || reaches(bounds, shape(*slot as usize)));
    }

    /// The same for the escaped bodies alone. Usually there are none, and the bounds are not needed.
    pub fn search_escaped(&self, bounds: impl FnOnce() -> Aabb, most: usize, found: &mut Vec<u32>) {
        found.clear();
        if !self.escaped.is_empty() {
            self.escaped.search(&bounds(), listing(found, most));
        }
    }

    /// Whether there is surely nothing still in a box.
    #[inline(always)]
    fn is_in_the_open(&self, bounds: &Aabb) -> bool {
        let is_inside =
            |[min, max]: [DVec2; 2]| bounds.min.as_dvec2().cmpgt(min).all() & bounds.max.as_dvec2().cmplt(max).all();
        self.still.is_empty() && self.room.is_none_or(is_inside)
    }

    /// Calls `found` with the static and sleeping bodies that may be inside `bounds`.
    pub fn search_still(&self, bounds: &Aabb, mut found: impl FnMut(u32)) {
        if let Some([min, max]) = self.room {
            let (low, high) = (bounds.min.as_dvec2(), bounds.max.as_dvec2());
            let beyond = [low.x <= min.x, high.x >= max.x, low.y <= min.y, high.y >= max.y];
            self.walls.clone().zip(beyond).filter(|(_, beyond)| *beyond).for_each(|(slot, _)| found(slot as u32));
        }
        self.still.search(bounds, |slot| {
            found(slot);
            true
        });
    }

    pub fn bytes(&self) -> usize {
        self.awake.bytes() + self.still.bytes()
    }
}

pub fn are_many_strays(strays: usize, awake: usize) -> bool {
    strays * STRAY_RATIO > awake
}

fn listing(found: &mut Vec<u32>, most: usize) -> impl FnMut(u32) -> bool {
    move |slot| {
        found.push(slot);
        found.len() < most
    }
}

/// Whether a shape comes near a box. The box around a long, tilted platform is mostly empty.
fn reaches(bounds: &Aabb, shape: Placed) -> bool {
    let (min, max) = (bounds.min.as_dvec2(), bounds.max.as_dvec2());
    let around =
        Placed { hull: None, radius: min.distance(max) / 2.0, position: min.midpoint(max), rotation: DVec2::X };
    Manifold::between(shape, around, 0.0).separation <= 0.0
}
