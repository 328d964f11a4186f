//! One substep of length h:
//!
//! 1. Forces, links and resting contacts are measured where the bodies will be after h/2, and give the kick Δv.
//! 2. Each body moves by h times the mean of its old and new velocity: a parabola, exact under gravity.
//! 3. Impacts along those parabolas are resolved at their true times.

use bevy::{
    math::{DVec2, DVec3, Vec2},
    utils::default,
};
use fearless_simd::Level;

use super::{
    Solver,
    broadphase::Leash,
    contacts::Scene,
    forces::drag_kick,
    frame::{Frame, Indexing, Padded, Quad, Start},
    impacts::{Aftermath, Stage},
    store::{History, Ledger, Motion, Store, Traits},
    tolerance::{SLOP, VELOCITY_CONVERGED},
    workers::{PerTile, Tiling},
};

/// A body whose kick moves it by more than this fraction of its size in a substep searches for what it may hit: the
/// contacts were screened for impacts before the kick was known.
const JOLT: f64 = 0.2;
/// Where there are several tiles, each makes this many velocity passes while its contacts are in the cache, for each
/// pass over the links and seams.
const PASSES_PER_TURN: u32 = 2;
/// Position passes stop once no correction exceeds this fraction of the size.
const POSITION_CONVERGED: f32 = SLOP as f32 / 4.0;

impl Solver {
    pub(super) fn substep(&mut self, level: Level, tiling: Tiling) -> Aftermath {
        let overlaps = self.prepare(level, tiling);
        let velocity_passes = self.solve_velocities(level, tiling);
        self.links.finish_substep(&mut self.store);
        let shifts_again = overlaps && self.solve_positions(level, tiling);
        self.finish_tiles(level, tiling, velocity_passes, shifts_again);
        let Self { store, broadphase, contacts, links, surfaces, .. } = self;
        let mut stage = Stage {
            store,
            broadphase,
            contacts,
            links,
            surfaces,
            h: self.h,
            velocity_passes: self.settings.velocity_passes,
        };
        self.impacts.resolve(&mut stage, self.searchers.iter().flatten().copied())
    }

    /// Returns whether the position passes are needed.
    fn prepare(&mut self, level: Level, tiling: Tiling) -> bool {
        let Frame { paths, trends, turns, kicks, shifts } = &mut *self.frame;
        for quads in [&mut *paths, trends, turns, kicks, shifts] {
            quads.resize(self.store.awake + tiling.tiles, Quad::default());
        }
        let (h, count_last) = (self.h, std::mem::replace(&mut self.needs.booking, true));
        let Store { motions, traits, leashes, ledgers, .. } = &mut self.store;
        let scene = Scene { motions, traits, leashes, surfaces: &self.surfaces, h };
        let quads = ((Padded(paths), Padded(trends)), (Padded(turns), Padded(kicks)));
        let tiles = (PerTile(&mut self.contacts.tiles), (&mut ledgers[..], quads));
        let mut overlaps = tiling.fold(tiles, std::ops::BitOr::bitor, |first, (group, (ledgers, quads))| {
            let ((Padded(paths), Padded(trends)), (Padded(turns), Padded(kicks))) = quads;
            [paths[0], trends[0], turns[0], kicks[0]] = begin(&default(), &default(), &default(), &mut default(), h);
            let bodies =
                scene.motions[first..].iter().zip(&scene.traits[first..]).zip(&scene.leashes[first..]).zip(ledgers);
            let outputs = paths[1..].iter_mut().zip(&mut trends[1..]).zip(&mut turns[1..]).zip(&mut kicks[1..]);
            for ((((motion, traits), leash), ledger), (((path, trend), turn), kick)) in bodies.zip(outputs) {
                [*path, *trend, *turn, *kick] = begin(motion, traits, leash, ledger, h);
            }
            group.0[0].prepare(
                level,
                &scene,
                &Start { indexing: Indexing::Tile(first), paths, trends, turns },
                kicks,
                count_last,
            )
        });
        let indexing = Indexing::Whole(tiling.tile_size);
        overlaps |=
            self.contacts.seams.prepare(level, &scene, &Start { indexing, paths, trends, turns }, kicks, count_last);
        if let Some(hand) = &mut self.hand {
            let kick = &mut kicks[indexing.index(hand.slot)];
            *kick = Quad::narrowed(kick.widened() + hand.kick(&motions[hand.slot], &traits[hand.slot], h));
        }
        overlaps | self.links.prepare(&self.store, kicks, h)
    }

    /// Links, seams and tiles take turns. Returns how many passes the tiles still owe: they make their last ones just
    /// before they move, which spares a trip through memory.
    fn solve_velocities(&mut self, level: Level, tiling: Tiling) -> u32 {
        let (kicks, mut left) = (&mut self.frame.kicks[..], self.settings.velocity_passes);
        let per_turn = if tiling.tiles > 1 { PASSES_PER_TURN } else { 1 };
        loop {
            let of_links = self.links.solve_velocities(kicks, self.h);
            let of_seams = self.contacts.seams.solve_velocities(level, kicks, 1);
            if left <= per_turn {
                return left;
            }
            left -= per_turn;
            let tiles = (PerTile(&mut self.contacts.tiles), Padded(kicks));
            let of_tiles = tiling
                .fold(tiles, f32::max, |_, (group, Padded(kicks))| group.0[0].solve_velocities(level, kicks, per_turn));
            if of_links.max(of_seams).max(of_tiles) <= VELOCITY_CONVERGED {
                return 0;
            }
        }
    }

