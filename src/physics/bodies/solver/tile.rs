//! Hands each tile, and each seam between tiles, its part of the contacts and the bodies.

use super::{
    contacts::{ContactGroup, TileContacts},
    solver_bodies::{BodyArrays, Indexing, SolverBodies},
};
use crate::physics::workers::{PerTile, Tiled, Tiling};

/// A part of space that one thread works on.
pub struct Tile<'a, T> {
    pub indexing: Indexing,
    /// Its part of other data.
    pub items: T,
    pub bodies: BodyArrays<'a>,
    pub contacts: &'a mut ContactGroup,
    /// See [`SolverBodies::off_course`].
    pub off_course: &'a mut Vec<u32>,
}

/// The contacts between the two halves of a region of tiles, with the bodies and the other data of all that region.
pub struct Seam<'a, T> {
    pub indexing: Indexing,
    pub items: &'a T,
    pub bodies: BodyArrays<'a>,
    pub contacts: &'a mut ContactGroup,
}

impl Tiling {
    /// Works on every seam before the seams and tiles on its two sides, and merges the results in a fixed order.
    pub fn fold_tiles<T: Tiled, R: Default + Send>(
        self,
        (contacts, bodies, items): (&mut [TileContacts], &mut SolverBodies, T),
        merge: fn(R, R) -> R,
        of_seam: impl Fn(Seam<T>) -> R + Sync,
        of_tile: impl Fn(Tile<T>) -> R + Sync,
    ) -> R {
        let (arrays, off_course) = bodies.parts();
        let spares = arrays.spares;
        let indexing = |first_slot| Indexing { first_slot, tile_size: self.tile_size, spares };
        self.fold_regions(
            ((PerTile(contacts), PerTile(off_course)), (arrays, items)),
            merge,
            |first, ((PerTile(contacts), _), (BodyArrays { velocity_changes, corrections, .. }, items))| {
                let bodies = BodyArrays { velocity_changes, corrections, spares };
                of_seam(Seam { indexing: indexing(first), items, bodies, contacts: TileContacts::seam_of(contacts) })
            },
            |first, ((PerTile(contacts), PerTile(off_course)), (bodies, items))| {
                let (contacts, off_course) = (&mut contacts[0].inside, &mut off_course[0]);
                of_tile(Tile { indexing: indexing(first), items, bodies, contacts, off_course })
            },
        )
    }
}
