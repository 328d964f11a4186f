//! Setting one property of a link. A new length or angle moves what hangs from it.

use bevy::{
    ecs::entity::{EntityHashMap, EntityHashSet},
    math::DVec2,
    prelude::*,
};

use super::{
    Pose,
    arrange::{in_frame_of, place, refit},
    check, check_vector, require,
};
use crate::{
    edit::{Edit, Scope},
    physics::{
        Id,
        bodies::{Anchor, Body, Link, LinkKind, Motor, Static},
    },
    scene::rules,
};

/// A rope within this fraction of its length counts as taut.
const TAUT: f64 = 1e-3;

/// A property of a [`Link`] with its new value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LinkField {
    /// Moves the load to suit, unless the link is a spring or a rope that stays slack.
    Length(f64),
    /// Moves the load until the ends are this far apart: stretches a spring or slackens a rope.
    Span(f64),
    /// Swings the load to this angle, counter-clockwise from straight down, and leaves it at rest.
    ReleaseAngle(f64),
    Stiffness(f64),
    Damping(f64),
    Motor(Option<Motor>),
    /// Moves one of [`LinkField::points`], within the frame of the body that it is on.
    Point(usize, DVec2),
}

impl LinkField {
    /// The points that define a link: its ends, then a pulley's wheels. A hinge has only its pin.
    pub(crate) fn points(world: &World, link: &Link) -> Vec<DVec2> {
        let (a, b) = (link.a.point(world), link.b.point(world));
        match link.kind {
            LinkKind::Hinge { .. } => vec![a],
            LinkKind::Pulley { a_over, b_over, .. } => vec![a, b, a_over, b_over],
            _ => vec![a, b],
        }
    }

    /// Moves one of those to a world point.
    pub(crate) fn point_at(world: &World, link: &Link, index: usize, point: DVec2) -> Self {
        Self::Point(index, [link.a, link.b].get(index).map_or(point, |end| in_frame_of(world, *end, point)))
    }
}

pub(crate) struct SetLink {
    pub(crate) id: Id,
    pub(crate) field: LinkField,
}

impl Edit for SetLink {
    fn label(&self) -> &'static str {
        match self.field {
            LinkField::Length(_) => "Set length",
            LinkField::Span(_) => "Set distance",
            LinkField::ReleaseAngle(_) => "Set release angle",
            LinkField::Stiffness(_) => "Set stiffness",
            LinkField::Damping(_) => "Set damping",
            LinkField::Motor(_) => "Set motor",
            LinkField::Point(..) => "Move link",
        }
    }

    fn scope(&self) -> Scope {
        Scope::Setting
    }

    fn apply(&self, world: &mut World) -> Result<(), String> {
        let (entity, &before) = require::<Link>(world, self.id)?;
        let span = before.span(before.a.point(world), before.b.point(world));
        let mut link = before;
        let mut new_span = None;
        match (self.field, &mut link.kind) {
            (LinkField::Length(new), LinkKind::Spring { length, .. }) => *length = new,
            (LinkField::Length(new), LinkKind::Rod { length }) => (*length, new_span) = (new, Some(new)),
            (LinkField::Length(new), LinkKind::Rope { length } | LinkKind::Pulley { length, .. }) => {
                new_span = (new < span || span >= *length * (1.0 - TAUT)).then_some(new);
                *length = new;
            }
            (LinkField::Span(new), LinkKind::Spring { .. }) => new_span = Some(new),
            (LinkField::Span(new), LinkKind::Rope { length }) => (*length, new_span) = (length.max(new), Some(new)),
            (LinkField::ReleaseAngle(angle), _) => return Swing::required(world, entity)?.release_at(world, angle),
            (LinkField::Stiffness(new), LinkKind::Spring { stiffness, .. }) => *stiffness = new,
            (LinkField::Damping(new), LinkKind::Spring { damping, .. }) => *damping = new,
            (LinkField::Motor(new), LinkKind::Hinge { motor }) => *motor = new,
            (LinkField::Point(index, point), _) => link = with_point(world, before, index, point),
            _ => return Err("This kind of link has no such setting.".to_owned()),
        }
        check_link(&link)?;
        if let Some(new_span) = new_span {
            check("The distance", rules::LENGTH, new_span)?;
            Swing::required(world, entity)?.let_out(world, new_span - span)?;
        }
        world.entity_mut(entity).insert(link);
        Ok(())
    }
}

fn with_point(world: &World, mut link: Link, index: usize, point: DVec2) -> Link {
    match (index, &mut link.kind) {
        (2, LinkKind::Pulley { a_over, .. }) => *a_over = point,
        (3, LinkKind::Pulley { b_over, .. }) => *b_over = point,
        (0, _) => link.a.at = point,
        _ => link.b.at = point,
    }
    refit(world, link, index == 0)
}

/// A link seen as a pendulum: a pivot, and the load that hangs from it.
pub(crate) struct Swing {
    link: Entity,
    pub(crate) pivot: DVec2,
    /// Where the link holds the load.
    pub(crate) tip: DVec2,
    /// The body at the tip, then all that hangs from that.
    load: Vec<Entity>,
    /// Whether nothing else holds the load.
    is_free: bool,
}

