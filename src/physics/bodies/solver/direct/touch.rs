//! Where two bodies are closest at the start of an interval, and the Jacobians of their contact during it.

use std::sync::Arc;

use bevy::math::{DVec2, DVec3};

use super::{
    frame::Frame,
    pair::{ContactForces, OnTrack, Pair},
};
use crate::physics::bodies::{
    geometry::{Curve, Manifold},
    store::{BodyProperties, Motion},
    tolerance::{IMPACT_SUBSTEPS, SLOWEST_IMPACT, SURELY_AN_IMPACT, TOUCH},
};

/// A force that would change a speed by less than this in a substep, in m/s, is rounding and no load.
const UNLOADED: f64 = 1e-9;

/// The first body is the manifold's reference.
#[derive(Clone, Copy)]
pub struct Touch {
    pub manifold: Manifold,
    pub members: [usize; 2],
    pub points: [Point; 2],
    /// The point that is nearer to touching, where friction acts.
    pub lower: usize,
    pub forces: ContactForces,
    pub friction_row: Option<usize>,
    pub rolling_row: Option<usize>,
    /// For a disc against a disc or a corner: the arm and the radius of what it rolls around.
    round: Option<(DVec2, f64)>,
    pub on_track: Option<OnTrack>,
}

#[derive(Clone, Copy, Default)]
pub struct Point {
    /// From the incident body's centre.
    arm: DVec2,
    pub gap: f64,
    /// The rate at which the gap shrinks.
    pub closing: f64,
    /// The acceleration with which it has been shrinking, or zero.
    pub pressing: f64,
    /// The slowest closing speed that is an impact.
    pub threshold: f64,
    pub touches: bool,
    pub is_loaded: bool,
    /// It passes a corner, too shallowly to count.
    pub grazes: bool,
    /// It takes part in the next impact, though it may not touch yet.
    pub is_anticipated: bool,
    pub row: Option<usize>,
}

impl Point {
    /// Whether it lies still against the other surface, under a load.
    pub fn rests(&self) -> bool {
        self.touches && self.is_loaded && self.closing.abs() <= self.threshold
    }

    pub fn strikes(&self) -> bool {
        self.touches && self.closing > self.threshold && !self.grazes
    }
}

impl Touch {
    /// `h` is the length of a whole substep.
    pub fn measure(
        pair: &Pair,
        properties: [&BodyProperties; 2],
        motions: [&Motion; 2],
        tracks: &[Arc<Curve>],
        h: f64,
    ) -> Self {
        let (first, second) = (properties[0].placed(motions[0]), properties[1].placed(motions[1]));
        let manifold = match pair.on_track {
            _ if pair.is_off => Manifold::apart(),
            Some(mut on) => on.foothold.manifold(&tracks[on.track], second, pair.size),
            None => Manifold::between(first, second, pair.size),
        };
        let (members, [reference, incident]) = (manifold.roles(pair.members), manifold.roles(motions));
        let [shape, _] = manifold.roles([first, second]);
        // The world's centre is the origin.
        let centre = |side: usize, motion: &Motion| if members[side] == 0 { DVec2::ZERO } else { motion.position };
        let round = (manifold.bend > 0.0 && pair.on_track.is_none()).then(|| match shape.hull {
            Some(_) => (manifold.plane - centre(0, reference), 0.0),
            None => (shape.position - centre(0, reference), shape.radius),
        });

        let lower = usize::from(manifold.count == 2 && manifold.gap(1) < manifold.gap(0));
        let mut forces = pair.forces.flipped_if(manifold.flipped);
        // A polygon that rolls onto its next edge has its pivot at the other end of it.
        if forces.normal[lower] == 0.0 && (manifold.count < 2 || manifold.gap(1 - lower) > TOUCH * pair.size) {
            forces.normal.swap(0, 1);
        }
        let mut points = [Point::default(); 2];
        for (index, point) in points.iter_mut().enumerate().take(manifold.count) {
            let (at, gap) = (manifold.points[index], manifold.gap(index));
            let pressing = manifold.normal.dot(reference.acceleration_at(at) - incident.acceleration_at(at)).max(0.0);
            let mobility = properties[0].inverse_mass + properties[1].inverse_mass;
            *point = Point {
                arm: at - centre(1, incident),
                gap,
                pressing,
                threshold: SLOWEST_IMPACT + (IMPACT_SUBSTEPS * pressing * h).min(SURELY_AN_IMPACT * pair.size / h),
                touches: gap <= TOUCH * pair.size,
                is_loaded: forces.normal[index] * mobility * h > UNLOADED,
                ..Point::default()
            };
        }
        let mut touch = Self {
            manifold,
            members,
            points,
            lower,
            forces,
            friction_row: None,
            rolling_row: None,
            round,
            on_track: pair.on_track,
        };
        touch.update_speeds([reference, incident], pair.size);
        touch
    }

    pub fn update_speeds(&mut self, [reference, incident]: [&Motion; 2], size: f64) {
        let manifold = &self.manifold;
        for (point, at) in self.points.iter_mut().zip(manifold.points).take(manifold.count) {
            let velocity = incident.velocity_at(at) - reference.velocity_at(at);
            point.closing = -manifold.normal.dot(velocity);
            point.grazes = point.closing > point.threshold && manifold.grazes(velocity, size);
        }
    }

    /// The arm of the torque against rolling, for each unit of its coefficient.
    pub fn rolling_radius(&self) -> f64 {
        match self.round {
            _ if self.on_track.is_some_and(|on| !on.foothold.follows_curve()) => 0.0,
            Some((_, radius)) if radius > 0.0 => radius * self.manifold.radius / (radius + self.manifold.radius),
            _ => self.manifold.radius,
        }
    }

    pub fn points(&self) -> &[Point] {
        &self.points[..self.manifold.count]
    }

    /// The Jacobians of a point's gap and of its slip.
    #[inline(always)]
    pub fn jacobians(&self, index: usize, frames: &[Frame], tracks: &[Arc<Curve>]) -> [[DVec3; 2]; 2] {
        let [reference, incident] = self.members.map(|member| &frames[member]);
        let point = incident.attachment(self.points[index].arm);
        let rim = DVec3::Z * self.manifold.radius;
        if let Some(on) = self.on_track.filter(|on| on.foothold.follows_curve()) {
            let [gradient, normal] = on.foothold.gradient(&tracks[on.track], point.point, point.half_move);
            return [[DVec3::ZERO, point.along(gradient)], [DVec3::ZERO, point.along(normal.perp()) - rim]];
        }
        if let Some((arm, radius)) = self.round {
            let centre = reference.attachment(arm);
            let normal = point.away_from(&centre);
            let tangent = normal.perp();
            let slip = [centre.along(-tangent) - DVec3::Z * radius, point.along(tangent) - rim];
            return [[centre.along(-normal), point.along(normal)], slip];
        }
        // The product rule for direction·(point − centre), where the direction turns with the reference.
        let along = |direction: DVec2| {
            let lever = reference.sweep.rotate(direction).perp_dot(point.point - reference.position);
            let direction = reference.mean.rotate(direction);
            [(-direction).extend(lever), point.along(direction)]
        };
        let [on_face, on_point] = along(self.manifold.normal.perp());
        [along(self.manifold.normal), [on_face + rim, on_point - rim]]
    }
}
