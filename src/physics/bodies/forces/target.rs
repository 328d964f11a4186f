//! A body during one substep, as a force sees it.

use bevy::math::{DVec2, DVec3};

use crate::physics::bodies::{
    store::{BodyProperties, Ledger, Motion, Store},
    substep_time::SubstepTime,
};

/// An awake body that forces act on.
pub struct Target<'a> {
    pub slot: usize,
    /// At the start of the substep.
    pub motion: &'a Motion,
    pub properties: &'a BodyProperties,
    pub ledger: &'a mut Ledger,
    pub time: &'a SubstepTime,
    /// The change of velocity and spin that the forces so far make in this substep.
    pub velocity_change: DVec3,
}

impl<'a> Target<'a> {
    pub fn new(store: &'a mut Store, slot: usize, time: &'a SubstepTime) -> Self {
        let (motion, properties, ledger) = (&store.motions[slot], &store.properties[slot], &mut store.ledgers[slot]);
        Self { slot, motion, properties, ledger, time, velocity_change: DVec3::ZERO }
    }

    /// The state at which to evaluate a force.
    pub fn halfway(&self) -> Motion {
        self.motion.foreseen(self.time.h / 2.0)
    }

    /// Applies a force on the centre of mass and a torque for the whole substep.
    pub fn push(&mut self, force: DVec2, torque: f64) {
        let impulse = force.extend(torque) * self.time.h;
        self.add(impulse.truncate(), impulse * self.properties.inverse_masses());
    }

    /// The same for a force that works out its own change of velocity and spin. What it gives the body is work.
    pub fn add(&mut self, impulse: DVec2, velocity_change: DVec3) {
        self.velocity_change += velocity_change;
        let halfway = self.halfway();
        let moment = velocity_change.z / self.properties.inverse_inertia;
        self.ledger.impulses.applied += impulse;
        self.ledger.work += impulse.dot(halfway.velocity) + moment * halfway.spin;
    }

    /// Changes the velocity by drag. What that takes from the body, at this mean velocity, is heat.
    pub fn slow_down(&mut self, change: DVec2, mean_velocity: DVec2) {
        let impulse = change / self.properties.inverse_mass;
        self.velocity_change += change.extend(0.0);
        self.ledger.impulses.drag += impulse;
        self.ledger.heat -= impulse.dot(mean_velocity);
    }

    /// Runs a force's rare, long path on a copy, so that the loop over all bodies can keep its own in registers.
    #[inline(always)]
    pub fn out_of_line(&mut self, act: impl FnOnce(&mut Target)) {
        let Self { slot, motion, properties, time, velocity_change, .. } = *self;
        let mut copy = Target { slot, motion, properties, ledger: &mut *self.ledger, time, velocity_change };
        act(&mut copy);
        self.velocity_change = copy.velocity_change;
    }

    /// For a force that may change while the body rests.
    pub fn keep_awake(&mut self) {
        self.ledger.stays_awake = true;
    }
}

/// The awake bodies of the small islands, or all the others.
pub struct Targets<'a> {
    pub store: &'a mut Store,
    pub time: &'a SubstepTime,
    pub is_direct: bool,
    /// Hands the solver a slot's change of velocity and spin.
    pub hand_over: &'a mut dyn FnMut(usize, DVec3),
}

impl Targets<'_> {
    pub fn act_on(&mut self, slot: usize, act: impl FnOnce(&mut Target)) {
        if self.store.properties[slot].is_direct != self.is_direct {
            return;
        }
        let mut body = Target::new(self.store, slot, self.time);
        act(&mut body);
        (self.hand_over)(slot, body.velocity_change);
    }
}
