//! The tools that make bodies. Each shows a preview of what it is about to add.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::PointerButton;

use super::{
    gesture::{Gesture, GestureState},
    pick::REACH,
    pointer::CanvasPointer,
    span,
};
use crate::{
    edit::{Notices, Scope, bodies::AddBody},
    physics::bodies::{Body, Environment, Polygon, PolygonError, Shape},
    text::{self, Text, t},
    ui::{bodies::actions, keys::Shortcut},
    view::bodies::{Look, Preview},
};

const FINISH: Shortcut = Shortcut::new(KeyCode::Enter, t!("polygon-close"));

fn show(pointer: &mut CanvasPointer, body: Body, fixed: bool) {
    pointer.world.resource_mut::<Preview>().0 = Some((body, Look::of(pointer.bench.material, fixed)));
}

fn add(pointer: &mut CanvasPointer, body: Body, fixed: bool, scope: Scope) {
    pointer.push(AddBody { body, material: pointer.bench.material, fixed, scope });
}

/// Beside a wall, it is nudged until it lies wholly inside.
fn next_ball(pointer: &CanvasPointer) -> Body {
    let (radius, mut centre) = (pointer.bench.radius, pointer.snapped());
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
        let size = pointer.snap((pointer.snapped() - corner).abs());
        pointer.say(t!("drag-box-size", width = size.x, height = size.y));
        show_or_add(pointer, Body::new(Shape::Box(size), corner.midpoint(pointer.snapped())), false, is_done);
    })
}

/// The line that is drawn is the platform's upper face, so that a snapped one lies exactly on the grid.
pub(super) fn begin_platform(pointer: &CanvasPointer) -> Box<dyn Gesture> {
    let from = pointer.snapped();
    span::begin(pointer, move |pointer, is_done| {
        let way = pointer.snapped() - from;
        let rightwards = if way.x < 0.0 { -way } else { way };
        let exact = rightwards.to_angle();
        let angle = if pointer.bench.snap { exact } else { pointer.snap_angle(exact) };
        let (along, size) = (DVec2::from_angle(angle), DVec2::new(way.length(), pointer.view.grid_step()));
        let centre = from + (along * along.dot(way).signum() * size.x - along.perp() * size.y) / 2.0;
        pointer.say(t!("length-and-angle", length = size.x, degrees = text::fixed(angle.to_degrees(), 1)));
        show_or_add(pointer, Body::new(Shape::Box(size), centre).with_angle(angle), true, is_done);
    })
}

/// The corners of a polygon so far.
#[derive(Default)]
pub(super) struct PolygonSketch(Vec<DVec2>);

impl PolygonSketch {
    fn body(corners: &[DVec2]) -> Result<Body, PolygonError> {
        let (polygon, centroid) = Polygon::with_centroid(corners)?;
        Ok(Body::new(Shape::Polygon(polygon), centroid))
    }

    /// Whether the pointer is on the first or the last corner, so that a click closes the outline.
    fn would_close(&self, pointer: &CanvasPointer) -> bool {
        let is_near =
            |corner: &DVec2| corner.distance(pointer.point) <= pointer.metres(REACH) || *corner == pointer.snapped();
        self.0.first().is_some_and(is_near) || self.0.last().is_some_and(is_near)
    }
}

impl Gesture for PolygonSketch {
    fn follow(&mut self, pointer: &mut CanvasPointer) -> GestureState {
        let (closes, clicked) = (self.would_close(pointer), pointer.was_pressed(PointerButton::Primary));
        let mut corners = self.0.clone();
        corners.extend((!closes).then(|| pointer.snapped()));
        let body = Self::body(&corners);
        let finishes = (clicked && closes && corners.len() >= 3)
            || FINISH.pressed(pointer.ui.ctx())
            || pointer.was_pressed(PointerButton::Secondary);
        if finishes {
            match Self::body(&self.0) {
                Ok(body) => add(pointer, body, false, Scope::Build),
                Err(_) => pointer.world.resource_mut::<Notices>().tell(t!("polygon-too-few-corners")),
            }
            return GestureState::Done;
        }
        corners.windows(2).for_each(|edge| pointer.line(edge[0], edge[1]));
        corners.iter().for_each(|corner| pointer.mark(*corner));
        match body {
            Err(cause) if corners.len() >= 3 && clicked => {
                pointer.world.resource_mut::<Notices>().tell(refused_corner(cause));
                return GestureState::Going;
            }
            Err(_) if corners.len() >= 3 => pointer.say(t!("polygon-not-convex")),
            Err(_) => {}
            Ok(body) => show(pointer, body, false),
        }
        if clicked {
            self.0 = corners;
        }
        GestureState::Going
    }
}

/// The corners before it were sound, so the new one is at fault, whichever the error names.
fn refused_corner(cause: PolygonError) -> Text {
    match cause {
        PolygonError::Count(count) => t!("polygon-corner-too-many", most = count - 1),
        PolygonError::Concave(_) | PolygonError::SelfCrossing => t!("polygon-corner-concave").into(),
        PolygonError::NotFinite(_) | PolygonError::Repeated(_) | PolygonError::Flat => t!("polygon-corner-flat").into(),
    }
}
