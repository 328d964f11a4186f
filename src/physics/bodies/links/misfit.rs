//! How far a link is from holding, as its bodies are now.

use bevy::{
    math::{DVec2, DVec3},
    prelude::*,
};

use super::{
    constraint::Attachment,
    kind::LinkKind,
    link::{Anchor, Link},
    rail::Rail,
    row::{Row, RowKind},
};
use crate::physics::{
    Ids,
    bodies::{
        body::{Body, Static},
        parts::TrackCurve,
    },
};

/// A rope is taut within this share of its length.
const TAUT: f64 = 1e-4;

#[derive(Clone, Copy, Default)]
pub struct Misfit {
    /// How far its ends are from where it would have them, in m, and as a share of its size or its bodies'.
    pub length: f64,
    pub share_of_length: f64,
    /// How fast they move against it, in m/s, and as a share of their speeds.
    pub speed: f64,
    pub share_of_speed: f64,
}

impl Link {
    pub(crate) fn misfit(&self, world: &World) -> Misfit {
        let moving = |end: Anchor| {
            end.body.filter(|body| world.get::<Static>(*body).is_none()).and_then(|it| world.get::<Body>(it))
        };
        let bodies = [moving(self.a), moving(self.b)];
        let ends = [(self.a, bodies[0]), (self.b, bodies[1])].map(|(end, body)| {
            let point = end.point(world);
            Attachment {
                angle: end.angle(world),
                ..Attachment::at(point, body.map_or(default(), |body| point - body.position))
            }
        });
        let velocities = bodies.map(|body| body.map_or(DVec3::ZERO, |body| body.velocity.extend(body.spin)));
        let mut rows = [Row::default(); 3];
        let constraints = self.constraints(default(), default(), self.rail_near(ends[0].point, world));
        let Some(main) = constraints.first() else { return Misfit::default() };
        let (properties, values) = main.with(|constraint| {
            constraint.set_jacobians(&ends, &mut rows);
            (constraint.properties(), constraint.values(&ends))
        });
        let size =
            bodies.iter().flatten().map(|body| body.shape.bounding_radius()).fold(properties.kept_length, f64::max);
        let (mut lengths, mut speeds) = (DVec3::ZERO, DVec3::ZERO);
        for (index, kind) in properties.rows.iter().enumerate() {
            let rate: f64 = (0..2).map(|end| rows[index].jacobian[end].dot(velocities[end])).sum();
            (lengths[index], speeds[index]) = match kind {
                RowKind::Equality => (values[index], rate),
                RowKind::Inequality if values[index] > -TAUT * size => (values[index].max(0.0), rate.max(0.0)),
                RowKind::Inequality | RowKind::Soft | RowKind::Motor | RowKind::Friction | RowKind::Drive => (0.0, 0.0),
            };
        }
        let of_end =
            |end: usize| velocities[end].truncate().length() + velocities[end].z.abs() * ends[end].arm.length();
        let share = |part: f64, whole: f64| if whole > 0.0 { part / whole } else { 0.0 };
        let (length, speed) = (lengths.length(), speeds.length());
        Misfit {
            length,
            share_of_length: share(length, size),
            speed,
            share_of_speed: share(speed, of_end(0) + of_end(1)),
        }
    }

    fn rail_near(&self, point: DVec2, world: &World) -> Option<Rail> {
        let LinkKind::Rail { track } = self.kind else { return None };
        let curve = world.get::<TrackCurve>(world.resource::<Ids>().entity(track)?)?.get()?.clone();
        Some(Rail { s: curve.nearest(point).s, curve, friction: [0.0; 2] })
    }
}
