//! Keeps the cloth out of itself. Each vertex is a ball a little over a cell across, and a sheet of those leaves no hole that
//! another ball fits through.

use bevy::prelude::*;

use super::{
    Layout, Triangles,
    contact::{PARTING_SPEED, friction},
    lanes::Slots,
    particles::Particles,
};

/// The coefficient of friction of cloth on cloth.
const FRICTION: f32 = 0.3;
/// In cells. The middle of a cell is 0.71 from its corners, and the rest allows for stretch and hard blows.
const DIAMETER: f32 = 1.25;
/// Pairs this far beyond touching, in diameters, are watched during a substep.
const WATCH_MARGIN: f32 = 0.1;
/// Pairs are listed this far beyond touching, in diameters, and the list serves until they could have closed that.
const LIST_MARGIN: f32 = 0.55;
/// From one bucket to the next along y and z. They are odd and unrelated, which spreads a flat sheet over the table.
const STRIDES: [usize; 2] = [73, 4_663];
/// The strides and their sum are distinct buckets in a table of this size or more, so no pair is listed twice.
const FEWEST_BUCKETS: usize = 1 << 13;

#[derive(Clone, Copy, Default)]
struct Ball {
    /// Where it was when the pairs were listed.
    listed_at: Vec3,
    slot: u32,
    bucket: u32,
    row: u16,
    column: u16,
}

/// Two balls that may press on each other in this substep.
struct Touch {
    slots: [usize; 2],
    /// From the second to the first when the substep began, so it holds even if they go past each other.
    normal: Vec3,
    /// The least distance along the normal, in m.
    least: f32,
    /// 1/(w₁ + w₂), in kg.
    mass: f32,
    /// How far they have been pushed apart so far, in m.
    depth: f32,
}

impl Touch {
    #[inline(always)]
    fn push(&self, particles: &mut Particles, apart: Vec3) {
        particles.push(self.slots[0], apart * self.mass);
        particles.push(self.slots[1], -apart * self.mass);
    }
}

#[derive(Default)]
pub(super) struct SelfCollision {
    diameter: f32,
    /// The vertices that still belong to a triangle.
    balls: Vec<Ball>,
    by_bucket: Vec<Ball>,
    bucket_starts: Vec<u32>,
    /// Slots.
    pairs: Vec<[u32; 2]>,
    touches: Vec<Touch>,
}

impl SelfCollision {
    /// To be called whenever the triangles change.
    pub(super) fn fit(&mut self, particles: &Particles, triangles: &Triangles, layout: &Layout) {
        let mut is_used = vec![false; particles.slots.len()];
        triangles.iter().flat_map(|(_, corners)| corners).for_each(|index| is_used[index] = true);
        self.diameter = DIAMETER * layout.spacing() as f32;
        self.balls.clear();
        self.balls.extend((0..is_used.len()).filter(|&index| is_used[index]).map(|index| {
            let (row, column) = layout.row_and_column(index);
            Ball { slot: particles.slots[index] as u32, row: row as u16, column: column as u16, ..default() }
        }));
    }

    /// Finds this substep's touches. The pairs are listed anew in each step's first substep, so that no step depends
    /// on the one before.
    pub(super) fn detect(&mut self, particles: &Particles, h: f32, is_first: bool) {
        if is_first || self.relative_drift(particles) > LIST_MARGIN * self.diameter {
            self.sort_into_buckets(particles);
            self.list_pairs();
        }
        let watched = (1.0 + WATCH_MARGIN) * self.diameter;
        self.touches.clear();
        for &[a, b] in &self.pairs {
            let (a, b) = (a as usize, b as usize);
            if particles.position.at(a).distance_squared(particles.position.at(b)) >= watched * watched {
                continue;
            }
            let (normal, distance) = (particles.previous.at(a) - particles.previous.at(b)).normalize_and_length();
            let least = self.diameter.min(distance + PARTING_SPEED * h);
            let yielding = particles.inverse_mass.at(a) + particles.inverse_mass.at(b);
            if yielding > 0.0 {
                self.touches.push(Touch { slots: [a, b], normal, least, mass: yielding.recip(), depth: 0.0 });
            }
        }
    }

