//! The handles on a selection: its turn, a body's velocity and a link's points.

use bevy::{math::DVec2, prelude::World};
use bevy_egui::egui::{Align2, FontId, Pos2, Rect, Stroke, vec2};

use super::{
    adjust,
    gesture::Gesture,
    pointer::{CanvasPointer, round_to},
};
use crate::{
    edit::{
        Selection, Set,
        bodies::{Bodies, MoveLinkPoint, OnePart, Place, bounds, distance_to_body, find, link_points},
    },
    physics::{
        Id, Playback,
        bodies::{Anchor, Body, Link, LinkKind, PreviousPose, Static, Track, TrackShape},
    },
    scene::{
        bodies::{body::VELOCITY, parts::TRACK_POINTS},
        property::Value,
    },
    text::{Phrase, Text, amount, digits, t, vector},
    ui::bodies::actions,
    view::{
        View2d,
        bodies::{Aids, VELOCITY_COLOUR},
        paint, palette,
    },
};

/// In points.
const RADIUS: f32 = 8.0;
/// A handle keeps this far from its body, in points, so that the body itself can still be dragged.
const CLEARANCE: f32 = 13.0;
/// Of a larger selection only so many bodies show their velocity.
const MOST_ARROWS: usize = 50;

pub(super) struct Handle {
    at: Pos2,
    role: Role,
}

enum Role {
    Turn,
    /// With the body's centre.
    Velocity(Id, DVec2),
    LinkPoint(Id, Link, usize),
    /// One of the points that a track runs through.
    TrackPoint(Id, Track, usize),
}

fn handles(world: &World) -> Vec<Handle> {
    let view = world.resource::<View2d>();
    let (selection, mut handles) = (world.resource::<Selection>(), Vec::new());
    if let Some([min, max]) = actions::selection_bounds(world) {
        let corner = view.to_screen(DVec2::new(min.x, max.y));
        handles.push(Handle { at: corner - vec2(CLEARANCE, CLEARANCE) * 0.7, role: Role::Turn });
    }
    if selection.0.len() != 1 {
        return handles;
    }
    for (id, _, body) in actions::selected_bodies(world).filter(|(_, entity, _)| world.get::<Static>(*entity).is_none())
    {
        let tip = body.position + body.velocity * Aids::arrow_time(world);
        handles.push(Handle { at: clear_of(view, body, tip), role: Role::Velocity(id, body.position) });
    }
    for (id, (_, link)) in selection.links().filter_map(|id| Some((id, find::<Link>(world, id)?))) {
        let is_hinge = matches!(link.kind, LinkKind::Hinge { .. });
        // A handle on a body's centre would be in the way of selecting that body.
        let is_centred =
            |index| [link.a, link.b].get(index).is_some_and(|end: &Anchor| end.body.is_some() && end.at == DVec2::ZERO);
        let points = link_points(world, link).into_iter().enumerate();
        for (index, point) in points.filter(|(index, _)| is_hinge || !is_centred(*index)) {
            handles.push(Handle { at: view.to_screen(point), role: Role::LinkPoint(id, *link, index) });
        }
    }
    for (id, (_, track)) in selection.parts().filter_map(|id| Some((id, find::<Track>(world, id)?))) {
        let TrackShape::Points(points) = &track.shape else { continue };
        for (index, point) in points.iter().enumerate().take(MOST_ARROWS) {
            handles.push(Handle {
                at: view.to_screen(track.position + *point),
                role: Role::TrackPoint(id, track.clone(), index),
            });
        }
    }
    handles.retain(|handle| handle.at.is_finite());
    handles
}

/// The tip of a velocity arrow, or a place off the body's corner while the arrow is too short to leave it.
fn clear_of(view: &View2d, body: &Body, tip: DVec2) -> Pos2 {
    let is_short = distance_to_body(body, tip) < f64::from(RADIUS) / view.scale();
    if is_short {
        view.to_screen(bounds(body)[1]) + vec2(CLEARANCE, -CLEARANCE) * 0.7
    } else {
        let (centre, tip) = (view.to_screen(body.position), view.to_screen(tip));
        tip + (tip - centre).normalized() * RADIUS
    }
}

/// Labels keep off them.
pub(in crate::ui::bodies) fn handle_places(world: &World) -> Vec<Rect> {
    handles(world).iter().map(|handle| Rect::from_center_size(handle.at, vec2(RADIUS, RADIUS) * 2.0)).collect()
}

