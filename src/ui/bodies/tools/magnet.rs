//! What is placed catches on what is near: a point on a corner or a face, a block on a slope, a ball on its neighbours.

use bevy::{math::DVec2, prelude::*};

use super::pointer::CanvasPointer;
use crate::{
    edit::bodies::{Face, Group, Pose, bounds, boxes_meet, faces, faces_of, reach},
    physics::{
        Id, Ids, Playback,
        bodies::{Body, Environment, Link, Shape, Static},
        census,
    },
};

/// How far it reaches, in points.
const PULL: f64 = 9.0;
/// A face whose normal rises at least this much is one to lie on.
const RISING: f64 = 0.1;
/// Faces that differ by less than this, in rad, are parallel.
const PARALLEL: f64 = 0.03;
/// A ball between two neighbours is moved to each in turn so often.
const ROUNDS: usize = 100;
/// A ready part that is put down this far into a floor, in points, is lifted onto it.
const DEEPEST_LANDING: f64 = 40.0;

/// In m. It is zero while the magnet is off.
pub(super) fn pull(pointer: &CanvasPointer) -> f64 {
    if pointer.bench.has_magnet { pointer.metres(PULL) } else { 0.0 }
}

/// The outlines around a place.
#[derive(Default)]
pub(super) struct Neighbours {
    pub(super) faces: Vec<Face>,
    /// Centres and radii.
    balls: Vec<(DVec2, f64)>,
}

impl Neighbours {
    /// Those that reach into a box. What flies past while the scene runs is left out.
    pub(super) fn of(pointer: &CanvasPointer, [min, max]: [DVec2; 2], ignores: &dyn Fn(Entity) -> bool) -> Self {
        let (world, pull, mut near) = (&*pointer.world, pull(pointer), Self::default());
        if pull == 0.0 {
            return near;
        }
        let is_still = |entity| world.resource::<Playback>().paused || world.get::<Static>(entity).is_some();
        for (_, body) in census::each::<Body>(world).filter(|(entity, body)| {
            is_still(*entity) && boxes_meet(bounds(body), [min - pull, max + pull]) && !ignores(*entity)
        }) {
            match body.shape {
                Shape::Circle(radius) => near.balls.push((body.position, radius)),
                _ => near.faces.extend(faces(body)),
            }
        }
        if let Some(walls) = world.resource::<Environment>().walls {
            near.faces.extend(faces_of(&[
                walls.min,
                walls.min.with_y(walls.max.y),
                walls.max,
                walls.max.with_y(walls.min.y),
            ]));
        }
        near
    }
}

/// The pointer's place: on a corner or a face that is near, or else on the grid.
pub(super) fn point(pointer: &CanvasPointer) -> DVec2 {
    let (near, free) = (Neighbours::of(pointer, [pointer.point; 2], &|_| false), pointer.snapped());
    let corner = nearest(pointer, near.faces.iter().map(|face| face.0[0]));
    let on_face = || {
        let mut faces = near.faces.iter();
        Some(faces.find(|face| face.nearest(pointer.point).distance(pointer.point) <= pull(pointer))?.nearest(free))
    };
    corner.or_else(on_face).unwrap_or(free)
}

