//! The rigid bodies at one instant.

use bevy::{
    ecs::{entity::EntityHashMap, query::QueryFilter},
    prelude::*,
};

use super::{
    Body, Environment, ForceState, Forces, Grab, HeldKeys, IsPart, Link, LinkState, Material, Materials, Part, Solver,
    SolverSettings, Static, TrackCurve,
};
use crate::physics::{Id, Ids};

#[derive(Clone)]
pub(in crate::physics) struct Snapshot {
    environment: Environment,
    settings: SolverSettings,
    materials: Materials,
    grab: Grab,
    keys: HeldKeys,
    solver: Solver,
    bodies: Vec<Saved<(Body, Material, Forces, bool)>>,
    links: Vec<Saved<(Link, LinkState)>>,
    parts: Vec<Saved<(Part, Option<ForceState>)>>,
}

#[derive(Clone)]
struct Saved<T> {
    id: Id,
    entity: Entity,
    name: Option<Name>,
    parts: T,
}

impl Snapshot {
    pub(in crate::physics) fn capture(world: &mut World) -> Self {
        let mut bodies: Vec<_> = world
            .query::<(Entity, &Id, Option<&Name>, &Body, &Material, &Forces, Has<Static>)>()
            .iter(world)
            .map(|(entity, id, name, body, material, forces, fixed)| Saved {
                id: *id,
                entity,
                name: name.cloned(),
                parts: (body.clone(), *material, *forces, fixed),
            })
            .collect();
        let mut links: Vec<_> = world
            .query::<(Entity, &Id, Option<&Name>, &Link, &LinkState)>()
            .iter(world)
            .map(|(entity, id, name, link, state)| Saved {
                id: *id,
                entity,
                name: name.cloned(),
                parts: (*link, *state),
            })
            .collect();
        bodies.sort_by_cached_key(|saved| saved.id);
        links.sort_by_cached_key(|saved| saved.id);
        let parts = Part::all(world).into_iter().map(|(id, entity, part)| Saved {
            id,
            entity,
            name: world.get::<Name>(entity).cloned(),
            parts: (part, world.get::<ForceState>(entity).copied()),
        });
        Self {
            parts: parts.collect(),
            keys: *world.resource::<HeldKeys>(),
            environment: world.resource::<Environment>().clone(),
            settings: *world.resource::<SolverSettings>(),
            materials: world.resource::<Materials>().clone(),
            grab: *world.resource::<Grab>(),
            solver: world.resource::<Solver>().clone(),
            bodies,
            links,
        }
    }

    pub(in crate::physics) fn restore(&self, world: &mut World) {
        despawn_newer::<With<Link>, _>(world, &self.links);
        despawn_newer::<IsPart, _>(world, &self.parts);
        despawn_newer::<With<Body>, _>(world, &self.bodies);
        let mut respawned = EntityHashMap::default();
        for saved in &self.bodies {
            let (body, material, forces, fixed) = &saved.parts;
            let mut entity = saved.revive(world, (body.clone(), *material, *forces));
            match (*fixed, entity.contains::<Static>()) {
                (true, false) => _ = entity.insert(Static),
                (false, true) => _ = entity.remove::<Static>(),
                _ => {}
            }
            if entity.id() != saved.entity {
                respawned.insert(saved.entity, entity.id());
            }
        }
        let current = |entity: Entity| respawned.get(&entity).copied().unwrap_or(entity);
        for saved in &self.links {
            let (mut link, state) = saved.parts;
            link.a.body = link.a.body.map(current);
            link.b.body = link.b.body.map(current);
            saved.revive(world, (link, state));
        }
        for saved in &self.parts {
            let (mut entity, (part, state)) = (saved.revive(world, ()), &saved.parts);
            part.put_on(&mut entity);
            state.inspect(|state| _ = entity.insert(*state));
        }
        world.insert_resource(self.keys);
        let mut grab = self.grab;
        if let Some(grip) = &mut grab.0 {
            grip.body = current(grip.body);
        }
        world.insert_resource(grab);
        world.insert_resource(self.environment.clone());
        world.insert_resource(self.settings);
        world.insert_resource(self.materials.clone());
        world.insert_resource(self.solver.clone());
        TrackCurve::renew_all(world);
    }

    pub(in crate::physics) fn bytes(&self) -> usize {
        size_of_val(self.bodies.as_slice())
            + size_of_val(self.links.as_slice())
            + size_of_val(self.parts.as_slice())
            + self.solver.bytes()
    }
}

impl<T> Saved<T> {
    /// Gives the entity with this id its saved components, and spawns it first if it is gone.
    fn revive<'w>(&self, world: &'w mut World, components: impl Bundle) -> EntityWorldMut<'w> {
        let entity = world.resource::<Ids>().entity(self.id).unwrap_or_else(|| world.spawn(self.id).id());
        let mut entity = world.entity_mut(entity);
        entity.insert(components);
        match &self.name {
            name if name.as_ref() == entity.get::<Name>() => {}
            Some(name) => _ = entity.insert(name.clone()),
            None => _ = entity.remove::<Name>(),
        }
        entity
    }
}

fn despawn_newer<F: QueryFilter, T>(world: &mut World, kept: &[Saved<T>]) {
    let is_newer = |id: &Id| kept.binary_search_by_key(id, |saved| saved.id).is_err();
    let mut query = world.query_filtered::<(Entity, &Id), F>();
    let newer: Vec<Entity> = query.iter(world).filter(|(_, id)| is_newer(id)).map(|(entity, _)| entity).collect();
    for entity in newer {
        world.despawn(entity);
    }
}
