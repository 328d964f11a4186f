//! The way of a scene of rigid bodies into a world and out of it.

use std::collections::HashMap;

use bevy::{ecs::entity::EntityHashMap, prelude::*};

use super::{
    body::{BodyParts, NamedBody},
    contents::BodiesScene,
    links::NamedLink,
    parts::{NamedPart, kind_of},
};
use crate::{
    physics::{
        Clock, Id, Ids,
        bodies::{
            Body, Environment, Link, LinkKind, MakeChanges, Materials, Part, SolverSettings, TrackCurve, start_drives,
        },
    },
    scene::names,
};

impl BodiesScene {
    /// Into a world that has just been reset.
    pub(in crate::scene) fn spawn(&self, world: &mut World, make: MakeChanges) {
        let named = |name: &String| Name::new(name.clone());
        let entities: Vec<Entity> = self.bodies.iter().map(|body| body.parts.spawn(world, named(&body.name))).collect();
        for link in &self.links {
            world.spawn((named(&link.name), link.joining(&entities, |id| id)));
        }
        for NamedPart { id, name, part } in &self.parts {
            with_changes(part.clone(), make).put_on(&mut world.spawn((*id, named(name))));
        }
        self.put_surroundings(world);
        if !self.parts.is_empty() && world.resource::<Clock>().steps == 0 {
            start_drives(world);
        }
    }

    /// Gives its values to the world that it was captured from before it was saved, changed and read.
    pub(in crate::scene) fn assign(&self, world: &mut World, make: MakeChanges) {
        let order = Self::capture_with_order(world).1;
        let ids: Vec<Id> = order.iter().filter_map(|entity| world.get::<Id>(*entity).copied()).collect();
        let id_of = |id: Id| ids.get(id.number() as usize - 1).copied();
        let (bodies, rest) = order.split_at(self.bodies.len().min(order.len()));
        for (body, entity) in self.bodies.iter().zip(bodies) {
            body.parts.put_on(&mut world.entity_mut(*entity));
        }
        for (link, entity) in self.links.iter().zip(rest) {
            let link = link.joining(bodies, |id| id_of(id).unwrap_or(id));
            if world.get::<Link>(*entity).is_some_and(|old| *old != link) {
                world.entity_mut(*entity).insert(link);
            }
        }
        for (part, entity) in self.parts.iter().zip(rest.iter().skip(self.links.len())) {
            part.part
                .clone()
                .renumbered(id_of)
                .inspect(|part| with_changes(part.clone(), make).put_on(&mut world.entity_mut(*entity)));
        }
        self.put_surroundings(world);
    }

    /// Whether it has as many things of each sort.
    pub(in crate::scene) fn is_like(&self, other: &Self) -> bool {
        let counts = |it: &Self| {
            (it.bodies.len(), it.links.len(), it.parts.iter().map(|part| kind_of(&part.part).0).collect::<Vec<_>>())
        };
        counts(self) == counts(other)
    }

    fn put_surroundings(&self, world: &mut World) {
        world.insert_resource(self.environment.clone());
        world.insert_resource(self.solver);
        world.insert_resource(self.materials.clone());
        TrackCurve::renew_all(world);
    }

    pub(in crate::scene) fn capture(world: &mut World) -> Self {
        Self::capture_with_order(world).0
    }

    /// With the entity of each body, link and part.
    fn capture_with_order(world: &mut World) -> (Self, Vec<Entity>) {
        names::make_unique(world);
        let mut bodies = world.query_filtered::<(&Id, Entity), With<Body>>();
        let mut order: Vec<Entity> = bodies.iter(world).sort::<&Id>().map(|(_, entity)| entity).collect();
        let indices: EntityHashMap<usize> = order.iter().copied().zip(0..).collect();
        let mut parts = Part::all(world);
        let is_body = |id: &Id| world.resource::<Ids>().entity(*id).is_some_and(|entity| indices.contains_key(&entity));
        parts.retain(|(.., part)| part.bodies().is_empty() || part.bodies().iter().any(is_body));
        parts.sort_by_cached_key(|(.., part)| kind_of(part).0);
        let is_track = |id: Id| parts.iter().any(|(known, _, part)| *known == id && matches!(part, Part::Track(_)));
        let mut links = world.query::<(&Id, Entity, &Name, &Link)>();
        let links = links
            .iter(world)
            .sort::<&Id>()
            .filter(|(.., link)| !matches!(link.kind, LinkKind::Rail { track } if !is_track(track)));
        let links: Vec<_> = links
            .filter_map(|(_, entity, name, link)| Some((entity, NamedLink::capture(name, link, &indices)?)))
            .collect();

        let name = |entity: Entity| world.get::<Name>(entity).map(Name::to_string).unwrap_or_default();
        let bodies = order
            .iter()
            .filter_map(|it| Some(NamedBody { name: name(*it), parts: BodyParts::of(world, *it)? }))
            .collect();
        order.extend(links.iter().map(|(entity, _)| entity).chain(parts.iter().map(|(_, entity, _)| entity)));
        let numbered = order.iter().take_while(|_| !parts.is_empty()).zip((0..).map(Id::after));
        let ids: HashMap<Id, Id> = numbered.filter_map(|(entity, id)| Some((*world.get::<Id>(*entity)?, id))).collect();
        let id_of = |id: Id| ids.get(&id).copied();
        let named = |(id, entity, part): (Id, Entity, Part)| {
            Some(NamedPart { id: id_of(id)?, name: name(entity), part: part.renumbered(id_of)? })
        };
        let scene = Self {
            environment: world.resource::<Environment>().clone(),
            solver: *world.resource::<SolverSettings>(),
            materials: world.resource::<Materials>().clone(),
            bodies,
            links: links.into_iter().map(|(_, link)| link.renumbered(|id| id_of(id).unwrap_or(id))).collect(),
            parts: parts.into_iter().filter_map(named).collect(),
        };
        (scene, order)
    }
}

fn with_changes(mut part: Part, make: MakeChanges) -> Part {
    if let Part::Event(event) = &mut part {
        event.changes.make = Some(make);
    }
    part
}
