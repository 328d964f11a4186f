//! Arrows and boxes over the bodies: the debug overlay, velocities and accelerations.

use bevy::prelude::*;

use super::{
    aids::{ACCELERATION_COLOUR, ShownAids, VELOCITY_COLOUR},
    marks::Marks,
};
use crate::{
    edit::bodies::bounds,
    physics::{
        Clock, Playback,
        bodies::{Body, Forces, PreviousPose, Solver, Static},
    },
    view::{Overlay, palette},
};

/// The overlay's velocity arrows show the way of this many seconds: short, so that a crowd stays readable.
const OVERLAY_ARROW_SECONDS: f64 = 0.08;
/// The longest and shortest contact normal, in points. Between them it is this many metres.
const NORMAL_POINTS: [f64; 2] = [4.0, 18.0];
const NORMAL_METRES: f64 = 0.15;
/// Among more bodies than this, those under [`SPECK_RADIUS`] points get a faint stub: whole arrows would merge into a
/// white sheet.
const CROWD: usize = 1000;
const SPECK_RADIUS: f64 = 3.0;

pub(super) fn draw_velocities(
    mut marks: ResMut<Marks>,
    bodies: Query<(&Body, &PreviousPose), Without<Static>>,
    (aids, overlay, playback, clock): (ShownAids, Res<Overlay>, Res<Playback>, Res<Clock>),
) {
    let (aids, colour) = (aids.get(), VELOCITY_COLOUR.now());
    let (seconds, width) = match (aids.velocities, overlay.0) {
        (true, _) => (aids.arrow_seconds, 2.2),
        (false, true) => (OVERLAY_ARROW_SECONDS, 1.3),
        (false, false) => return,
    };
    let (marks, is_crowd) = (&mut *marks, bodies.iter().len() > CROWD);
    let faint = colour.gamma_multiply(0.4);
    for (body, previous) in &bodies {
        let (position, _) = previous.blend(body, playback.blend());
        let way = body.velocity * seconds * clock.time_scale();
        let is_speck = is_crowd && body.shape.bounding_radius() < SPECK_RADIUS * marks.point();
        if is_speck {
            marks.arrow(position, way.clamp_length_max(SPECK_RADIUS * marks.point()), 1.0, faint);
        } else {
            marks.arrow(position, way, width, colour);
        }
    }
}

pub(super) fn draw_accelerations(
    mut marks: ResMut<Marks>,
    bodies: Query<(&Body, &PreviousPose, &Forces), Without<Static>>,
    (aids, playback, clock): (ShownAids, Res<Playback>, Res<Clock>),
) {
    let aids = aids.get();
    for (body, previous, forces) in bodies.iter().take_while(|_| aids.accelerations) {
        let way = aids.acceleration_arrow(forces.acceleration, &clock, marks.point().recip());
        marks.arrow(previous.blend(body, playback.blend()).0, way, 3.2, ACCELERATION_COLOUR.now());
    }
}

pub(super) fn draw_bounds_and_normals(
    mut marks: ResMut<Marks>,
    bodies: Query<(&Body, &PreviousPose)>,
    (solver, overlay, playback): (Res<Solver>, Res<Overlay>, Res<Playback>),
) {
    if !overlay.0 {
        return;
    }
    let marks = &mut *marks;
    for (body, previous) in &bodies {
        let ([min, max], (position, _)) = (bounds(body), previous.blend(body, playback.blend()));
        marks.frame(min.midpoint(max) + position - body.position, (max - min) / 2.0, 1.0, palette::GREEN.now());
    }
    let length = NORMAL_METRES.clamp(NORMAL_POINTS[0] * marks.point(), NORMAL_POINTS[1] * marks.point());
    for contact in solver.contacts() {
        marks.arrow(contact.point, length * contact.normal, 1.3, palette::YELLOW.now());
    }
}