/// Of some points, the nearest to the pointer that is within reach.
pub(super) fn nearest(pointer: &CanvasPointer, points: impl Iterator<Item = DVec2>) -> Option<DVec2> {
    let distance = |point: &DVec2| point.distance(pointer.point);
    points.filter(|point| distance(point) < pull(pointer)).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// Straight above or beside another point, if it nearly is.
pub(super) fn aligned(pointer: &CanvasPointer, point: DVec2, other: DVec2) -> DVec2 {
    let is_near = (point - other).abs().cmplt(DVec2::splat(pull(pointer)));
    if is_near.all() { point } else { DVec2::select(is_near, other, point) }
}

/// Where a body comes to lie. `own` is its id, if it is in the scene already; it ignores what it is linked to.
pub(super) fn settled(pointer: &CanvasPointer, body: &Body, own: Option<Id>) -> Pose {
    let own = own.and_then(|id| pointer.world.resource::<Ids>().entity(id));
    let links = census::each::<Link>(pointer.world).map(|(_, link)| [link.a.body, link.b.body]);
    let linked: Vec<Entity> =
        links.filter(|ends| own.is_some() && ends.contains(&own)).flatten().chain([own]).flatten().collect();
    let radius = body.shape.bounding_radius();
    let near = Neighbours::of(pointer, [body.position - radius, body.position + radius], &|it| linked.contains(&it));
    match body.shape {
        Shape::Circle(_) => Pose { position: touching(&near, body.position, radius, pull(pointer)), angle: body.angle },
        _ => lying(&near, body, pull(pointer)),
    }
}

/// A ball that is put well into another body is meant to be there, as a wheel is.
fn touching(near: &Neighbours, mut centre: DVec2, radius: f64, pull: f64) -> DVec2 {
    let (start, pull) = (centre, pull.min(radius / 2.0));
    let outer_faces = near.faces.iter().filter(|face| face.height_of(start) > 0.0).map(|face| (*face, radius));
    let balls = near.balls.iter().map(|(other, its_radius)| (Face([*other; 2]), radius + its_radius));
    let gap = |centre: DVec2, (face, apart): &(Face, f64)| (face.nearest(centre).distance(centre) - apart).abs();
    let mut contacts: Vec<_> = outer_faces.chain(balls).filter(|it| gap(start, it) < pull).collect();
    contacts.sort_by(|a, b| gap(start, a).total_cmp(&gap(start, b)));
    let touch = |centre: DVec2, (face, apart): &(Face, f64)| {
        face.nearest(centre) + *apart * (centre - face.nearest(centre)).normalize_or(DVec2::Y)
    };
    let Some(first) = contacts.first() else { return start };
    for second in &contacts[1..] {
        let between = (0..ROUNDS).fold(start, |centre, _| touch(touch(centre, second), first));
        if gap(between, second) < 1e-9 * radius && between.distance(start) < 2.0 * pull {
            return between;
        }
    }
    // Beside another ball it is level with that, if it nearly is.
    if let Face([other, _]) = first.0
        && first.0.way() == DVec2::ZERO
    {
        centre = DVec2::select((centre - other).abs().cmplt(DVec2::splat(pull)), other, centre);
    }
    touch(centre, first)
}

/// Flat on a slope that is as long as the body, and then against a face beside it.
fn lying(near: &Neighbours, body: &Body, pull: f64) -> Pose {
    let mut body = body.clone();
    let own_face_on = |body: &Body, normal: DVec2| {
        faces(body).into_iter().min_by(|a, b| a.normal().dot(normal).total_cmp(&b.normal().dot(normal)))
    };
    let on = |face: &Face| {
        let (normal, height) = (face.normal(), face.height_of(body.position));
        let own = own_face_on(&body, normal)?;
        let has_room = face.way().length() >= own.way().length() && (0.0..=1.0).contains(&face.share_at(body.position));
        let is_near = height > 0.0 && height < reach(&body, -normal) + pull;
        let position = body.position - normal * (height + own.height_of(body.position));
        let pose = Pose { position, angle: body.angle + own.normal().angle_to(-normal) };
        (normal.y > RISING && has_room && is_near).then_some((pose, normal))
    };
    let way = |pose: &Pose| pose.position.distance(body.position);
    let support = near.faces.iter().filter_map(on).min_by(|a, b| way(&a.0).total_cmp(&way(&b.0)));
    if let Some((pose, _)) = support {
        (body.position, body.angle) = (pose.position, if pose.angle.abs() < 1e-12 { 0.0 } else { pose.angle });
    }
    let beside = |face: &Face| {
        let (normal, own) = (face.normal(), own_face_on(&body, face.normal())?);
        let shares = own.0.map(|corner| face.share_at(corner));
        let is_opposite = own.normal().angle_to(-normal).abs() < PARALLEL && shares[0] > 0.0 && shares[1] < 1.0;
        let gap = face.height_of(body.position) - reach(&body, -normal);
        let keeps_support = support.is_none_or(|(_, up)| up.dot(normal).abs() < 1e-9);
        (is_opposite && keeps_support && gap.abs() < pull).then_some(-normal * gap)
    };
    let nudge = near.faces.iter().filter_map(beside).min_by(|a, b| a.length().total_cmp(&b.length()));
    Pose { position: body.position + nudge.unwrap_or_default(), angle: body.angle }
}

/// A group's shift, changed so that it stands on a level face that it is near or sunk into.
pub(super) fn landed(pointer: &CanvasPointer, group: &Group, shift: DVec2, is_in_scene: bool) -> DVec2 {
    let [min, max] = group.bounds.map(|corner| corner + shift);
    let is_member = |entity| is_in_scene && group.member(pointer.world.get::<Id>(entity).copied()).is_some();
    let (near, deepest) = (
        Neighbours::of(pointer, [min - DVec2::Y * pointer.metres(DEEPEST_LANDING), max], &is_member),
        pointer.metres(DEEPEST_LANDING).min((max.y - min.y) / 2.0),
    );
    // A new part also drops onto a floor from that far.
    let highest = if is_in_scene { pull(pointer) } else { deepest };
    let level =
        near.faces.iter().filter(|face| face.normal().y > 1.0 - 1e-12 && face.0[1].x < max.x && face.0[0].x > min.x);
    let lifts = level.map(|face| face.0[0].y - min.y).filter(|lift| (-highest..deepest).contains(lift));
    shift + DVec2::Y * lifts.reduce(f64::max).unwrap_or(0.0)
}
