//! The impulses of forces that depend on other bodies or on formulas. They are all worked out before any body moves
//! in a substep, and booked along the true paths after it.

use bevy::math::DVec3;

use super::{account::Cause, slots::Store};

/// Where the work of a push goes in the energy books.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Work,
    Heat,
    /// It comes out of a potential energy.
    Potential,
}

#[derive(Clone, Copy)]
pub struct Push {
    pub slot: usize,
    /// With its moment about the centre.
    pub impulse: DVec3,
    pub cause: Cause,
    pub effect: Effect,
    /// The body's pose at the start of the substep.
    start: DVec3,
}

impl Push {
    pub fn new(store: &Store, slot: usize, impulse: DVec3, cause: Cause, effect: Effect) -> Self {
        Self { slot, impulse, cause, effect, start: store.motions[slot].pose() }
    }

    pub fn velocity_change(&self, store: &Store) -> DVec3 {
        self.impulse * store.properties[self.slot].inverse_masses()
    }

    /// Once the substep of length `h` is over.
    pub fn work(&self, store: &Store, h: f64) -> f64 {
        self.impulse.dot(store.motions[self.slot].pose() - self.start) / h
    }

    pub fn book(&self, store: &mut Store, h: f64) {
        let work = self.work(store, h);
        match self.effect {
            Effect::Work => store.ledgers[self.slot].work += work,
            Effect::Heat => store.ledgers[self.slot].heat -= work,
            Effect::Potential => {}
        }
        if let Some(account) = store.account_mut(self.slot) {
            account.pushed[self.cause] += self.impulse.truncate();
            account.push_work[self.cause] += work;
        }
    }
}