    /// One pass. It takes turns with the links', which would otherwise drive one layer through another.
    pub(super) fn separate(&mut self, particles: &mut Particles) {
        for touch in &mut self.touches {
            let [a, b] = touch.slots;
            let depth = touch.least - (particles.position.at(a) - particles.position.at(b)).dot(touch.normal);
            if depth > 0.0 {
                touch.depth += depth;
                touch.push(particles, touch.normal * depth);
            }
        }
    }

    pub(super) fn rub(&self, particles: &mut Particles) {
        for touch in self.touches.iter().filter(|touch| touch.depth > 0.0) {
            let travel = particles.travel(touch.slots[0]) - particles.travel(touch.slots[1]);
            touch.push(particles, friction(touch.normal, travel, FRICTION * touch.depth));
        }
    }

    /// A bound on how much nearer any two balls have come since the listing.
    fn relative_drift(&self, particles: &Particles) -> f32 {
        let drifts =
            self.balls.iter().map(|ball| Vec3A::from(particles.position.at(ball.slot as usize) - ball.listed_at));
        let (least, most) =
            drifts.fold((Vec3A::MAX, Vec3A::MIN), |(least, most), drift| (least.min(drift), most.max(drift)));
        least.distance(most)
    }

    fn reach(&self) -> f32 {
        (1.0 + LIST_MARGIN) * self.diameter
    }

    /// A counting sort by a hash of the cubes of side `reach`, in which neighbours along x stay neighbours.
    fn sort_into_buckets(&mut self, particles: &Particles) {
        let buckets = (2 * self.balls.len()).next_power_of_two().max(FEWEST_BUCKETS);
        let per_metre = self.reach().recip();
        self.bucket_starts.clear();
        self.bucket_starts.resize(buckets + 1, 0);
        for ball in &mut self.balls {
            ball.listed_at = particles.position.at(ball.slot as usize);
            let [x, y, z] = (ball.listed_at * per_metre).floor().as_ivec3().to_array().map(|cube| cube as usize);
            let hash = x.wrapping_add(y.wrapping_mul(STRIDES[0])).wrapping_add(z.wrapping_mul(STRIDES[1]));
            ball.bucket = (hash & (buckets - 1)) as u32;
            self.bucket_starts[ball.bucket as usize] += 1;
        }
        for bucket in 1..=buckets {
            self.bucket_starts[bucket] += self.bucket_starts[bucket - 1];
        }
        self.by_bucket.resize(self.balls.len(), Ball::default());
        for ball in &self.balls {
            let start = &mut self.bucket_starts[ball.bucket as usize];
            *start -= 1;
            self.by_bucket[*start as usize] = *ball;
        }
    }

    /// Each ball looks into half of the 26 cubes round it; the balls in the other half look into its own.
    fn list_pairs(&mut self) {
        let (reach_squared, buckets) = (self.reach().powi(2), self.bucket_starts.len() - 1);
        let start = |bucket: usize| self.bucket_starts[bucket] as usize;
        let [y, z] = STRIDES;
        self.pairs.clear();
        for (place, ball) in self.by_bucket.iter().enumerate() {
            let mut search = |from: usize, to: usize| {
                for other in &self.by_bucket[from..to] {
                    // Neighbours in the weave touch all the time, and their links keep them apart.
                    let is_neighbour = (ball.row.abs_diff(other.row) <= 1) & (ball.column.abs_diff(other.column) <= 1);
                    if (ball.listed_at.distance_squared(other.listed_at) < reach_squared) & !is_neighbour {
                        self.pairs.push([ball.slot, other.slot]);
                    }
                }
            };
            for (offset, count) in [(0, 2), (y - 1, 3), (z - y - 1, 3), (z - 1, 3), (z + y - 1, 3)] {
                let first = (ball.bucket as usize + offset) & (buckets - 1);
                search(if offset == 0 { place + 1 } else { start(first) }, start((first + count).min(buckets)));
                if first + count > buckets {
                    search(0, start(first + count - buckets));
                }
            }
        }
    }
}
