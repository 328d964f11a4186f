//! Impacts as events: each is resolved at its true time inside the substep, and in the order of those times.
//!
//! Bodies hold their state at the end of the substep. An impact with `left` seconds to go adds Δv to the velocity
//! and Δv·left to the position.

mod law;
mod release;
mod strike;
mod timing;

use std::collections::BinaryHeap;

use bevy::math::DVec2;

use strike::Jump;
use timing::Encounter;

use super::{
    broadphase::{Broadphase, path_bounds},
    contacts::Contacts,
    links::Links,
    store::{History, Motion, Store},
    surfaces::Surfaces,
};

/// For each velocity pass, a body may have this many fully inelastic impacts in a substep. Inelastic bodies that are
/// pressed together would have endless ones; the contact solver takes what is left.
const IMPACTS_PER_PASS: f32 = 2.0;
/// An elastic impact counts as this share of an inelastic one, since elastic bodies cannot collapse.
const ELASTIC_SHARE: f32 = 1.0 / 256.0;
/// Impacts that a substep has besides the allowances of its bodies.
const SPARE_IMPACTS: usize = 8192;
/// A body that has used up its allowance stops for the rest of the substep after this many more on static bodies.
const LAST_IMPACTS: u32 = 4;

/// What the impacts of a substep work on.
pub(super) struct Stage<'a> {
    pub store: &'a mut Store,
    pub broadphase: &'a mut Broadphase,
    pub contacts: &'a Contacts,
    pub links: &'a mut Links,
    pub surfaces: &'a Surfaces,
    pub h: f64,
    pub velocity_passes: u32,
}

/// What the solver must follow up.
#[derive(Default)]
pub(super) struct Aftermath {
    /// Two bodies met that are not in the list of pairs.
    pub unlisted_pair: bool,
    pub struck_sleeper: bool,
}

/// Ordered so that the earliest is the greatest: the bits of a positive float sort like the number.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Event {
    left_bits: u64,
    pair: [u32; 2],
    /// The event is void if either body has had a jump since it was predicted.
    jumps: [u32; 2],
}

#[derive(Clone, Copy, Default)]
struct Count {
    jumps: u32,
    spent: f32,
    overdrawn: u32,
    /// The time that was left at its last jump.
    left: f32,
}

#[derive(Default)]
pub(super) struct Impacts {
    queue: BinaryHeap<Event>,
    counts: Vec<Count>,
    struck: Vec<u32>,
    /// Bodies that were stopped, with the velocity and spin that they get back.
    stopped: Vec<(u32, DVec2, f64)>,
    jumps: Vec<Jump>,
    neighbours: Vec<u32>,
    aftermath: Aftermath,
}

impl Impacts {
    /// Resolves the substep's impacts, starting from the contacts' suspects and from whatever the `searchers` may hit.
    pub fn resolve(&mut self, stage: &mut Stage, searchers: impl Iterator<Item = u32> + Clone) -> Aftermath {
        self.counts.resize(stage.store.len(), Count::default());
        stage.broadphase.forget_strays(stage.store);
        for slot in searchers.clone() {
            announce_if_stray(slot, stage.h, stage);
        }
        for slot in searchers {
            self.predict_all(slot, stage.h, stage);
        }
        for pair in stage.contacts.groups().flat_map(|group| group.suspects.iter()) {
            self.predict(*pair, stage.h, stage);
        }

        let allowance = IMPACTS_PER_PASS * stage.velocity_passes as f32;
        let mut budget = SPARE_IMPACTS + stage.velocity_passes as usize * stage.store.awake;
        while let Some(Event { left_bits, pair, jumps }) = self.queue.pop() {
            if jumps == pair.map(|slot| self.counts[slot as usize].jumps) {
                budget = budget.saturating_sub(1);

                self.carry_out(pair, f64::from_bits(left_bits), if budget > 0 { allowance } else { 0.0 }, stage);
            }
        }

        for (slot, velocity, spin) in self.stopped.drain(..) {
            let motion = &mut stage.store.motions[slot as usize];
            (motion.velocity, motion.spin) = (velocity, spin);
        }
        for slot in self.struck.drain(..) {
            let Count { overdrawn, left, .. } = std::mem::take(&mut self.counts[slot as usize]);
            if overdrawn == 0 && (slot as usize) < stage.store.awake && !stage.store.traits[slot as usize].is_linked {
                release::release(slot, left.into(), stage);
            }
        }
        std::mem::take(&mut self.aftermath)
    }

