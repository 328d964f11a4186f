//! Finds room for many bodies of one size, by flooding a honeycomb from a point.

use bevy::{math::DVec2, platform::collections::HashSet};

use super::broadphase::Broadphase;
use crate::physics::bodies::{
    geometry::{Aabb, Manifold, Placed},
    store::Store,
};

/// The cells around one, by column and row. The columns lean to the right.
const NEIGHBOURS: [[i32; 2]; 6] = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];
/// The first cell is moved out of obstacles in up to so many nudges. They are too short to take it through one.
const NUDGES: usize = 16;
const NUDGE_IN_RADII: f64 = 0.25;
/// The flood gives up after so many cells for each awake body. Tiny cells under a large body might be countless.
const MOST_CELLS: usize = 16;

/// What a body is to the flood.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It has yet to get a cell, and is in nobody's way.
    Waiting,
    /// It fills its cell, but the flood passes over it.
    Spread,
    Obstacle,
}

pub struct Honeycomb<'a> {
    /// Of the disc inside a cell.
    pub radius: f64,
    pub store: &'a Store,
    pub broadphase: &'a Broadphase,
    /// By slot.
    pub roles: &'a [Role],
}

impl Honeycomb<'_> {
    /// The middles of `count` empty cells, or of all that it finds. Those that the flood reaches sooner come first.
    pub fn empty_cells(&self, mut source: DVec2, count: usize) -> Vec<DVec2> {
        let mut near = Vec::new();
        let mut way_out = |at: DVec2, role: Role| self.way_out(at, role, &mut near);
        for _ in 0..NUDGES {
            source += way_out(source, Role::Obstacle).unwrap_or_default() * (NUDGE_IN_RADII * self.radius);
        }
        let middle_of = |[column, row]: [i32; 2]| {
            source + DVec2::new(f64::from(2 * column + row), 3f64.sqrt() * f64::from(row)) * self.radius
        };
        let (mut empty, mut queue, mut reached) = (Vec::new(), vec![[0, 0]], HashSet::from([[0, 0]]));
        let mut done = 0;
        while let Some(&cell) = queue.get(done).filter(|_| empty.len() < count && done < MOST_CELLS * self.store.awake)
        {
            done += 1;
            let middle = middle_of(cell);
            if way_out(middle, Role::Obstacle).is_some() {
                continue;
            }
            empty.extend(way_out(middle, Role::Spread).is_none().then_some(middle));
            for next in NEIGHBOURS.map(|[columns, rows]| [cell[0] + columns, cell[1] + rows]) {
                // A disc halfway covers the whole line between the middles, so the thinnest wall stops the flood.
                if !reached.contains(&next) && way_out(middle.midpoint(middle_of(next)), Role::Obstacle).is_none() {
                    reached.insert(next);
                    queue.push(next);
                }
            }
        }
        empty
    }

    /// If a cell's disc at this place overlaps bodies of a role, the direction out of the one that it is deepest in.
    fn way_out(&self, position: DVec2, role: Role, near: &mut Vec<u32>) -> Option<DVec2> {
        let Self { radius, store, broadphase, roles } = *self;
        let disc = Placed { hull: None, radius, position, rotation: DVec2::X };
        broadphase.search(&Aabb::new(position - radius, position + radius), usize::MAX, near);
        near.iter()
            .map(|slot| *slot as usize)
            .filter(|slot| roles[*slot] == role)
            .map(|slot| Manifold::between(store.properties[slot].placed(&store.motions[slot]), disc, 0.0))
            .filter(|manifold| manifold.separation < 0.0)
            .min_by(|a, b| a.separation.total_cmp(&b.separation))
            .map(|deepest| deepest.normal)
    }
}
