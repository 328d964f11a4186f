//! Impacts as events: each is resolved at its true time inside the substep, and in the order of those times.
//!
//! Bodies hold their state at the end of the substep. An impact with `left` seconds to go adds Δv to the velocity
//! and Δv·left to the position.

mod collision;
mod context;
mod law;
mod release;
mod strike;
mod timing;

use std::collections::BinaryHeap;

use bevy::math::{DVec2, DVec3};

pub use context::ImpactContext;
use strike::Jump;
pub use timing::Encounter;

use crate::physics::bodies::{
    impact::Impact,
    solver::crush::{CRUSH_TRAVEL, is_crushed},
    store::{BodyProperties, LastChange, Motion, Store, swept_aabb},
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
/// A search along a path may always find this many moving bodies.
const USUAL_FINDS: usize = 32;
/// All searches of a substep may find this many more, and the second number for each body. Only bodies that are heaped
/// inside each other use that up, and they would take quadratic time.
const SPARE_FINDS: [usize; 2] = [50_000, 16];

/// What the solver must follow up.
#[derive(Default)]
pub struct FollowUp {
    /// Two bodies met that are not in the list of pairs.
    pub unlisted_pair: bool,
    pub struck_sleeper: bool,
}

/// Ordered so that the earliest is the greatest: the bits of a positive float sort like the number.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Predicted {
    left_bits: u64,
    pair: [u32; 2],
    /// The event is void if either body has had a jump since it was predicted.
    jumps: [u32; 2],
}

#[derive(Clone, Copy, Default)]
struct ImpactCount {
    jumps: u32,
    spent: f32,
    overdrawn: u32,
    /// The time that was left at its last jump.
    left: f32,
}

#[derive(Default)]
pub struct ImpactSolver {
    /// The impacts of the step so far, in the order of their times.
    pub reports: Vec<Impact>,
    /// The sticky pairs that have met in this substep.
    pub stuck: Vec<[u32; 2]>,
    /// The bodies that were struck in it, until the solver takes them.
    pub struck: Vec<u32>,
    queue: BinaryHeap<Predicted>,
    counts: Vec<ImpactCount>,
    /// Bodies that were stopped, with the velocity and spin that they get back.
    stopped: Vec<(u32, DVec2, f64)>,
    jumps: Vec<Jump>,
    neighbours: Vec<u32>,
    spare_finds: usize,
    follow_up: FollowUp,
}

impl ImpactSolver {
    /// Resolves the substep's impacts, starting from the contacts' candidates and what those `off_course` may hit.
    pub fn resolve(&mut self, context: &mut ImpactContext, off_course: impl Iterator<Item = u32> + Clone) -> FollowUp {
        for pair in context.contacts.groups().flat_map(|group| group.landings.iter()) {
            self.reports.extend(strike::describe_landing(*pair, context));
        }
        self.counts.resize(context.store.len(), ImpactCount::default());
        self.spare_finds = SPARE_FINDS[0] + SPARE_FINDS[1] * context.store.awake;
        context.broadphase.forget_escaped(context.store);
        off_course.clone().for_each(|slot| context.store.prefetch(slot as usize));
        for slot in off_course.clone() {
            announce_if_escaped(slot, context.time.h, context);
        }
        for slot in off_course {
            self.predict_all(slot, context.time.h, context);
        }
        for pair in context.contacts.groups().flat_map(|group| group.impact_candidates.iter()) {
            self.predict(*pair, context.time.h, context);
        }

        let allowance = IMPACTS_PER_PASS * context.velocity_passes as f32;
        let mut budget = SPARE_IMPACTS + context.velocity_passes as usize * context.store.awake;
        while let Some(Predicted { left_bits, pair, jumps }) = self.queue.pop() {
            if jumps == pair.map(|slot| self.counts[slot as usize].jumps) {
                budget = budget.saturating_sub(1);
                self.carry_out(pair, f64::from_bits(left_bits), if budget > 0 { allowance } else { 0.0 }, context);
            }
        }

        for (slot, velocity, spin) in self.stopped.drain(..) {
            let motion = &mut context.store.motions[slot as usize];
            (motion.velocity, motion.spin) = (velocity, spin);
        }
        for &slot in &self.struck {
            let ImpactCount { overdrawn, left, .. } = std::mem::take(&mut self.counts[slot as usize]);
            if overdrawn == 0
                && (slot as usize) < context.store.awake
                && !context.store.properties[slot as usize].is_linked
            {
                release::release(slot, left.into(), context);
            }
        }
        std::mem::take(&mut self.follow_up)
    }

