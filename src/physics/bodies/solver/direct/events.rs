//! Finds the first impact in an interval that was solved as if there were none.

use super::{
    island::Island,
    pair::Pair,
    touch::{Point, Touch},
};
use crate::physics::bodies::{
    solver::impacts::Encounter,
    store::Motion,
    tolerance::{SLOP, SLOWEST_IMPACT, TOUCH},
};

impl Island<'_> {
    /// The seconds until a point that has no row meets a surface, if that is within the `h` that were solved.
    pub fn next_impact(&self, h: f64) -> Option<f64> {
        let times = self.pairs.iter().zip(&self.work.touches).filter_map(|(pair, touch)| self.meeting(pair, touch, h));
        times.reduce(f64::min)
    }

    fn meeting(&self, pair: &Pair, touch: &Touch, h: f64) -> Option<f64> {
        let properties = pair.slots.map(|slot| &self.store.properties[slot as usize]);
        let starts = self.motions(pair);
        let end = |side: usize| self.end_of_parabola(pair.members[side], starts[side], h);
        let ends = [end(0), end(1)];
        if let Some(on) = pair.on_track {
            let is_free = !pair.is_off && touch.points().iter().all(|point| point.row.is_none() && !point.grazes);
            return is_free.then(|| self.meeting_track(pair, on, &ends[1], h)).flatten();
        }
        let speed = |[a, b]: [&Motion; 2]| {
            (b.velocity - a.velocity).length() + a.spin.abs() * properties[0].swing + b.spin.abs() * properties[1].swing
        };
        let travel = speed(starts).max(speed([&ends[0], &ends[1]])) * h;
        let has_row = |point: &Point| point.row.is_some();
        let is_held = !touch.points().is_empty() && touch.points().iter().all(has_row);
        let is_one_disc = is_held && touch.manifold.radius > 0.0 && properties.iter().all(|body| body.hull.is_none());
        if travel <= touch.manifold.separation || is_one_disc || is_held && travel < SLOP * pair.size {
            return None;
        }

        // A point with a row follows its surface and not the parabola, and may seem to close this fast.
        let seeming = |(index, point): (usize, &Point)| {
            let (at, [reference, incident]) = (touch.manifold.points[index], touch.manifold.roles(ends.each_ref()));
            let pressing = touch.manifold.normal.dot(reference.acceleration_at(at) - incident.acceleration_at(at));
            SLOWEST_IMPACT + 2.0 * (point.closing.max(0.0) + pressing.abs() * h)
        };
        let held = touch.points().iter().enumerate().filter(|(_, point)| has_row(point));
        let slowest = held.map(seeming).fold(0.0, f64::max);
        let encounter = Encounter { ends: ends.each_ref(), ..Encounter::of(pair.slots, self.store, h) };
        let arrival = encounter.first_arrival(h, |arrival| {
            let cuts_in = arrival.closing * arrival.left > TOUCH * pair.size / 2.0 + arrival.gap.max(0.0);
            arrival.closing > slowest && cuts_in
        })?;
        // A step of Newton's method closes the rest of the gap.
        Some(h - arrival.left + arrival.gap.max(0.0) / arrival.closing)
    }

    /// A body's state after `h`, with the constant acceleration that gives it the mean velocity in the equations.
    fn end_of_parabola(&self, member: usize, start: &Motion, h: f64) -> Motion {
        if member == 0 {
            return *start;
        }
        let mean = self.work.equations.velocities[member];
        let change = (mean - self.work.members[member].velocity()) * 2.0;
        Motion {
            position: start.position + mean.truncate() * h,
            angle: start.angle + mean.z * h,
            velocity: start.velocity + change.truncate(),
            spin: start.spin + change.z,
            acceleration: change.truncate() / h,
            angular_acceleration: change.z / h,
            ..*start
        }
    }
}
