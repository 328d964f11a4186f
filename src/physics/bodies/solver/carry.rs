//! The substep of a large scene that has no links and asks for few passes.
//!
//! Its velocity changes are *carried* from one substep to the next, and so hold the last impulses already. Each batch can then
//! make its first passes as it is measured, and each tile goes through the whole substep while it is in the cache.

use fearless_simd::Level;

use super::{
    contacts::{ContactContext, FirstPasses},
    moving::{Movables, Moving},
    passes::{LastPasses, PASSES_PER_TURN},
    state::Solver,
    tile::Seam,
};
use crate::physics::{
    bodies::{forces::Force, substep_time::SubstepTime},
    workers::Tiling,
};

/// What is carried starts afresh after so many steps, before its rounding errors add up to anything.
const LONGEST_CARRY: u64 = 8;

impl Solver {
    pub(super) fn may_carry(&self) -> bool {
        let needs_one_turn = self.settings.velocity_passes <= PASSES_PER_TURN && self.settings.position_passes <= 1;
        needs_one_turn && self.store.tile_count() > 1 && !self.joints.any_iterated() && self.forces.on_each().is_none()
    }

    /// Ends a carry that does not fit this substep.
    pub(super) fn check_carry(&mut self) {
        if self.bodies.carried_from.is_some_and(|h| h != self.h || !self.may_carry()) {
            self.start_afresh();
        }
    }

    /// The next substep takes nothing over from the last.
    pub(super) fn start_afresh(&mut self) {
        (self.starts.made_for, self.bodies.carried_from) = (None, None);
    }

    /// Whether the next substep starts from the velocity changes of this one, given that no body is pushed.
    pub(super) fn carries_on(&self, time: &SubstepTime) -> bool {
        self.may_carry() && !(time.ends_step() && time.step().is_multiple_of(LONGEST_CARRY))
    }

    pub(super) fn solve_and_move(&mut self, simd: Level, tiling: Tiling, moving: Moving) {
        let [of_tiles, of_seams] = self.contacts.efforts(true);
        let first = |velocity| Some(FirstPasses { velocity, position: self.settings.position_passes > 0 });
        let last = |velocity| LastPasses { velocity, effort: of_tiles, position: false };
        let (context, motions) = ContactContext::split(&mut self.store, &self.driving.motions, &self.surfaces, self.h);
        tiling.fold_tiles(
            (&mut self.contacts.tiles, &mut self.bodies, (motions, self.starts.parts())),
            |(), ()| (),
            |Seam { indexing, items: (motions, starts), mut bodies, contacts }: Seam<Movables>| {
                let context = context.with_motions(indexing.first_slot, motions);
                contacts.prepare(simd, &context, starts.read(indexing), &mut bodies, first(of_seams));
                last(0).make(simd, contacts, &mut bodies);
            },
            |mut tile| {
                let (motions, starts) = &tile.items;
                let (context, start) =
                    (context.with_motions(tile.indexing.first_slot, motions), starts.read(tile.indexing));
                let prepared = tile.contacts.prepare(simd, &context, start, &mut tile.bodies, first(of_tiles));
                let left = if prepared.has_converged { 0 } else { self.settings.velocity_passes.saturating_sub(1) };
                last(left).make(simd, tile.contacts, &mut tile.bodies);
                moving.move_tile(simd, tile);
            },
        );
    }
}
