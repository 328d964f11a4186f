//! A smooth curve of cubic pieces. A place on it is given by `s`, the length from its start.

use bevy::math::DVec2;

use super::piece::{Knot, Piece, Place};
use crate::math;

/// So many pieces share a bounding box.
const CHUNK: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    knots: Vec<Knot>,
    /// For each knot: `s`, the angle that the tangent has turned to the left, and all its turning either way.
    ways: Vec<[f64; 3]>,
    /// The corners of each chunk's bounding box, and of the whole curve's.
    boxes: Vec<[DVec2; 2]>,
    bounds: [DVec2; 2],
    /// Its last knot is its first.
    is_closed: bool,
}

impl Curve {
    /// From two or more knots, no neighbours of which coincide.
    pub(super) fn new(knots: Vec<Knot>, is_closed: bool) -> Self {
        let mut ways = vec![[0.0; 3]];
        for pair in knots.windows(2) {
            let ([s, heading, turned], turn) =
                (ways[ways.len() - 1], math::angle_between(pair[0].tangent, pair[1].tangent));
            ways.push([s + Piece::between([pair[0], pair[1]], s).length, heading + turn, turned + turn.abs()]);
        }
        let around = |first: usize| {
            let last = (first + CHUNK).min(knots.len() - 1);
            let bulge = (ways[last][0] - ways[first][0]) * (ways[last][2] - ways[first][2]).min(1.0) / 4.0;
            let points = knots[first..=last].iter().map(|knot| knot.point);
            points.fold([DVec2::MAX, DVec2::MIN], |[min, max], at| [min.min(at - bulge), max.max(at + bulge)])
        };
        let boxes: Vec<_> = (0..knots.len() - 1).step_by(CHUNK).map(around).collect();
        let bounds = boxes.iter().fold([DVec2::MAX, DVec2::MIN], |[min, max], it| [min.min(it[0]), max.max(it[1])]);
        Self { boxes, bounds, knots, ways, is_closed }
    }

    /// The same curve in a unit of this many metres.
    pub fn in_unit(&self, metres: f64) -> Self {
        Self::new(self.knots.iter().map(|knot| Knot { point: knot.point / metres, ..*knot }).collect(), self.is_closed)
    }

    pub fn length(&self) -> f64 {
        self.ways[self.pieces()][0]
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Its knots, which are close enough to draw it through.
    pub fn points(&self) -> impl Iterator<Item = DVec2> + '_ {
        self.knots.iter().map(|knot| knot.point)
    }

