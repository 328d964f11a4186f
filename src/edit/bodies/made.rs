//! What an edit has made, in a form that can be put into the document and into any step of the run.

use std::collections::BTreeSet;

use bevy::{
    ecs::entity::{EntityHashMap, EntityHashSet},
    prelude::*,
};

use super::{
    arrange::{Pose, rearrange},
    checks::{check_room, has_run},
    lookup::{End, find},
    names::name_new,
    supplies::Supplies,
};
use crate::{
    edit::{
        action::{Edit, Scope},
        parameters::restart_drives,
        refusal::Refusal,
    },
    physics::{
        Id, Ids,
        bodies::{Body, Link, LinkKind, Part, Static},
    },
    scene::{bodies::body::BodyParts, prediction::Subject},
    text::Text,
};

/// New bodies and links, and all that those links join. A link fits only the poses in which it was drawn, so the
/// bodies that it joins bring theirs along.
pub(in crate::edit) struct Parts {
    label: Text,
    scope: Scope,
    first_new: Id,
    bodies: Vec<(Id, Name, BodyParts)>,
    links: Vec<(Id, Name, Link, [End; 2])>,
    parts: Vec<(Id, Name, Part)>,
    supplies: Supplies,
}

impl Parts {
    /// Names what an edit has just spawned in `world`, if anything, and copies it.
    pub(in crate::edit) fn made_since(
        first_new: Id,
        edit: &dyn Edit,
        world: &mut World,
        start: &mut World,
    ) -> Option<Self> {
        let next = world.resource::<Ids>().next();
        if next == first_new {
            return None;
        }
        let mut ids = world.query::<(&Id, Entity)>();
        let mut made: Vec<_> = ids.iter(world).filter(|(id, _)| (first_new..next).contains(id)).collect();
        made.sort();
        let made: Vec<Entity> = made.into_iter().map(|(_, entity)| entity).collect();
        name_new(&made, world, start);

        let (mut bodies, mut links, mut parts) = (Vec::new(), Vec::new(), Vec::new());
        for entity in assembly(world, made) {
            let (id, name) = (*world.get::<Id>(entity)?, world.get::<Name>(entity).cloned().unwrap_or_default());
            match (world.get::<Link>(entity), Part::of(world.entity(entity))) {
                (_, Some(part)) => parts.push((id, name, part)),
                (Some(link), _) => links.push((id, name, *link, [link.a, link.b].map(|end| End::of(world, end)))),
                _ => bodies.push((id, name, BodyParts::of(world, entity)?)),
            }
        }
        let supplies = Supplies::needed_by(world, &bodies, &parts);
        Some(Self { label: edit.label(), scope: edit.scope(), first_new, bodies, links, parts, supplies })
    }

    /// All that is new. A single body comes without its links and parts, so that the inspector shows it.
    pub(in crate::edit) fn subjects(&self) -> BTreeSet<Subject> {
        let is_new = |id: &Id| *id >= self.first_new;
        let mut new: BTreeSet<_> = self.bodies.iter().map(|body| body.0).filter(is_new).map(Subject::Body).collect();
        if new.len() != 1 {
            new.extend(self.links.iter().map(|link| link.0).filter(is_new).map(Subject::Link));
            new.extend(self.parts.iter().map(|part| Subject::Part(part.0)));
        }
        new
    }
}

/// Some bodies and links, and all that is joined to those links through moving bodies.
fn assembly(world: &mut World, mut members: Vec<Entity>) -> Vec<Entity> {
    let ends = |link: &Link| [link.a.body, link.b.body].into_iter().flatten();
    let mut attached = EntityHashMap::<Vec<Entity>>::new();
    // The welds that a run has made are no part of what was built.
    let next = world.resource::<Ids>().next();
    for (_, entity, link) in world.query::<(&Id, Entity, &Link)>().iter(world).filter(|(id, ..)| **id < next) {
        attached.entry(entity).or_default().extend(ends(link));
        for body in ends(link).filter(|body| world.get::<Static>(*body).is_none()) {
            attached.entry(body).or_default().push(entity);
        }
    }
    let mut seen: EntityHashSet = members.iter().copied().collect();
    let mut next = 0;
    while let Some(member) = members.get(next) {
        members.extend(attached.get(member).into_iter().flatten().filter(|other| seen.insert(**other)));
        next += 1;
    }
    members.sort_by_cached_key(|member| world.get::<Id>(*member).copied());
    members
}

impl Edit for Parts {
    fn label(&self) -> Text {
        self.label.clone()
    }

    fn scope(&self) -> Scope {
        self.scope
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        // Bodies hold the places of their materials in the run's list.
        if self.supplies.provide(world)?.iter().any(|(there, here)| there != here) {
            return Err(Refusal::UnknownMaterial);
        }
        let is_missing = |id: Id| world.resource::<Ids>().entity(id).is_none();
        let new_bodies: Vec<_> = self.bodies.iter().filter(|body| is_missing(body.0)).collect();
        let new_links = self.links.iter().filter(|link| is_missing(link.0)).count();
        self.bodies.iter().try_for_each(|(.., parts)| parts.check(has_run(world)))?;
        let tracks = self
            .links
            .iter()
            .filter_map(|link| if let LinkKind::Rail { track } = link.2.kind { Some(track) } else { None });
        let is_brought =
            |id: Id| self.bodies.binary_search_by_key(&id, |it| it.0).is_ok() || self.parts.iter().any(|it| it.0 == id);
        if tracks
            .chain(self.parts.iter().flat_map(|part| part.2.bodies()).copied())
            .any(|id| is_missing(id) && !is_brought(id))
        {
            return Err(Refusal::Gone);
        }
        check_room(world, new_bodies.len(), new_links)?;

        let bring_along = |(id, _, BodyParts { body: drawn, .. }): &(Id, Name, BodyParts)| {
            let (entity, body) = find::<Body>(world, *id)?;
            Some((entity, Body { velocity: drawn.velocity, spin: drawn.spin, ..Pose::of(drawn).given_to(body) }))
        };
        let moved: Vec<_> = self.bodies.iter().filter_map(bring_along).collect();
        let fitting: EntityHashSet =
            self.links.iter().filter_map(|link| Some(find::<Link>(world, link.0)?.0)).collect();
        rearrange(world, &moved, |link| fitting.contains(&link))?;

        for (id, name, parts) in new_bodies {
            parts.spawn(world, (*id, name.clone()));
        }
        for (id, name, link, [a, b]) in &self.links {
            let link = Link { a: a.anchor(world)?, b: b.anchor(world)?, ..*link };
            match find::<Link>(world, *id) {
                Some((entity, old)) if *old != link => _ = world.entity_mut(entity).insert(link),
                Some(_) => {}
                None => _ = world.spawn((*id, name.clone(), link)),
            }
        }
        for (id, name, part) in &self.parts {
            let entity = world.resource::<Ids>().entity(*id).unwrap_or_else(|| world.spawn((*id, name.clone())).id());
            part.put_on(&mut world.entity_mut(entity));
            restart_drives(world);
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(self.bodies.as_slice()) + size_of_val(self.links.as_slice())
    }
}
