//! Where a new pulley's wheels go, so that its rope runs along the slope or the table that a load lies on.

use bevy::math::DVec2;

use super::{
    magnet::{self, Neighbours},
    pointer::CanvasPointer,
};
use crate::{
    edit::bodies::{End, Face, bounds, find, reach},
    physics::bodies::{Body, Static},
};

/// In points: how far the wheels of hanging loads stand above the higher one, and a slope's wheel beyond its end.
const HEIGHT: f64 = 150.0;
const OVERHANG: f64 = 24.0;

/// The rope of a load that lies on a face.
#[derive(Clone, Copy)]
struct Run {
    from: DVec2,
    direction: DVec2,
    /// To the end of that face.
    length: f64,
}

impl Run {
    /// Up a slope, or along a table towards a load that hangs below it.
    fn of(pointer: &CanvasPointer, end: End, from: DVec2, other: DVec2) -> Option<Self> {
        let (entity, body) = find::<Body>(pointer.world, end.body?)?;
        let near =
            Neighbours::of(pointer, bounds(body), &|it| it == entity || pointer.world.get::<Static>(it).is_none());
        let is_under = |face: &Face| {
            let gap = face.height_of(body.position) - reach(body, -face.normal());
            face.normal().y > 0.1
                && gap.abs() < magnet::pull(pointer)
                && (0.0..=1.0).contains(&face.share_at(body.position))
        };
        let face = near.faces.into_iter().find(is_under)?;
        let along = face.way().normalize();
        let is_level = along.y.abs() < 1e-9;
        let direction = along * if is_level { along.dot(other - from) } else { along.y }.signum();
        let length = face.0.map(|corner| direction.dot(corner - from)).into_iter().fold(0.0, f64::max);
        (!is_level || face.height_of(other) < 0.0).then_some(Self { from, direction, length })
    }

    fn at(self, way: f64) -> DVec2 {
        self.from + self.direction * way
    }

    fn past_end(self, pointer: &CanvasPointer) -> DVec2 {
        self.at(self.length + pointer.metres(OVERHANG))
    }

    /// Where it meets the line of another rope, if that is ahead of both and past the end of its face.
    fn meeting(self, from: DVec2, direction: DVec2) -> Option<DVec2> {
        let way = (from - self.from).perp_dot(direction) / self.direction.perp_dot(direction);
        let is_ahead = way.is_finite() && way > 0.8 * self.length && direction.dot(self.at(way) - from) > 0.0;
        is_ahead.then(|| self.at(way))
    }

    /// Its wheel, and that of a load that hangs.
    fn with_hanging(self, pointer: &CanvasPointer, load: DVec2) -> [DVec2; 2] {
        let own = self.past_end(pointer);
        let apart = [own, load.with_y(own.y.max(load.y + 2.0 * pointer.metres(OVERHANG)))];
        self.meeting(load, DVec2::Y).map_or(apart, |wheel| [wheel.with_x(load.x); 2])
    }
}

/// For the ends of its rope, which are at the world points `a` and `b`.
pub(super) fn wheels(pointer: &CanvasPointer, ends: [End; 2], [a, b]: [DVec2; 2]) -> [DVec2; 2] {
    match (Run::of(pointer, ends[0], a, b), Run::of(pointer, ends[1], b, a)) {
        (Some(first), Some(second)) => first
            .meeting(b, second.direction)
            .map_or([first.past_end(pointer), second.past_end(pointer)], |wheel| [wheel; 2]),
        (Some(first), None) => first.with_hanging(pointer, b),
        (None, Some(second)) => {
            let [over_b, over_a] = second.with_hanging(pointer, a);
            [over_a, over_b]
        }
        (None, None) => {
            let height = pointer.snap(DVec2::splat(a.y.max(b.y) + pointer.metres(HEIGHT))).y;
            [a.with_y(height), b.with_y(height)]
        }
    }
}