    /// Likewise, and returns whether the tiles still owe their last pass.
    fn solve_positions(&mut self, level: Level, tiling: Tiling) -> bool {
        let shifts = &mut self.frame.shifts[..];
        for left in (0..self.settings.position_passes).rev() {
            let of_links = self.links.solve_positions(shifts);
            let of_seams = self.contacts.seams.solve_positions(level, shifts);
            if left == 0 {
                return true;
            }
            let tiles = (PerTile(&mut self.contacts.tiles), Padded(shifts));
            let of_tiles =
                tiling.fold(tiles, f32::max, |_, (group, Padded(shifts))| group.0[0].solve_positions(level, shifts));
            if of_links.max(of_seams).max(of_tiles) <= POSITION_CONVERGED {
                break;
            }
        }
        false
    }

    /// Makes the tiles' last passes, moves their bodies, and lists the searchers.
    fn finish_tiles(&mut self, level: Level, tiling: Tiling, velocity_passes: u32, shifts_again: bool) {
        let (Frame { kicks, shifts, .. }, searchers) = (&mut *self.frame, &mut *self.searchers);
        let (Store { motions, traits, leashes, .. }, h) = (&mut self.store, self.h);
        searchers.resize_with(tiling.tiles, Vec::new);
        let course_time = self.broadphase.course_time(h);
        self.broadphase.age += h;
        let tiles = (
            (PerTile(&mut self.contacts.tiles), PerTile(searchers)),
            (&mut motions[..], (Padded(kicks), Padded(shifts))),
        );
        tiling.each(tiles, |first, ((group, searchers), (motions, (Padded(kicks), Padded(shifts))))| {
            let (group, searchers) = (&mut group.0[0], &mut searchers.0[0]);
            group.solve_velocities(level, kicks, velocity_passes);
            if shifts_again {
                group.solve_positions(level, shifts);
            }
            searchers.clear();
            shifts[0] = Quad::default();
            let inputs = traits[first..].iter().zip(&leashes[first..]).zip(&kicks[1..]);
            for (slot, ((motion, shift), ((traits, leash), kick))) in
                (first..).zip(motions.iter_mut().zip(&mut shifts[1..]).zip(inputs))
            {
                let kick = advance(motion, traits, *kick, std::mem::take(shift).widened(), h);
                let jolt = (kick.x.abs() + kick.y.abs() + kick.z.abs() * traits.swing) * h;
                if leash.is_stray
                    | !leash.holds(motion, traits)
                    | !leash.is_on_course(motion, course_time)
                    | (jolt > JOLT * traits.size)
                {
                    searchers.push(slot as u32);
                }
            }
        });
    }

    /// Moves the contacts' impulses of the substeps so far into the ledgers.
    pub(super) fn book_contacts(&mut self, level: Level, tiling: Tiling) {
        if !std::mem::take(&mut self.needs.booking) {
            return;
        }
        // The shifts are all zero between substeps, and are left so.
        let tallies = &mut self.frame.shifts[..];
        self.contacts.seams.hand_in_sums(level, tallies);
        let tiles = (PerTile(&mut self.contacts.tiles), (Padded(tallies), &mut self.store.ledgers[..]));
        tiling.each(tiles, |_, (group, (Padded(tallies), ledgers))| {
            group.0[0].hand_in_sums(level, tallies);
            tallies[0] = Quad::default();
            for (tally, ledger) in tallies.iter_mut().map(std::mem::take).skip(1).zip(ledgers) {
                if tally.0[2] > 0.0 {
                    ledger.friction += tally.widened().truncate();
                    ledger.touched = true;
                }
            }
        });
    }
}

/// A body's path, trend and turn for [`Start`], and its kick if nothing held it.
#[inline(always)]
fn begin(motion: &Motion, traits: &Traits, leash: &Leash, ledger: &mut Ledger, h: f64) -> [Quad; 4] {
    let middle = motion.coasted(h / 2.0);
    let rotation = if traits.hull.is_some() { leash.rotation_at(middle.angle) } else { Vec2::X };
    let mut kick = traits.free_acceleration * h;
    if traits.drag != Vec2::ZERO {
        kick += drag_kick(motion, traits, ledger, h);
    }
    [
        Quad::new(middle.position - leash.origin, motion.velocity),
        Quad::new(motion.acceleration * h, DVec2::new(motion.spin, f64::from(motion.history as u8))),
        Quad([rotation.x, rotation.y, (motion.angular_acceleration * h) as f32, 0.0]),
        Quad::new(kick, DVec2::ZERO),
    ]
}

/// Takes a body to the end of the substep, and returns its kick.
#[inline(always)]
fn advance(motion: &mut Motion, traits: &Traits, kick: Quad, shift: DVec3, h: f64) -> DVec3 {
    // Giving back what `f32` rounded away keeps free flight exact.
    let free = traits.free_acceleration * h;
    let ([x, y, turn, _], rate) = (kick.0, 1.0 / h);
    let (linear, angular) = ((Vec2::new(x, y).as_dvec2() - free.as_vec2().as_dvec2()) + free, f64::from(turn));
    *motion = Motion {
        position: motion.position + (motion.velocity + linear * 0.5) * h + shift.truncate(),
        angle: motion.angle + (motion.spin + angular * 0.5) * h + shift.z,
        velocity: motion.velocity + linear,
        spin: motion.spin + angular,
        acceleration: linear * rate,
        angular_acceleration: angular * rate,
        history: History::Smooth,
    };
    linear.extend(angular)
}
