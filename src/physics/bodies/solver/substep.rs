//! One substep of length h for the bodies that are not in small islands, in three steps:
//!
//! 1. Forces, links and resting contacts are measured where the bodies will be after h/2. They give the velocity
//!    change Δv.
//! 2. Each body moves by h times the mean of its old and new velocity: a parabola, exact under gravity.
//! 3. Impacts along those parabolas are resolved at their true times.
//!
//! In some large scenes [`carry`](super::carry) does the first two at once.

use fearless_simd::Level;

use super::{
    contacts::{ContactContext, Proof},
    impacts::{FollowUp, ImpactContext},
    joints::Substep,
    moving::Moving,
    passes::LastPasses,
    solver_bodies::{Indexing, Quad},
    starts::StartArrays,
    state::Solver,
    tile::Seam,
};
use crate::physics::{
    bodies::{
        forces::{Force, Target, Targets},
        substep_time::SubstepTime,
    },
    workers::Tiling,
};

impl Solver {
    pub(super) fn substep(&mut self, simd: Level, mut tiling: Tiling, time: &SubstepTime) -> FollowUp {
        self.check_carry();
        self.apply_forces_on_each(simd, tiling, time);
        let carries = !self.apply_forces_on_some(time) && self.carries_on(time);
        let (course_time, ends_step) = (self.broadphase.course_time(self.h), time.ends_step());
        let moving = Moving { h: self.h, course_time, carries, ends_step };
        self.needs.booking = true;
        self.start_driving();
        if self.bodies.carried_from.is_some() {
            // To and fro, so that each substep begins with the tile that is in the cache.
            self.solve_and_move(simd, if time.is_odd() { tiling.turn_round() } else { tiling }, moving);
        } else {
            let last_passes = self.find_velocity_changes(simd, &mut tiling);
            self.move_bodies(simd, tiling.turn_round(), last_passes, moving);
        }
        self.bodies.carried_from = carries.then_some(self.h);
        self.finish_driving(simd);
        self.resolve_impacts(tiling, time)
    }

    /// The rest of step 1: passes over the links and contacts correct the Δv of the forces.
    fn find_velocity_changes(&mut self, simd: Level, tiling: &mut Tiling) -> [LastPasses; 2] {
        let overlaps = self.prepare_contacts(simd, tiling.turn_round());
        let substep = Substep::new(simd, self.h, &self.settings);
        let links_are_stretched =
            self.joints.prepare(&self.store, &mut self.bodies.velocity_changes, substep, tiling.workers);
        self.show_followers();
        self.solve_constraints(substep, simd, tiling, overlaps || links_are_stretched)
    }

    /// Measures the contacts and applies their last impulses. Returns whether the position passes are needed.
    fn prepare_contacts(&mut self, simd: Level, tiling: Tiling) -> bool {
        let mut context = ContactContext::new(&self.store, &self.surfaces, self.h);
        if std::mem::take(&mut self.has_converged) {
            context.proof = Proof::CONVERGED;
        } else if !self.settings.is_rough() {
            context.proof = Proof::USUAL;
        }
        tiling.fold_tiles(
            (&mut self.contacts.tiles, &mut self.bodies, self.starts.parts()),
            |one, other| one | other,
            |mut seam: Seam<StartArrays>| {
                seam.contacts.prepare(simd, &context, seam.items.read(seam.indexing), &mut seam.bodies, None).overlaps
            },
            |mut tile| {
                tile.contacts.prepare(simd, &context, tile.items.read(tile.indexing), &mut tile.bodies, None).overlaps
            },
        )
    }

