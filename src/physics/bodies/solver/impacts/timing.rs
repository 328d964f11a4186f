//! When two bodies meet on their parabolas.

use bevy::math::DVec2;

use super::parabola::{Chord, Parabola};
use crate::{
    math::larger,
    physics::bodies::{
        geometry::{Manifold, Placed},
        store::{BodyProperties, FatAabb, Motion, Store},
        tolerance::{IMPACT_SUBSTEPS, SLOP, SLOWEST_IMPACT, SURELY_AN_IMPACT, TOUCH},
    },
};

/// Advancing converges in a handful of rounds unless a shape spins through many turns in a substep.
const MOST_ROUNDS: usize = 256;

/// Two bodies with their states at the end of the substep.
pub struct Encounter<'a> {
    pub properties: [&'a BodyProperties; 2],
    pub ends: [&'a Motion; 2],
    pub fat_aabbs: [&'a FatAabb; 2],
    /// The length of the substep.
    pub h: f64,
}

/// Two bodies may meet.
#[derive(Clone, Copy)]
pub enum Prospect {
    /// At about this fraction of their way.
    OfDiscs(f64),
    WithPolygon,
}

/// A point that touches the other body.
pub struct Arrival {
    /// The seconds that are left.
    pub left: f64,
    pub gap: f64,
    pub closing: f64,
    /// The acceleration with which it closes.
    pub pressing: f64,
}

/// Whether two bodies have an [`Encounter::prospect`], found without a branch.
#[inline(always)]
pub fn have_prospect(ends: [&Motion; 2], [a, b]: [&BodyProperties; 2], left: f64) -> bool {
    Chord::of(ends, a.radius + b.radius, left).meets() | a.hull.is_some() | b.hull.is_some()
}

impl<'a> Encounter<'a> {
    #[inline(always)]
    pub fn of(pair: [u32; 2], store: &'a Store, h: f64) -> Self {
        let (a, b) = (pair[0] as usize, pair[1] as usize);
        Self {
            properties: [&store.properties[a], &store.properties[b]],
            ends: [&store.motions[a], &store.motions[b]],
            fat_aabbs: [&store.fat_aabbs[a], &store.fat_aabbs[b]],
            h,
        }
    }

    /// How far their outlines move against each other in a substep, at their last speeds.
    pub fn travel(&self) -> f64 {
        let ([a, b], [first, second]) = (self.ends, self.properties);
        ((b.velocity - a.velocity).abs().element_sum() + (a.spin.abs() + b.spin.abs()) * first.swing.max(second.swing))
            * self.h
    }

    /// A quick look at the last `left` seconds of the substep, which rules most pairs of discs out.
    #[inline(always)]
    pub fn prospect(&self, left: f64) -> Option<Prospect> {
        if !self.are_discs() {
            return Some(Prospect::WithPolygon);
        }
        let chord = Chord::of(self.ends, self.radii(), left);
        chord.meets().then(|| Prospect::OfDiscs(chord.way()))
    }

    /// Whether a `load` presses them together so hard that no touch in those seconds is fast enough for an impact.
    #[inline(always)]
    pub fn is_too_slow(&self, left: f64, load: f64) -> bool {
        load > 0.0 && self.fastest(&[self.ends[0].before(left), self.ends[1].before(left)]) < self.threshold(0.0, load)
    }

    /// The first impact within those seconds, as the time left after it. `load` gives the pair's resting impulse, which presses
    /// it together as an acceleration does.
    #[inline(always)]
    pub fn first_impact(&self, prospect: Prospect, left: f64, load: &mut dyn FnMut() -> f64) -> Option<f64> {
        match prospect {
            Prospect::OfDiscs(way) => self.of_discs(way, left, load),
            Prospect::WithPolygon => self.with_polygon(left, load),
        }
    }

    fn with_polygon(&self, left: f64, load: &mut dyn FnMut() -> f64) -> Option<f64> {
        let load = std::cell::LazyCell::new(load);
        let is_impact = |arrival: &Arrival| arrival.closing > self.threshold(arrival.pressing, *load);
        self.first_arrival(left, is_impact).map(|arrival| arrival.left)
    }

    #[inline(always)]
    pub fn are_discs(&self) -> bool {
        self.properties.iter().all(|properties| properties.hull.is_none())
    }

    pub fn size(&self) -> f64 {
        self.properties[0].size.min(self.properties[1].size)
    }

    /// The states and the closest features when this much of the substep is left.
    pub fn at(&self, left: f64) -> ([Motion; 2], Manifold) {
        let (motions, [first, second]) = self.placed(left);
        (motions, Manifold::between(first, second, self.size()))
    }

    #[inline(always)]
    fn placed(&self, left: f64) -> ([Motion; 2], [Placed<'a>; 2]) {
        let motions = [self.ends[0].before(left), self.ends[1].before(left)];
        let shape = |side: usize| self.fat_aabbs[side].placed(self.properties[side], &motions[side]);
        (motions, [shape(0), shape(1)])
    }

    /// The slowest closing speed that is an impact.
    fn threshold(&self, pressing: f64, load: f64) -> f64 {
        let per_substep =
            pressing.max(0.0) * self.h + load * (self.properties[0].mobilities().x + self.properties[1].inverse_mass);
        SLOWEST_IMPACT + (IMPACT_SUBSTEPS * per_substep).min(SURELY_AN_IMPACT * self.size() / self.h)
    }

    #[inline(always)]
    fn radii(&self) -> f64 {
        self.properties[0].radius + self.properties[1].radius
    }

    #[inline(always)]
    fn of_discs(&self, way: f64, left: f64, load: impl FnOnce() -> f64) -> Option<f64> {
        let after = left * (1.0 - way.min(1.0));
        let path @ Parabola { velocity, acceleration, .. } = Parabola::between(self.ends);
        let offset = path.end - path.travel(after);
        let distance = offset.length();
        let closing = -offset.dot(velocity - acceleration * after) / distance;
        let is_impact =
            closing > SLOWEST_IMPACT && closing > self.threshold(-offset.dot(acceleration) / distance, load());
        // The path is a parabola and not that chord; one step of Newton's method makes up for it.
        is_impact.then(|| (after - (distance - self.radii()) / closing).max(0.0).min(left))
    }

    /// The first point that touches within the last `left` seconds and `counts`. It is found by conservative
    /// advancement, which skips the time in which no corner can reach the separating plane.
    pub fn first_arrival(&self, mut left: f64, counts: impl Fn(&Arrival) -> bool) -> Option<Arrival> {
        for _ in 0..MOST_ROUNDS {
            let (motions, shapes) = self.placed(left);
            let reach = self.fastest(&motions) * left + TOUCH * self.size();
            let manifold = Manifold::within(reach, shapes[0], shapes[1], self.size())?;
            let [reference, incident] = manifold.roles([&motions[0], &motions[1]]);
            for index in (0..manifold.count).filter(|index| manifold.gap(*index) <= TOUCH * self.size()) {
                let (point, normal) = (manifold.points[index], manifold.normal);
                let velocity = incident.velocity_at(point) - reference.velocity_at(point);
                let pressing = normal.dot(reference.acceleration_at(point) - incident.acceleration_at(point));
                let arrival = Arrival { left, gap: manifold.gap(index), closing: -normal.dot(velocity), pressing };
                if counts(&arrival) && !manifold.grazes(velocity, self.size()) {
                    return Some(arrival);
                }
            }
            left -= self.safe_advance(&manifold, [reference, incident], manifold.roles(shapes)[1], left);
            if left.is_nan() || left < 0.0 {
                break;
            }
        }
        None
    }

    /// The most that the distance between the outlines can shrink in a second, from these states to the end.
    #[inline(always)]
    fn fastest(&self, [a, b]: &[Motion; 2]) -> f64 {
        let ([last_a, last_b], [first, second]) = (self.ends, self.properties);
        let squared =
            larger(a.velocity.distance_squared(b.velocity), last_a.velocity.distance_squared(last_b.velocity));
        squared.sqrt()
            + larger(a.spin.abs(), last_a.spin.abs()) * first.swing
            + larger(b.spin.abs(), last_b.spin.abs()) * second.swing
    }

    /// The least time in which gap + speed·t − bound·t²/2 reaches zero for any corner of the incident shape.
    fn safe_advance(&self, manifold: &Manifold, [reference, incident]: [&Motion; 2], shape: Placed, left: f64) -> f64 {
        let [reference_properties, incident_properties] = manifold.roles(self.properties);
        let turning = |motion: &Motion, properties: &BodyProperties| match properties.swing > 0.0 {
            true => (motion.spin.abs() + motion.angular_acceleration.abs() * left, motion.angular_acceleration.abs()),
            false => (0.0, 0.0),
        };
        let (face_spin, face_turning) = turning(reference, reference_properties);
        let (corner_spin, corner_turning) = turning(incident, incident_properties);
        let acceleration = (incident.acceleration - reference.acceleration).length();
        let fastest = (incident.velocity - reference.velocity).length()
            + acceleration * left
            + corner_spin * incident_properties.swing;
        let corner_bound = acceleration + (corner_turning + corner_spin * corner_spin) * incident_properties.swing;

        let gap_of = |corner: DVec2| manifold.normal.dot(corner - manifold.plane) - manifold.radius;
        let bound_at = |distance: f64| {
            let arm = distance + fastest * left;
            corner_bound + ((face_turning + face_spin * face_spin) * arm + 2.0 * face_spin * fastest)
        };
        let advance_of = |corner| {
            let gap = gap_of(corner);
            let speed = manifold.normal.dot(incident.velocity_at(corner) - reference.velocity_at(corner));
            let bound = if face_spin > 0.0 { bound_at(reference.position.distance(corner)) } else { corner_bound };
            // A corner that touches, and neither is an impact nor leaves, may sink by the slop before the next look.
            let (touch, leaves) = (TOUCH * self.size(), speed > 0.0);
            let gap = if gap > touch || leaves && speed * speed > 2.0 * bound * touch {
                gap.max(0.0)
            } else {
                SLOP * self.size()
            };
            let root = (speed * speed + 2.0 * bound * gap).sqrt();
            if speed < 0.0 {
                2.0 * gap / (root - speed)
            } else if bound > 0.0 {
                (root + speed) / bound
            } else {
                f64::INFINITY
            }
        };
        let Some(hull) = shape.hull else { return advance_of(shape.position) };
        // A corner that is farther from the plane than any can move in the time left does not limit the advance.
        let farthest = (reference.position - shape.position).abs().element_sum() + shape.radius;
        let reach = (fastest + face_spin * farthest + bound_at(farthest) * left / 2.0) * left + TOUCH * self.size();
        let corners = hull.corners.iter().map(|corner| shape.to_world(*corner));
        corners.filter(|corner| gap_of(*corner) <= reach).map(advance_of).fold(f64::INFINITY, f64::min)
    }
}

#[cfg(test)]
mod tests {
    use std::{f64::consts::TAU, sync::Arc};

    use bevy::prelude::default;
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;
    use crate::physics::bodies::{geometry::Hull, store::Outlook};

    const H: f64 = 1.0 / 480.0;

    /// A disc, or a regular polygon with so many corners.
    fn body(radius: f64, corners: u32) -> BodyProperties {
        let corner = |index| radius * DVec2::from_angle(TAU * f64::from(index) / f64::from(corners));
        let hull = (corners > 2).then(|| Arc::new(Hull::new((0..corners).map(corner))));
        let (size, swing) = hull.as_ref().map_or((radius, 0.0), |hull| (hull.inner_radius(), radius));
        BodyProperties { inverse_mass: 1.0, radius, size, swing, hull, ..default() }
    }

    #[test]
    fn a_pair_that_is_too_slow_for_its_load_has_no_impact() {
        let (mut random, mut spared) = (Xoshiro256PlusPlus::seed_from_u64(15), 0);
        for round in 0..20_000 {
            let bodies = [2, 3].map(|fewest| body(random.random_range(0.05..0.2), random.random_range(fewest..7)));
            // In each round one kind of motion may be all that there is.
            let mut draw = |most: f64, kind: u32| random.random_range(-most..most) * f64::from(round >> kind & 1);
            let ends = [0.0, bodies[0].size + bodies[1].size].map(|x| Motion {
                position: DVec2::new(x, 0.0),
                velocity: DVec2::new(draw(0.5, 0), draw(0.5, 0)),
                acceleration: DVec2::new(draw(300.0, 1), draw(300.0, 1)),
                spin: draw(5.0, 2),
                angular_acceleration: draw(3000.0, 3),
                angle: f64::from(round) * (1.0 + x),
                ..default()
            });
            let fat_aabbs = [0, 1].map(|side| FatAabb::new(&ends[side], &bodies[side], &Outlook::default(), 0.0).0);
            let encounter = Encounter {
                properties: bodies.each_ref(),
                ends: ends.each_ref(),
                fat_aabbs: fat_aabbs.each_ref(),
                h: H,
            };
            let load = random.random_range(0.0..0.4);
            if encounter.is_too_slow(H, load) {
                assert_eq!(encounter.with_polygon(H, &mut || load), None, "round {round}");
                spared += usize::from(encounter.with_polygon(H, &mut || 0.0).is_some());
            }
        }
        assert!(spared > 1000, "only {spared} would have struck without their loads");
    }
}
