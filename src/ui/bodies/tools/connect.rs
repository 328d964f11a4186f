//! The tools that make links.

use std::f64::consts::TAU;

use bevy::math::DVec2;
use bevy_egui::egui::Stroke;

use super::{
    gesture::Gesture,
    magnet,
    pick::{self, Hit},
    pointer::CanvasPointer,
    pulley, span,
};
use crate::{
    edit::{
        Notices,
        bodies::{AddLink, End, Place, distance_to_body, faces, find},
    },
    physics::bodies::{Anchor, Body, Link, LinkKind, Material, Materials, Motor, Shape},
    text::{amount, scaled, t},
    ui::bodies::{bench::tidy, tool::Tool},
    view::palette,
};

/// A link that is drawn this near a body's centre, in points, takes hold exactly there.
const CENTRE_PULL: f64 = 10.0;
/// In points: how near to a body a link takes hold of it, and how near to its corner.
const BODY_REACH: f64 = 3.0;
const LANDMARK_REACH: f64 = 9.0;
/// On a ball, that pull reaches this fraction of the radius at least.
const BALL_CENTRE_PULL: f64 = 0.6;
/// A body that comes within this share of a wheel's radius from its centre is its chassis.
const WHEEL_IN_CHASSIS: f64 = 0.9;
/// A new spring swings its load this many times a second.
const SPRING_FREQUENCY: f64 = 1.0;
/// A new motor turns clockwise, so fast that its body's rim moves this many points in a second of play.
const MOTOR_RIM_SPEED: f64 = 220.0;
/// But within these speeds, in rad/s.
const MOTOR_SPEEDS: [f64; 2] = [2.0, 15.0];
/// A new motor lifts its body at this acceleration, in m/s², on an arm as long as the body.
const MOTOR_STRENGTH: f64 = 40.0;

/// Where a link would take hold: on the foremost body, at its centre, a corner or the middle of a side if one is near,
/// or else on the background.
fn target(pointer: &mut CanvasPointer, from: Option<DVec2>) -> (Vec<Hit>, DVec2) {
    let mut hits = pick::bodies_at(pointer, pointer.point, LANDMARK_REACH);
    let landmarks =
        |hit: &Hit| faces(&hit.body).into_iter().flat_map(|face| [face.0[0], face.0[0].midpoint(face.0[1])]);
    let front = hits.iter().position(|hit| !hit.fixed).unwrap_or(0);
    let landmark = hits.get(front).and_then(|hit| magnet::nearest(pointer, landmarks(hit)));
    if landmark.is_some() {
        hits.swap(0, front);
    }
    hits.retain(|hit| distance_to_body(&hit.body, landmark.unwrap_or(pointer.point)) <= pointer.metres(BODY_REACH));
    let centre = hits.first().map(|hit| &hit.body).filter(|body| {
        let on_ball = if let Shape::Circle(radius) = body.shape { BALL_CENTRE_PULL * radius } else { 0.0 };
        body.position.distance(pointer.point) <= pointer.metres(CENTRE_PULL).max(on_ball)
    });
    let distance = |point: &DVec2| point.distance(pointer.point);
    let caught =
        centre.map(|body| body.position).into_iter().chain(landmark).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let free = from.map_or(pointer.snapped(), |from| magnet::aligned(pointer, pointer.snapped(), from));
    let point = caught.unwrap_or(free);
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
    let (hits, point) = target(pointer, None);
    show(pointer, &hits, point);
}

fn show(pointer: &CanvasPointer, hits: &[Hit], point: DVec2) {
    pointer
        .ui
        .painter()
        .extend(hits.first().map(|hit| pick::outline(pointer, &hit.body, Stroke::new(1.5, palette::TEXT.now()))));
    pointer.mark(point);
}

pub(super) fn begin(pointer: &mut CanvasPointer, tool: Tool) -> Box<dyn Gesture> {
    let (hits, point) = target(pointer, None);
    let first = end_on(hits.first(), point);
    span::begin(pointer, move |pointer, is_done| {
        let Ok(from) = first.anchor(pointer.world).map(|anchor| anchor.point(pointer.world)) else { return };
        let (hits, to) = target(pointer, Some(from));
        let (ends, length) = ([first, end_on(hits.first(), to)], from.distance(to));
        let [a_over, b_over] = pulley::wheels(pointer, ends, [from, to]);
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
        show(pointer, &hits, to);
        if is_done {
            pointer.push(AddLink { kind, ends });
        }
    })
}

/// The moving body under the pointer, the one behind it, and where to take hold. Without one, the user is told.
pub(super) fn moving_target(pointer: &mut CanvasPointer) -> Option<(Hit, Option<Hit>, DVec2)> {
    let (hits, point) = target(pointer, None);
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
        let (hits, to) = target(pointer, None);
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
    pointer.push(Place::at(bead.id, point));
    let ends = [End { body: Some(bead.id), at: DVec2::ZERO }, End { body: None, at: DVec2::ZERO }];
    pointer.push(AddLink { kind: LinkKind::Rail { track }, ends });
}

/// Hinges or welds the foremost body to the one behind it, or to the background.
pub(super) fn pin(pointer: &mut CanvasPointer, tool: Tool) {
    let Some((front, behind, point)) = moving_target(pointer) else { return };
    // A wheel belongs to the chassis that it is partly in, even where its centre is not.
    let behind = behind.or_else(|| {
        let Shape::Circle(radius) = front.body.shape else { return None };
        let near = pick::bodies_at(pointer, front.body.position, WHEEL_IN_CHASSIS * radius * pointer.view.scale());
        near.into_iter().find(|hit| hit.id != front.id && !hit.fixed)
    });
    let ends = [end_on(Some(&front), point), end_on(behind.as_ref(), point)];
    let torque = MOTOR_STRENGTH * mass(pointer, ends[0]).unwrap_or(1.0) * front.body.shape.bounding_radius();
    let speed =
        (pointer.metres(MOTOR_RIM_SPEED) / front.body.shape.bounding_radius()).clamp(MOTOR_SPEEDS[0], MOTOR_SPEEDS[1]);
    let motor = (tool == Tool::Motor).then(|| Motor::new(-tidy(speed / pointer.time_scale()), tidy(torque)));
    pointer.push(AddLink {
        kind: if tool == Tool::Weld { LinkKind::Weld { angle: 0.0 } } else { LinkKind::Hinge { motor } },
        ends,
    });
}
