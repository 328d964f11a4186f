//! The tools that make forces, drives, events, markers, labels and water, and put ready parts down.

use bevy::math::DVec2;

use super::{
    connect::{mass, moving_target},
    gesture::Gesture,
    magnet, pick,
    pointer::CanvasPointer,
    span,
};
use crate::{
    edit::bodies::{AddPart, End},
    physics::{
        Clock,
        bodies::{AppliedForce, Body, Course, Drive, Environment, Fluid, Marker, Part, SceneEvent, TextLabel},
    },
    scene::rules::show,
    text::{scaled, t},
    ui::bodies::{
        bench::{Bench, tidy},
        drawer::Ready,
        tool::Tool,
    },
    view::{
        bodies::{Look, Preview},
        paint, palette,
    },
};

/// An arrow of this many points is the body's weight.
const WEIGHT_POINTS: f64 = 80.0;
/// A new drive moves its body this many points in a second of play.
const DRIVE_POINTS: f64 = 60.0;

pub(super) fn begin_force(pointer: &mut CanvasPointer) -> Option<Box<dyn Gesture>> {
    let (hit, _, from) = moving_target(pointer)?;
    let at = hit.body.to_local(from);
    let gravity = pointer.world.resource::<Environment>().acting_gravity().length();
    let acceleration =
        if gravity > 0.0 { gravity } else { pointer.metres(WEIGHT_POINTS) / pointer.time_scale().powi(2) };
    let weight = mass(pointer, End { body: Some(hit.id), at })? * acceleration;
    Some(span::begin(pointer, move |pointer, is_done| {
        let direction = DVec2::from_angle(pointer.snap_angle((pointer.point - from).to_angle()));
        let size = weight * from.distance(pointer.point) / pointer.metres(WEIGHT_POINTS);
        let force = (size * (1e9 * direction).round() / 1e9).map(tidy);
        paint::arrow(pointer.ui.painter(), pointer.view.to_screen(from), pointer.screen, palette::PINK.now());
        pointer.say(scaled(tidy(force.length()), "N"));
        if is_done {
            let [fx, fy] = force.to_array().map(|part| if part == 0.0 { String::new() } else { show(part) });
            pointer.push(AddPart(Part::Force(AppliedForce { at, ..AppliedForce::new(hit.id, &fx, &fy) })));
        }
    }))
}

pub(super) fn add_to_body(pointer: &mut CanvasPointer, tool: Tool) {
    let Some((hit, _, point)) = moving_target(pointer) else { return };
    let speed = show(tidy(pointer.metres(DRIVE_POINTS) / pointer.time_scale()));
    pointer.push(AddPart(match tool {
        Tool::Drive => Part::Drive(Drive::new(hit.id, [Course::Velocity(speed), Course::Held, Course::Held])),
        _ => Part::Marker(Marker::new(hit.id, hit.body.to_local(point))),
    }));
}

/// A second from now it removes what was clicked, or else pauses.
pub(super) fn add_event(pointer: &mut CanvasPointer) {
    let remove = Vec::from_iter(pick::subject_at(pointer, pointer.point).and_then(|subject| subject.id()));
    let at = pointer.world.resource::<Clock>().seconds() + pointer.time_scale();
    pointer.push(AddPart(Part::Event(SceneEvent { pause: remove.is_empty(), remove, ..SceneEvent::at(at) })));
}

pub(super) fn begin_water(pointer: &CanvasPointer) -> Box<dyn Gesture> {
    let corner = pointer.snapped();
    span::begin(pointer, move |pointer, is_done| {
        let other = pointer.snapped();
        let outline = [corner, corner.with_x(other.x), other, corner.with_y(other.y), corner];
        outline.windows(2).for_each(|side| pointer.line(side[0], side[1]));
        let size = pointer.snap((other - corner).abs());
        pointer.say(t!("drag-box-size", width = size.x, height = size.y));
        if is_done {
            pointer.push(AddPart(Part::Fluid(Fluid::water(corner, other))));
        }
    })
}

/// On a moving body it travels along. Its words are typed next.
pub(super) fn add_label(pointer: &mut CanvasPointer) {
    let hit = pick::bodies_at(pointer, pointer.point, 0.0).into_iter().find(|hit| !hit.fixed);
    let at = hit.as_ref().map_or(pointer.snapped(), |hit| hit.body.to_local(pointer.snapped()));
    pointer.push(AddPart(Part::Label(TextLabel { body: hit.map(|hit| hit.id), ..TextLabel::new("", at) })));
    let bench = pointer.world.resource_mut::<Bench>().into_inner();
    (bench.tool, bench.awaits_words) = (Tool::Select, true);
}

fn shift_of(pointer: &CanvasPointer, part: Ready) -> DVec2 {
    let group = part.group();
    magnet::landed(pointer, &group, pointer.snap(pointer.point - group.bounds[0].midpoint(group.bounds[1])), false)
}

pub(super) fn preview_ready(pointer: &mut CanvasPointer, part: Ready) {
    let (group, shift) = (part.group(), shift_of(pointer, part));
    let ghosts = group.bodies().map(|(_, it)| {
        (Body { position: it.body.position + shift, ..it.body.clone() }, Look::of(it.material, it.is_static))
    });
    pointer.world.resource_mut::<Preview>().0.extend(ghosts);
    group
        .routes()
        .for_each(|route| route.windows(2).for_each(|piece| pointer.line(piece[0] + shift, piece[1] + shift)));
}

pub(super) fn add_ready(pointer: &mut CanvasPointer, part: Ready) {
    pointer.push(part.pasted(shift_of(pointer, part)));
    pointer.world.resource_mut::<Bench>().tool = Tool::Select;
}
