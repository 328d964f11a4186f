//! The passes over links and contacts. Links, the seams between tiles and the tiles take turns.

use bevy::math::DVec2;
use fearless_simd::Level;

use super::{
    contacts::{ContactGroup, Effort},
    joints::{Substep, TEAR, Turn},
    solver_bodies::{BodyArrays, Quad},
    state::Solver,
    tile::Seam,
};
use crate::physics::{
    bodies::tolerance::{SLOP, VELOCITY_CONVERGED},
    prefetch::prefetch_later_field,
    workers::Tiling,
};

/// Where there are several tiles, each makes this many velocity passes while its contacts are in the cache, for each
/// pass over the links and seams.
pub const PASSES_PER_TURN: u32 = 2;
/// Up to so many tiles stay in the cache well enough for links to have a pass between any two.
const FEW_TILES: usize = 2;
/// Each part of a substep that is cut for a taut span keeps so many velocity and position passes.
const FEWEST_SHARED: [u32; 2] = [4, 2];
/// While the contacts [tear](TEAR) at the links, the velocity passes go on up to this many.
const SPARE_PASSES: u32 = 64;
/// Position passes stop once no correction exceeds this fraction of the size.
const POSITION_CONVERGED: f32 = SLOP as f32 / 4.0;

/// The passes that are made just before the bodies move, which spares a trip through memory.
#[derive(Clone, Copy)]
pub struct LastPasses {
    pub velocity: u32,
    pub effort: Effort,
    pub position: bool,
}

impl LastPasses {
    pub fn make(self, simd: Level, contacts: &mut ContactGroup, bodies: &mut BodyArrays) {
        contacts.solve_velocities(simd, bodies.velocity_changes, self.velocity, self.effort);
        if self.position {
            contacts.solve_positions(simd, bodies.corrections);
        }
        (bodies.velocity_changes[0], bodies.corrections[0]) = Default::default();
        contacts.finish();
    }
}

impl Solver {
    /// Makes all further passes but, without links, the contacts' last. Returns those for the tiles and for the seams.
    pub(super) fn solve_constraints(
        &mut self,
        substep: Substep,
        simd: Level,
        tiling: &mut Tiling,
        needs_correction: bool,
    ) -> [LastPasses; 2] {
        let efforts @ [of_tiles, of_seams] = self.contacts.efforts(self.may_carry());
        let velocity = self.solve_velocities(substep, simd, tiling, efforts);
        let heat = self.joints.finish_substep(&mut self.store, &self.bodies.velocity_changes, self.h);
        self.book_contact_heat(heat * self.store.units.energy());
        let position = needs_correction && self.solve_positions(substep, simd, tiling);
        [
            LastPasses { velocity, effort: of_tiles, position },
            LastPasses { velocity: velocity.min(1), effort: of_seams, position },
        ]
    }

    /// The most velocity and position passes. The parts of a substep that is cut for a taut span share them, since its load
    /// gains more from a short substep than from its passes.
    fn passes(&self) -> [u32; 2] {
        let parts = self.joints.pace.cuts_for_spans();
        let share = |whole: u32, fewest: u32| whole.div_ceil(parts).max(fewest.min(whole));
        [share(self.settings.velocity_passes, FEWEST_SHARED[0]), share(self.settings.position_passes, FEWEST_SHARED[1])]
    }

