//! Works out the pushes of formulas and fields before the bodies move in a substep, and books them afterwards.

use bevy::math::{DVec2, DVec3};
use fearless_simd::Level;

use super::state::Solver;
use crate::physics::{
    Id,
    bodies::{
        forces::Force,
        script::{NotFinite, Script, State},
        store::{Cause, Effect, Motion, Push},
        substep_time::SubstepTime,
    },
};

/// A force that depends on velocities is evaluated so often, each time at the mean velocities that the last gives.
const ROUNDS: usize = 3;

impl Solver {
    pub(super) fn find_pushes(
        &mut self,
        script: &mut Script,
        simd: Level,
        time: &SubstepTime,
    ) -> Result<(), NotFinite> {
        self.pushes.clear();
        if !self.pushes_anything(script) {
            return Ok(());
        }
        self.accounts().for_each(|account| account.pushing = account.memory.formulas);
        for _ in 0..if script.forces_read_velocity() { ROUNDS } else { 1 } {
            self.push_by_formulas(script, time)?;
            self.sum_pushes(time.h);
        }
        if self.forces.is_field() {
            self.forces.push(&self.store, time.h, simd, &mut self.pushes);
            self.sum_pushes(time.h);
        }
        Ok(())
    }

    /// Drives and events alone push nothing.
    fn pushes_anything(&self, script: &Script) -> bool {
        !script.forces.is_empty() || self.forces.is_field()
    }

    fn push_by_formulas(&mut self, script: &mut Script, time: &SubstepTime) -> Result<(), NotFinite> {
        self.pushes.clear();
        self.pushers.clear();
        let unit = self.store.units.load() * self.store.units.time;
        for (number, force) in script.forces.iter_mut().enumerate() {
            let acting @ [from, to] = force.source.acting_within(time.seconds(), script.keys);
            for index in (0..force.source.on.len()).filter(|_| from < to) {
                let Some(slot) = self.awake_slot(force.source.on[index]) else { continue };
                let others = |id: Id| self.slots.get(&id.number()).map(|slot| self.halfway(*slot, time.h));
                let impulses = force.impulses(acting, &self.halfway(slot, time.h), &others);
                let impulses = impulses.map_err(|key| NotFinite { part: force.id, key, seconds: from })?;
                for (impulse, effect) in
                    impulses.into_iter().zip([Effect::Work, Effect::Potential]).filter(|it| it.0 != DVec3::ZERO)
                {
                    self.pushes.push(Push::new(&self.store, slot, impulse / unit, Cause::Applied, effect));
                    self.pushers.push(number);
                }
            }
        }
        Ok(())
    }

    fn awake_slot(&self, body: Id) -> Option<usize> {
        self.slots.get(&body.number()).copied().filter(|slot| *slot < self.store.awake)
    }

    fn halfway(&self, slot: usize, h: f64) -> State {
        let news = self.store.records[slot].account.as_ref().map_or(DVec3::ZERO, |it| it.pushing - it.memory.formulas)
            * (h / 2.0);
        let motion = self.store.motions[slot].foreseen(h / 2.0);
        self.state(slot, &Motion { velocity: motion.velocity + news.truncate(), spin: motion.spin + news.z, ..motion })
    }

    fn sum_pushes(&mut self, h: f64) {
        self.accounts().for_each(|account| account.pushing = DVec3::ZERO);
        for push in self.pushes.iter() {
            let acceleration = push.velocity_change(&self.store) / h;
            self.store.account_mut(push.slot).into_iter().for_each(|account| account.pushing += acceleration);
        }
    }

    /// The energy in the potentials that act in a substep, at a fraction of it: of all, and of those that change by
    /// more than their own body's motion.
    pub(super) fn potentials(&self, script: &mut Script, time: &SubstepTime, fraction: f64) -> DVec2 {
        let mut sums = DVec2::ZERO;
        for force in script.forces.iter_mut().filter(|force| force.has_potential()) {
            let count = if force.source.acts_at(time.seconds_at(0.5), script.keys) { force.source.on.len() } else { 0 };
            for index in 0..count {
                let Some(slot) = self.awake_slot(force.source.on[index]) else { continue };
                let own = self.state(slot, &self.store.motions[slot]);
                let energy = force.energy(time.seconds_at(fraction), &own, &|id| self.state_now(id));
                sums += DVec2::new(energy, if force.is_conservative() { 0.0 } else { energy });
            }
        }
        sums
    }

    /// `before` are the potentials at the substep's start. What they gain other than against their forces is work.
    pub(super) fn book_pushes(&mut self, script: &mut Script, time: &SubstepTime, before: DVec2) {
        let after = self.potentials(script, time, 1.0);
        match self.books.potential.replace(after.x) {
            Some(last) => self.books.work += before.x - last + after.y - before.y,
            None => {
                (self.books.start, self.books.work) =
                    (self.books.start.map(|start| start + before.x), self.books.work + after.y - before.y)
            }
        }
        if !self.pushes_anything(script) {
            return;
        }
        let (units, h) = (self.store.units, time.h);
        self.accounts().for_each(|account| (account.memory.formulas, account.memory.fluid_drag) = Default::default());
        for (index, push) in self.pushes.iter().enumerate() {
            push.book(&mut self.store, h);
            let (acceleration, work) =
                (push.velocity_change(&self.store) / h, push.work(&self.store, h) * units.energy());
            let Some(memory) = self.store.account_mut(push.slot).map(|account| &mut account.memory) else { continue };
            if let Some(force) = self.pushers.get(index).map(|number| &mut script.forces[*number]) {
                memory.formulas += acceleration;
                force.sums = (force.sums.0 + push.impulse * units.load() * units.time, force.sums.1 + work);
                self.books.work +=
                    if push.effect == Effect::Potential && !force.is_conservative() { work } else { 0.0 };
            } else if push.cause == Cause::Drag {
                memory.fluid_drag += acceleration.truncate();
            }
        }
        self.note_push_frequency(time);
    }

    /// For a harmonic force, a″ = −ω²·a.
    fn note_push_frequency(&mut self, time: &SubstepTime) {
        for slot in 0..self.store.awake {
            let scale = DVec3::new(1.0, 1.0, self.store.properties[slot].radius);
            let Some(account) = self.store.account_mut(slot) else { continue };
            let (now, memory, h) = (account.pushing * scale, &mut account.memory, time.h);
            let [(last, last_h), (first, first_h)] = memory.recent;
            memory.recent = if h == time.whole { [(now, h), (last, last_h)] } else { Default::default() };
            memory.largest = memory.largest.max(now.length());
            if h == time.whole && first_h > 0.0 && memory.largest > 0.0 {
                let slopes = [(now - last) / h.midpoint(last_h), (last - first) / last_h.midpoint(first_h)];
                let bend = (slopes[0] - slopes[1]).length() / last_h.midpoint(h.midpoint(first_h));
                self.push_frequency = self.push_frequency.max((bend / memory.largest).sqrt());
            }
        }
    }
}
