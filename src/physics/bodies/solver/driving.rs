//! Takes the driven bodies of large islands through a substep. To the contacts each is a static body that moves: every tile has
//! a copy of it, and solves its pairs last.

use bevy::math::DVec3;
use fearless_simd::Level;

use super::{
    contacts::Reaction,
    joints::Driven,
    solver_bodies::{Indexing, Quad},
    state::Solver,
};
use crate::physics::bodies::{
    links::{AnyConstraint, Path},
    store::{LastChange, Motion},
    tolerance::SLOWEST_IMPACT,
};

/// By the index of each driven body.
#[derive(Default)]
pub struct Driving {
    /// At the start of the substep.
    pub motions: Vec<Motion>,
    /// `None` in a small island.
    plans: Vec<Option<Plan>>,
    pub reactions: Vec<Reaction>,
}

#[derive(Clone, Copy)]
struct Plan {
    /// The Δv that the forces alone would make, and the one that the contacts see.
    of_forces: DVec3,
    change: DVec3,
    /// Whether the velocity also jumps, which is an impact on all that the body touches.
    jumps: bool,
}

impl Solver {
    /// After the forces: gives the driven bodies the Δv of their paths.
    pub(super) fn start_driving(&mut self) {
        let indexing = Indexing::whole(&self.store);
        self.driving.motions.clear();
        self.driving.plans.clear();
        for (spare, driven) in (1..).zip(&self.joints.driven) {
            let (motion, index) = (self.store.motions[driven.slot], indexing.index(driven.slot));
            self.driving.motions.push(motion);
            let Some(path) = self.iterated_path(driven) else {
                self.driving.plans.push(None);
                continue;
            };
            let (first, last) = (path.velocity(0.0, 0.0), path.velocity(self.h, self.h));
            let size = |of: DVec3| self.store.properties[driven.slot].fastest_point(of);
            let jumps = driven.is_lone && size(first - motion.twist()) > SLOWEST_IMPACT + size(last - first);
            let change = last - if jumps { first } else { motion.twist() };
            let changes = &mut self.bodies.velocity_changes;
            self.driving.plans.push(Some(Plan { of_forces: changes[index].widened(), change, jumps }));
            if driven.is_lone {
                changes[index] = Quad::narrowed(change);
            }
            for copy in indexing.copies(spare, self.store.tile_count()) {
                changes[copy] = Quad::narrowed(change);
                self.starts.copy(index, copy);
            }
        }
    }

    /// Once the bodies have moved: books what the drives have done, and ends the lone ones' paths exactly.
    pub(super) fn finish_driving(&mut self, simd: Level) {
        if self.joints.driven.is_empty() {
            return;
        }
        self.driving.reactions.clear();
        self.driving.reactions.resize(self.joints.driven.len(), Reaction::default());
        self.contacts.add_reactions(simd, &self.store, &mut self.driving.reactions);
        for index in 0..self.joints.driven.len() {
            let (driven, start) = (self.joints.driven[index], self.driving.motions[index]);
            let Some((plan, path)) = self.driving.plans[index].zip(self.iterated_path(&driven)) else { continue };
            let Reaction { whole, friction, .. } = self.driving.reactions[index];
            let impulses = &mut self.store.ledgers[driven.slot].impulses;
            impulses.normal += whole.truncate() - friction;
            impulses.friction += friction;

            let last = path.velocity(self.h, self.h);
            let (mut impulse, mean) = (-whole, start.twist().midpoint(last));
            let mut work = impulse.dot(mean);
            if driven.is_lone {
                let masses = self.store.properties[driven.slot].inverse_masses().recip();
                let (gained, of_forces) = (masses * (last - start.twist()), masses * plan.of_forces);
                impulse += gained - of_forces;
                work += gained.dot(mean) - of_forces.dot(path.velocity(0.0, self.h));
                self.end_path(driven.slot, &path, plan);
            }
            driven.book(impulse, work, &mut self.joints.records, &mut self.store);
        }
    }

    fn end_path(&mut self, slot: usize, path: &Path, Plan { change, jumps, .. }: Plan) {
        let (pose, twist) = (path.end(self.h), path.velocity(self.h, self.h));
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
        let steady = self.store.properties[slot].steady_acceleration * self.h;
        self.bodies.velocity_changes[Indexing::whole(&self.store).index(slot)] = Quad::narrowed(steady.extend(0.0));
        let off_course = &mut self.bodies.off_course[slot / self.store.tile_size];
        if jumps && !off_course.contains(&(slot as u32)) {
            off_course.push(slot as u32);
        }
    }

    fn iterated_path(&self, driven: &Driven) -> Option<Path> {
        let AnyConstraint::Path(path) = self.joints.records[driven.record].kind else { return None };
        (driven.slot < self.store.awake && !self.store.properties[driven.slot].is_direct).then_some(path)
    }
}
