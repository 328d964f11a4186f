//! The paths of the bodies that have left their fat AABB, in a hashed grid that takes new ones at any time.

use bevy::math::{IVec2, Vec2};

use crate::physics::bodies::geometry::Aabb;

/// A path over more cells than this is kept in a plain list, which every search reads.
const MOST_CELLS: i64 = 64;
const NONE: u32 = u32::MAX;

#[derive(Default)]
pub struct EscapedBodies {
    cells_per_metre: f32,
    paths: Vec<(u32, Aabb)>,
    long: Vec<u32>,
    /// For each bucket of cells, its newest entry.
    newest: Vec<u32>,
    entries: Vec<CellEntry>,
}

struct CellEntry {
    path: u32,
    cell: IVec2,
    /// The entry before this one in its bucket.
    before: u32,
}

impl EscapedBodies {
    /// Empties it, for a scene of this many bodies.
    pub fn reset(&mut self, bodies: usize, cells_per_metre: f32) {
        for index in 0..self.entries.len() {
            let bucket = self.bucket(self.entries[index].cell);
            self.newest[bucket] = NONE;
        }
        self.newest.resize((4 * bodies).next_power_of_two(), NONE);
        self.cells_per_metre = cells_per_metre;
        self.paths.clear();
        self.long.clear();
        self.entries.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.paths.is_empty()
    }

    pub fn add(&mut self, slot: u32, bounds: Aabb) {
        let path = self.paths.len() as u32;
        self.paths.push((slot, bounds));
        let Some(cells) = self.cells(&bounds, MOST_CELLS) else { return self.long.push(path) };
        for cell in cells {
            let bucket = self.bucket(cell);
            let before = std::mem::replace(&mut self.newest[bucket], self.entries.len() as u32);
            self.entries.push(CellEntry { path, cell, before });
        }
    }

    /// Calls `found` with the slot of every path that overlaps `bounds`, for as long as that returns true.
    pub fn search(&self, bounds: &Aabb, mut found: impl FnMut(u32) -> bool) {
        let overlapping = |(slot, path): &(u32, Aabb)| path.overlaps(bounds).then_some(*slot);
        let Some(cells) = self.cells(bounds, self.paths.len() as i64) else {
            self.paths.iter().filter_map(overlapping).all(found);
            return;
        };
        for cell in cells {
            let mut next = self.newest[self.bucket(cell)];
            while let Some(entry) = self.entries.get(next as usize) {
                let (slot, path) = &self.paths[entry.path as usize];
                // Two boxes may share several cells; they meet in the one where their overlap begins.
                if entry.cell == cell
                    && path.overlaps(bounds)
                    && self.cell(path.min.max(bounds.min)) == cell
                    && !found(*slot)
                {
                    return;
                }
                next = entry.before;
            }
        }
        self.long.iter().filter_map(|path| overlapping(&self.paths[*path as usize])).all(found);
    }

    fn cell(&self, point: Vec2) -> IVec2 {
        (point * self.cells_per_metre).as_ivec2()
    }

    /// The cells under a box, unless there are more than `most`.
    fn cells(&self, bounds: &Aabb, most: i64) -> Option<impl Iterator<Item = IVec2> + use<>> {
        let (low, high) = (self.cell(bounds.min), self.cell(bounds.max));
        let counts = high.as_i64vec2() - low.as_i64vec2() + 1;
        let cells = (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)));
        (counts.x.saturating_mul(counts.y) <= most).then_some(cells)
    }

    /// A large odd stride scatters the rows, and keeps the cells of one row together.
    fn bucket(&self, cell: IVec2) -> usize {
        (cell.y as u32).wrapping_mul(0x9E37_79B1).wrapping_add(cell.x as u32) as usize & (self.newest.len() - 1)
    }
}
