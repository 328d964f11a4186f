//! The tools that make links.

use std::f64::consts::TAU;

use bevy::math::DVec2;
use bevy_egui::egui::Stroke;

use super::{
    gesture::Gesture,
    pick::{self, Hit},
    pointer::CanvasPointer,
    span,
};
use crate::{
    edit::{
        Notices,
        bodies::{AddLink, End, Place, Pose, find},
    },
    physics::bodies::{Anchor, Body, Link, LinkKind, Material, Materials, Motor, Shape},
    text::{amount, scaled, t},
    ui::bodies::{bench::tidy, tool::Tool},
    view::palette,
};

/// A link that is drawn this near a body's centre, in points, takes hold exactly there.
const CENTRE_PULL: f64 = 10.0;
/// On a ball, that pull reaches this fraction of the radius at least.
const BALL_CENTRE_PULL: f64 = 0.6;
/// A new spring swings its load this many times a second.
const SPRING_FREQUENCY: f64 = 1.0;
/// A new pulley's wheels stand this far above the higher load, in points.
const PULLEY_HEIGHT: f64 = 150.0;
/// A new motor's speed, in rad/s.
const MOTOR_SPEED: f64 = -2.0;
/// A new motor lifts its body at this acceleration, in m/s², on an arm as long as the body.
const MOTOR_STRENGTH: f64 = 100.0;

/// Where a link would take hold, on the foremost body or else on the background.
fn target(pointer: &mut CanvasPointer) -> (Vec<Hit>, DVec2) {
    let hits = pick::bodies_at(pointer, pointer.point, 3.0);
    let centre = hits.first().map(|hit| &hit.body).filter(|body| {
        let on_ball = if let Shape::Circle(radius) = body.shape { BALL_CENTRE_PULL * radius } else { 0.0 };
        body.position.distance(pointer.point) <= pointer.metres(CENTRE_PULL).max(on_ball)
    });
    let point = centre.map_or(pointer.snapped(), |body| body.position);
    (hits, point)
}

fn end_on(hit: Option<&Hit>, point: DVec2) -> End {
    End { body: hit.map(|hit| hit.id), at: hit.map_or(point, |hit| hit.body.to_local(point)) }
}

pub(super) fn mass(pointer: &CanvasPointer, end: End) -> Option<f64> {
    let (entity, body) = find::<Body>(pointer.world, end.body?)?;
    Some(body.mass_at(pointer.world.resource::<Materials>().get(*pointer.world.get::<Material>(entity)?).density))
}

pub(super) fn hover(pointer: &mut CanvasPointer) {
    let (hits, point) = target(pointer);
    pointer
        .ui
        .painter()
        .extend(hits.first().map(|hit| pick::outline(pointer, &hit.body, Stroke::new(1.5, palette::TEXT.now()))));
    pointer.mark(point);
}

pub(super) fn begin(pointer: &mut CanvasPointer, tool: Tool) -> Box<dyn Gesture> {
    let (hits, point) = target(pointer);
    let first = end_on(hits.first(), point);
    span::begin(pointer, move |pointer, is_done| {
        let Ok(from) = first.anchor(pointer.world).map(|anchor| anchor.point(pointer.world)) else { return };
        let (hits, to) = target(pointer);
        let (ends, length) = ([first, end_on(hits.first(), to)], from.distance(to));
        let height = pointer.snap(DVec2::splat(from.y.max(to.y) + pointer.metres(PULLEY_HEIGHT))).y;
        let (a_over, b_over) = (from.with_y(height), to.with_y(height));
        let kind = match tool {
            Tool::Rod => LinkKind::Rod { length },
            Tool::Rope => LinkKind::Rope { length },
            Tool::Pulley => LinkKind::Pulley { length, a_over, b_over },
            _ => {
                let load = ends.iter().filter_map(|end| mass(pointer, *end)).reduce(f64::min).unwrap_or(1.0);
                LinkKind::Spring {
                    length,
                    stiffness: tidy(load * (TAU * SPRING_FREQUENCY / pointer.time_scale()).powi(2)),
                    damping: 0.0,
                }
            }
        };
        if tool == Tool::Pulley {
            [from, a_over, b_over, to].windows(2).for_each(|piece| pointer.line(piece[0], piece[1]));
        } else {
            pointer.line(from, to);
            pointer.say(scaled(length, "m"));
        }
        pointer.mark(from);
        hover(pointer);
        if is_done {
            pointer.push(AddLink { kind, ends });
        }
    })
}