    fn carry_out(&mut self, pair: [u32; 2], left: f64, allowance: f32, context: &mut ImpactContext) {
        let mut jumps = std::mem::take(&mut self.jumps);
        let restitution = strike::strike(pair, left, context, &mut jumps, &mut self.reports);
        let [a, b] = pair.map(|slot| context.store.properties[slot as usize].material);
        self.stuck.extend((context.surfaces.any_sticky && context.surfaces.between(a, b).sticky).then_some(pair));
        let cost = (1.0 - restitution * restitution) as f32 + ELASTIC_SHARE;
        jumps.retain(|(slot, jump)| {
            let is_stopped = self.counts[*slot as usize].overdrawn > LAST_IMPACTS;
            if is_stopped {
                book_holding(*slot, jump.truncate(), context.store);
            }
            !is_stopped
        });
        for (slot, jump) in &jumps {
            let (count, motion) = (&mut self.counts[*slot as usize], &mut context.store.motions[*slot as usize]);
            if count.jumps == 0 {
                self.struck.push(*slot);
            }
            (count.jumps, count.left) = (count.jumps + 1, left as f32);
            count.spent += cost;
            count.overdrawn += u32::from(count.spent > allowance);
            motion.last_change = if count.overdrawn > 0 { LastChange::Spent } else { LastChange::Struck };
            let (ledger, body) =
                (&mut context.store.ledgers[*slot as usize], &context.store.properties[*slot as usize]);
            ledger.heat -= work_of_contacts(motion, body, *jump * (left - context.time.h / 2.0));
            motion.velocity += jump.truncate();
            motion.position += jump.truncate() * left;
            motion.spin += jump.z;
            motion.angle += jump.z * left;
            if count.overdrawn > LAST_IMPACTS {
                let (now, forgone) = (motion.before(left), motion.acceleration * left);
                self.stopped.push((*slot, now.velocity, now.spin));
                *motion = Motion {
                    position: now.position,
                    angle: now.angle,
                    last_change: now.last_change,
                    ..Default::default()
                };
                book_holding(*slot, forgone, context.store);
            }
            self.follow_up.struck_sleeper |= *slot as usize >= context.store.awake;
        }
        for (slot, _) in &jumps {
            announce_if_escaped(*slot, left, context);
        }
        for (slot, _) in &jumps {
            self.predict_all(*slot, left, context);
        }
        self.jumps = jumps;
    }

    /// Queues the next impacts of a body with all that is near the rest of its path.
    fn predict_all(&mut self, slot: u32, left: f64, context: &ImpactContext) {
        let (store, index) = (&*context.store, slot as usize);
        let mut neighbours = std::mem::take(&mut self.neighbours);
        let path = || swept_aabb(&store.motions[index], &store.properties[index], left);
        let most = USUAL_FINDS + self.spare_finds;
        if store.fat_aabbs[index].is_buried {
            neighbours.clear();
            context.broadphase.search_still(&path(), |slot| neighbours.push(slot));
        } else if store.fat_aabbs[index].has_escaped {
            context.broadphase.search(&path(), most, &mut neighbours);
        } else {
            context.broadphase.search_escaped(path, most, &mut neighbours);
            context.contacts.pairs_of(slot, store).for_each(|pair| self.predict(pair, left, context));
        }
        self.spare_finds = self.spare_finds.saturating_sub(neighbours.len().saturating_sub(USUAL_FINDS));
        for other in neighbours.iter().filter(|other| **other != slot) {
            let pair = store.ordered(slot, *other);
            if !context.joints.disables_collision(pair, store) {
                self.predict(pair, left, context);
            }
        }
        self.neighbours = neighbours;
    }

    fn predict(&mut self, pair: [u32; 2], left: f64, context: &ImpactContext) {
        let store = &*context.store;
        let counts = pair.map(|slot| self.counts[slot as usize]);
        let overdraft = if pair[0] as usize >= store.dynamic { LAST_IMPACTS } else { 0 };
        if counts.iter().any(|count| count.overdrawn > overdraft) {
            return;
        }
        let encounter = Encounter::of(pair, store, context.time.h);
        let surface = || context.surfaces.between(encounter.properties[0].material, encounter.properties[1].material);
        if is_crushed(encounter.properties, surface)
            && encounter.travel() < CRUSH_TRAVEL * encounter.size()
            && context.contacts.warm(pair, store).is_some()
        {
            return;
        }
        let mut is_listed = true;
        let load = || {
            let warm = context.contacts.warm(pair, store);
            is_listed = warm.is_some();
            warm.map_or(0.0, |warm| f64::from(warm.normal[0] + warm.normal[1]))
        };
        if let Some(left) = encounter.first_impact(left, load) {
            pair.into_iter().for_each(|slot| store.prefetch(slot as usize));
            self.queue.push(Predicted {
                left_bits: left.abs().to_bits(),
                pair,
                jumps: counts.map(|count| count.jumps),
            });
        }
        self.follow_up.unlisted_pair |= !is_listed;
    }
}

/// The work of a body's resting contacts over a further move. They count each jump as if it came halfway through the
/// substep, and one that comes at another time moves the body that much more or less against them.
fn work_of_contacts(motion: &Motion, body: &BodyProperties, moved: DVec3) -> f64 {
    let acceleration = (motion.acceleration - body.steady_acceleration).extend(motion.angular_acceleration);
    if body.is_linked { 0.0 } else { (acceleration / body.inverse_masses()).dot(moved) }
}

/// A stopped body is wedged between static ones. They take the impulse of the velocity change that it forgoes.
fn book_holding(slot: u32, forgone: DVec2, store: &mut Store) {
    store.ledgers[slot as usize].impulses.normal -= forgone / store.properties[slot as usize].inverse_mass;
}

/// Lets others find a body whose path has left the box under which it is listed.
fn announce_if_escaped(slot: u32, left: f64, context: &mut ImpactContext) {
    let index = slot as usize;
    let (motion, properties, fat_aabb) =
        (&context.store.motions[index], &context.store.properties[index], &mut context.store.fat_aabbs[index]);
    // Neither a sleeper nor a body of a small island has its pairs among the contacts.
    fat_aabb.has_escaped |=
        index >= context.store.awake || properties.is_direct || !fat_aabb.contains(motion, properties);
    if fat_aabb.has_escaped {
        context.broadphase.add_escaped(slot, swept_aabb(motion, properties, left));
    }
}