    /// Some of them, between which it turns by about this angle at most.
    pub fn corners(&self, turn: f64) -> impl Iterator<Item = DVec2> + '_ {
        let mut last = f64::NEG_INFINITY;
        let is_corner = move |index: &usize| {
            let is_due = self.ways.get(index + 1).is_none_or(|next| next[2] - last > turn);
            last = if is_due { self.ways[*index][2] } else { last };
            is_due
        };
        (0..self.knots.len()).filter(is_corner).map(|index| self.knots[index].point)
    }

    /// Its first and last place, unless it is closed.
    pub fn ends(&self) -> impl Iterator<Item = Place> + '_ {
        let ends = [(0, 0.0), (self.pieces() - 1, 1.0)].into_iter().filter(|_| !self.is_closed);
        ends.map(|(index, u)| self.piece(index).at(u))
    }

    pub fn is_end(&self, s: f64) -> bool {
        !self.is_closed && (s <= 0.0 || s >= self.length())
    }

    pub fn at(&self, s: f64) -> Place {
        let piece = self.piece(self.piece_at(s));
        piece.at(((s - piece.start) / piece.length).clamp(0.0, 1.0))
    }

    /// The place nearest to a point that is reached by going downhill from `s`.
    pub fn foot(&self, point: DVec2, s: f64) -> Place {
        self.descend(s, |knot| (knot.point - point).dot(knot.tangent), |place| place.distance_slopes(point))
    }

    /// The same for the place that lies lowest along a direction.
    pub fn lowest(&self, up: DVec2, s: f64) -> Place {
        self.descend(s, |knot| up.dot(knot.tangent), |place| [up.dot(place.velocity), up.dot(place.acceleration)])
    }

    /// The nearest place of all.
    pub fn nearest(&self, point: DVec2) -> Place {
        let distance = |index: &usize| self.knots[*index].point.distance_squared(point);
        let index = (0..self.knots.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
        let feet = self.feet(point, distance(&index).sqrt()).chain([self.foot(point, self.ways[index][0])]);
        feet.min_by(|a, b| a.point.distance(point).total_cmp(&b.point.distance(point))).unwrap_or(self.at(0.0))
    }

    /// Whether any of it may be within `reach` of a point.
    pub fn may_be_near(&self, point: DVec2, reach: f64) -> bool {
        is_near(&self.bounds, point, reach)
    }

    /// Each place within `reach` of a point that is nearer to it than the places on both sides.
    pub fn feet(&self, point: DVec2, reach: f64) -> impl Iterator<Item = Place> + '_ {
        let slope = move |index: usize| (self.knots[index].point - point).dot(self.knots[index].tangent);
        let inner = self.pieces_near(point, reach).filter(move |index| slope(*index) <= 0.0 && slope(index + 1) > 0.0);
        let ends = self.ends().zip([slope(0) > 0.0, slope(self.pieces()) <= 0.0]).filter(|(_, is_foot)| *is_foot);
        let inner = inner.map(move |index| self.piece(index).minimum(|place| place.distance_slopes(point)));
        inner.chain(ends.map(|(end, _)| end)).filter(move |foot| foot.point.distance(point) <= reach)
    }

    /// Each place near a point that lies lower along a direction than the places on both sides.
    pub fn dips(&self, up: DVec2, point: DVec2, reach: f64) -> impl Iterator<Item = Place> + '_ {
        let slope = move |index: usize| up.dot(self.knots[index].tangent);
        let pieces = self.pieces_near(point, reach).filter(move |index| slope(*index) <= 0.0 && slope(index + 1) > 0.0);
        pieces.map(move |index| self.lowest(up, self.ways[index][0]))
    }

    /// The length between two places, and the angle by which the tangent turns there, the short way round.
    pub fn between(&self, from: f64, to: f64) -> [f64; 2] {
        let heading = |s: f64| self.way_at(s, 1);
        let (length, turn) = ((to - from).abs(), heading(from.max(to)) - heading(from.min(to)));
        match self.is_closed && length > self.length() / 2.0 {
            true => [self.length() - length, (self.ways[self.pieces()][1] - turn).abs()],
            false => [length, turn.abs()],
        }
    }

    /// How far it runs from a place, forwards or back, until it has turned by this angle or ends.
    pub fn run_until_turned(&self, s: f64, is_forwards: bool, angle: f64) -> f64 {
        let goal = self.way_at(s, 2) + if is_forwards { angle } else { -angle };
        let laps = if self.is_closed { (goal / self.ways[self.pieces()][2]).floor() } else { 0.0 };
        let goal = goal - laps * self.ways[self.pieces()][2];
        let index = self.ways.partition_point(|way| way[2] < goal);
        let reached = match (index.checked_sub(1).map(|it| self.ways[it]), self.ways.get(index)) {
            (Some(before), Some(after)) => {
                before[0] + (after[0] - before[0]) * (goal - before[2]) / (after[2] - before[2])
            }
            (None, _) => 0.0,
            (_, None) => self.length(),
        };
        (reached + laps * self.length() - s).abs()
    }

    fn pieces(&self) -> usize {
        self.knots.len() - 1
    }

    fn piece(&self, index: usize) -> Piece {
        let (start, end) = (self.ways[index][0], self.ways[index + 1][0]);
        Piece { knots: [self.knots[index], self.knots[index + 1]], start, length: end - start }
    }

    fn piece_at(&self, s: f64) -> usize {
        self.ways.partition_point(|way| way[0] <= s).clamp(1, self.pieces()) - 1
    }

    fn way_at(&self, s: f64, which: usize) -> f64 {
        let index = self.piece_at(s);
        let (before, after) = (self.ways[index], self.ways[index + 1]);
        before[which] + (after[which] - before[which]) * (s - before[0]) / (after[0] - before[0])
    }

    fn pieces_near(&self, point: DVec2, reach: f64) -> impl Iterator<Item = usize> + '_ {
        let chunks = self.boxes.iter().enumerate().filter(move |(_, corners)| is_near(corners, point, reach));
        chunks.flat_map(|(chunk, _)| chunk * CHUNK..((chunk + 1) * CHUNK).min(self.pieces()))
    }

    fn descend(&self, s: f64, slope: impl Fn(&Knot) -> f64, slopes: impl Fn(&Place) -> [f64; 2]) -> Place {
        let (mut index, last) = (self.piece_at(s), self.pieces() - 1);
        for _ in 0..=last {
            index = match (slope(&self.knots[index]) > 0.0, slope(&self.knots[index + 1]) < 0.0) {
                (_, true) if index == last && !self.is_closed => {
                    return Place { s: self.length(), ..self.piece(last).at(1.0) };
                }
                (_, true) => (index + 1) % (last + 1),
                (true, _) if index == 0 && !self.is_closed => return self.piece(0).at(0.0),
                (true, _) => (index + last) % (last + 1),
                (false, false) => break,
            };
        }
        self.piece(index).minimum(slopes)
    }
}

fn is_near([min, max]: &[DVec2; 2], point: DVec2, reach: f64) -> bool {
    point.max(*min).min(*max).distance_squared(point) <= reach * reach
}
