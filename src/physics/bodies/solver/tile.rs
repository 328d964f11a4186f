//! Hands each tile its part of the contacts and the bodies.

use super::{
    contacts::ContactGroup,
    solver_bodies::{BodyArrays, SolverBodies},
};
use crate::physics::workers::{PerTile, Tiled, Tiling};

/// A region of space that one thread works on.
pub struct Tile<'a, T> {
    pub first_slot: usize,
    /// Its part of other data.
    pub items: T,
    pub bodies: BodyArrays<'a>,
    pub contacts: &'a mut ContactGroup,
    /// See [`SolverBodies::off_course`].
    pub off_course: &'a mut Vec<u32>,
}

impl Tiling {
    /// Calls `work` with every tile.
    pub fn each_tile<T: Tiled>(
        self,
        contacts: &mut [ContactGroup],
        bodies: &mut SolverBodies,
        items: T,
        work: impl Fn(Tile<T>) + Sync,
    ) {
        self.fold_tiles(contacts, bodies, items, |(), ()| (), work);
    }

    /// The same, and merges the results in a fixed order.
    pub fn fold_tiles<T: Tiled, R: Default + Send>(
        self,
        contacts: &mut [ContactGroup],
        bodies: &mut SolverBodies,
        items: T,
        merge: fn(R, R) -> R,
        work: impl Fn(Tile<T>) -> R + Sync,
    ) -> R {
        let (arrays, off_course) = bodies.parts();
        let whole = ((PerTile(contacts), PerTile(off_course)), (arrays, items));
        self.fold(whole, merge, |first, ((PerTile(contacts), PerTile(off_course)), (bodies, items))| {
            work(Tile { first_slot: first, items, bodies, contacts: &mut contacts[0], off_course: &mut off_course[0] })
        })
    }
}
