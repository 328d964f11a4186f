//! One cubic piece of a curve, between two knots.

use bevy::math::DVec2;

/// Newton's method takes three or four rounds. Halving, which stands in where it strays, takes them all.
const MOST_ROUNDS: usize = 50;
/// A move below this share of the coordinates is too short to measure a change over.
const MEASURABLE: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knot {
    pub point: DVec2,
    /// Of unit length.
    pub tangent: DVec2,
}

/// A place on a curve, with the first two derivatives of its point by the length along it.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub s: f64,
    pub point: DVec2,
    pub velocity: DVec2,
    pub acceleration: DVec2,
}

impl Place {
    pub fn tangent(&self) -> DVec2 {
        self.velocity.normalize_or(DVec2::X)
    }

    /// Positive where the curve turns left.
    pub fn curvature(&self) -> f64 {
        self.velocity.perp_dot(self.acceleration) / self.velocity.length().powi(3).max(f64::MIN_POSITIVE)
    }

    /// The first two derivatives of half the squared distance to a point.
    pub fn distance_slopes(&self, point: DVec2) -> [f64; 2] {
        let offset = self.point - point;
        [offset.dot(self.velocity), self.velocity.length_squared() + offset.dot(self.acceleration)]
    }
}

pub struct Piece {
    pub knots: [Knot; 2],
    /// The length along the curve at which it starts.
    pub start: f64,
    pub length: f64,
}

impl Piece {
    /// It is about as long as an arc with those tangents.
    pub fn between(knots @ [a, b]: [Knot; 2], start: f64) -> Self {
        Self { knots, start, length: a.point.distance(b.point) * (1.0 + a.tangent.distance_squared(b.tangent) / 24.0) }
    }

    /// Hermite's cubic at a fraction of the piece.
    pub fn at(&self, u: f64) -> Place {
        let [a, b] = self.knots;
        let chord = (b.point - a.point) / self.length;
        let (square, cube) = (3.0 * chord - 2.0 * a.tangent - b.tangent, a.tangent + b.tangent - 2.0 * chord);
        Place {
            s: self.start + u * self.length,
            point: a.point + (a.tangent + (square + cube * u) * u) * (u * self.length),
            velocity: a.tangent + (2.0 * square + 3.0 * cube * u) * u,
            acceleration: (2.0 * square + 6.0 * cube * u) / self.length,
        }
    }

    /// The minimum of a function, given its first two derivatives. It falls at the start and rises at the end.
    pub fn minimum(&self, slopes: impl Fn(&Place) -> [f64; 2]) -> Place {
        let (mut low, mut high, mut u) = (0.0, 1.0, 0.5);
        for _ in 0..MOST_ROUNDS {
            let [slope, bend] = slopes(&self.at(u));
            *(if slope < 0.0 { &mut low } else { &mut high }) = u;
            let next = u - slope / (bend * self.length);
            let is_within = (low..=high).contains(&next);
            let last = std::mem::replace(&mut u, if is_within { next } else { f64::midpoint(low, high) });
            if is_within && (u - last).abs() < 1e-8 {
                break;
            }
        }
        self.at(u)
    }
}

/// Corrects a function's `gradient` halfway through a move, so that it turns the move into exactly the change of the
/// function. See Gonzalez, *Time integration and discrete Hamiltonian systems* (1996).
pub fn discrete_gradient(gradient: DVec2, halfway: DVec2, half_move: DVec2, function: impl Fn(DVec2) -> f64) -> DVec2 {
    if half_move.length() <= MEASURABLE * (1.0 + halfway.length()) {
        return gradient;
    }
    let half_change = (function(halfway + half_move) - function(halfway - half_move)) / 2.0;
    gradient + half_move * ((half_change - gradient.dot(half_move)) / half_move.length_squared())
}
