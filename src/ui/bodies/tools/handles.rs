//! The handles on a selection: its turn and size, a body's velocity and a link's points.

use bevy::{
    math::DVec2,
    prelude::{Entity, World},
};
use bevy_egui::egui::{Align2, FontId, Pos2, Rect, Stroke, StrokeKind, vec2};

use super::{
    adjust,
    gesture::Gesture,
    moving,
    pointer::{CanvasPointer, round_to},
    resize,
};
use crate::{
    edit::{
        Selection, Set,
        bodies::{
            Bodies, Mapping, MoveLinkPoint, OnePart, Place, Reshape, bounds, distance_to_body, find, link_points,
        },
    },
    physics::{
        Id, Playback,
        bodies::{Anchor, Body, Link, LinkKind, PreviousPose, Static, Track, TrackShape},
        census,
    },
    scene::{
        bodies::{body::VELOCITY, parts::TRACK_POINTS},
        prediction::Subject,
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
/// Half the side of a handle that resizes, in points.
const GRIP: f32 = 3.5;
/// A round handle keeps this far from its body, in points, and so clear of those.
const CLEARANCE: f32 = 28.0;
/// Of a larger selection only so many bodies show their velocity.
const MOST_ARROWS: usize = 50;

pub(super) struct Handle {
    at: Pos2,
    role: Role,
}

enum Role {
    Turn,
    /// Moves the selection with the fixed points that it hangs from.
    Carry,
    /// With its side or corner.
    Resize(DVec2),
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
        if hangs(world) {
            handles.push(Handle { at: view.to_screen(min) + vec2(-CLEARANCE, CLEARANCE) * 0.7, role: Role::Carry });
        }
        handles.extend(resize::grips(world).into_iter().map(|(at, side)| Handle { at, role: Role::Resize(side) }));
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

/// Whether a selected body is linked to a fixed point by a link that is not selected too.
fn hangs(world: &World) -> bool {
    let selection = &world.resource::<Selection>().0;
    let is_selected = |entity: Entity| Subject::of(world.entity(entity)).is_some_and(|it| selection.contains(&it));
    let is_fixed = |end: Anchor| end.body.is_none_or(|body| world.get::<Static>(body).is_some() && !is_selected(body));
    census::each::<Link>(world).any(|(entity, link)| {
        let has_wheels = matches!(link.kind, LinkKind::Pulley { .. });
        let holds = |(near, far): (Anchor, Anchor)| near.body.is_some_and(is_selected) && (has_wheels || is_fixed(far));
        [(link.a, link.b), (link.b, link.a)].into_iter().any(holds) && !is_selected(entity)
    })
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
    handles(pointer.world).into_iter().rev().find(|handle| {
        handle.at.distance(pointer.screen)
            <= if matches!(handle.role, Role::Resize(_)) { 2.0 * GRIP } else { RADIUS + 2.0 }
    })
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
            Role::Resize(_) => {
                let (square, pen) =
                    (Rect::from_center_size(at, vec2(GRIP, GRIP) * 2.0), Stroke::new(1.2, palette::ACCENT.now()));
                painter.rect(square, 0.0, palette::PANEL.now(), pen, StrokeKind::Middle);
                continue;
            }
            Role::Carry => ("↔", palette::ACCENT.now()),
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
            Role::Carry => t!("handle-carry"),
            Role::Resize(_) => t!("handle-resize"),
            Role::Velocity(..) => t!("handle-velocity"),
            Role::LinkPoint(..) => t!("handle-link-point"),
            Role::TrackPoint(..) => t!("handle-track-point"),
        }
    }

    pub(super) fn drag(self, pointer: &mut CanvasPointer) -> Option<Box<dyn Gesture>> {
        Some(match self.role {
            Role::Turn => turn(pointer)?,
            Role::Carry => moving::carry(pointer, actions::whole_selection(pointer.world)?, None),
            Role::Resize(side) => resize::begin(pointer, side)?,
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
        })
    }
}

fn turn(pointer: &mut CanvasPointer) -> Option<Box<dyn Gesture>> {
    let group = actions::bare_selection(pointer.world)?;
    let (pivot, lone) = (group.pivot(), group.lone_body().map(|(id, body)| (id, body.angle)));
    let lever = pointer.point - pivot;
    Some(adjust::begin(pointer, move |pointer| {
        // One body snaps to round angles, and a group to round turns.
        let angle = pointer.snap_angle(lone.map_or(0.0, |(_, before)| before) + lever.angle_to(pointer.point - pivot));
        match lone {
            Some((id, _)) => pointer.push(Place::turned_to(id, angle)),
            None => pointer.push(Reshape(group.clone(), Mapping::turning(pivot, angle))),
        }
        amount(angle.to_degrees(), "°")
    }))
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