pub(super) fn under_pointer(pointer: &CanvasPointer) -> Option<Handle> {
    handles(pointer.world).into_iter().rev().find(|handle| handle.at.distance(pointer.screen) <= RADIUS + 2.0)
}

pub(super) fn paint(pointer: &CanvasPointer) {
    let painter = pointer.ui.painter();
    let (aids, blend) = (pointer.world.resource::<Aids>(), pointer.world.resource::<Playback>().blend());
    for (_, entity, body) in actions::selected_bodies(pointer.world).take(MOST_ARROWS).filter(|_| !aids.velocities) {
        let centre = pointer.world.get::<PreviousPose>(entity).map_or(body.position, |pose| pose.blend(body, blend).0);
        let [from, to] =
            [centre, centre + body.velocity * Aids::arrow_time(pointer.world)].map(|end| pointer.view.to_screen(end));
        paint::arrow(painter, from, to, VELOCITY_COLOUR.now());
    }
    for Handle { at, role } in handles(pointer.world) {
        let (sign, colour) = match role {
            Role::Turn => ("↺", palette::ACCENT.now()),
            Role::LinkPoint(..) | Role::TrackPoint(..) => ("+", palette::ACCENT.now()),
            Role::Velocity(..) => ("v", VELOCITY_COLOUR.now()),
        };
        painter.circle(at, RADIUS, palette::PANEL.now(), Stroke::new(1.2, colour));
        painter.text(at, Align2::CENTER_CENTER, sign, FontId::proportional(12.0), colour);
    }
}

impl Handle {
    pub(super) fn hint(&self) -> Phrase {
        match self.role {
            Role::Turn => t!("handle-turn"),
            Role::Velocity(..) => t!("handle-velocity"),
            Role::LinkPoint(..) => t!("handle-link-point"),
            Role::TrackPoint(..) => t!("handle-track-point"),
        }
    }

    pub(super) fn drag(self, pointer: &mut CanvasPointer) -> Box<dyn Gesture> {
        match self.role {
            Role::Turn => turn(pointer),
            Role::Velocity(id, centre) => adjust::begin(pointer, move |pointer| aim(pointer, id, centre)),
            Role::LinkPoint(id, link, index) => adjust::begin(pointer, move |pointer| {
                let point = pointer.snapped();
                pointer.push(MoveLinkPoint::to(pointer.world, id, &link, index, point));
                amount(vector(point.x, point.y), "m")
            }),
            Role::TrackPoint(id, track, index) => adjust::begin(pointer, move |pointer| {
                let point = pointer.snapped();
                if let TrackShape::Points(points) = &track.shape {
                    // The two ends of a closed track move together.
                    let moved =
                        points.iter().map(|old| if *old == points[index] { point - track.position } else { *old });
                    pointer.push(Set::new(OnePart(id), TRACK_POINTS, Value::Points(moved.collect())));
                }
                amount(vector(point.x, point.y), "m")
            }),
        }
    }
}

fn turn(pointer: &mut CanvasPointer) -> Box<dyn Gesture> {
    let poses = actions::selected_poses(pointer.world);
    let pivot = actions::pivot(&poses);
    let lever = pointer.point - pivot;
    // One body snaps to round angles, and a group to round turns.
    let before = if let [(_, only)] = poses[..] { only.angle } else { 0.0 };
    adjust::begin(pointer, move |pointer| {
        let angle = pointer.snap_angle(before + lever.angle_to(pointer.point - pivot));
        pointer.push(Place::turned(&poses, pivot, angle - before));
        amount(angle.to_degrees(), "°")
    })
}

fn aim(pointer: &mut CanvasPointer, id: Id, centre: DVec2) -> Text {
    let seconds = Aids::arrow_time(pointer.world);
    let finest = if pointer.bench.snap { pointer.view.grid_step() } else { pointer.metres(4.0) };
    let step = 10_f64.powf((finest / seconds).log10().floor());
    let velocity = ((pointer.point - centre) / seconds).map(|part| round_to(part, step));
    pointer.push(Set::new(Bodies(vec![id]), VELOCITY, Value::Vector(velocity)));
    let [x, y, speed] = [velocity.x, velocity.y, velocity.length()].map(|part| digits(part, 4));
    t!("drag-velocity", velocity = vector(x, y), speed)
}
