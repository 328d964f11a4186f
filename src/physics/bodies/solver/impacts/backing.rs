//! A body at rest is *backed* against a blow if the stack behind it can hand the impulse on to static bodies. It then takes the
//! blow as a static body would. Pair by pair, the rebound would be lost in the impacts within the stack.
//!
//! Only impulses that are parallel to the blow are tried, so each body shares its load between two points as a lever does.

use std::{cmp::Ordering, collections::BinaryHeap};

use bevy::math::DVec2;

use super::{blow::Blow, collision::Collision, context::ImpactContext};
use crate::physics::bodies::{geometry::Manifold, store::Store, tolerance::SLOP};

/// This share of the impulse may find no support. In a wide stack a trifle of it reaches every edge.
const LEFT_OVER: f64 = 1e-3;
/// A smooth face bears an impulse that is off its normal by no more than this, in radians.
const SQUARE: f64 = 1e-6;
/// A body is at rest if it moves at less than this share of the speed of the blow.
const STILL: f64 = 1e-3;
/// What a body costs of the budget: for each of its contacts, and for each two of its bearings.
const COST: [f64; 2] = [10.0, 0.2];

#[derive(Default)]
pub struct Backing {
    /// The nearest to the blow comes first, so a body has all its shares before it hands them on.
    shares: BinaryHeap<Share>,
    /// Those of one body.
    bearings: Vec<Bearing>,
    /// The friction that the stack needs, by the slots of its bodies.
    friction: Vec<(usize, DVec2)>,
}

/// The line along which the blow acts.
#[derive(Clone, Copy)]
struct Thrust {
    point: DVec2,
    direction: DVec2,
    /// The speed below which a body counts as resting.
    still: f64,
}

/// A part of the impulse that has reached a body.
struct Share {
    /// Of the body's centre along the [`Thrust`].
    depth: f64,
    slot: usize,
    impulse: f64,
    /// About the thrust's point.
    moment: f64,
}

/// A point at which a body can hand an impulse on.
#[derive(Clone, Copy)]
struct Bearing {
    support: usize,
    /// From the [`Thrust`].
    offset: f64,
    /// The friction in each unit of the impulse.
    friction: DVec2,
    /// Grows as the impulse passes the support's centre by, which might tip that over.
    risk: f64,
}

impl Backing {
    /// The blow of two bodies without links, if one of them is backed. Books what the stack does.
    pub fn blow(&mut self, pair: [u32; 2], collision: &Collision, context: &mut ImpactContext) -> Option<Blow> {
        let still = -STILL * collision.speeds.truncate().min_element();
        let side = pair.iter().position(|slot| is_loose_and_slower(*slot as usize, still, context.store))?;
        let struck = pair[side] as usize;
        if context.store.properties[pair[1 - side] as usize].is_immovable() {
            return None;
        }
        let blow = collision.clone().holding(pair[side]).without_links();
        let normal = if side == 1 { blow.impact.normal } else { -blow.impact.normal };
        let impulse = normal * blow.impact.impulse + normal.perp() * blow.impact.friction_impulse;
        let thrust = Thrust { point: blow.impact.point, direction: impulse.try_normalize()?, still };
        if !self.bears(struck, impulse.length(), thrust, context) {
            return None;
        }
        let ledgers = &mut context.store.ledgers;
        ledgers[struck].impulses.normal -= impulse;
        for &(slot, friction) in &self.friction {
            ledgers[slot].impulses.friction += friction;
            ledgers[slot].impulses.normal -= friction;
        }
        Some(blow)
    }

    /// Whether the stack can hand on the whole of an impulse.
    fn bears(&mut self, struck: usize, impulse: f64, thrust: Thrust, context: &mut ImpactContext) -> bool {
        let mut may_be_left = LEFT_OVER * impulse;
        self.friction.clear();
        self.shares.clear();
        self.shares.push(Share { depth: 0.0, slot: struck, impulse, moment: 0.0 });
        while let Some(Share { slot, impulse, moment, .. }) = self.next_load() {
            let contacts = self.find_bearings(slot, thrust, context);
            if !context.budget.spare(COST[0] * contacts as f64 + COST[1] * (self.bearings.len() as f64).powi(2)) {
                return false;
            }
            let slack = SLOP * context.store.properties[slot].size;
            let lever = safest_lever(&self.bearings, moment / impulse, slack);
            may_be_left -= if lever.is_some() { 0.0 } else { impulse };
            if may_be_left < 0.0 {
                return false;
            }
            for (Bearing { support, offset, friction, .. }, part) in lever.into_iter().flatten() {
                let impulse = impulse * part;
                self.friction.push((slot, -friction * impulse));
                if support < context.store.dynamic && impulse > 0.0 {
                    let depth = thrust.depth(context.store.motions[support].position);
                    self.friction.push((support, friction * impulse));
                    self.shares.push(Share { depth, slot: support, impulse, moment: impulse * offset });
                }
            }
        }
        true
    }

