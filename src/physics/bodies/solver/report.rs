//! What the solver found in the last step, for display.

use bevy::{math::DVec2, prelude::*};

use super::{contacts::WarmStart, state::Solver};
use crate::physics::bodies::{geometry::Manifold, tolerance::SLOP};

/// A point where two bodies touch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactPoint {
    /// The two bodies; `None` is a wall.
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
        self.pairs().filter(|(_, warm)| warm.resting != [false; 2]).flat_map(|(pair, warm)| self.points(pair, warm))
    }

    /// How many points carried a load in the last step, those of sleeping bodies included.
    pub fn contact_count(&self) -> usize {
        self.pairs().map(|(_, warm)| warm.normal.iter().filter(|impulse| **impulse > 0.0).count()).sum()
    }

    /// How many bodies are asleep.
    pub fn asleep_count(&self) -> usize {
        self.store.dynamic - self.store.awake
    }

    fn pairs(&self) -> impl Iterator<Item = ([u32; 2], WarmStart)> + '_ {
        self.contacts.pairs().chain(self.small_islands.pairs(self.h))
    }

    fn points(&self, pair: [u32; 2], warm: WarmStart) -> impl Iterator<Item = ContactPoint> + use<> {
        let slots = pair.map(|slot| slot as usize);
        let [first, second] = slots.map(|slot| self.store.properties[slot].placed(&self.store.motions[slot]));
        let size = self.store.properties[slots[0]].size.min(self.store.properties[slots[1]].size);
        let manifold = Manifold::between(first, second, size);
        let WarmStart { normal: impulses, friction, .. } = warm.flipped_if(manifold.flipped);
        let (bodies, h) = (manifold.roles(slots).map(|slot| self.store.properties[slot].entity), self.h);
        let load = f64::from(impulses[0] + impulses[1]).max(f64::MIN_POSITIVE);
        let points = (0..manifold.count).map(move |index| ContactPoint {
            bodies,
            point: manifold.surface(index),
            normal: manifold.normal,
            gap: manifold.gap(index),
            normal_force: f64::from(impulses[index]) / h,
            friction_force: f64::from(friction) * f64::from(impulses[index]) / load / h,
        });
        points.filter(move |point| point.normal_force > 0.0 || point.gap <= SLOP * size)
    }
}
