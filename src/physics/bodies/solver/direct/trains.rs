//! A *train* is a large island whose bodies are in one line, such as a row of blocks or a tower. The passes take a blow through it only a few bodies
//! at a time, so it would be squeezed and spring apart, whatever its restitution. Its matrix is narrow, though. A train that is being
//! squeezed therefore counts as a small island for one step.

use bevy::math::{DVec2, DVec3};

use super::{budget::Budget, pair::Pair};
use crate::physics::bodies::{
    geometry::Manifold,
    store::Store,
    tolerance::{SLOP, TOUCH},
};

/// It is at most this wide for its length.
const SLENDER: f64 = 0.1;
/// It is squeezed if so many of its contacts close, and together at the second share of the differences between its bodies' velocities.
const SQUEEZED: (usize, f64) = (4, 0.1);
/// Each pair costs as much of the [`Budget`] as the first, and the second for every other pair.
const COST: [f64; 2] = [5000.0, 10.0];

#[derive(Clone, Default)]
pub struct Trains {
    /// The pairs of slots that may touch, each after a number for its train, and in that order.
    pub(super) pairs: Vec<(usize, [u32; 2])>,
    /// The key of one body in each that is solved directly in this step.
    squeezed: Vec<u32>,
}

impl Trains {
    /// Takes the last step's trains back to the large islands. Returns whether there were any.
    pub fn release(&mut self) -> bool {
        self.squeezed.drain(..).count() > 0
    }

    /// Returns whether any are squeezed. `h` is the length of a substep.
    pub fn watch(&mut self, store: &Store, budget: &mut Budget, h: f64) -> bool {
        for train in self.pairs.chunk_by(|a, b| a.0 == b.0) {
            let (pairs, count) = (train.iter().map(|(_, pair)| pair.map(|slot| slot as usize)), train.len() as f64);
            if is_closing(pairs, store, h) && budget.spend(count * (COST[0] + COST[1] * count)) {
                self.squeezed.push(store.properties[train[0].1[0] as usize].key);
            }
        }
        self.are_any_squeezed()
    }

    pub fn are_any_squeezed(&self) -> bool {
        !self.squeezed.is_empty()
    }

    /// Whether the one with these bodies was found so.
    pub(super) fn is_squeezed(&self, mut slots: impl Iterator<Item = usize>, store: &Store) -> bool {
        slots.any(|slot| self.squeezed.contains(&store.properties[slot].key))
    }
}

/// Whether their centres stray from a line by less than their radius, and little against its length.
pub fn is_in_line(slots: impl ExactSizeIterator<Item = usize> + Clone, store: &Store) -> bool {
    let (share, centres) = (1.0 / slots.len() as f64, slots.clone().map(|slot| store.motions[slot].position));
    let middle = centres.clone().sum::<DVec2>() * share;
    let offsets = centres.map(|centre| centre - middle);
    let moments = offsets.map(|it| (it * it).extend(it.x * it.y)).sum::<DVec3>() * share;
    // The variances along the line and across it.
    let (mean, spread) = ((moments.x + moments.y) / 2.0, DVec2::new((moments.x - moments.y) / 2.0, moments.z).length());
    let (along, across) = (mean + spread, mean - spread);
    let radius = slots.map(|slot| store.properties[slot].radius).sum::<f64>() * share;
    across <= (radius * radius).min(SLENDER * SLENDER * along)
}

/// What is left of a blow that the impacts have given up on does not bounce, as in the large islands.
pub fn deaden(pair: &mut Pair, store: &Store) {
    let [first, second] = pair.slots.map(|slot| store.properties[slot as usize].placed(&store.motions[slot as usize]));
    // The position passes may have opened a contact that carries a load.
    if pair.forces.normal != [0.0; 2] || Manifold::within(SLOP * pair.size, first, second, pair.size).is_some() {
        pair.surface.restitution = 0.0;
    }
}

fn is_closing(pairs: impl Iterator<Item = [usize; 2]>, store: &Store, h: f64) -> bool {
    let (mut closing, mut sum, mut least, mut most) = (0, 0.0, DVec2::MAX, DVec2::MIN);
    for pair in pairs {
        let [a, b] = pair.map(|slot| store.motions[slot].velocity);
        (least, most) = (least.min(a.min(b)), most.max(a.max(b)));
        if let Some(speed) = closing_speed(pair, store, h) {
            (closing, sum) = (closing + 1, sum + speed);
        }
    }
    closing >= SQUEEZED.0 && sum >= SQUEEZED.1 * least.distance(most)
}

/// That of two bodies that touch, and would notably sink into each other in a substep of length `h`.
fn closing_speed(slots: [usize; 2], store: &Store, h: f64) -> Option<f64> {
    let size = store.properties[slots[0]].size.min(store.properties[slots[1]].size);
    let (motions, slowest) = (slots.map(|slot| &store.motions[slot]), TOUCH * size / h);
    if motions[0].velocity.distance_squared(motions[1].velocity) < slowest * slowest {
        return None;
    }
    let [first, second] = slots.map(|slot| store.properties[slot].placed(&store.motions[slot]));
    let manifold = Manifold::within(SLOP * size, first, second, size)?;
    let [reference, incident] = manifold.roles(motions);
    let of_point = |at: &DVec2| manifold.normal.dot(reference.velocity_at(*at) - incident.velocity_at(*at));
    manifold.points[..manifold.count].iter().map(of_point).reduce(f64::min).filter(|speed| *speed > slowest)
}
