//! Moves, turns, resizes or mirrors a group.

use std::sync::Arc;

use bevy::{ecs::entity::EntityHashMap, prelude::*};

use super::{
    arrange::{check_places, rearrange, refit},
    checks::has_run,
    group::Group,
    lookup::find,
    mapping::Mapping,
};
use crate::{
    edit::{action::Edit, parameters::restart_drives, refusal::Refusal, set::check_change},
    physics::{
        Ids,
        bodies::{Anchor, Body, Link},
    },
    scene::{
        bodies::{body::BodyParts, links, parts::kind_of},
        property,
    },
    text::Text,
};

/// It starts from the group as it was taken, so that a drag adds up no rounding. The document's start gets the same
/// poses as the run, or the group would come apart there.
pub(crate) struct Reshape(pub(crate) Arc<Group>, pub(crate) Mapping);

impl Edit for Reshape {
    fn label(&self) -> Text {
        self.1.label().into()
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        let Self(group, mapping) = self;
        let entity_of = |id| world.resource::<Ids>().entity(id);
        let mut bodies = Vec::new();
        for (id, original) in group.bodies() {
            let Some((entity, old)) = entity_of(id).and_then(|it| Some((it, BodyParts::of(world, it)?))) else {
                continue;
            };
            let new = BodyParts { body: mapping.body(&original.body, &old.body)?, ..old.clone() };
            check_change(&old, &new, |parts| parts.check(has_run(world)))?;
            bodies.push((entity, new.body));
        }
        check_places(world, &bodies)?;
        let mut parts = Vec::new();
        for (entity, part) in
            group.parts.iter().filter_map(|(id, _, part)| Some((entity_of(*id)?, mapping.part(part.clone()))))
        {
            property::check(kind_of(&part).1.properties, &part, false)?;
            parts.push((entity, part));
        }
        if bodies.is_empty() && parts.is_empty() {
            return Err(Refusal::Gone);
        }
        let links = self.links(world, &bodies)?;
        rearrange(world, &bodies, |link| links.contains_key(&link))?;
        for (entity, link) in links {
            world.entity_mut(entity).insert(link);
        }
        parts.iter().for_each(|(entity, part)| part.put_on(&mut world.entity_mut(*entity)));
        restart_drives(world);
        Ok(())
    }
}

impl Reshape {
    fn links(&self, world: &World, bodies: &[(Entity, Body)]) -> Result<EntityHashMap<Link>, Refusal> {
        let Self(group, mapping) = self;
        let mapped: EntityHashMap<&Body> = bodies.iter().map(|(entity, body)| (*entity, body)).collect();
        let member = |id| group.member(Some(id)).and(world.resource::<Ids>().entity(id));
        let body_at = |end: Anchor| end.body.and_then(|body| mapped.get(&body).copied().or_else(|| world.get(body)));
        let mut links = EntityHashMap::new();
        for held in &group.links {
            let Some((entity, old)) = find::<Link>(world, held.id) else { continue };
            let mut link = Link { is_broken: old.is_broken, ..held.mapped(world, mapping, &member)? };
            if !held.is_own {
                link = refit(link, [body_at(link.a), body_at(link.b)], group.member(held.ends[0].body).is_some())?;
            }
            links::check(&link)?;
            links.insert(entity, link);
        }
        Ok(links)
    }
}
