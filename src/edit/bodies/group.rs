//! A copy of some bodies with all that belongs to them: what is copied, repeated, mirrored, resized or moved as one.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{math::DVec2, prelude::*};

use super::{
    geometry::{bounds, distance_to_body, enclose},
    link::link_points,
    lookup::{End, find},
    mapping::{Mapping, turned_against_b},
    supplies::Supplies,
};
use crate::{
    edit::{refusal::Refusal, selection::Selection},
    physics::{
        Id, Ids,
        bodies::{Anchor, Body, Link, LinkKind, Part, Static, TrackCurve},
        census,
    },
    scene::bodies::{
        body::BodyParts,
        links::{self, Hold},
    },
    text::Text,
};

/// A fixed point is on a static body within this share of that body's size.
const ON_HOLDER: f64 = 1e-6;

pub(crate) struct Group {
    pub(super) bodies: Vec<(Id, Name, BodyParts)>,
    /// All that are on those bodies.
    pub(super) links: Vec<GroupLink>,
    pub(super) parts: Vec<(Id, Name, Part)>,
    pub(super) supplies: Supplies,
    /// Of the bodies, or without any of the parts.
    pub(crate) bounds: [DVec2; 2],
    /// With the fixed points of its own links.
    pub(crate) outer_bounds: [DVec2; 2],
}

pub(super) struct GroupLink {
    pub(super) id: Id,
    pub(super) name: Name,
    link: Link,
    pub(super) ends: [End; 2],
    /// It holds on to nothing that moves outside the group, and its fixed points go wherever the group goes.
    pub(super) is_own: bool,
    /// The static body outside the group that its second end was on. That end is kept as a world point.
    holder: Option<Id>,
}

/// Some bodies, and the other pieces of the outlines that they belong to.
pub(crate) fn with_pieces(world: &World, bodies: impl IntoIterator<Item = Id>) -> BTreeSet<Id> {
    let seams = census::each::<Link>(world).filter(|(_, link)| link.is_seam && !link.is_broken);
    let seams = seams.filter_map(|(_, link)| End::of(world, link.a).body.zip(End::of(world, link.b).body));
    let seams: BTreeSet<(Id, Option<Id>)> = seams.flat_map(|(a, b)| [(a, Some(b)), (b, Some(a))]).collect();
    let (mut all, mut open) = (BTreeSet::new(), Vec::from_iter(bodies));
    while let Some(piece) = open.pop() {
        if all.insert(piece) {
            open.extend(seams.range((piece, None)..).map_while(|(a, b)| b.filter(|_| *a == piece)));
        }
    }
    all
}

impl Group {
    /// The selection, with every link that holds on to nothing else that moves.
    pub(crate) fn whole(world: &World, selection: &Selection) -> Option<Self> {
        Self::new(world, selection, &|_| true)
    }

    /// The same, but of the links that have a fixed point, only those that are selected take it along.
    pub(crate) fn as_selected(world: &World, selection: &Selection) -> Option<Self> {
        let selected: BTreeSet<Id> = selection.links().collect();
        Self::new(world, selection, &|link| selected.contains(&link))
    }

    fn new(world: &World, selection: &Selection, carries: &dyn Fn(Id) -> bool) -> Option<Self> {
        let name = |entity: Entity| world.get::<Name>(entity).cloned().unwrap_or_default();
        let (members, chosen) = (with_pieces(world, selection.bodies()), BTreeSet::from_iter(selection.parts()));
        let body = |id: &Id| {
            let entity = world.resource::<Ids>().entity(*id)?;
            Some((*id, name(entity), BodyParts::of(world, entity)?))
        };
        let bodies: Vec<_> = members.iter().filter_map(body).collect();
        let (mut links, mut parts) = (Vec::new(), Vec::new());
        let all: BTreeMap<Id, Entity> = census::each::<Id>(world)
            .filter(|(entity, _)| world.get::<Body>(*entity).is_none())
            .map(|(entity, id)| (*id, entity))
            .collect();
        for (id, entity) in all {
            if let Some(link) = world.get::<Link>(entity) {
                let lacks_track = matches!(link.kind, LinkKind::Rail { track } if !chosen.contains(&track));
                links.extend(GroupLink::of(world, (id, name(entity), *link), &members, carries(id) && !lacks_track));
            } else if let Some(part) = Part::of(world.entity(entity)) {
                let belongs = match part.bodies() {
                    [] => chosen.contains(&id),
                    on => on.iter().all(|body| members.contains(body)),
                };
                parts.extend(belongs.then(|| (id, name(entity), part)));
            }
        }
        let of_parts = || parts.iter().flat_map(|(id, _, part)| places(world, *id, part));
        let of_bodies = enclose(bodies.iter().flat_map(|(.., parts)| bounds(&parts.body)));
        let bounds = of_bodies.or_else(|| enclose(of_parts()))?;
        let own = links.iter().filter(|it| it.is_own).filter_map(|it| find::<Link>(world, it.id));
        let outer_bounds = enclose(own.flat_map(|(_, link)| link_points(world, link)).chain(bounds).chain(of_parts()))?;
        let supplies = Supplies::needed_by(world, &bodies, &parts);
        Some(Self { bodies, links, parts, supplies, bounds, outer_bounds })
    }

    pub(crate) fn bodies(&self) -> impl ExactSizeIterator<Item = (Id, &BodyParts)> {
        self.bodies.iter().map(|(id, _, parts)| (*id, parts))
    }