/// The moving body under the pointer, the one behind it, and where to take hold. Without one, the user is told.
pub(super) fn moving_target(pointer: &mut CanvasPointer) -> Option<(Hit, Option<Hit>, DVec2)> {
    let (hits, point) = target(pointer);
    let mut hits = hits.into_iter();
    let front = hits.next().filter(|hit| !hit.fixed);
    if front.is_none() {
        pointer.world.resource_mut::<Notices>().tell(t!("tool-needs-moving-body"));
    }
    Some((front?, hits.next(), point))
}

/// A drag from a body gives the direction in which it slides.
pub(super) fn begin_slider(pointer: &mut CanvasPointer) -> Option<Box<dyn Gesture>> {
    let (front, behind, from) = moving_target(pointer)?;
    Some(span::begin(pointer, move |pointer, is_done| {
        let angle = pointer.snap_angle((pointer.point - from).to_angle());
        let way = DVec2::from_angle(angle) * from.distance(pointer.point);
        pointer.line(from - way, from + way);
        pointer.say(amount(angle.to_degrees(), "°"));
        if is_done {
            let axis =
                (1e15 * DVec2::from_angle(angle - behind.as_ref().map_or(0.0, |hit| hit.body.angle))).round() / 1e15;
            let ends = [end_on(Some(&front), from), end_on(behind.as_ref(), from)];
            pointer.push(AddLink { kind: LinkKind::Slider { axis, angle: 0.0, limits: None }, ends });
        }
    }))
}

/// A drag from a body to the rope's other end. The rope leaves on the side where the drag began, and at that radius.
pub(super) fn begin_drum(pointer: &mut CanvasPointer) -> Option<Box<dyn Gesture>> {
    let (wheel, ..) = moving_target(pointer)?;
    let (centre, arm, rim) =
        (wheel.body.position, pointer.point - wheel.body.position, wheel.body.shape.bounding_radius());
    let radius = if arm.length() > BALL_CENTRE_PULL * rim { rim } else { tidy(arm.length().max(0.1 * rim)) };
    Some(span::begin(pointer, move |pointer, is_done| {
        let (hits, to) = target(pointer);
        let kind = LinkKind::Drum {
            radius,
            clockwise: (centre - to).perp_dot(arm) > 0.0,
            length: 0.0,
            angle: 0.0,
            heading: 0.0,
        };
        let rope = Link::new(kind, Anchor::world(centre), Anchor::world(to)).drum_rope(centre, to);
        pointer.line(to, to + rope.unwrap_or_default());
        hover(pointer);
        if is_done {
            pointer.push(AddLink { kind, ends: [end_on(Some(&wheel), centre), end_on(hits.first(), to)] });
        }
    }))
}

/// Moves a body's centre onto the nearest track, and keeps it there.
pub(super) fn thread(pointer: &mut CanvasPointer) {
    let Some((bead, ..)) = moving_target(pointer) else { return };
    let Some((track, point)) = pick::nearest_track(pointer.world, bead.body.position) else {
        return pointer.world.resource_mut::<Notices>().tell(t!("rail-needs-track"));
    };
    pointer.push(Place::shifted(&[(bead.id, Pose::of(&bead.body))], point - bead.body.position));
    let ends = [End { body: Some(bead.id), at: DVec2::ZERO }, End { body: None, at: DVec2::ZERO }];
    pointer.push(AddLink { kind: LinkKind::Rail { track }, ends });
}

/// Hinges or welds the foremost body to the one behind it, or to the background.
pub(super) fn pin(pointer: &mut CanvasPointer, tool: Tool) {
    let Some((front, behind, point)) = moving_target(pointer) else { return };
    let ends = [end_on(Some(&front), point), end_on(behind.as_ref(), point)];
    let torque = MOTOR_STRENGTH * mass(pointer, ends[0]).unwrap_or(1.0) * front.body.shape.bounding_radius();
    let motor = (tool == Tool::Motor).then(|| Motor::new(MOTOR_SPEED, tidy(torque)));
    pointer.push(AddLink {
        kind: if tool == Tool::Weld { LinkKind::Weld { angle: 0.0 } } else { LinkKind::Hinge { motor } },
        ends,
    });
}
