//! Takes the [driven](super::joints::Driven) bodies of large islands through a substep. To the contacts each is a static body that
//! moves: every tile has a copy of it, and solves its pairs last.

use bevy::math::DVec3;
use fearless_simd::Level;

use super::{
    contacts::Reaction,
    drive_plans::Plan,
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
        for (spare, driven) in (1..).zip(&self.joints.driven) {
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

    /// Once the bodies have moved: books what the drives have done, and ends the lone ones' paths exactly.
    pub(super) fn finish_driving(&mut self, simd: Level) {
        self.driving.reactions.clear();
        self.driving.reactions.resize(self.joints.driven.len(), Reaction::default());
        if !self.joints.driven.is_empty() {
            self.contacts.add_reactions(simd, &self.store, &mut self.driving.reactions);
        }
        for index in 0..self.joints.driven.len() {
            let (Driven { slot, role, .. }, start) = (self.joints.driven[index], self.driving.motions[index].twist());
            let Reaction { whole, friction, .. } = self.driving.reactions[index];
            let impulses = &mut self.store.ledgers[slot].impulses;
            impulses.normal += whole.truncate() - friction;
            impulses.friction += friction;

            let lone_plan = self.driving.plans[index].filter(|_| role == Role::Lone);
            let (own_impulse, own_work) = lone_plan.map(|plan| self.follow(slot, plan, start)).unwrap_or_default();
            let work = own_work - whole.dot(start.midpoint(self.store.motions[slot].twist()));
            self.joints.driven[index].book(own_impulse - whole, work, &mut self.joints.records, &mut self.store);
        }
    }

    fn plan(&self, driven: &Driven) -> Option<Plan> {
        let (body, twist) = (&self.store.properties[driven.slot], self.store.motions[driven.slot].twist());
        let AnyConstraint::Path(path) = self.joints.records[driven.record].kind else { return None };
        if driven.role == Role::Follower || driven.slot >= self.store.awake || body.is_direct {
            return None;
        }
        let (first, last) = (path.velocity(0.0, 0.0), path.velocity(self.h, self.h));
        let jumps = driven.role == Role::Lone
            && body.fastest_point(first - twist) > SLOWEST_IMPACT + body.fastest_point(last - first);
        let of_forces = self.bodies.velocity_changes[Indexing::whole(&self.store).index(driven.slot)].widened();
        Some(Plan { path, of_forces, change: last - if jumps { first } else { twist }, jumps })
    }

    /// Puts a lone body at the end of its path. Returns the impulse and the work that this would take without contacts, from its
    /// twist at the `start`.
    fn follow(&mut self, slot: usize, Plan { path, of_forces, change, jumps }: Plan, start: DVec3) -> (DVec3, f64) {
        let (body, pose, twist) = (&self.store.properties[slot], path.end(self.h), path.velocity(self.h, self.h));
        self.store.motions[slot] = Motion {
            position: pose.truncate(),
            angle: pose.z,
            velocity: twist.truncate(),
            spin: twist.z,
            acceleration: change.truncate() / self.h,
            angular_acceleration: change.z / self.h,
            last_change: if jumps { LastChange::Struck } else { LastChange::Smooth },
        };
        // A Δv that is carried would hide the next substep's forces.
        let steady = (body.steady_acceleration * self.h).extend(0.0);
        self.bodies.velocity_changes[Indexing::whole(&self.store).index(slot)] = Quad::narrowed(steady);
        let off_course = &mut self.bodies.off_course[slot / self.store.tile_size];
        if jumps && !off_course.contains(&(slot as u32)) {
            off_course.push(slot as u32);
        }
        let [gained, of_forces] = [twist - start, of_forces].map(|change| change / body.inverse_masses());
        (gained - of_forces, gained.dot(start.midpoint(twist)) - of_forces.dot(path.velocity(0.0, self.h)))
    }
}
