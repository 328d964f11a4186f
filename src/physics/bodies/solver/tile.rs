//! Hands each tile its part of the contacts and the bodies.

use std::ops::Range;

use super::{
    contacts::ContactGroup,
    solver_bodies::{BodyArrays, Indexing, SolverBodies},
};
use crate::physics::workers::{PerTile, Tiling};

/// A region of space that one thread works on.
pub struct Tile<'a, T> {
    pub slots: Range<usize>,
    /// Their part of an array by slot.
    pub items: &'a mut [T],
    pub bodies: BodyArrays<'a>,
    pub contacts: &'a mut ContactGroup,
    /// See [`SolverBodies::off_course`].
    pub off_course: &'a mut Vec<u32>,
}

impl Tiling {
    /// Calls `work` with every tile. `items` has one item for each awake body.
    pub fn each_tile<T: Send>(
        self,
        contacts: &mut [ContactGroup],
        bodies: &mut SolverBodies,
        items: &mut [T],
        work: impl Fn(Tile<T>) + Sync,
    ) {
        self.fold_tiles(contacts, bodies, items, |(), ()| (), work);
    }

    /// The same, and merges the results in a fixed order.
    pub fn fold_tiles<T: Send, R: Default + Send>(
        self,
        contacts: &mut [ContactGroup],
        bodies: &mut SolverBodies,
        items: &mut [T],
        merge: fn(R, R) -> R,
        work: impl Fn(Tile<T>) -> R + Sync,
    ) -> R {
        let (arrays, off_course) = bodies.parts();
        let whole = ((PerTile(contacts), PerTile(off_course)), (arrays, items));
        self.fold(whole, merge, |first, ((PerTile(contacts), PerTile(off_course)), (bodies, items))| {
            let slots = first..first + items.len();
            let bodies = bodies.indexed(Indexing::Tile(first));
            work(Tile { slots, items, bodies, contacts: &mut contacts[0], off_course: &mut off_course[0] })
        })
    }
}
