//! One substep of length h for the bodies that are not in small islands, in three steps:
//!
//! 1. Forces, links and resting contacts are measured where the bodies will be after h/2. They give the velocity
//!    change Δv.
//! 2. Each body moves by h times the mean of its old and new velocity: a parabola, exact under gravity.
//! 3. Impacts along those parabolas are resolved at their true times.

use bevy::math::DVec3;
use fearless_simd::{Level, dispatch};

use super::{
    impacts::{FollowUp, ImpactContext},
    joints::Substep,
    passes::LastPasses,
    solver_bodies::{Indexing, Quad},
    state::Solver,
    tile::Seam,
};
use crate::physics::{
    bodies::{
        forces::{Force, Target, Targets},
        store::{LastChange, Motion},
        substep_time::SubstepTime,
    },
    prefetch::prefetch_later,
    workers::Tiling,
};

impl Solver {
    pub(super) fn substep(&mut self, simd: Level, mut tiling: Tiling, time: &SubstepTime) -> FollowUp {
        let last_passes = self.find_velocity_changes(simd, &mut tiling, time);
        self.move_bodies(simd, tiling.turn_round(), last_passes);
        self.resolve_impacts(simd, tiling, time)
    }

    /// Step 1. The forces give a first Δv, and passes over the links and contacts correct it.
    fn find_velocity_changes(&mut self, simd: Level, tiling: &mut Tiling, time: &SubstepTime) -> [LastPasses; 2] {
        self.apply_forces_on_each(simd, *tiling, time);
        self.apply_forces_on_some(*tiling, time);
        let progress = self.prepare_contacts(simd, tiling.turn_round());
        let substep = Substep::new(simd, self.h, &self.settings);
        let links_are_stretched =
            self.joints.prepare(&self.store, &mut self.bodies.velocity_changes, substep, tiling.workers);
        self.solve_constraints(substep, simd, tiling, progress, links_are_stretched)
    }

    /// Starts each Δv from the forces. Mostly the last substep has done so, since they are steady.
    fn apply_forces_on_each(&mut self, simd: Level, tiling: Tiling, time: &SubstepTime) {
        self.bodies.resize(self.store.awake, tiling.tiles);
        self.starts.resize(self.store.awake, tiling.tiles);
        let are_fresh = self.starts.made_for.replace(self.h) == Some(self.h);
        let (store, act, h) = (&mut self.store, self.forces.on_each(), self.h);
        if are_fresh && act.is_none() {
            return;
        }
        let (tiles, is_on_seam) = (&mut self.contacts.tiles[..], &self.contacts.is_on_seam);
        let whole = (tiles, &mut *self.bodies, (&mut store.ledgers[..store.awake], self.starts.parts()));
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
                        tile.contacts.list.contacts_of((first + index) as u32).next().is_some()
                            || is_on_seam[first + index]
                    };
                    starts.fill(simd, motions, properties, &store.fat_aabbs[first..], is_paired, h);
                    changes[0] = Quad::default();
                    for (datum, change) in starts.datums.iter().zip(&mut changes[1..]) {
                        *change = Quad::narrowed(datum.steady_change(h));
                    }
                }
                let Some(act) = &act else { return };
                let bodies = (first..).zip(ledgers).zip(motions.iter().zip(properties));
                for (((slot, ledger), (motion, properties)), change) in bodies.zip(&mut changes[1..]) {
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

    fn apply_forces_on_some(&mut self, tiling: Tiling, time: &SubstepTime) {
        let hand_over = &mut |slot, change| {
            let sum = &mut self.bodies.velocity_changes[Indexing::whole(tiling.tile_size).index(slot)];
            *sum = Quad::narrowed(sum.widened() + change);
        };
        for push in self.pushes.iter().filter(|push| !self.store.properties[push.slot].is_direct) {
            hand_over(push.slot, push.velocity_change(&self.store));
        }
        self.forces.act_on_some(&mut Targets { store: &mut self.store, time, is_direct: false, hand_over });
    }

    /// Step 2. It also notes the bodies that have left the course for which their pairs were listed.
    fn move_bodies(&mut self, simd: Level, tiling: Tiling, [of_tiles, of_seams]: [LastPasses; 2]) {
        let (store, h) = (&mut self.store, self.h);
        let course_time = self.broadphase.course_time(h);

        let items = (&mut store.motions[..store.awake], self.starts.parts());
        let of_seam = |mut seam: Seam<_>| of_seams.make(simd, seam.contacts, &mut seam.bodies);
        tiling.fold_tiles(
            (&mut self.contacts.tiles, &mut self.bodies, items),
            |(), ()| (),
            of_seam,
            |mut tile| {
                of_tiles.make(simd, tile.contacts, &mut tile.bodies);
                // A copy of h stays in a register.
                let ((motions, mut starts), h, rate) = (tile.items, h, 1.0 / h);
                dispatch!(simd, _ => for ((motion, (start, datum)), (change, correction)) in
                    motions.iter_mut().zip(starts.bodies()).zip(tile.bodies.results())
                {
                    prefetch_later(motion);
                    prefetch_later(datum);
                    if datum.is_direct {
                        continue;
                    }
                    // The next substep's Δv starts from the steady forces.
                    let steady = datum.steady_change(h);
                    let change = std::mem::replace(change, Quad::narrowed(steady)).widened_around(steady.truncate());
                    advance(motion, change, std::mem::take(correction).widened(), [h, rate]);
                    start.set(motion, datum, h);
                });
                starts.rotate(simd, motions, h);
                starts.find_strays(simd, tile.indexing.first_slot, [h as f32, course_time], tile.off_course);
            },
        );
    }

    /// Step 3.
    fn resolve_impacts(&mut self, simd: Level, tiling: Tiling, time: &SubstepTime) -> FollowUp {
        let Self { store, broadphase, contacts, joints, surfaces, settings, .. } = self;
        // Substeps that are taken as one pool their allowances of impacts.
        let velocity_passes = settings.velocity_passes * (settings.substeps / time.count()).max(1);
        let mut context = ImpactContext { store, broadphase, contacts, joints, surfaces, time, velocity_passes };
        let follow_up = self.impacts.resolve(&mut context, tiling, &self.bodies.off_course);
        // In a gas there is so little room that any impact throws a disc off its course.
        let thrown = if self.is_gas() { self.impacts.struck.len() } else { 0 };
        self.broadphase.strays = thrown + self.bodies.off_course.iter().map(Vec::len).sum::<usize>();
        let off_course = self.bodies.off_course.iter().flatten().copied();
        let escaped = off_course.filter(|slot| self.store.fat_aabbs[*slot as usize].has_escaped);
        self.starts.renew(simd, self.impacts.struck.drain(..).chain(escaped), &self.store);
        follow_up
    }
}

/// v′ = v + Δv and x′ = x + h·(v + Δv/2), and the same for turning. The position correction adds no velocity.
/// `rate` is 1/h.
#[inline(always)]
fn advance(motion: &mut Motion, velocity_change: DVec3, correction: DVec3, [h, rate]: [f64; 2]) {
    let (linear, angular) = (velocity_change.truncate(), velocity_change.z);
    *motion = Motion {
        position: motion.position + (motion.velocity + linear * 0.5) * h + correction.truncate(),
        angle: motion.angle + (motion.spin + angular * 0.5) * h + correction.z,
        velocity: motion.velocity + linear,
        spin: motion.spin + angular,
        acceleration: linear * rate,
        angular_acceleration: angular * rate,
        last_change: LastChange::Smooth,
    };
}
