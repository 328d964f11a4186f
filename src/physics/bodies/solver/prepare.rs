//! Measures the contacts of a substep and applies their last impulses.
//!
//! A large scene's contacts do not all fit in the cache. So unless there are links to take turns with, each tile also makes
//! its first passes while they are there: a *head start*. With two velocity passes, that is all that it needs.

use fearless_simd::Level;

use super::{
    contacts::{Among, ContactContext, ContactGroup},
    passes::{PASSES_PER_TURN, Progress},
    solver_bodies::BodyArrays,
    starts::{StartArrays, SubstepStart},
    state::Solver,
    tile::Seam,
};
use crate::physics::workers::Tiling;

impl Solver {
    pub(super) fn prepare_contacts(&mut self, simd: Level, mut tiling: Tiling) -> Progress {
        let is_unbooked = std::mem::replace(&mut self.needs.booking, true);
        let context = ContactContext::new(&self.store, &self.surfaces, self.h);
        let [of_tiles, of_seams] = self.contacts.efforts();
        let has_head_start = tiling.tiles > 1 && !self.joints.any_iterated();
        let (velocity_passes, position_passes) = match has_head_start {
            true => (self.settings.velocity_passes.clamp(1, PASSES_PER_TURN), self.settings.position_passes.min(1)),
            false => (0, 0),
        };
        let prepare = |contacts: &mut ContactGroup, start: SubstepStart, bodies: &mut BodyArrays| {
            let overlaps = contacts.prepare(simd, &context, start, bodies.velocity_changes, is_unbooked);
            if overlaps && position_passes > 0 {
                contacts.solve_positions(simd, bodies.corrections, Among::Overlapping);
            }
            overlaps
        };
        let (overlaps, mut residual) = tiling.fold_tiles(
            (&mut self.contacts.tiles, &mut self.bodies, self.starts.parts()),
            |one: (bool, f32), other| (one.0 | other.0, one.1.max(other.1)),
            |mut seam: Seam<StartArrays>| {
                (prepare(seam.contacts, seam.items.read(seam.indexing), &mut seam.bodies), 0.0)
            },
            |mut tile| {
                let overlaps = prepare(tile.contacts, tile.items.read(tile.indexing), &mut tile.bodies);
                (
                    overlaps,
                    tile.contacts.solve_velocities(simd, tile.bodies.velocity_changes, velocity_passes, of_tiles),
                )
            },
        );
        if has_head_start {
            // The seams had to wait for the impulses on both their sides. Static bodies still have the last word.
            residual = residual.max(tiling.turn_round().fold_tiles(
                (&mut self.contacts.tiles, &mut self.bodies, ()),
                f32::max,
                |seam| seam.contacts.solve_velocities(simd, seam.bodies.velocity_changes, 1, of_seams),
                |tile| tile.contacts.solve_against_static(simd, tile.bodies.velocity_changes, of_tiles),
            ));
        }
        Progress { velocity_passes, position_passes, residual, overlaps }
    }
}
