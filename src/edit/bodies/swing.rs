//! What hangs from a link, and moves when the link gets a new length or angle.

use bevy::{
    ecs::entity::{EntityHashMap, EntityHashSet},
    math::DVec2,
    prelude::*,
};

use super::{
    arrange::{Pose, check_places, rearrange},
    checks::check_number,
};
use crate::{
    edit::refusal::Refusal,
    math,
    physics::{
        Id,
        bodies::{Anchor, Body, Link, Static},
    },
    scene::{
        bodies::links::{self, Hold},
        bodies::rules,
    },
    text::t,
};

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
        let link_type = Some(links::type_of(&link.kind))
            .filter(|link_type| matches!(link_type.hold, Hold::Rigid | Hold::Taut | Hold::Elastic))?;
        let wheels = link_type.wheels(&link.kind);
        let sides = [(link.b, *wheels.last().unwrap_or(&a), b), (link.a, *wheels.first().unwrap_or(&b), a)];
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
        let hanging = attached.into_iter().filter(|(.., kind)| links::type_of(kind).wheel_properties().is_empty());
        let mut swings = hanging.filter_map(|(id, link, _)| Some((id, Self::of(world, link)?)));
        swings.find(|(_, swing)| swing.load[0] == body && swing.is_free)
    }

    /// Counter-clockwise from straight down, in rad.
    pub(crate) fn angle_to(&self, point: DVec2) -> f64 {
        math::atan2(point.x - self.pivot.x, self.pivot.y - point.y)
    }

    pub(super) fn required(world: &mut World, link: Entity) -> Result<Self, Refusal> {
        Self::of(world, link).ok_or(Refusal::BothEndsFixed)
    }

    pub(super) fn release_at(&self, world: &mut World, angle: f64) -> Result<(), Refusal> {
        check_number(t!("link-release-angle"), rules::ANGLE, angle)?;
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

    pub(super) fn let_out(&self, world: &mut World, more: f64) -> Result<(), Refusal> {
        if more < -self.tip.distance(self.pivot) {
            return Err(Refusal::PastThePivot);
        }
        let shift = more * (self.tip - self.pivot).normalize_or(DVec2::NEG_Y);
        self.move_load(world, |pose| pose.shifted(shift))
    }

    fn move_load(&self, world: &mut World, motion: impl Fn(Pose) -> Pose) -> Result<(), Refusal> {
        let moved =
            |entity: &Entity| world.get::<Body>(*entity).map(|body| (*entity, motion(Pose::of(body)).given_to(body)));
        let bodies: Vec<_> = self.load.iter().filter_map(moved).collect();
        check_places(world, &bodies)?;
        rearrange(world, &bodies, |link| link == self.link)
    }
}
