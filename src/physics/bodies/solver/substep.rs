//! One substep of length h for the bodies that are not in small islands, in three steps:
//!
//! 1. Forces, links and resting contacts are measured where the bodies will be after h/2. They give the velocity
//!    change Δv.
//! 2. Each body moves by h times the mean of its old and new velocity: a parabola, exact under gravity.
//! 3. Impacts along those parabolas are resolved at their true times.

use std::ops::BitOr;

use bevy::math::DVec3;
use fearless_simd::Level;

use super::{
    contacts::ContactContext,
    impacts::{FollowUp, ImpactContext},
    passes::LastPasses,
    solver_bodies::{Indexing, Quad},
    state::Solver,
};
use crate::physics::{
    bodies::{
        forces::{Force, Target, Targets},
        store::{BodyProperties, LastChange, Motion},
        substep_time::SubstepTime,
    },
    workers::Tiling,
};

/// A body is off course if its Δv moves it by more than this fraction of its size in a substep: the contacts were
/// screened for impacts before Δv was known.
const JOLT: f64 = 0.2;

impl Solver {
    pub(super) fn substep(&mut self, simd: Level, tiling: Tiling, time: &SubstepTime) -> FollowUp {
        let last_passes = self.find_velocity_changes(simd, tiling, time);
        self.move_bodies(simd, tiling, last_passes);
        self.resolve_impacts(time)
    }

    /// Step 1. The forces give a first Δv, and passes over the links and contacts correct it.
    fn find_velocity_changes(&mut self, simd: Level, tiling: Tiling, time: &SubstepTime) -> LastPasses {
        let contacts_overlap = self.apply_forces_and_warm_start(simd, tiling, time);
        self.apply_forces_on_some(tiling, time);
        let links_are_stretched =
            self.joints.prepare(&self.store, &mut self.bodies.velocity_changes, self.h, &self.settings, tiling.workers);
        self.solve_constraints(simd, tiling, contacts_overlap || links_are_stretched)
    }

    /// Starts each Δv from the forces and from the contacts' last impulses. Returns whether any contact overlaps.
    fn apply_forces_and_warm_start(&mut self, simd: Level, tiling: Tiling, time: &SubstepTime) -> bool {
        self.bodies.resize(self.store.awake, tiling.tiles);
        let is_unbooked = std::mem::replace(&mut self.needs.booking, true);
        let (store, forces, h) = (&mut self.store, &self.forces, self.h);
        let (motions, properties, fat_aabbs) = (&store.motions[..], &store.properties[..], &store.fat_aabbs[..]);
        let context =
            ContactContext { motions, properties, fat_aabbs, belts: &store.belts, surfaces: &self.surfaces, h };

        let ledgers = &mut store.ledgers[..store.awake];
        let tiles_overlap =
            tiling.fold_tiles(&mut self.contacts.tiles, &mut self.bodies, ledgers, BitOr::bitor, |mut tile| {
                tile.bodies.clear_spare();
                let slots = tile.slots;
                let states = motions[slots.clone()].iter().zip(&properties[slots.clone()]);
                let bodies = slots.zip(tile.items).zip(states.zip(&mut tile.bodies.velocity_changes[1..]));
                for ((slot, ledger), ((motion, properties), change)) in bodies {
                    if properties.is_direct {
                        continue;
                    }
                    let velocity_change = (properties.steady_acceleration * h).extend(0.0);
                    let mut body = Target { slot, motion, properties, ledger, time, velocity_change };
                    forces.act_on_each(&mut body);
                    *change = Quad::narrowed(body.velocity_change);
                }
                tile.bodies.set_starts(&tile.contacts.paired, motions, properties, fat_aabbs, h);
                tile.contacts.prepare(simd, &context, tile.bodies, is_unbooked)
            });
        tiles_overlap | self.contacts.seams.prepare(simd, &context, self.bodies.whole(tiling.tile_size), is_unbooked)
    }

    fn apply_forces_on_some(&mut self, tiling: Tiling, time: &SubstepTime) {
        let hand_over = &mut |slot, change| {
            let sum = &mut self.bodies.velocity_changes[Indexing::Whole(tiling.tile_size).index(slot)];
            *sum = Quad::narrowed(sum.widened() + change);
        };
        for push in self.pushes.iter().filter(|push| !self.store.properties[push.slot].is_direct) {
            hand_over(push.slot, push.velocity_change(&self.store));
        }
        self.forces.act_on_some(&mut Targets { store: &mut self.store, time, is_direct: false, hand_over });
    }

    /// Step 2. It also notes the bodies that have left the course for which their pairs were listed.
    fn move_bodies(&mut self, simd: Level, tiling: Tiling, last_passes: LastPasses) {
        let (store, h) = (&mut self.store, self.h);
        let course_time = self.broadphase.course_time(h);

        let motions = &mut store.motions[..store.awake];
        tiling.each_tile(&mut self.contacts.tiles, &mut self.bodies, motions, |mut tile| {
            last_passes.make(simd, tile.contacts, &mut tile.bodies);
            tile.off_course.clear();
            // A copy of h stays in a register.
            let (slots, h, rate) = (tile.slots, h, 1.0 / h);
            let fixed = store.properties[slots.clone()].iter().zip(&store.fat_aabbs[slots.clone()]);
            let bodies = slots.zip(tile.items).zip(fixed.zip(tile.bodies.results()));
            for ((slot, motion), ((properties, fat_aabb), (change, correction))) in bodies {
                if properties.is_direct {
                    continue;
                }
                let change = change.widened_around(properties.steady_acceleration * h);
                advance(motion, change, std::mem::take(correction).widened(), [h, rate]);
                if is_jolted(properties, change, h) | !fat_aabb.covers(motion, properties, course_time) {
                    tile.off_course.push(slot as u32);
                }
            }
        });
    }

    /// Step 3.
    fn resolve_impacts(&mut self, time: &SubstepTime) -> FollowUp {
        let Self { store, broadphase, contacts, joints, surfaces, settings, .. } = self;
        broadphase.strays = self.bodies.off_course.iter().map(Vec::len).sum();
        // Substeps that are taken as one pool their allowances of impacts.
        let velocity_passes = settings.velocity_passes * (settings.substeps / time.count()).max(1);
        let mut context = ImpactContext { store, broadphase, contacts, joints, surfaces, time, velocity_passes };
        self.impacts.resolve(&mut context, self.bodies.off_course.iter().flatten().copied())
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

#[inline(always)]
fn is_jolted(body: &BodyProperties, change: DVec3, h: f64) -> bool {
    (change.x.abs() + change.y.abs() + change.z.abs() * body.swing) * h > JOLT * body.size
}
