//! The running sums of single bodies: the work of each kind of force, the impulse and the path.

use bevy::math::DVec2;

use super::{state::Solver, tallies::Tally};
use crate::physics::{
    Id,
    bodies::store::{Account, ByCause, Cause, Motion},
    prefetch::{prefetch_later, prefetch_later_field},
    workers::{Tiling, Workers},
};

/// In a larger scene only so many of the oldest bodies have sums, unless formulas or fields act.
const MOST_TALLIED: usize = 1000;
/// Threads share the sums in parts of this many.
const PART: usize = 256;

impl Solver {
    /// `None` for a body that has no sums. Before its first step they are all zero.
    pub(in crate::physics::bodies) fn tally(&self, body: Id) -> Option<Tally> {
        let all_have_one = self.store.accounted.len() == self.store.dynamic;
        self.tallies.get(body.number()).or(all_have_one.then(Tally::default))
    }

    pub(super) fn accounts(&mut self) -> impl Iterator<Item = &mut Account> {
        self.store.has_entries = true;
        let end = self.store.accounted.last().map_or(0, |last| *last as usize + 1);
        self.store.records[..end].iter_mut().filter_map(|record| record.account.as_deref_mut())
    }

    /// After bodies were edited or given new slots.
    pub(super) fn renew_accounts(&mut self) {
        let (has_pushes, store) = (self.has_pushes(), &mut self.store);
        store.accounted.clear();
        store.accounted.extend(0..store.dynamic as u32);
        if !has_pushes && store.dynamic > MOST_TALLIED {
            store.accounted.select_nth_unstable_by_key(MOST_TALLIED, |slot| store.properties[*slot as usize].key);
            store.accounted.drain(MOST_TALLIED..).for_each(|slot| store.records[slot as usize].account = None);
            store.accounted.sort_unstable();
        }
        store.accounted.iter().for_each(|slot| _ = store.records[*slot as usize].account.get_or_insert_default());
        self.tallies.arrange(store.accounted.iter().map(|slot| store.properties[*slot as usize].key));
    }

    pub(super) fn open_accounts(&mut self) {
        if self.store.has_entries {
            self.accounts().for_each(Account::open);
            self.store.has_entries = false;
        }
    }

    /// A change of velocity by hand or by an event counts as applied.
    pub(super) fn tally_edit(&mut self, slot: usize, new: &Motion) {
        let (old, body, units) = (&self.store.motions[slot], &self.store.properties[slot], self.store.units);
        if let Some(tally) = self.tallies.get_mut(body.key).filter(|_| !body.is_static()) {
            let impulse = (new.twist() - old.twist()) / body.inverse_masses();
            tally.impulse += impulse.truncate() * units.impulse();
            tally.work[Cause::Applied] += impulse.dot(new.twist().midpoint(old.twist())) * units.energy();
        }
    }

    /// Adds a leg of this length.
    pub(super) fn tally_leg(&mut self, length: f64, workers: Workers) {
        let (mut sums, count) = (std::mem::take(&mut self.tallies.sums), self.store.accounted.len());
        Tiling::of_parts(workers, count, PART)
            .each(&mut sums[..count], |first, sums| self.tally_part(&self.store.accounted[first..], sums, length));
        self.tallies.sums = sums;
    }

    fn tally_part(&self, slots: &[u32], sums: &mut [Tally], length: f64) {
        let (store, units) = (&self.store, self.store.units);
        let gravity = self.environment.acting_gravity() / units.acceleration();
        let (blank, per_force) = (Account::default(), 1.0 / units.force());
        for (slot, tally) in slots.iter().map(|slot| *slot as usize).zip(sums) {
            let (body, motion, ledger) = (&store.properties[slot], &store.motions[slot], &store.ledgers[slot]);
            let record = &store.records[slot];
            prefetch_later_field(record, &record.body.force);
            prefetch_later(ledger);
            prefetch_later(motion);
            prefetch_later(body);
            let weight = gravity / body.inverse_mass;
            tally.impulse -= weight * length * units.impulse();
            let account = if store.has_entries { record.account.as_deref() } else { Some(&blank) };
            let Some(account) = account.filter(|_| slot < store.awake) else { continue };
            let (moved, start) =
                (motion.position - ledger.start_position, ledger.start_velocity.extend(ledger.start_spin));
            let gained = (motion.twist() - start) / body.inverse_masses();
            let mut work = account.push_work;
            work[Cause::Weight] += weight.dot(moved);
            work[Cause::Applied] += record.body.force.dot(moved) * per_force;
            let mean = motion.twist().midpoint(start);
            let of_solver = if body.is_direct {
                account.direct.work
            } else {
                estimate(ledger.impulses.by_cause(), mean.truncate(), gained.dot(mean) - work.0.iter().sum::<f64>())
            };
            (0..work.0.len())
                .for_each(|cause| tally.work.0[cause] += (work.0[cause] + of_solver.0[cause]) * units.energy());
            tally.impulse += (gained.truncate() - account.pushed[Cause::Weight]) * units.impulse();
            tally.distance += account.direct.distance.max(moved.length()) * units.length;
        }
    }
}

/// The iterating solver keeps only impulses. Each works at the mean velocity, and what is left of the `whole`, which is
/// mostly the work of torques, goes to the force that most likely turned the body.
#[inline(always)]
fn estimate(impulses: ByCause<DVec2>, velocity: DVec2, whole: f64) -> ByCause<f64> {
    let work = impulses.0.map(|impulse| impulse.dot(velocity));
    let rest = whole - work.iter().sum::<f64>();
    let likely = [Cause::Friction, Cause::Link, Cause::Normal, Cause::Drag]
        .into_iter()
        .find(|cause| impulses[*cause] != DVec2::ZERO);
    let likely = likely.unwrap_or(Cause::Applied) as usize;
    ByCause(std::array::from_fn(|cause| work[cause] + if cause == likely { rest } else { 0.0 }))
}