    /// The lines along which its own links run.
    pub(crate) fn routes(&self) -> impl Iterator<Item = Vec<DVec2>> {
        let point = |end: End| self.member(end.body).map_or(end.at, |body| body.to_world(end.at));
        self.links.iter().filter(|it| it.is_own && !matches!(it.link.kind, LinkKind::Rail { .. })).map(move |it| {
            [vec![point(it.ends[0])], links::type_of(&it.link.kind).wheels(&it.link.kind), vec![point(it.ends[1])]]
                .concat()
        })
    }

    pub(crate) fn member(&self, id: Option<Id>) -> Option<&Body> {
        let place = self.bodies.binary_search_by_key(&id?, |(id, ..)| *id).ok()?;
        Some(&self.bodies[place].2.body)
    }

    /// The body, if that is all that a move would change.
    pub(crate) fn lone_body(&self) -> Option<(Id, &Body)> {
        let [(id, _, parts)] = &self.bodies[..] else { return None };
        let is_alone = self.links.iter().all(|it| !it.is_own) && self.parts.iter().all(|it| !it.2.bodies().is_empty());
        is_alone.then_some((*id, &parts.body))
    }

    /// The names of the parts whose formulas do not follow a shift or a reflection.
    pub(crate) fn left_behind_by(&self, mapping: &Mapping) -> Vec<Text> {
        let left = self.parts.iter().filter(|(.., part)| mapping.leaves_behind(part));
        left.map(|(_, name, _)| name.to_string().into()).collect()
    }

    pub(crate) fn has_links(&self) -> bool {
        !self.links.is_empty()
    }

    /// The mean of its bodies' centres.
    pub(crate) fn pivot(&self) -> DVec2 {
        let sum: DVec2 = self.bodies().map(|(_, parts)| parts.body.position).sum();
        if self.bodies.is_empty() { self.bounds[0].midpoint(self.bounds[1]) } else { sum / self.bodies.len() as f64 }
    }
}

/// The world points of a part that is not on a body.
fn places(world: &World, id: Id, part: &Part) -> Vec<DVec2> {
    match part {
        Part::Track(_) => find::<TrackCurve>(world, id)
            .and_then(|(_, curve)| curve.get())
            .into_iter()
            .flat_map(|curve| curve.points())
            .collect(),
        Part::Fluid(fluid) => fluid.area.into(),
        Part::Label(label) if label.body.is_none() => vec![label.at],
        _ => Vec::new(),
    }
}

impl GroupLink {
    fn of(
        world: &World,
        (id, name, mut link): (Id, Name, Link),
        members: &BTreeSet<Id>,
        may_carry: bool,
    ) -> Option<Self> {
        let is_member = |end: Anchor| End::of(world, end).body.is_some_and(|body| members.contains(&body));
        let is_fixed = |end: Anchor| end.body.is_none_or(|body| world.get::<Static>(body).is_some());
        let link_type = links::type_of(&link.kind);
        let mut holder = None;
        let is_own;
        match [link.a, link.b].map(is_member) {
            [false, false] => return None,
            [true, true] => is_own = may_carry || link_type.wheels(&link.kind).is_empty(),
            [false, true] if link_type.hold == Hold::Pinned || link_type.hold == Hold::Wound => {
                is_own = may_carry && link.a.body.is_none()
            }
            [has_a, _] => {
                is_own = may_carry && is_fixed(if has_a { link.b } else { link.a });
                if is_own && !has_a {
                    std::mem::swap(&mut link.a, &mut link.b);
                    let wheels = link_type.wheels(&link.kind);
                    link_type.set_wheels(&mut link.kind, wheels.into_iter().rev());
                }
                if is_own {
                    holder = End::of(world, link.b).body;
                    let (point, angle) = (link.b.point(world), link.b.angle(world));
                    link = Link { b: Anchor::world(point), ..turned_against_b(link, angle, angle) };
                }
            }
        }
        Some(Self { id, name, link, ends: [link.a, link.b].map(|end| End::of(world, end)), is_own, holder })
    }

    /// The link in a world, once the group's bodies are mapped. `member` gives the entity that stands for one of those.
    /// Unless it is the group's own, it has yet to be refitted.
    pub(super) fn mapped(
        &self,
        world: &World,
        mapping: &Mapping,
        member: &dyn Fn(Id) -> Option<Entity>,
    ) -> Result<Link, Refusal> {
        let is_rail = matches!(self.link.kind, LinkKind::Rail { .. });
        let anchor = |end: End| match end.body.map(member) {
            Some(Some(body)) => Ok(Anchor::on(body, mapping.local(end.at))),
            None if self.is_own && !is_rail => Ok(Anchor::world(mapping.point(end.at))),
            _ => end.anchor(world),
        };
        let link = if self.is_own { mapping.link(self.link) } else { self.link };
        let link = Link { a: anchor(self.ends[0])?, b: anchor(self.ends[1])?, ..link };
        let holds = |(entity, body): &(Entity, &Body)| {
            world.get::<Static>(*entity).is_some()
                && distance_to_body(body, link.b.at) <= ON_HOLDER * body.shape.bounding_radius()
        };
        Ok(match self.holder.and_then(|holder| find::<Body>(world, holder)).filter(holds) {
            Some((entity, body)) => Link {
                b: Anchor::on(entity, body.to_local(link.b.at)),
                ..turned_against_b(link, -body.angle, -body.angle)
            },
            None => link,
        })
    }
}
