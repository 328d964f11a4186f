//! Takes the [driven](super::joints::Driven) bodies of large islands through a substep. To the contacts each is a static body that
//! moves: every tile has a copy of it, and solves its pairs last.

use bevy::math::DVec3;
use fearless_simd::Level;

use super::{
    contacts::Reaction,
    drive_plans::{Driving, Plan},
    joints::{Driven, Role},
    solver_bodies::{Indexing, Quad},
    state::Solver,
};
use crate::physics::bodies::{
    links::AnyConstraint,
    store::{LastChange, Motion},
    tolerance::SLOWEST_IMPACT,
};

impl Solver {
    /// After the forces: gives the bodies with drives the Δv of their paths.
    pub(super) fn start_driving(&mut self) {
        let indexing = Indexing::whole(&self.store);
        self.driving.motions.clear();
        self.driving.plans.clear();
        for spare in 1..=self.joints.driven.len() {
            let driven = self.joints.driven[spare - 1];
            let (plan, index) = (self.plan(driven), indexing.index(driven.slot));
            self.driving.motions.push(self.store.motions[driven.slot]);
            self.driving.plans.push(plan);
            let changes = &mut self.bodies.velocity_changes;
            for copy in indexing.copies(spare, self.store.tile_count()).filter(|_| driven.slot < self.store.awake) {
                self.starts.copy(index, copy);
                changes[copy] = plan.map_or_else(Quad::default, |plan| Quad::narrowed(plan.change));
            }
            if let Some(plan) = plan.filter(|_| driven.role == Role::Lone) {
                changes[index] = Quad::narrowed(plan.change);
            }
        }
    }

    /// After the links' first turn: shows the contacts the Δv that their welds give the followers.
    pub(super) fn show_followers(&mut self) {
        let (indexing, changes) = (Indexing::whole(&self.store), &mut self.bodies.velocity_changes);
        for (spare, driven) in (1..).zip(&self.joints.driven) {
            if driven.role == Role::Follower && driven.slot < self.store.awake {
                let change = changes[indexing.index(driven.slot)];
                indexing.copies(spare, self.store.tile_count()).for_each(|copy| changes[copy] = change);
            }
        }
    }

    /// Once the bodies have moved: completes the driven ones' paths, and books what the drives have done.
    pub(super) fn finish_driving(&mut self, simd: Level) {
        self.driving.reactions.clear();
        if self.joints.driven.is_empty() {
            return;
        }
        (0..self.joints.driven.len()).for_each(|index| self.complete_path(index));
        // A jolted body may have been listed already.
        for off_course in self.bodies.off_course.iter_mut() {
            off_course.sort_unstable();
            off_course.dedup();
        }
        self.driving.reactions.resize(self.joints.driven.len(), Reaction::default());
        self.contacts.add_reactions(simd, &self.store, &mut self.driving.reactions);
        let Driving { motions, reactions, .. } = &*self.driving;
        for ((driven, start), reaction) in self.joints.driven.iter_mut().zip(motions).zip(reactions) {
            let impulses = &mut self.store.ledgers[driven.slot].impulses;
            impulses.normal += reaction.whole.truncate() - reaction.friction;
            impulses.friction += reaction.friction;
            let work = -reaction.whole.dot(start.twist().midpoint(self.store.motions[driven.slot].twist()));
            driven.book(-reaction.whole, work, &mut self.joints.records, &mut self.store);
        }
    }

    fn plan(&mut self, driven: Driven) -> Option<Plan> {
        let (body, twist) = (&self.store.properties[driven.slot], self.store.motions[driven.slot].twist());
        let AnyConstraint::Path(path) = self.joints.records[driven.record].kind else { return None };
        if driven.role == Role::Follower || driven.slot >= self.store.awake || body.is_direct {
            return None;
        }
        let (first, last) = (path.velocity(0.0, 0.0), path.velocity(self.h, self.h));
        let jump = Some(first - twist)
            .filter(|jump| body.fastest_point(*jump) > SLOWEST_IMPACT + body.fastest_point(last - first))
            .filter(|jump| driven.role == Role::Lone || self.joints.defer_jolt(driven, *jump));
        let of_forces = self.bodies.velocity_changes[Indexing::whole(&self.store).index(driven.slot)].widened();
        Some(Plan { path, of_forces, change: last - twist - jump.unwrap_or_default(), jump })
    }

    fn complete_path(&mut self, index: usize) {
        let (driven, Some(plan)) = (self.joints.driven[index], self.driving.plans[index]) else { return };
        if driven.role == Role::Lone {
            let (impulse, work) = self.follow(driven.slot, plan, self.driving.motions[index].twist());
            self.joints.driven[index].book(impulse, work, &mut self.joints.records, &mut self.store);
        }
        let (Some(jump), tile_size) = (plan.jump, self.store.tile_size) else { return };
        for slot in self.joints.jolt(driven, jump, self.h, &mut self.store).chain([driven.slot]) {
            self.bodies.off_course[slot / tile_size].push(slot as u32);
            self.starts.outdated.push(slot as u32);
        }
    }

    /// Puts a lone body exactly at the end of its path. Returns the impulse and the work that this would take without contacts, from its
    /// twist at the `start`.
    fn follow(&mut self, slot: usize, Plan { path, of_forces, change, jump }: Plan, start: DVec3) -> (DVec3, f64) {
        let (body, pose, twist) = (&self.store.properties[slot], path.end(self.h), path.velocity(self.h, self.h));
        self.store.motions[slot] = Motion {
            position: pose.truncate(),
            angle: pose.z,
            velocity: twist.truncate(),
            spin: twist.z,
            acceleration: change.truncate() / self.h,
            angular_acceleration: change.z / self.h,
            last_change: if jump.is_some() { LastChange::Struck } else { LastChange::Smooth },
        };
        // A Δv that is carried would hide the next substep's forces.
        let steady = (body.steady_acceleration * self.h).extend(0.0);
        self.bodies.velocity_changes[Indexing::whole(&self.store).index(slot)] = Quad::narrowed(steady);
        let [gained, of_forces] = [twist - start, of_forces].map(|change| change / body.inverse_masses());
        (gained - of_forces, gained.dot(start.midpoint(twist)) - of_forces.dot(path.velocity(0.0, self.h)))
    }
}
