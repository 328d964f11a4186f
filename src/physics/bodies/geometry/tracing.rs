//! Turns any function of one number into a [`Curve`], with knots as close together as its bends need.

use bevy::math::DVec2;

use super::{
    curve::Curve,
    piece::{Knot, Piece},
};

/// Lengths here are shares of the curve's extent. A piece keeps this near the true curve,
const TOLERANCE: f64 = 1e-9;
/// unless it is this short, as at a kink.
const SHORTEST_PIECE: f64 = 2e-6;
/// Ends that point the same way are joined if they are this far apart at most, along that way and across it.
const CLOSING: [f64; 2] = [1e-3, 1e-6];
/// A tangent is taken from a chord of at least this length.
const SHORTEST_CHORD: f64 = 2e-7;
/// The most that a piece turns, in rad.
const LARGEST_TURN: f64 = 0.05;
const FIRST_PIECES: usize = 64;
const MOST_HALVINGS: u32 = 40;
const MOST_KNOTS: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TracingError {
    /// The function has no finite point for this number.
    NotFinite(f64),
    /// It stays at one point.
    NoLength,
    TooWinding,
}

pub fn trace(function: impl FnMut(f64) -> DVec2, range: [f64; 2]) -> Result<Curve, TracingError> {
    let mut tracer = Tracer { function, range, extent: 0.0, rounding: 0.0, knots: Vec::new() };
    let fraction = |index: usize| index as f64 / FIRST_PIECES as f64;
    let (mut min, mut max) = (DVec2::MAX, DVec2::MIN);
    // Off the knots as well, which may all lie on one point of a curve that goes round many times.
    for at in (0..=FIRST_PIECES).flat_map(|index| [fraction(index), fraction(index).sqrt()]) {
        let point = tracer.point(at)?;
        (min, max) = (min.min(point), max.max(point));
    }
    (tracer.extent, tracer.rounding) = (min.distance(max), 64.0 * f64::EPSILON * min.abs().max(max.abs()).length());
    if !(tracer.extent * SHORTEST_PIECE > tracer.rounding && tracer.extent.is_normal()) {
        return Err(TracingError::NoLength);
    }
    let mut last = tracer.knot(0.0)?;
    tracer.knots.push(last);
    for index in 1..=FIRST_PIECES {
        let next = tracer.knot(fraction(index))?;
        tracer.refine([fraction(index - 1), fraction(index)], [last, next], 0)?;
        last = next;
    }
    let Tracer { mut knots, extent, .. } = tracer;
    let (first, count) = (knots[0], knots.len());
    let gap = last.point - first.point;
    let is_closed = count > 8
        && gap.length() <= (CLOSING[0] * extent).min(knots[count - 2].point.distance(last.point) / 2.0)
        && gap.perp_dot(first.tangent).abs() <= CLOSING[1] * extent
        && first.tangent.distance(last.tangent) < LARGEST_TURN / 10.0;
    if is_closed {
        knots[count - 1] = first;
    }
    if count < 2 { Err(TracingError::NoLength) } else { Ok(Curve::new(knots, is_closed)) }
}

/// Places are fractions of the range.
struct Tracer<F> {
    function: F,
    range: [f64; 2],
    extent: f64,
    rounding: f64,
    knots: Vec<Knot>,
}

impl<F: FnMut(f64) -> DVec2> Tracer<F> {
    fn point(&mut self, at: f64) -> Result<DVec2, TracingError> {
        let number = self.range[0] * (1.0 - at) + self.range[1] * at;
        Some((self.function)(number)).filter(|point| point.is_finite()).ok_or(TracingError::NotFinite(number))
    }

    /// The chord grows where the curve stands still, as a cycloid does at its cusp.
    fn knot(&mut self, at: f64) -> Result<Knot, TracingError> {
        let (mut half, mut chord) = (1e-8, DVec2::ZERO);
        while half < 1.0
            && chord.length() < (SHORTEST_CHORD * self.extent).max(1e5 * self.rounding.min(1e-8 * self.extent))
        {
            half *= 4.0;
            chord = self.point((at + half).min(1.0))? - self.point((at - half).max(0.0))?;
        }
        Ok(Knot { point: self.point(at)?, tangent: chord.normalize_or(DVec2::X) })
    }

    /// Adds the knots after the first of a stretch.
    fn refine(&mut self, [from, to]: [f64; 2], knots: [Knot; 2], halvings: u32) -> Result<(), TracingError> {
        let (piece, mut is_close, mut is_short) = (Piece::between(knots, 0.0), true, true);
        for fraction in [0.21, 0.5, 0.83] {
            let point = self.point(from + (to - from) * fraction)?;
            let off = piece.minimum(|place| place.distance_slopes(point)).point.distance(point);
            is_close &= off <= TOLERANCE * self.extent + self.rounding;
            is_short &= point.distance(knots[0].point).max(piece.length) <= SHORTEST_PIECE * self.extent;
        }
        if is_short
            || halvings == MOST_HALVINGS
            || is_close && knots[0].tangent.distance(knots[1].tangent) < LARGEST_TURN
        {
            let is_apart = |last: &Knot| last.point.distance(knots[1].point) > TOLERANCE * self.extent + self.rounding;
            self.knots.extend(self.knots.last().is_some_and(is_apart).then_some(knots[1]));
            return if self.knots.len() > MOST_KNOTS { Err(TracingError::TooWinding) } else { Ok(()) };
        }
        let halfway = f64::midpoint(from, to);
        let middle = self.knot(halfway)?;
        self.refine([from, halfway], [knots[0], middle], halvings + 1)?;
        self.refine([halfway, to], [middle, knots[1]], halvings + 1)
    }
}
