//! What the solver found in the last step, for display.

use std::collections::BTreeMap;

use bevy::{math::DVec2, prelude::*};

use super::{contacts::WarmStart, convert::FIRST_WALL, state::Solver};
use crate::physics::{
    Id, Ids,
    bodies::{geometry::Manifold, links::AnyConstraint, tolerance::SLOP},
};

/// A point where two bodies touch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactPoint {
    /// The two bodies; `None` is a wall. The first may be a track.
    pub bodies: [Option<Entity>; 2],
    /// Where they touch.
    pub point: DVec2,
    /// The unit normal, from the first body to the second.
    pub normal: DVec2,
    /// The distance between the surfaces in m; negative where they overlap.
    pub gap: f64,
    /// The push on the second body along the normal, in N.
    pub normal_force: f64,
    /// The friction on the second body along `normal.perp()`, in N.
    pub friction_force: f64,
}

impl Solver {
    /// The points that touched in the last step, those of sleeping bodies included.
    pub fn contacts(&self) -> impl Iterator<Item = ContactPoint> + '_ {
        let resting = self.pairs().filter(|(_, warm)| warm.resting != [false; 2]);
        resting.flat_map(|(pair, warm)| self.points(pair, warm, self.manifold(pair))).chain(self.on_tracks())
    }

    /// The sizes of the mean normal force and friction in the last step, in N, between a body or a track and another,
    /// or else the walls. Where an island is too large to solve exactly, impacts are left out.
    pub fn forces_between(&self, a: Id, b: Option<Id>) -> [f64; 2] {
        let is_other = |key: u32| b.map_or(key >= FIRST_WALL, |b| b.number() == key);
        let sign = |[first, second]: [u32; 2]| match (
            first == a.number() && is_other(second),
            second == a.number() && is_other(first),
        ) {
            (false, false) => None,
            (is_first, _) => Some(if is_first { 1.0 } else { -1.0 }),
        };
        let add = |sums: [DVec2; 2], (keys, forces): ([u32; 2], [DVec2; 2])| {
            sign(keys).map_or(sums, |sign| [sums[0] + forces[0] * sign, sums[1] + forces[1] * sign])
        };
        let exchanged = self.exchanges.0.iter().copied().fold([DVec2::ZERO; 2], add);
        if exchanged != [DVec2::ZERO; 2] {
            return exchanged.map(|impulse| impulse.length() / self.exchanges.1);
        }
        let mut rails = self.joints.records.iter().filter(|record| matches!(record.kind, AnyConstraint::Rail(_)));
        if let Some(rail) = rails.find(|it| it.track.zip(it.bodies[0]).and_then(|keys| sign(keys.into())).is_some()) {
            return (rail.state.impulses.truncate().abs() * self.store.units.impulse() * self.leg_rate()).into();
        }
        let keys = |pair: [u32; 2]| {
            pair.map(|slot| self.store.records[slot as usize].track.unwrap_or(self.store.properties[slot as usize].key))
        };
        let listed = self.contacts.pairs().filter(|(pair, _)| sign(keys(*pair)).is_some()).flat_map(|(pair, warm)| {
            let manifold = self.manifold(pair);
            let keys = manifold.roles(keys(pair));
            self.points(pair, warm, manifold)
                .map(move |it| (keys, [it.normal * it.normal_force, it.normal.perp() * it.friction_force]))
        });
        listed.fold([DVec2::ZERO; 2], add).map(DVec2::length)
    }

    /// The mean normal force and friction on a body in the last step, in N, from each body or track that it touched, and
    /// from each wall.
    #[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window draws forces"))]
    pub(crate) fn contact_forces_on(&self, body: Id, world: &World) -> Vec<(Option<Entity>, [DVec2; 2])> {
        let entity = |key: u32| world.resource::<Ids>().entity(Id::after(key.checked_sub(1)? as usize));
        let mut sums = BTreeMap::<u32, [DVec2; 2]>::new();
        let mut add = |keys: [u32; 2], on_second: [DVec2; 2]| {
            let Some(own) = keys.iter().position(|key| *key == body.number()) else { return false };
            let (sum, sign) = (sums.entry(keys[1 - own]).or_default(), if own == 1 { 1.0 } else { -1.0 });
            *sum = [0, 1].map(|part| sum[part] + sign * on_second[part]);
            true
        };
        let exchanges =
            self.exchanges.0.iter().map(|(keys, impulses)| (*keys, impulses.map(|it| it / self.exchanges.1)));
        if exchanges.filter(|(keys, forces)| add(*keys, *forces)).count() == 0 {
            let key =
                |body: Option<Entity>| body.and_then(|it| world.get::<Id>(it)).map_or(FIRST_WALL, |id| id.number());
            for it in self.contacts() {
                add(it.bodies.map(key), [it.normal * it.normal_force, it.normal.perp() * it.friction_force]);
            }
        }
        sums.into_iter().map(|(key, forces)| (entity(key).filter(|_| key < FIRST_WALL), forces)).collect()
    }

    fn on_tracks(&self) -> impl Iterator<Item = ContactPoint> + '_ {
        let loaded = self.small_islands.footholds.iter().filter(|pair| pair.forces.normal != [0.0; 2]);
        let points = loaded.filter_map(|pair| {
            let (mut on, slot) = (pair.on_track?, pair.slots[1] as usize);
            let shape = self.store.properties[slot].placed(&self.store.motions[slot]);
            Some(self.points(
                pair.slots,
                pair.forces.warm_start(self.h),
                on.foothold.manifold(&self.tracks.curves[on.track], shape, pair.size),
            ))
        });
        points.flatten()
    }

    /// How many points carried a load in the last step, those of sleeping bodies included.
    pub fn contact_count(&self) -> usize {
        self.pairs().map(|(_, warm)| warm.normal.iter().filter(|impulse| **impulse > 0.0).count()).sum::<usize>()
            + self.on_tracks().count()
    }

    /// How many intervals the small islands solved in the last step, counting those that they solved again. Their cost follows it.
    pub fn interval_count(&self) -> usize {
        self.small_islands.interval_count()
    }

    /// How many bodies are asleep.
    pub fn asleep_count(&self) -> usize {
        self.store.dynamic - self.store.awake
    }

    fn pairs(&self) -> impl Iterator<Item = ([u32; 2], WarmStart)> + '_ {
        self.contacts.pairs().chain(self.small_islands.pairs(self.h))
    }

    fn size(&self, [a, b]: [u32; 2]) -> f64 {
        self.store.properties[a as usize].size.min(self.store.properties[b as usize].size)
    }

    fn manifold(&self, pair: [u32; 2]) -> Manifold {
        let [first, second] =
            pair.map(|slot| self.store.properties[slot as usize].placed(&self.store.motions[slot as usize]));
        Manifold::between(first, second, self.size(pair))
    }

    fn points(
        &self,
        pair: [u32; 2],
        warm: WarmStart,
        manifold: Manifold,
    ) -> impl Iterator<Item = ContactPoint> + use<> {
        let (slots, units) = (pair.map(|slot| slot as usize), self.store.units);
        let size = self.size(pair) * units.length;
        let WarmStart { normal: impulses, friction, .. } = warm.flipped_if(manifold.flipped);
        let (bodies, h) =
            (manifold.roles(slots).map(|slot| self.store.properties[slot].entity), self.h / units.force());
        let load = f64::from(impulses[0] + impulses[1]).max(f64::MIN_POSITIVE);
        let points = (0..manifold.count).map(move |index| ContactPoint {
            bodies,
            point: manifold.surface(index) * units.length,
            normal: manifold.normal,
            gap: manifold.gap(index) * units.length,
            normal_force: f64::from(impulses[index]) / h,
            friction_force: f64::from(friction) * f64::from(impulses[index]) / load / h,
        });
        points.filter(move |point| point.normal_force > 0.0 || point.gap <= SLOP * size)
    }
}