impl Swing {
    /// `None` for a hinge, and for a link whose ends are both fixed.
    pub(crate) fn of(world: &mut World, entity: Entity) -> Option<Self> {
        let link = *world.get::<Link>(entity)?;
        let (a, b) = (link.a.point(world), link.b.point(world));
        let sides = match link.kind {
            LinkKind::Hinge { .. } => return None,
            LinkKind::Pulley { a_over, b_over, .. } => [(link.b, b_over, b), (link.a, a_over, a)],
            _ => [(link.b, a, b), (link.a, b, a)],
        };
        let mut neighbours = EntityHashMap::<Vec<Anchor>>::new();
        for (_, other) in world.query::<(Entity, &Link)>().iter(world).filter(|(other, _)| *other != entity) {
            for (here, there) in [(other.a, other.b), (other.b, other.a)] {
                if let Some(body) = here.body {
                    neighbours.entry(body).or_default().push(there);
                }
            }
        }
        let movable = |anchor: Anchor| anchor.body.filter(|body| world.get::<Static>(*body).is_none());
        let hanging_freely = |end: Anchor| {
            let mut load = vec![movable(end)?];
            let mut seen: EntityHashSet = load.iter().copied().collect();
            let mut next = 0;
            while let Some(body) = load.get(next) {
                for neighbour in neighbours.get(body).into_iter().flatten() {
                    let neighbour = movable(*neighbour)?;
                    load.extend(seen.insert(neighbour).then_some(neighbour));
                }
                next += 1;
            }
            let is_loop = [link.a, link.b].iter().all(|end| end.body.is_some_and(|body| seen.contains(&body)));
            (!is_loop).then_some(load)
        };
        let first_side = |is_free, load_at: &dyn Fn(Anchor) -> Option<Vec<Entity>>| {
            sides
                .iter()
                .find_map(|&(end, pivot, tip)| Some(Self { link: entity, pivot, tip, load: load_at(end)?, is_free }))
        };
        first_side(true, &hanging_freely).or_else(|| first_side(false, &|end| Some(vec![movable(end)?])))
    }

    /// The rod, rope or spring that a body hangs from, with nothing else to hold it.
    pub(crate) fn holding(world: &mut World, body: Entity) -> Option<(Id, Self)> {
        let mut links = world.query::<(&Id, Entity, &Link)>();
        let attached = links.iter(world).filter(|(.., link)| [link.a.body, link.b.body].contains(&Some(body)));
        // A body in a chain has two links. One with more is part of a frame, and does not swing.
        let attached: Vec<_> = attached.take(3).map(|(id, entity, link)| (*id, entity, link.kind)).collect();
        if attached.len() > 2 {
            return None;
        }
        let hanging = attached.into_iter().filter(|(.., kind)| !matches!(kind, LinkKind::Pulley { .. }));
        let mut swings = hanging.filter_map(|(id, link, _)| Some((id, Self::of(world, link)?)));
        swings.find(|(_, swing)| swing.load[0] == body && swing.is_free)
    }

    /// Counter-clockwise from straight down, in rad.
    pub(crate) fn angle_to(&self, point: DVec2) -> f64 {
        (point.x - self.pivot.x).atan2(self.pivot.y - point.y)
    }

    fn required(world: &mut World, link: Entity) -> Result<Self, String> {
        Self::of(world, link).ok_or_else(|| "Neither end of this link can move.".to_owned())
    }

    fn release_at(&self, world: &mut World, angle: f64) -> Result<(), String> {
        check("The angle", rules::ANGLE, angle)?;
        let turn = angle - self.angle_to(self.tip);
        self.move_load(world, |pose| {
            // A bob that is held by its centre has no reason to turn.
            let is_bob = self.load.len() == 1 && pose.position == self.tip;
            let swung = pose.turned(self.pivot, turn);
            if is_bob { Pose { angle: pose.angle, ..swung } } else { swung }
        })?;
        for entity in &self.load {
            if let Some(mut body) = world.get_mut::<Body>(*entity) {
                (body.velocity, body.spin) = (DVec2::ZERO, 0.0);
            }
        }
        Ok(())
    }

    fn let_out(&self, world: &mut World, more: f64) -> Result<(), String> {
        if more < -self.tip.distance(self.pivot) {
            return Err("That is too short: the load would pass the pulley.".to_owned());
        }
        let shift = more * (self.tip - self.pivot).normalize_or(DVec2::NEG_Y);
        self.move_load(world, |pose| pose.shifted(shift))
    }

    fn move_load(&self, world: &mut World, motion: impl Fn(Pose) -> Pose) -> Result<(), String> {
        let moved = |entity: &Entity| Some((*entity, motion(Pose::of(world.get::<Body>(*entity)?))));
        let poses: Vec<_> = self.load.iter().filter_map(moved).collect();
        place(world, &poses, Some(self.link))
    }
}

pub(super) fn length_mut(kind: &mut LinkKind) -> Option<&mut f64> {
    match kind {
        LinkKind::Rod { length }
        | LinkKind::Rope { length }
        | LinkKind::Spring { length, .. }
        | LinkKind::Pulley { length, .. } => Some(length),
        LinkKind::Hinge { .. } => None,
    }
}

pub(super) fn check_link(link: &Link) -> Result<(), String> {
    let check_point = |point| check_vector("The position", rules::POSITION, point);
    check_point(link.a.at).and(check_point(link.b.at))?;
    match link.kind {
        LinkKind::Rod { length } | LinkKind::Rope { length } => check("The length", rules::TAUT_LENGTH, length),
        LinkKind::Spring { length, stiffness, damping } => check("The length", rules::LENGTH, length)
            .and(check("The stiffness", rules::STIFFNESS, stiffness))
            .and(check("The damping", rules::DAMPING, damping)),
        LinkKind::Hinge { motor: None } => Ok(()),
        LinkKind::Hinge { motor: Some(motor) } => check("The motor's speed", rules::SPIN, motor.speed).and(check(
            "The torque",
            rules::TORQUE,
            motor.max_torque,
        )),
        LinkKind::Pulley { length, a_over, b_over } => {
            check("The length", rules::TAUT_LENGTH, length).and(check_point(a_over)).and(check_point(b_over))
        }
    }
}
