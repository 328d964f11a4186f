//! The edits of one link.

use bevy::{math::DVec2, prelude::*};

use super::{
    arrange::refit,
    checks::check_number,
    lookup::{find, owner, require},
    swing::Swing,
};
use crate::{
    edit::{
        action::Edit,
        refusal::Refusal,
        set::{Change, Target},
    },
    physics::{
        Id,
        bodies::{Anchor, Body, Link, LinkKind},
    },
    scene::{
        bodies::links::{self, Hold},
        bodies::rules,
    },
    text::{Text, t},
};

/// A rope within this fraction of its length counts as taut.
const TAUT: f64 = 1e-3;

pub(crate) fn is_taut(span: f64, length: f64) -> bool {
    span >= length * (1.0 - TAUT)
}

fn span(world: &World, link: &Link) -> f64 {
    link.span(link.a.point(world), link.b.point(world))
}

/// Replaces a link, after moving its load until the ends are `apart` by so much.
fn replace(world: &mut World, entity: Entity, link: Link, apart: Option<f64>) -> Result<(), Refusal> {
    links::check(&link)?;
    if let Some(apart) = apart {
        let more = apart - span(world, &link);
        Swing::required(world, entity)?.let_out(world, more)?;
    }
    world.entity_mut(entity).insert(link);
    Ok(())
}

/// A link as a target for its properties. A new length moves the load, unless it is a spring's or leaves a rope slack.
#[derive(Clone)]
pub(crate) struct OneLink(pub(crate) Id);

impl Target for OneLink {
    type Item = LinkKind;

    fn item(&self, world: &mut World) -> Option<LinkKind> {
        find::<Link>(world, self.0).map(|(_, link)| link.kind)
    }

    fn owner(&self, world: &World) -> Option<String> {
        owner(world, "link", self.0)
    }

    fn change(&self, world: &mut World, change: Change<LinkKind>) -> Result<(), Refusal> {
        let (entity, &old) = require::<Link>(world, self.0)?;
        let (mut new, link_type, span) = (old, links::type_of(&old.kind), span(world, &old));
        change(&mut new.kind)?;
        let lengths = link_type.length(&old.kind).zip(link_type.length(&new.kind)).filter(|(old, new)| old != new);
        let apart = lengths.and_then(|(old, new)| match link_type.hold {
            Hold::Rigid => Some(new),
            Hold::Taut => (new < span || is_taut(span, old)).then_some(new),
            Hold::Elastic | Hold::Pinned | Hold::Wound | Hold::OnTrack => None,
        });
        replace(world, entity, new, apart)
    }
}

/// A link as a target for the properties that reach beyond its kind.
#[derive(Clone)]
pub(crate) struct WholeLink(pub(crate) Id);

impl Target for WholeLink {
    type Item = Link;

    fn item(&self, world: &mut World) -> Option<Link> {
        find::<Link>(world, self.0).map(|(_, link)| *link)
    }

    fn owner(&self, world: &World) -> Option<String> {
        owner(world, "link", self.0)
    }

    fn change(&self, world: &mut World, change: Change<Link>) -> Result<(), Refusal> {
        let (entity, &(mut link)) = require::<Link>(world, self.0)?;
        if matches!(link.kind, LinkKind::Hinge { .. }) && !link.torsion.needs_angle() {
            link.torsion.rest_angle = link.a.angle(world) - link.b.angle(world);
        }
        change(&mut link)?;
        replace(world, entity, link, None)
    }
}

/// Moves the load until the ends are this far apart: stretches a spring, or slackens a rope.
pub(crate) struct Stretch {
    pub(crate) link: Id,
    pub(crate) span: f64,
}

impl Edit for Stretch {
    fn label(&self) -> Text {
        t!("edit-set", property = t!("link-span"))
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        check_number(t!("link-span"), rules::LENGTH, self.span)?;
        let (entity, &(mut link)) = require::<Link>(world, self.link)?;
        let link_type = links::type_of(&link.kind);
        if let Some(length) = link_type.length(&link.kind) {
            link_type.set_length(&mut link.kind, (link_type.refitted)(length, self.span));
        }
        replace(world, entity, link, Some(self.span))
    }
}

/// Swings the load to this angle, counter-clockwise from straight down, and leaves it at rest.
pub(crate) struct Release {
    pub(crate) link: Id,
    pub(crate) angle: f64,
}

impl Edit for Release {
    fn label(&self) -> Text {
        t!("edit-set", property = t!("link-release-angle"))
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        let (entity, _) = require::<Link>(world, self.link)?;
        Swing::required(world, entity)?.release_at(world, self.angle)
    }
}

/// The points that define a link: its ends, then its wheels. A hinge has only its pin.
pub(crate) fn link_points(world: &World, link: &Link) -> Vec<DVec2> {
    let link_type = links::type_of(&link.kind);
    let ends = if matches!(link_type.hold, Hold::Pinned | Hold::OnTrack) { &[link.a][..] } else { &[link.a, link.b] };
    ends.iter().map(|end| end.point(world)).chain(link_type.wheels(&link.kind)).collect()
}

/// Moves one of the [`link_points`].
pub(crate) struct MoveLinkPoint {
    link: Id,
    index: usize,
    /// In the frame of the body that it is on, so that it is the same point of that body at the start.
    at: DVec2,
}

impl MoveLinkPoint {
    pub(crate) fn to(world: &World, id: Id, link: &Link, index: usize, point: DVec2) -> Self {
        let body = [link.a, link.b].get(index).and_then(|end| world.get::<Body>(end.body?));
        Self { link: id, index, at: body.map_or(point, |body| body.to_local(point)) }
    }
}

impl Edit for MoveLinkPoint {
    fn label(&self) -> Text {
        t!("edit-move-link").into()
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        let (entity, &(mut link)) = require::<Link>(world, self.link)?;
        let link_type = links::type_of(&link.kind);
        let mut points = [vec![link.a.at, link.b.at], link_type.wheels(&link.kind)].concat();
        *points.get_mut(self.index).ok_or(Refusal::Gone)? = self.at;
        (link.a.at, link.b.at) = (points[0], points[1]);
        link_type.set_wheels(&mut link.kind, points.into_iter().skip(2));
        let body = |end: Anchor| world.get::<Body>(end.body?);
        let link = refit(link, [body(link.a), body(link.b)], self.index == 0)?;
        replace(world, entity, link, None)
    }
}