    fn carry_out(&mut self, pair: [u32; 2], left: f64, allowance: f32, stage: &mut Stage) {
        let mut jumps = std::mem::take(&mut self.jumps);
        let restitution = strike::strike(pair, left, stage.h, stage.store, stage.links, stage.surfaces, &mut jumps);
        let cost = (1.0 - restitution * restitution) as f32 + ELASTIC_SHARE;
        jumps.retain(|(slot, _)| self.counts[*slot as usize].overdrawn <= LAST_IMPACTS);
        for (slot, jump) in &jumps {
            let (count, motion) = (&mut self.counts[*slot as usize], &mut stage.store.motions[*slot as usize]);
            if count.jumps == 0 {
                self.struck.push(*slot);
            }
            (count.jumps, count.left) = (count.jumps + 1, left as f32);
            count.spent += cost;
            count.overdrawn += u32::from(count.spent > allowance);
            motion.history = if count.overdrawn > 0 { History::Spent } else { History::Struck };
            motion.velocity += jump.truncate();
            motion.position += jump.truncate() * left;
            motion.spin += jump.z;
            motion.angle += jump.z * left;
            if count.overdrawn > LAST_IMPACTS {
                let now = motion.before(left);
                self.stopped.push((*slot, now.velocity, now.spin));
                *motion =
                    Motion { position: now.position, angle: now.angle, history: now.history, ..Default::default() };
            }
            self.aftermath.struck_sleeper |= *slot as usize >= stage.store.awake;
        }
        for (slot, _) in &jumps {
            announce_if_stray(*slot, left, stage);
        }
        for (slot, _) in &jumps {
            self.predict_all(*slot, left, stage);
        }
        self.jumps = jumps;
    }

    /// Queues the next impacts of a body with all that is near the rest of its path.
    fn predict_all(&mut self, slot: u32, left: f64, stage: &Stage) {
        let (store, index) = (&*stage.store, slot as usize);
        let mut neighbours = std::mem::take(&mut self.neighbours);
        let path = || path_bounds(&store.motions[index], &store.traits[index], left);
        if store.leashes[index].is_stray {
            stage.broadphase.search(&path(), &mut neighbours);
        } else {
            stage.broadphase.search_strays(path, &mut neighbours);
            stage.contacts.pairs_of(slot, store).for_each(|pair| self.predict(pair, left, stage));
        }
        for other in neighbours.iter().filter(|other| **other != slot) {
            let pair = store.ordered(slot, *other);
            if !stage.links.excuses(pair, store) {
                self.predict(pair, left, stage);
            }
        }
        self.neighbours = neighbours;
    }

    fn predict(&mut self, pair: [u32; 2], left: f64, stage: &Stage) {
        let store = &*stage.store;
        let counts = pair.map(|slot| self.counts[slot as usize]);
        let overdraft = if pair[0] as usize >= store.dynamic { LAST_IMPACTS } else { 0 };
        if counts.iter().any(|count| count.overdrawn > overdraft) {
            return;
        }
        let mut is_listed = true;
        let load = || {
            let warm = stage.contacts.warm(pair, store);
            is_listed = warm.is_some();
            warm.map_or(0.0, |warm| f64::from(warm.normal[0] + warm.normal[1]))
        };
        if let Some(left) = Encounter::of(pair, store, stage.h).first_impact(left, load) {
            self.queue.push(Event { left_bits: left.abs().to_bits(), pair, jumps: counts.map(|count| count.jumps) });
        }
        self.aftermath.unlisted_pair |= !is_listed;
    }
}

/// Lets others find a body whose path has left the box under which it is listed.
fn announce_if_stray(slot: u32, left: f64, stage: &mut Stage) {
    let index = slot as usize;
    let (motion, traits, leash) =
        (&stage.store.motions[index], &stage.store.traits[index], &mut stage.store.leashes[index]);
    leash.is_stray |= index >= stage.store.awake || !leash.holds(motion, traits);
    if leash.is_stray {
        stage.broadphase.add_stray(slot, path_bounds(motion, traits, left));
    }
}
