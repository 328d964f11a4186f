//! Impacts as events: each is resolved at its true time inside the substep, and in the order of those times.
//!
//! Bodies hold their state at the end of the substep. An impact with `left` seconds to go adds Δv to the velocity
//! and Δv·left to the position.

mod backing;
mod blow;
mod collision;
mod context;
mod discs;
mod forecast;
mod law;
mod parabola;
mod release;
mod strike;
mod timing;

use bevy::math::{DVec2, DVec3};

use backing::Backing;
pub use context::ImpactContext;
use forecast::{Forecast, ImpactCount, LAST_IMPACTS};
use strike::Jump;
pub use timing::Encounter;

use crate::physics::{
    bodies::{
        impact::Impact,
        material::Surface,
        store::{BodyProperties, LastChange, Motion, Store, swept_aabb},
    },
    workers::{PerTile, Tiling},
};

/// For each velocity pass, a body may have this many fully inelastic impacts in a substep. Inelastic bodies that are
/// pressed together would have endless ones; the contact solver takes what is left.
const IMPACTS_PER_PASS: f32 = 2.0;
/// An elastic impact counts as this share of an inelastic one, since elastic bodies cannot collapse.
const ELASTIC_SHARE: f32 = 1.0 / 256.0;
/// Impacts that a substep has besides the allowances of its bodies.
const SPARE_IMPACTS: usize = 8192;

/// What the solver must follow up.
#[derive(Default)]
pub struct FollowUp {
    /// Two bodies met that are not in the list of pairs.
    pub unlisted_pair: bool,
    pub struck_sleeper: bool,
}

#[derive(Default)]
pub struct ImpactSolver {
    /// The impacts of the step so far, in the order of their times.
    pub reports: Vec<Impact>,
    /// The sticky pairs that have met in this substep.
    pub stuck: Vec<[u32; 2]>,
    /// The bodies that were struck in it, until the solver takes them.
    pub struck: Vec<u32>,
    /// One for each tile, until the first takes over the others.
    forecasts: Vec<Forecast>,
    /// Each tile's reports of what its contacts have stopped.
    landings: Vec<Vec<Impact>>,
    counts: Vec<ImpactCount>,
    /// Bodies that were stopped, with the velocity and spin that they get back.
    stopped: Vec<(u32, DVec2, f64)>,
    jumps: Vec<Jump>,
    backing: Backing,
    struck_sleeper: bool,
}

impl ImpactSolver {
    /// Resolves the substep's impacts, starting from the contacts' candidates and what each tile's bodies `off_course` may hit.
    pub fn resolve(&mut self, context: &mut ImpactContext, tiling: Tiling, off_course: &[Vec<u32>]) -> FollowUp {
        self.start_forecast(context, tiling, off_course);

        let allowance = IMPACTS_PER_PASS * context.velocity_passes as f32;
        let mut budget = SPARE_IMPACTS + context.velocity_passes as usize * context.store.awake;
        while let Some((pair, left)) = self.forecasts[0].next(&self.counts) {
            budget = budget.saturating_sub(1);
            self.forecasts[0].prefetch_next(&self.counts, context);
            self.carry_out(pair, left, if budget > 0 { allowance } else { 0.0 }, context);
        }

        for (slot, velocity, spin) in self.stopped.drain(..) {
            let motion = &mut context.store.motions[slot as usize];
            (motion.velocity, motion.spin) = (velocity, spin);
        }
        for &slot in &self.struck {
            let ImpactCount { overdrawn, left, .. } = std::mem::take(&mut self.counts[slot as usize]);
            if overdrawn == 0
                && (slot as usize) < context.store.awake
                && context.contacts.is_near_static(slot)
                && !context.store.properties[slot as usize].is_linked
            {
                release::release(slot, left.into(), context);
            }
        }
        FollowUp {
            unlisted_pair: self.forecasts[0].unlisted_pair,
            struck_sleeper: std::mem::take(&mut self.struck_sleeper),
        }
    }

    fn start_forecast(&mut self, context: &mut ImpactContext, tiling: Tiling, off_course: &[Vec<u32>]) {
        self.counts.resize(context.store.len(), ImpactCount::default());
        self.forecasts.resize_with(tiling.tiles, Forecast::default);
        context.broadphase.forget_escaped(context.store);
        off_course.iter().flatten().for_each(|slot| context.store.prefetch(*slot as usize));
        off_course.iter().flatten().for_each(|slot| announce_if_escaped(*slot, context.time.h, context));
        self.landings.resize_with(tiling.tiles, Vec::new);
        let per_tile = (PerTile(&mut self.forecasts), PerTile(&mut self.landings));
        Tiling { tile_size: 1, ..tiling }.each(per_tile, |tile, (PerTile(forecast), PerTile(landings))| {
            let landed = context.contacts.tiles[tile].groups().into_iter().flat_map(|group| group.landings.iter());
            landings[0].extend(landed.filter_map(|pair| strike::describe_landing(*pair, context)));
            forecast[0].start(tile, &off_course[tile], &self.counts, context);
        });
        self.landings.iter_mut().for_each(|landings| self.reports.append(landings));
        if let [first, others @ ..] = &mut self.forecasts[..] {
            others.iter_mut().for_each(|other| first.take_over(other));
        }
    }

    fn carry_out(&mut self, pair: [u32; 2], left: f64, allowance: f32, context: &mut ImpactContext) {
        let mut jumps = std::mem::take(&mut self.jumps);
        let Surface { restitution, sticky, .. } =
            strike::strike(pair, left, context, &mut self.backing, &mut jumps, &mut self.reports);
        self.stuck.extend(sticky.then_some(pair));
        let cost = (1.0 - restitution * restitution) as f32 + ELASTIC_SHARE;
        jumps.retain(|(slot, jump)| {
            let is_stopped = self.counts[*slot as usize].overdrawn > LAST_IMPACTS;
            if is_stopped {
                book_holding(*slot, jump.truncate(), context.store);
            }
            !is_stopped
        });
        // Without a contact, a linkage has nothing but its links' forces.
        let is_linked = |slot: u32| context.store.properties[slot as usize].is_linked;
        let counts_links = jumps.iter().any(|it| is_linked(it.0) && context.contacts.is_loaded(it.0, context.store));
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
            if counts_links || !body.is_linked {
                ledger.heat -= work_of_contacts(motion, body, *jump * (left - context.time.h / 2.0));
            }
            motion.jump(*jump, left);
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
            self.struck_sleeper |= *slot as usize >= context.store.awake;
        }
        for (slot, _) in &jumps {
            announce_if_escaped(*slot, left, context);
        }
        for (slot, _) in &jumps {
            self.forecasts[0].predict_all(*slot, left, &self.counts, context);
        }
        self.forecasts[0].prefetch_next_neighbours(context);
        self.jumps = jumps;
    }
}

/// The work of a body's resting contacts over a further move. They count each jump as if it came halfway through the
/// substep, and one that comes at another time moves the body that much more or less against them. The forces
/// of rigid links are in it too, but cancel among the bodies of a linkage.
fn work_of_contacts(motion: &Motion, body: &BodyProperties, moved: DVec3) -> f64 {
    let acceleration = (motion.acceleration - body.steady_acceleration).extend(motion.angular_acceleration);
    (acceleration / body.inverse_masses()).dot(moved)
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
