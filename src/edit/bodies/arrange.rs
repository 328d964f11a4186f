//! Moving and turning bodies by hand.

use bevy::{ecs::entity::EntityHashSet, math::DVec2, prelude::*};

use super::{body_field::check_position, check, find};
use crate::{
    edit::{Edit, Scope},
    physics::{
        Id,
        bodies::{Anchor, Body, Link, LinkKind, Static},
    },
    scene::rules,
};

/// A link that is off by less than this, in m, keeps its length: a typed 1 m stays exactly 1 m.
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

    pub(crate) fn shifted(self, shift: DVec2) -> Self {
        Self { position: self.position + shift, ..self }
    }

    pub(crate) fn turned(self, pivot: DVec2, turn: f64) -> Self {
        Self { position: pivot + DVec2::from_angle(turn).rotate(self.position - pivot), angle: self.angle + turn }
    }
}

/// Puts bodies where they are dragged or typed. Their links are refitted, so that nothing jumps on the next step.
pub(crate) struct Place(pub(crate) Vec<(Id, Pose)>);

impl Edit for Place {
    fn label(&self) -> &'static str {
        "Move"
    }

    fn scope(&self) -> Scope {
        Scope::Setting
    }

    fn apply(&self, world: &mut World) -> Result<(), String> {
        let resolve = |(id, pose): &(Id, Pose)| Some((find::<Body>(world, *id)?.0, *pose));
        let poses: Vec<_> = self.0.iter().filter_map(resolve).collect();
        place(world, &poses, None)
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(self.0.as_slice())
    }
}

/// Moves bodies and refits every link on them but the one that is `kept`.
pub(super) fn place(world: &mut World, poses: &[(Entity, Pose)], kept: Option<Entity>) -> Result<(), String> {
    for (entity, pose) in poses {
        check_position(world, pose.position, world.get::<Static>(*entity).is_some())?;
        check("The angle", rules::ANGLE, pose.angle)?;
    }
    for (entity, pose) in poses {
        if let Some(mut body) = world.get_mut::<Body>(*entity) {
            (body.position, body.angle) = (pose.position, pose.angle);
        }
    }
    let moved: EntityHashSet = poses.iter().map(|(entity, _)| *entity).collect();
    let was_moved = |anchor: Anchor| anchor.body.is_some_and(|body| moved.contains(&body));
    let mut links = world.query::<(Entity, &Link)>();
    let strained =
        links.iter(world).filter(|(entity, link)| Some(*entity) != kept && (was_moved(link.a) || was_moved(link.b)));
    let refitted: Vec<_> = strained.map(|(entity, link)| (entity, refit(world, *link, was_moved(link.a)))).collect();
    for (entity, link) in refitted {
        world.entity_mut(entity).insert(link);
    }
    Ok(())
}

/// A rod or pulley takes the length between its ends, a rope lets out what it must, and a spring stretches.
/// A hinge's pin goes with the end that leads.
pub(super) fn refit(world: &World, mut link: Link, a_leads: bool) -> Link {
    let (a, b) = (link.a.point(world), link.b.point(world));
    let span = link.span(a, b);
    match &mut link.kind {
        LinkKind::Rod { length } | LinkKind::Pulley { length, .. } if (span - *length).abs() > SAME_LENGTH => {
            *length = span;
        }
        LinkKind::Rope { length } if span - *length > SAME_LENGTH => *length = span,
        LinkKind::Hinge { .. } if span > SAME_LENGTH => {
            let (follower, pin) = if a_leads { (&mut link.b, a) } else { (&mut link.a, b) };
            follower.at = in_frame_of(world, *follower, pin);
        }
        _ => {}
    }
    link
}

/// A world point in the frame of an anchor's body.
pub(super) fn in_frame_of(world: &World, anchor: Anchor, point: DVec2) -> DVec2 {
    anchor.body.and_then(|body| world.get::<Body>(body)).map_or(point, |body| body.to_local(point))
}
