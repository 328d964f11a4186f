//! Finding what is under the pointer.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::{self, Color32, Stroke};

use super::pointer::CanvasPointer;
use crate::{
    edit::bodies::{distance_to_body, distance_to_segment, find, link_points},
    physics::{
        Id,
        bodies::{Body, Fluid, Link, Marker, Shape, Static, TrackCurve},
        census,
    },
    scene::{
        bodies::links::{self, Hold},
        prediction::Subject,
    },
    ui::bodies::labels,
};

/// A click this near a thin thing, in points, is on it.
pub(super) const REACH: f64 = 7.0;

pub(super) struct Hit {
    pub(super) id: Id,
    pub(super) body: Body,
    pub(super) fixed: bool,
    distance: f64,
}

/// The bodies within `reach` points: the nearest first, and among those under it, the one in front.
pub(super) fn bodies_at(pointer: &mut CanvasPointer, point: DVec2, reach: f64) -> Vec<Hit> {
    let reach = pointer.metres(reach);
    let mut bodies = pointer.world.query::<(&Id, &Body, Has<Static>)>();
    let hit = |(id, body, fixed): (&Id, &Body, bool)| {
        let distance = distance_to_body(body, point);
        (distance <= reach).then(|| Hit { id: *id, body: body.clone(), fixed, distance })
    };
    let mut hits: Vec<Hit> = bodies.iter(pointer.world).filter_map(hit).collect();
    hits.sort_by(|a, b| a.distance.total_cmp(&b.distance).then(a.fixed.cmp(&b.fixed)).then(b.id.cmp(&a.id)));
    hits
}

/// A hinge's pin comes before the body that it is in; that body comes before any other link.
pub(super) fn subject_at(pointer: &mut CanvasPointer, point: DVec2) -> Option<Subject> {
    let is_written_here = |plate: &egui::Rect| plate.contains(pointer.view.to_screen(point));
    if let Some((id, ..)) =
        labels::laid_out(pointer.ui.painter(), pointer.world).find(|(.., plate)| is_written_here(plate))
    {
        return Some(Subject::Part(id));
    }
    let body = bodies_at(pointer, point, REACH).into_iter().next();
    let is_on_moving_body = body.as_ref().is_some_and(|hit| hit.distance == 0.0 && !hit.fixed);
    let mut links = pointer.world.query::<(&Id, &Link)>();
    let in_front = links.iter(pointer.world).filter(|(_, link)| !is_on_moving_body || is_pin(link));
    let in_front = in_front.filter(|(_, link)| !link.is_broken && !link.is_seam);
    let distances = in_front.map(|(id, link)| {
        let route = route(pointer.world, link);
        let pieces = route.windows(2).map(|piece| distance_to_segment(point, piece[0], piece[1]));
        (*id, pieces.fold(f64::INFINITY, f64::min))
    });
    let link = distances.filter(|(_, distance)| *distance <= pointer.metres(REACH)).min_by(|a, b| a.1.total_cmp(&b.1));
    let (world, reach) = (&*pointer.world, pointer.metres(REACH));
    let with_id = |entity: Entity| world.get::<Id>(entity).copied().map(Subject::Part);
    let is_here = |marker: &Marker| {
        find::<Body>(world, marker.body).is_some_and(|(_, body)| body.to_world(marker.at).distance(point) <= reach)
    };
    let marker =
        census::each::<Marker>(world).find(|(_, marker)| is_here(marker)).and_then(|(entity, _)| with_id(entity));
    let track = || {
        nearest_track(world, point).filter(|(_, foot)| foot.distance(point) <= reach).map(|(id, _)| Subject::Part(id))
    };
    // Water is taken by its surface, so that a frame can be drawn under it.
    let is_at_surface =
        |Fluid { area: [min, max], .. }: &Fluid| distance_to_segment(point, min.with_y(max.y), *max) <= reach;
    let fluid = || with_id(census::each::<Fluid>(world).find(|(_, fluid)| is_at_surface(fluid))?.0);
    marker
        .or(link.map(|(id, _)| Subject::Link(id)))
        .or(body.map(|hit| Subject::Body(hit.id)))
        .or_else(track)
        .or_else(fluid)
}

fn is_pin(link: &Link) -> bool {
    matches!(links::type_of(&link.kind).hold, Hold::Pinned | Hold::OnTrack)
}

/// With its point that is nearest.
pub(super) fn nearest_track(world: &World, point: DVec2) -> Option<(Id, DVec2)> {
    let feet = census::each::<TrackCurve>(world)
        .filter_map(|(entity, curve)| Some((*world.get::<Id>(entity)?, curve.get()?.nearest(point).point)));
    feet.min_by(|a, b| a.1.distance(point).total_cmp(&b.1.distance(point)))
}

/// The points that a link runs through.
fn route(world: &World, link: &Link) -> Vec<DVec2> {
    match link_points(world, link)[..] {
        [a, b, a_over, b_over] => vec![a, a_over, b_over, b],
        [a, b] => vec![a, b],
        _ => vec![link.a.point(world); 2],
    }
}

/// Outlines what a click would take.
pub(super) fn highlight(pointer: &mut CanvasPointer, colour: Color32) {
    let stroke = Stroke::new(1.5, colour);
    let shape = match subject_at(pointer, pointer.point) {
        Some(Subject::Body(id)) => find::<Body>(pointer.world, id).map(|(_, body)| outline(pointer, body, stroke)),
        Some(Subject::Link(id)) => find::<Link>(pointer.world, id).map(|(_, link)| {
            let route: Vec<_> =
                route(pointer.world, link).into_iter().map(|point| pointer.view.to_screen(point)).collect();
            match is_pin(link) {
                true => egui::Shape::circle_stroke(route[0], 10.0, stroke),
                false => egui::Shape::line(route, Stroke::new(9.0, colour.gamma_multiply(0.35))),
            }
        }),
        Some(Subject::Part(id)) => {
            find::<TrackCurve>(pointer.world, id).and_then(|(_, curve)| curve.get()).map(|curve| {
                let line = curve.points().map(|point| pointer.view.to_screen(point)).collect();
                egui::Shape::line(line, Stroke::new(9.0, colour.gamma_multiply(0.35)))
            })
        }
        _ => None,
    };
    pointer.ui.painter().extend(shape);
}

pub(super) fn outline(pointer: &CanvasPointer, body: &Body, stroke: Stroke) -> egui::Shape {
    match body.shape {
        Shape::Circle(radius) => egui::Shape::circle_stroke(
            pointer.view.to_screen(body.position),
            (radius * pointer.view.scale()) as f32,
            stroke,
        ),
        _ => {
            let corners = body.shape.corners().into_iter().map(|corner| pointer.view.to_screen(body.to_world(corner)));
            egui::Shape::closed_line(corners.collect(), stroke)
        }
    }
}
