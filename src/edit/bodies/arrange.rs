//! Moving and turning bodies by hand. Their links are refitted, so that nothing jumps on the next step.

use bevy::{ecs::entity::EntityHashMap, math::DVec2, prelude::*};

use super::{
    checks::{check_number, check_walls, has_run},
    lookup::find,
};
use crate::{
    edit::{action::Edit, refusal::Refusal},
    math,
    physics::{
        Id,
        bodies::{Anchor, Body, Link, Static},
    },
    scene::{
        bodies::rules,
        bodies::{
            body,
            links::{self, Hold},
        },
        property::Value,
    },
    text::{Text, t},
};

/// A link that is off by less than this share of its size keeps its length: a typed 1 m stays exactly 1 m.
const SAME_LENGTH: f64 = 1e-9;

/// Where a body is and how it is turned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    pub(crate) position: DVec2,
    pub(crate) angle: f64,
}

impl Pose {
    pub(crate) fn of(body: &Body) -> Self {
        Self { position: body.position, angle: body.angle }
    }

    pub(super) fn shifted(self, shift: DVec2) -> Self {
        Self { position: self.position + shift, ..self }
    }

    pub(super) fn turned(self, pivot: DVec2, turn: f64) -> Self {
        Self { position: pivot + math::unit_vector(turn).rotate(self.position - pivot), angle: self.angle + turn }
    }

    pub(super) fn given_to(self, body: &Body) -> Body {
        Body { position: self.position, angle: self.angle, ..body.clone() }
    }
}

/// Puts bodies where they are dragged. One body gets only a new position or only a new angle, and keeps the other at
/// the start. A group gets both, or it would come apart there.
pub(crate) struct Place {
    poses: Vec<(Id, Pose)>,
    sets_position: bool,
    sets_angle: bool,
}

impl Place {
    pub(crate) fn shifted(poses: &[(Id, Pose)], shift: DVec2) -> Self {
        let poses: Vec<_> = poses.iter().map(|(id, pose)| (*id, pose.shifted(shift))).collect();
        Self { sets_position: true, sets_angle: poses.len() > 1, poses }
    }

    /// One body turns about its centre.
    pub(crate) fn turned(poses: &[(Id, Pose)], pivot: DVec2, turn: f64) -> Self {
        let poses: Vec<_> = poses.iter().map(|(id, pose)| (*id, pose.turned(pivot, turn))).collect();
        Self { sets_position: poses.len() > 1, sets_angle: true, poses }
    }
}

impl Edit for Place {
    fn label(&self) -> Text {
        t!("edit-move").into()
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        let place = |(id, pose): &(Id, Pose)| {
            let (entity, body) = find::<Body>(world, *id)?;
            let position = if self.sets_position { pose.position } else { body.position };
            let angle = if self.sets_angle { pose.angle } else { body.angle };
            Some((entity, Pose { position, angle }.given_to(body)))
        };
        let bodies: Vec<_> = self.poses.iter().filter_map(place).collect();
        if bodies.is_empty() {
            return Err(Refusal::Gone);
        }
        check_places(world, &bodies)?;
        rearrange(world, &bodies, |_| false)
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(self.poses.as_slice())
    }
}

pub(super) fn check_places(world: &World, bodies: &[(Entity, Body)]) -> Result<(), Refusal> {
    bodies.iter().try_for_each(|(entity, body)| {
        body::POSITION.check(&Value::Vector(body.position), false)?;
        check_number(
            body::ANGLE.label,
            if has_run(world) { rules::ANGLE.after_a_run() } else { rules::ANGLE },
            body.angle,
        )?;
        check_walls(world, body.position, world.get::<Static>(*entity).is_some())
    })
}

/// Replaces some bodies, and refits the links on those that move, unless a link `is_kept`.
pub(super) fn rearrange(
    world: &mut World,
    bodies: &[(Entity, Body)],
    is_kept: impl Fn(Entity) -> bool,
) -> Result<(), Refusal> {
    let mut links = world.query::<(Entity, &Link)>();
    let has_moved = |(entity, new): &&(Entity, Body)| world.get::<Body>(*entity).map(Pose::of) != Some(Pose::of(new));
    let moved: EntityHashMap<&Body> = bodies.iter().filter(has_moved).map(|(entity, body)| (*entity, body)).collect();
    let was_moved = |end: Anchor| end.body.is_some_and(|body| moved.contains_key(&body));
    let body_at = |end: Anchor| end.body.and_then(|body| moved.get(&body).copied().or_else(|| world.get(body)));
    let refitted = (links.iter(world))
        .filter(|(entity, link)| (was_moved(link.a) || was_moved(link.b)) && !is_kept(*entity))
        .map(|(entity, link)| Ok((entity, refit(*link, [body_at(link.a), body_at(link.b)], was_moved(link.a))?)))
        .collect::<Result<Vec<_>, Refusal>>()?;
    for (entity, new) in bodies {
        world.get_mut::<Body>(*entity).map(|mut body| body.set_if_neq(new.clone()));
    }
    for (entity, link) in refitted {
        world.entity_mut(entity).insert(link);
    }
    Ok(())
}

/// Fits a link to the bodies at its ends, as its kind says. A pin goes with the end that leads.
pub(super) fn refit(mut link: Link, [on_a, on_b]: [Option<&Body>; 2], a_leads: bool) -> Result<Link, Refusal> {
    let point = |end: Anchor, body: Option<&Body>| body.map_or(end.at, |body| body.to_world(end.at));
    let (a, b) = (point(link.a, on_a), point(link.b, on_b));
    let (span, link_type) = (link.span(a, b), links::type_of(&link.kind));
    if link_type.hold == Hold::Pinned
        && span > SAME_LENGTH * on_a.or(on_b).map_or(0.0, |body| body.shape.bounding_radius())
    {
        let (follower, body, pin) = if a_leads { (&mut link.b, on_b, a) } else { (&mut link.a, on_a, b) };
        follower.at = body.map_or(pin, |body| body.to_local(pin));
    }
    if let Some(length) = link_type.length(&link.kind) {
        let fitted = (link_type.refitted)(length, span);
        link_type
            .set_length(&mut link.kind, if (fitted - length).abs() > SAME_LENGTH * length { fitted } else { length });
    }
    // A hinge's spring keeps its rest angle, as any spring keeps its length.
    if !link.torsion.needs_angle() {
        link = link.at_ease([(a, on_a), (b, on_b)].map(|(point, body)| (point, body.map_or(0.0, |body| body.angle))));
    }
    links::check(&link).map(|()| link).map_err(|cause| Refusal::LinkWouldNotFit { cause })
}
