//! The tools that make bodies. Each shows a preview of what it is about to add.

use bevy::math::DVec2;

use super::{gesture::Gesture, magnet, pointer::CanvasPointer, span};
use crate::{
    edit::{
        Scope,
        bodies::{AddBody, Pose},
    },
    physics::bodies::{Body, Environment, Shape},
    scene::bodies::wedge::Wedge,
    text::{self, t},
    ui::bodies::actions,
    view::bodies::{Look, Preview},
};

pub(super) fn show(pointer: &mut CanvasPointer, body: Body, fixed: bool) {
    pointer.world.resource_mut::<Preview>().0.push((body, Look::of(pointer.bench.material, fixed)));
}

fn add(pointer: &mut CanvasPointer, body: Body, fixed: bool, scope: Scope) {
    pointer.push(AddBody { body, material: pointer.bench.material, fixed, scope });
}

/// Beside a wall, it is nudged until it lies wholly inside.
fn next_ball(pointer: &CanvasPointer) -> Body {
    let (radius, mut centre) = (pointer.bench.radius, pointer.snapped());
    centre = magnet::settled(pointer, &Body::new(Shape::Circle(radius), centre), None).position;
    if let Some(walls) = pointer.world.resource::<Environment>().walls {
        let inset = DVec2::splat(radius).min((walls.max - walls.min) / 2.0);
        centre = centre.max(walls.min + inset).min(walls.max - inset);
    }
    Body::new(Shape::Circle(radius), centre)
}

pub(super) fn preview_ball(pointer: &mut CanvasPointer, fixed: bool) {
    show(pointer, next_ball(pointer), fixed);
}

pub(super) fn add_ball(pointer: &mut CanvasPointer, fixed: bool) {
    add(pointer, next_ball(pointer), fixed, actions::quick_scope(pointer.world));
}

fn show_or_add(pointer: &mut CanvasPointer, body: Body, fixed: bool, is_done: bool) {
    if is_done { add(pointer, body, fixed, Scope::Build) } else { show(pointer, body, fixed) }
}

pub(super) fn begin_box(pointer: &CanvasPointer) -> Box<dyn Gesture> {
    let corner = pointer.snapped();
    span::begin(pointer, move |pointer, is_done| {
        let way = pointer.snap(pointer.snapped() - corner);
        pointer.say(t!("drag-box-size", width = way.x.abs(), height = way.y.abs()));
        let drawn = Body::new(Shape::Box(way.abs()), corner + way / 2.0);
        let Pose { position, angle } = magnet::settled(pointer, &drawn, None);
        show_or_add(pointer, Body { position, angle, ..drawn }, false, is_done);
    })
}

/// The line that is drawn is the platform's upper face, so that a snapped one lies exactly on the grid.
pub(super) fn begin_platform(pointer: &CanvasPointer) -> Box<dyn Gesture> {
    let from = magnet::point(pointer);
    span::begin(pointer, move |pointer, is_done| {
        let to = magnet::point(pointer);
        let way = to - from;
        let rightwards = if way.x < 0.0 { -way } else { way };
        let exact = rightwards.to_angle();
        let angle = if pointer.bench.snap || to != pointer.snapped() { exact } else { pointer.snap_angle(exact) };
        let (along, size) = (DVec2::from_angle(angle), DVec2::new(way.length(), pointer.view.grid_step()));
        let centre = from + (along * along.dot(way).signum() * size.x - along.perp() * size.y) / 2.0;
        pointer.say(t!("length-and-angle", length = size.x, degrees = text::fixed(angle.to_degrees(), 1)));
        show_or_add(pointer, Body::new(Shape::Box(size), centre).with_angle(angle), true, is_done);
    })
}

/// From its toe to its top, or the other way.
pub(super) fn begin_wedge(pointer: &CanvasPointer) -> Box<dyn Gesture> {
    let from = magnet::point(pointer);
    span::begin(pointer, move |pointer, is_done| {
        let way = magnet::point(pointer) - from;
        let slope = pointer.snap_angle(way.abs().to_angle()).clamp(1_f64.to_radians(), 89_f64.to_radians());
        // Drawn downwards, it keeps its height, so that its base is on the floor where the drag ends.
        let base = if way.y < 0.0 { -way.y / slope.tan() } else { pointer.snap(way).x.abs() }.copysign(way.x);
        let wedge = match way.y < 0.0 {
            true => Wedge { corner: from + way.with_x(0.0), legs: DVec2::new(base, -way.y) },
            false => Wedge { corner: from + DVec2::X * base, legs: DVec2::new(-base, base.abs() * slope.tan()) },
        };
        pointer.say(t!("length-and-angle", length = text::digits(base.abs(), 3), degrees = slope.to_degrees()));
        wedge.body().into_iter().for_each(|body| show_or_add(pointer, body, true, is_done));
    })
}
