//! The cubic spline through some points, by the length of its chords. Its curvature has no jumps.

use bevy::math::DVec2;

/// A closed spline is solved as an open one that goes on for so many points at both ends. Their influence falls to a
/// quarter with each.
const OVERLAP: usize = 16;

pub struct Spline {
    /// Each point, its distance along the chords and the second derivative there.
    knots: Vec<(DVec2, f64, DVec2)>,
    pub range: [f64; 2],
}

impl Spline {
    /// `None` without two different points. It is closed if the last point is the first.
    pub fn through(points: &[DVec2]) -> Option<Self> {
        let mut points = points.to_vec();
        points.dedup();
        let last = points.len().checked_sub(1).filter(|last| *last > 0)?;
        let overlap = if last > 2 && points[0] == points[last] { OVERLAP } else { 0 };
        let at =
            |index: usize| if overlap > 0 { points[(index + overlap * last - overlap) % last] } else { points[index] };
        let mut knots = vec![(at(0), 0.0, DVec2::ZERO)];
        for index in 1..=last + 2 * overlap {
            knots.push((at(index), knots[index - 1].1 + at(index).distance(at(index - 1)), DVec2::ZERO));
        }

        // A tridiagonal system. Each end bends as its neighbour does, which suits an arc.
        let end = knots.len() - 1;
        let mut factors = vec![-1.0; end];
        for index in 1..end {
            let [before, here, after] = [knots[index - 1], knots[index], knots[index + 1]];
            let (left, right) = (here.1 - before.1, after.1 - here.1);
            let pivot = 2.0 * (left + right) - left * factors[index - 1] + if index + 1 == end { right } else { 0.0 };
            factors[index] = if index + 1 == end { 0.0 } else { right / pivot };
            knots[index].2 =
                (6.0 * ((after.0 - here.0) / right - (here.0 - before.0) / left) - left * before.2) / pivot;
        }
        for index in (0..end).rev() {
            let after = knots[index + 1].2;
            knots[index].2 -= factors[index] * after;
        }
        knots[end].2 = knots[end - 1].2;
        Some(Self { range: [knots[overlap].1, knots[end - overlap].1], knots })
    }

    pub fn at(&self, s: f64) -> DVec2 {
        let index = self.knots.partition_point(|knot| knot.1 <= s).clamp(1, self.knots.len() - 1);
        let (before, after) = (self.knots[index - 1], self.knots[index]);
        let length = after.1 - before.1;
        let u = (s - before.1) / length;
        before.0.lerp(after.0, u)
            - (before.2 * (2.0 - u) + after.2 * (1.0 + u)) * (u * (1.0 - u) * length * length / 6.0)
    }
}
