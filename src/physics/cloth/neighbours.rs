//! Finds the pairs among many points that lie within a given reach, in time linear in their number.

use bevy::prelude::*;

/// From one bucket to the next along y and z. They are odd and unrelated, which spreads a flat sheet over the table.
const STRIDES: [usize; 2] = [73, 4_663];
/// The strides and their sum are distinct buckets in a table of this size or more, so no pair is listed twice.
const FEWEST_BUCKETS: usize = 1 << 13;

/// A hash table of cubes, in which neighbours along x stay neighbours.
#[derive(Default)]
pub(super) struct Neighbours {
    /// Of each point.
    buckets: Vec<u32>,
    /// Where each bucket begins in the two lists that follow.
    starts: Vec<u32>,
    sorted_points: Vec<Vec3A>,
    sorted_numbers: Vec<u32>,
    /// Room for one point's finds.
    found: Vec<u32>,
}

impl Neighbours {
    /// Visits each pair once, by the points' numbers.
    pub(super) fn for_each_pair(&mut self, points: &[Vec3A], reach: f32, mut visit: impl FnMut(u32, u32)) {
        self.sort(points, reach);
        let (buckets, [y, z]) = (self.starts.len() - 1, STRIDES);
        let start = |bucket: usize| self.starts[bucket] as usize;
        self.found.resize(points.len() + 1, 0);
        for (place, (&point, &number)) in self.sorted_points.iter().zip(&self.sorted_numbers).enumerate() {
            let mut count = 0;
            let mut search = |from: usize, to: usize| {
                for (other, &number) in self.sorted_points[from..to].iter().zip(&self.sorted_numbers[from..to]) {
                    // Written always and kept only if near, since a branch here could not be predicted.
                    self.found[count] = number;
                    count += usize::from(point.distance_squared(*other) < reach * reach);
                }
            };
            // Half of the 26 cubes round its own. The points in the other half look this way.
            for (offset, cubes) in [(0, 2), (y - 1, 3), (z - y - 1, 3), (z - 1, 3), (z + y - 1, 3)] {
                let first = (self.buckets[number as usize] as usize + offset) & (buckets - 1);
                search(if offset == 0 { place + 1 } else { start(first) }, start((first + cubes).min(buckets)));
                if first + cubes > buckets {
                    search(0, start(first + cubes - buckets));
                }
            }
            self.found[..count].iter().for_each(|&other| visit(number, other));
        }
    }

    /// A counting sort.
    fn sort(&mut self, points: &[Vec3A], side: f32) {
        let buckets = (2 * points.len()).next_power_of_two().max(FEWEST_BUCKETS);
        self.buckets.clear();
        self.buckets.extend(points.iter().map(|&point| {
            let [x, y, z] = (point / side).floor().as_ivec3().to_array().map(|cube| cube as usize);
            (x.wrapping_add(y.wrapping_mul(STRIDES[0])).wrapping_add(z.wrapping_mul(STRIDES[1])) & (buckets - 1)) as u32
        }));
        self.starts.clear();
        self.starts.resize(buckets + 1, 0);
        self.buckets.iter().for_each(|&bucket| self.starts[bucket as usize] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.sorted_points.resize(points.len(), Vec3A::ZERO);
        self.sorted_numbers.resize(points.len(), 0);
        for (number, (&point, &bucket)) in (0..).zip(points.iter().zip(&self.buckets)) {
            self.starts[bucket as usize] -= 1;
            let place = self.starts[bucket as usize] as usize;
            (self.sorted_points[place], self.sorted_numbers[place]) = (point, number);
        }
    }
}
