//! A *train* is a large island whose bodies are in one line, such as a row of blocks or a tower. Its matrix is narrow, so the direct solver can
//! take a [blow](super::blows) on it.

use bevy::math::{DVec2, DVec3};

use crate::physics::bodies::{geometry::Aabb, store::Store};

/// It is at most this wide for its length.
const SLENDER: f64 = 0.1;

/// Two slots that may touch, after a number for their train.
pub type Coupling = (usize, [u32; 2]);

/// Those of the last list of pairs.
#[derive(Clone, Default)]
pub struct Trains {
    /// In order.
    pub(super) couplings: Vec<Coupling>,
    /// For each: the box around its bodies' centres when they were listed, and that around the bodies.
    bounds: Vec<[Aabb; 2]>,
}

impl Trains {
    pub(super) fn clear(&mut self) {
        self.couplings.clear();
        self.bounds.clear();
    }

    /// Takes an island if it is one, and returns that.
    pub(super) fn admit(&mut self, slots: impl ExactSizeIterator<Item = usize> + Clone, store: &Store) -> bool {
        if !is_in_line(slots.clone(), store) {
            return false;
        }
        let (mut least, mut most, mut radius) = (DVec2::MAX, DVec2::MIN, 0.0);
        for slot in slots {
            let centre = store.fat_aabbs[slot].origin;
            (least, most, radius) = (least.min(centre), most.max(centre), store.properties[slot].radius.max(radius));
        }
        self.bounds.push([0.0, radius].map(|margin| Aabb::new(least - margin, most + margin)));
        true
    }

    pub(super) fn each(&self) -> impl Iterator<Item = &[Coupling]> {
        self.couplings.chunk_by(|a, b| a.0 == b.0)
    }

    /// Whether a body from outside may reach one in the next `step` seconds, unknown to a list of pairs that will be `age` old by then.
    pub fn are_approached(&self, store: &Store, step: f64, age: f32) -> bool {
        let approaches = |slot: usize| {
            let (motion, body, room) = (&store.motions[slot], &store.properties[slot], &store.fat_aabbs[slot]);
            let (start, end) = (motion.position, motion.coasted(step));
            if room.covers(&end, body, age) {
                return false;
            }
            let path = Aabb::new(start.min(end.position) - body.radius, start.max(end.position) + body.radius);
            let origin = Aabb::new(room.origin, room.origin);
            self.bounds.iter().any(|[centres, bodies]| bodies.overlaps(&path) && !centres.overlaps(&origin))
        };
        !self.bounds.is_empty() && (0..store.awake).any(approaches)
    }
}

/// Whether their centres stray from a line by less than their radius, and little against its length.
fn is_in_line(slots: impl ExactSizeIterator<Item = usize> + Clone, store: &Store) -> bool {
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