    /// Starts each Δv from the forces, unless it is carried. Mostly the last substep has done so, since they are steady.
    fn apply_forces_on_each(&mut self, simd: Level, tiling: Tiling, time: &SubstepTime) {
        let spares = Indexing::whole(&self.store).spares;
        self.bodies.resize(self.store.awake, tiling.tiles, spares);
        self.starts.resize(self.store.awake, tiling.tiles, spares);
        let (store, act, h) = (&mut self.store, self.forces.on_each(), self.h);
        let are_fresh = self.starts.made_for.replace(h) == Some(h);
        if are_fresh {
            self.starts.renew(simd, store, h);
        }
        self.starts.outdated.clear();
        if are_fresh && act.is_none() {
            return;
        }
        // A snapshot brings back what is carried, but not the starts.
        let is_carried = self.bodies.carried_from.is_some();
        let (tiles, is_on_seam) = (&mut self.contacts.tiles[..], &self.contacts.is_on_seam);
        let whole = (tiles, &mut self.bodies, (&mut store.ledgers[..store.awake], self.starts.parts()));
        tiling.fold_tiles(
            whole,
            |(), ()| (),
            |_| (),
            |tile| {
                let (first, (ledgers, mut starts), changes) =
                    (tile.indexing.first_slot, tile.items, tile.bodies.velocity_changes);
                let (motions, properties) = (&store.motions[first..], &store.properties[first..]);
                if !are_fresh {
                    let is_paired = |index| {
                        !tile.contacts.list.neighbours_of((first + index) as u32).is_empty() | is_on_seam[first + index]
                    };
                    starts.fill(simd, motions, properties, &store.fat_aabbs[first..], is_paired, h);
                }
                if !are_fresh && !is_carried {
                    changes[0] = Quad::default();
                    for (datum, change) in starts.datums.iter().zip(&mut changes[spares..]) {
                        *change = datum.steady_change();
                    }
                }
                let Some(act) = &act else { return };
                let bodies = (first..).zip(ledgers).zip(motions.iter().zip(properties));
                for (((slot, ledger), (motion, properties)), change) in bodies.zip(&mut changes[spares..]) {
                    if properties.is_direct {
                        continue;
                    }
                    let velocity_change = (properties.steady_acceleration * h).extend(0.0);
                    let mut body = Target { slot, motion, properties, ledger, time, velocity_change };
                    act(&mut body);
                    *change = Quad::narrowed(body.velocity_change);
                }
            },
        );
    }

    /// Returns whether there were any.
    fn apply_forces_on_some(&mut self, time: &SubstepTime) -> bool {
        let (mut any, indexing) = (false, Indexing::whole(&self.store));
        let hand_over = &mut |slot, change| {
            any = true;
            let sum = &mut self.bodies.velocity_changes[indexing.index(slot)];
            *sum = Quad::narrowed(sum.widened() + change);
        };
        for push in self.pushes.iter().filter(|push| !self.store.properties[push.slot].is_direct) {
            hand_over(push.slot, push.velocity_change(&self.store));
        }
        self.forces.act_on_some(&mut Targets { store: &mut self.store, time, is_direct: false, hand_over });
        any
    }

    /// Step 2.
    fn move_bodies(&mut self, simd: Level, tiling: Tiling, [of_tiles, of_seams]: [LastPasses; 2], moving: Moving) {
        let movables = (&mut self.store.motions[..self.store.awake], self.starts.parts());
        tiling.fold_tiles(
            (&mut self.contacts.tiles, &mut self.bodies, movables),
            |(), ()| (),
            |mut seam: Seam<_>| of_seams.make(simd, seam.contacts, &mut seam.bodies),
            |mut tile| {
                of_tiles.make(simd, tile.contacts, &mut tile.bodies);
                moving.move_tile(simd, tile);
            },
        );
    }

    /// Step 3.
    fn resolve_impacts(&mut self, tiling: Tiling, time: &SubstepTime) -> FollowUp {
        let Self { store, broadphase, contacts, joints, surfaces, settings, budget, .. } = self;
        // Substeps that are taken as one pool their allowances of impacts.
        let velocity_passes = settings.velocity_passes * (settings.substeps / time.count()).max(1);
        joints.begin_impacts(store);
        let mut context =
            ImpactContext { store, broadphase, contacts, joints, surfaces, budget, time, velocity_passes };
        let follow_up = self.impacts.resolve(&mut context, tiling, &self.bodies.off_course);
        self.joints.finish_impacts(&mut self.store, time.h, time.share_of_blow(self.settings.substeps));
        // In a gas there is so little room that any impact throws a disc off its course.
        let thrown = if self.is_gas() { self.impacts.struck.len() } else { 0 };
        self.broadphase.strays = thrown + self.bodies.off_course.iter().map(Vec::len).sum::<usize>();
        let off_course = self.bodies.off_course.iter().flatten().copied();
        let escaped = off_course.filter(|slot| self.store.fat_aabbs[*slot as usize].has_escaped);
        self.starts.outdated.extend(self.impacts.struck.drain(..).chain(escaped));
        follow_up
    }
}