    /// The sum of the next body's shares.
    fn next_load(&mut self) -> Option<Share> {
        let mut load = self.shares.pop()?;
        while let Some(share) = self.shares.peek().filter(|share| share.slot == load.slot) {
            (load.impulse, load.moment) = (load.impulse + share.impulse, load.moment + share.moment);
            self.shares.pop();
        }
        Some(load)
    }

    /// Returns the number of contacts that it has looked at.
    fn find_bearings(&mut self, slot: usize, thrust: Thrust, context: &ImpactContext) -> usize {
        let ImpactContext { store, contacts, surfaces, .. } = context;
        let depth = |slot: usize| thrust.depth(store.motions[slot].position);
        let placed = |slot: usize| store.properties[slot].placed(&store.motions[slot]);
        let (mut count, mut is_pressed) = (0, false);
        self.bearings.clear();
        for (load, support) in contacts.loads_on(slot as u32, store).map(|(load, other)| (load, other as usize)) {
            count += 1;
            let (body, other) = (&store.properties[slot], &store.properties[support]);
            let is_static = support >= store.dynamic;
            let stays = is_static || depth(support) > depth(slot) && is_loose_and_slower(support, thrust.still, store);
            if !stays || Store::belt_speed(&store.belts, [slot as u32, support as u32]) != 0.0 {
                continue;
            }
            let size = body.size.min(other.size);
            let Some(manifold) = Manifold::within(SLOP * size, placed(slot), placed(support), size) else { continue };
            let normal = manifold.normal_from_first();
            let (pressing, shearing) = (normal.dot(thrust.direction), normal.perp_dot(thrust.direction));
            if shearing.abs() > (surfaces.between(body.material, other.material).static_friction + SQUARE) * pressing {
                continue;
            }
            is_pressed |= load > 0.0;
            let centre = thrust.offset(store.motions[support].position);
            for point in (0..manifold.count).filter(|point| manifold.gap(*point) <= SLOP * size) {
                let offset = thrust.offset(manifold.surface(point));
                let risk = if is_static { 0.0 } else { ((offset - centre) / other.radius).powi(2) };
                self.bearings.push(Bearing { support, offset, friction: normal.perp() * shearing, risk });
            }
        }
        // Bodies that merely touch pass a blow on one by one, as in Newton's cradle.
        if !is_pressed {
            self.bearings.clear();
        }
        count
    }
}

/// Two bearings on either side of a load at this `offset`, each with its part of it. One that is within the `slack` may take it alone.
fn safest_lever(bearings: &[Bearing], offset: f64, slack: f64) -> Option<[(Bearing, f64); 2]> {
    let left = bearings.iter().filter(|it| it.offset <= offset + slack);
    let levers = left.flat_map(|left| {
        bearings.iter().filter(|it| it.offset >= left.offset.max(offset - slack)).map(move |right| {
            let part = ((offset - left.offset) / (right.offset - left.offset).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
            [(*left, 1.0 - part), (*right, part)]
        })
    });
    let risk = |lever: &[(Bearing, f64); 2]| lever.iter().map(|(bearing, part)| bearing.risk * part).sum::<f64>();
    levers.min_by(|a, b| risk(a).total_cmp(&risk(b)))
}

/// Whether it is a loose body of a large island, and no point of it has this `speed`.
fn is_loose_and_slower(slot: usize, speed: f64, store: &Store) -> bool {
    let body = &store.properties[slot];
    slot < store.awake
        && !(body.is_linked || body.is_direct || body.is_driven())
        && body.fastest_point(store.motions[slot].twist()) < speed
}

impl Thrust {
    fn depth(self, point: DVec2) -> f64 {
        self.direction.dot(point - self.point)
    }

    fn offset(self, point: DVec2) -> f64 {
        self.direction.perp_dot(point - self.point)
    }
}

impl Ord for Share {
    fn cmp(&self, other: &Self) -> Ordering {
        other.depth.total_cmp(&self.depth).then(self.slot.cmp(&other.slot))
    }
}

impl PartialOrd for Share {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Share {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Share {}