    /// Returns how many passes the contacts still owe.
    fn solve_velocities(
        &mut self,
        substep: Substep,
        simd: Level,
        tiling: &mut Tiling,
        [of_tiles, of_seams]: [Effort; 2],
    ) -> u32 {
        if self.contacts.pair_count() == 0 && self.joints.are_all_whole() {
            return 0;
        }
        // Links must have a turn after the contacts, or they would not learn of their load.
        let has_links = self.joints.any_iterated();
        let mut left = self.passes()[0].max(1 + u32::from(has_links));
        let may_wait = !has_links || left > PASSES_PER_TURN && tiling.tiles > FEW_TILES;
        let per_turn = if tiling.tiles > 1 && may_wait { PASSES_PER_TURN } else { 1 };
        let mut spare = SPARE_PASSES.saturating_sub(left);
        let (mut number, mut is_torn, mut is_calm) = (0, false, false);
        loop {
            number += 1;
            let turn = match has_links && !is_calm {
                true if left > per_turn => Turn::Quick(number),
                true if is_torn && spare >= per_turn => Turn::Spare,
                _ => Turn::Full,
            };
            let strain = self.joints.solve_velocities(&mut self.bodies.velocity_changes, substep, turn, tiling.workers);
            is_torn = strain.opening > TEAR;
            let passes = if left > per_turn {
                left -= per_turn;
                per_turn
            } else if (is_torn || turn == Turn::Spare) && spare >= per_turn {
                spare -= per_turn;
                per_turn
            } else if has_links {
                // Their slip is known only after the last.
                std::mem::take(&mut left)
            } else {
                return left;
            };
            let of_contacts = tiling.turn_round().fold_tiles(
                (&mut self.contacts.tiles, &mut self.bodies, ()),
                f32::max,
                |seam| seam.contacts.solve_velocities(simd, seam.bodies.velocity_changes, 1, of_seams),
                |tile| tile.contacts.solve_velocities(simd, tile.bodies.velocity_changes, passes, of_tiles),
            );
            is_calm = (strain.residual as f32).max(of_contacts) <= VELOCITY_CONVERGED;
            self.has_converged = is_calm && turn == Turn::Full;
            if left == 0 || self.has_converged {
                return 0;
            }
        }
    }

    /// Returns whether the contacts still owe a pass. Links have the last word: a heavy load hardly moves in a pass, and
    /// would leave a light link wherever it has pushed it.
    fn solve_positions(&mut self, substep: Substep, simd: Level, tiling: &mut Tiling) -> bool {
        let has_links = self.joints.any_iterated();
        // They undo much of a single pass.
        let passes = match self.passes() {
            [_, 1] if has_links => 2,
            [_, passes] => passes,
        };
        for pass in 0..passes {
            if pass + 1 == passes && !has_links {
                return true;
            }
            let of_contacts = tiling.turn_round().fold_tiles(
                (&mut self.contacts.tiles, &mut self.bodies, ()),
                f32::max,
                |seam| seam.contacts.solve_positions(simd, seam.bodies.corrections),
                |tile| tile.contacts.solve_positions(simd, tile.bodies.corrections),
            );
            let of_links =
                self.joints.solve_positions(&mut self.bodies.corrections, substep, tiling.workers, pass == 0);
            if of_links.max(of_contacts) <= POSITION_CONVERGED {
                break;
            }
        }
        false
    }

    /// Moves the contacts' and the hinges' impulses of the substeps so far into the ledgers.
    pub(super) fn book_contacts(&mut self, simd: Level, tiling: Tiling) {
        if !std::mem::take(&mut self.needs.booking) {
            return;
        }
        self.joints.book_pins(&mut self.store);
        // The corrections serve as tallies: they are all zero between substeps, and are left so.
        let of_seam = |seam: Seam<_>| seam.contacts.hand_in_sums(simd, seam.bodies.corrections);
        let ledgers = &mut self.store.ledgers[..self.store.awake];
        tiling.fold_tiles(
            (&mut self.contacts.tiles, &mut self.bodies, ledgers),
            |(), ()| (),
            of_seam,
            |tile| {
                let (tallies, spares) = (tile.bodies.corrections, tile.bodies.spares);
                tile.contacts.hand_in_sums(simd, tallies);
                tallies[..spares].fill(Quad::default());
                // Most bodies of a gas touch nothing, and their ledgers need not be fetched.
                for (ledger, tally) in
                    tile.items.iter_mut().zip(&mut tallies[spares..]).filter(|(_, it)| **it != Quad::default())
                {
                    prefetch_later_field(ledger, &ledger.impulses.normal);
                    prefetch_later_field(ledger, &ledger.impulses.friction);
                    let [x, y, friction_x, friction_y] = std::mem::take(tally).0.map(f64::from);
                    let friction = DVec2::new(friction_x, friction_y);
                    ledger.impulses.normal += DVec2::new(x, y) - friction;
                    ledger.impulses.friction += friction;
                }
            },
        );
        self.book_heat_and_work();
    }

    /// Takes what the contacts have counted.
    pub(super) fn book_heat_and_work(&mut self) {
        let [heat, work] = (self.contacts.take_heat_and_work() * self.store.units.energy()).into();
        self.books.work += work;
        self.book_contact_heat(heat);
    }

    fn book_contact_heat(&mut self, heat: f64) {
        self.books.heat += heat;
        self.books.contact_heat += heat;
    }
}
