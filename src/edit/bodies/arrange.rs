//! Moving and turning a body by hand. Its links are refitted, so that nothing jumps on the next step.

use bevy::{ecs::entity::EntityHashMap, math::DVec2, prelude::*};

use super::{
    checks::{check_number, check_walls, has_run},
    lookup::require,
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

/// Puts a body where it is dragged. What is not given stays as it is, at the start too.
pub(crate) struct Place {
    pub(crate) id: Id,
    pub(crate) position: Option<DVec2>,
    pub(crate) angle: Option<f64>,
}

impl Place {
    pub(crate) fn at(id: Id, position: DVec2) -> Self {
        Self { id, position: Some(position), angle: None }
    }

    pub(crate) fn turned_to(id: Id, angle: f64) -> Self {
        Self { id, position: None, angle: Some(angle) }
    }
}

impl Edit for Place {
    fn label(&self) -> Text {
        t!("edit-move").into()
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        let (entity, body) = require::<Body>(world, self.id)?;
        let pose = Pose { position: self.position.unwrap_or(body.position), angle: self.angle.unwrap_or(body.angle) };
        let bodies = [(entity, pose.given_to(body))];
        check_places(world, &bodies)?;
        rearrange(world, &bodies, |_| false)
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
