//! Finds the pairs of bodies that may touch soon.

mod bands;
mod leash;
mod strays;

use std::ops::Range;

use bevy::math::DVec2;

use bands::Bands;
pub(super) use bands::Bounds;
pub(super) use leash::{Leash, path_bounds};
use strays::Strays;

use super::{
    geometry::{Manifold, Placed},
    store::Store,
    workers::{PerTile, Scratch, Tiling, Workers},
};

/// A search stops after this many finds. Only bodies heaped inside each other have more.
const MOST_NEIGHBOURS: usize = 4096;

#[derive(Clone, Default)]
pub(super) struct Broadphase {
    awake: Bands,
    /// Sleeping and static bodies, kept apart because they rarely change and are often large.
    still: Bands,
    walls: Range<usize>,
    /// Of the awake bodies.
    mean_radius: f64,
    /// The seconds for which the pairs were found, and those that have passed since.
    pub horizon: f64,
    pub age: f64,
    /// The corners of the free space between the walls.
    room: Option<[DVec2; 2]>,
    strays: Scratch<Strays>,
    boxes: Scratch<Vec<Bounds>>,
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
        self.mean_radius =
            store.traits[..store.awake].iter().map(|traits| traits.radius).sum::<f64>() / store.awake.max(1) as f64;
        self.boxes.clear();
        for slot in store.awake..store.len() {
            let (leash, _) = Leash::new(&store.motions[slot], &store.traits[slot], 0.0, 0.0);
            store.leashes[slot] = leash;
            if slot < self.walls.start {
                // Without a margin, so that a neighbour has to come closer than it was when this one fell asleep.
                self.boxes.push(path_bounds(&store.motions[slot], &store.traits[slot], 0.0));
            }
        }
        self.still.fill(&self.boxes, store.awake, Workers { parallel: false }, &mut [()], |_, ()| ());
    }

    /// Gives every awake body room for the next `seconds`, and finds the pairs whose rooms overlap.
    pub fn find_pairs(&mut self, store: &mut Store, tiling: Tiling, seconds: f64) {
        (self.horizon, self.age) = (seconds, 0.0);
        let mut boxes = std::mem::take(&mut *self.boxes);
        let mut finds = std::mem::take(&mut *self.finds);
        boxes.resize(store.awake, Bounds::default());
        finds.resize_with(tiling.tiles, Finds::default);
        let Store { motions, traits, leashes, .. } = store;
        tiling.each(
            (PerTile(&mut finds), (&mut boxes[..], &mut leashes[..store.awake])),
            |first, (finds, (boxes, leashes))| {
                let finds = &mut finds.0[0].still;
                finds.clear();
                for (slot, (bounds, leash)) in (first..).zip(boxes.iter_mut().zip(leashes)) {
                    (*leash, *bounds) = Leash::new(&motions[slot], &traits[slot], seconds, self.mean_radius);
                    self.search_still(bounds, |other| {
                        if reaches(bounds, traits[other as usize].placed(&motions[other as usize])) {
                            finds.push([other, slot as u32]);
                        }
                    });
                }
            },
        );
        self.awake.fill(&boxes, 0, tiling.workers, &mut finds, |part, finds| {
            finds.awake.clear();
            part.sweep(&mut finds.awake);
        });
        (*self.boxes, *self.finds) = (boxes, finds);
    }

    /// How far along their courses the bodies should be, this many seconds from now. A course ends at the horizon.
    pub fn course_time(&self, seconds: f64) -> f32 {
        (self.age + seconds).min(self.horizon) as f32
    }

    /// The pairs of awake bodies that the last [`Self::find_pairs`] found.
    pub fn awake_pairs(&self) -> impl Iterator<Item = [u32; 2]> + '_ {
        self.finds.iter().flat_map(|finds| finds.awake.iter().copied())
    }

    /// The pairs of a static or sleeping body and an awake one that it found.
    pub fn still_pairs(&self) -> impl Iterator<Item = [u32; 2]> + '_ {
        self.finds.iter().flat_map(|finds| finds.still.iter().copied())
    }

    /// Lets searches find a stray on its path, until [`Self::forget_strays`].
    pub fn add_stray(&mut self, slot: u32, path: Bounds) {
        self.strays.add(slot, path);
    }

    pub fn forget_strays(&mut self, store: &Store) {
        self.strays.reset(store.awake, self.awake.per_metre());
    }

    /// Replaces `found` with the bodies that may be inside `bounds`. A stray may be listed twice.
    pub fn search(&self, bounds: &Bounds, found: &mut Vec<u32>) {
        found.clear();
        self.search_still(bounds, |slot| found.push(slot));
        self.awake.search(bounds, |slot| found.push(slot));
        self.strays.search(bounds, |slot| found.push(slot));
        found.truncate(MOST_NEIGHBOURS);
    }

    /// The same for the strays alone. Usually there are none, and the bounds are not needed.
    pub fn search_strays(&self, bounds: impl FnOnce() -> Bounds, found: &mut Vec<u32>) {
        found.clear();
        if !self.strays.is_empty() {
            self.strays.search(&bounds(), |slot| found.push(slot));
        }
        found.truncate(MOST_NEIGHBOURS);
    }

    fn search_still(&self, bounds: &Bounds, mut found: impl FnMut(u32)) {
        if let Some([min, max]) = self.room {
            let (low, high) = (bounds.min.as_dvec2(), bounds.max.as_dvec2());
            let beyond = [low.x <= min.x, high.x >= max.x, low.y <= min.y, high.y >= max.y];
            self.walls.clone().zip(beyond).filter(|(_, beyond)| *beyond).for_each(|(slot, _)| found(slot as u32));
        }
        self.still.search(bounds, found);
    }

    pub fn bytes(&self) -> usize {
        self.awake.bytes() + self.still.bytes()
    }
}

/// Whether a shape comes near a box. The box around a long, tilted platform is mostly empty.
fn reaches(bounds: &Bounds, shape: Placed) -> bool {
    let (min, max) = (bounds.min.as_dvec2(), bounds.max.as_dvec2());
    let around =
        Placed { hull: None, radius: min.distance(max) / 2.0, position: min.midpoint(max), rotation: DVec2::X };
    Manifold::between(shape, around, 0.0).separation <= 0.0
}
