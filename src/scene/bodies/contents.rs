//! All that a scene of rigid bodies holds.

use std::collections::HashMap;

use bevy::{ecs::entity::EntityHashMap, prelude::*};

use super::{
    body::{self, BodyParts, NamedBody},
    links::{self, NamedLink},
    materials, pairs, poured, solver, world,
};
use crate::{
    physics::{
        Id,
        bodies::{Body, Environment, Link, MAX_BODIES, Material, Materials, SolverSettings, Static},
    },
    scene::{
        Result, Table, Writer,
        error::shorten,
        names,
        property::{self, Context},
    },
    text::t,
};

/// The most links that a scene may hold.
pub(crate) const MAX_LINKS: usize = 400_000;

#[derive(Clone)]
pub(crate) struct BodiesScene {
    pub(crate) environment: Environment,
    pub(crate) solver: SolverSettings,
    pub(crate) materials: Materials,
    pub(crate) bodies: Vec<NamedBody>,
    pub(crate) links: Vec<NamedLink>,
}

impl BodiesScene {
    /// Its keys at the top of the file.
    pub(in crate::scene) const KEYS: &[&str] = &["world", "solver", "material", "pair", "body", "pour", "link"];

    pub(in crate::scene) fn read(root: &Table, has_run: bool) -> Result<Self> {
        let mut materials = materials::read(root)?;
        let context = Context { materials: Some(&materials), has_run };
        let mut environment: Environment = property::read_table(root, "world", world::PROPERTIES, default(), context)?;
        let solver = property::read_table(root, "solver", solver::PROPERTIES, default(), context)?;

        let tables = root.tables("body", &property::keys(&["name"], body::PROPERTIES), MAX_BODIES)?;
        let poured = poured::read(root, &materials, MAX_BODIES - tables.len())?;
        let mut names = read_names(&tables, "body", poured.len())?.into_iter();
        let mut bodies = Vec::with_capacity(names.len());
        for (table, name) in tables.iter().zip(&mut names) {
            bodies.push(NamedBody { name, parts: BodyParts::read(table, context)? });
        }
        let ball = |((body, material), name)| NamedBody { name, parts: BodyParts { body, material, is_static: false } };
        bodies.extend(poured.into_iter().zip(names).map(ball));
        let used = bodies.iter().map(|body| body.parts.material).chain([environment.wall_material]).collect();
        materials::refuse_idle_overrides(root, &materials, &used)?;
        pairs::read(root, &mut materials, &mut bodies, &mut environment)?;

        let tables = root.tables("link", &links::keys(), MAX_LINKS)?;
        let directory = links::Directory::new(&bodies);
        let links = (tables.iter().zip(read_names(&tables, "link", 0)?))
            .map(|(table, name)| NamedLink::read(table, name, &directory))
            .collect::<Result<Vec<_>>>()?;
        Ok(Self { environment, solver, materials, bodies, links })
    }

    pub(in crate::scene) fn write(&self, out: &mut Writer) {
        let context = Context { materials: Some(&self.materials), has_run: false };
        out.table("world");
        property::write(out, world::PROPERTIES, &self.environment, default(), context);
        out.table("solver");
        property::write(out, solver::PROPERTIES, &self.solver, default(), context);
        materials::write(&self.materials, out);
        for NamedBody { name, parts } in &self.bodies {
            out.item("body");
            out.put("name", name);
            parts.write(out, context);
        }
        self.links.iter().for_each(|link| link.write(&self.bodies, out));
    }

    pub(in crate::scene) fn spawn(&self, world: &mut World) {
        world.insert_resource(self.environment.clone());
        world.insert_resource(self.solver);
        world.insert_resource(self.materials.clone());
        let entities: Vec<Entity> =
            self.bodies.iter().map(|body| body.parts.spawn(world, Name::new(body.name.clone()))).collect();
        self.links.iter().for_each(|link| link.spawn(&entities, world));
    }

    pub(in crate::scene) fn capture(world: &mut World) -> Self {
        names::make_unique(world);
        let mut indices = EntityHashMap::default();
        let mut query = world.query::<(&Id, Entity, &Name, &Body, &Material, Has<Static>)>();
        let bodies = (query.iter(world).sort::<&Id>().enumerate())
            .map(|(index, (_, entity, name, body, material, is_static))| {
                indices.insert(entity, index);
                NamedBody {
                    name: name.to_string(),
                    parts: BodyParts { body: body.clone(), material: *material, is_static },
                }
            })
            .collect();
        let links = (world.query::<(&Id, &Name, &Link)>().iter(world).sort::<&Id>())
            .filter_map(|(_, name, link)| NamedLink::capture(name, link, &indices))
            .collect();
        Self {
            environment: world.resource::<Environment>().clone(),
            solver: *world.resource::<SolverSettings>(),
            materials: world.resource::<Materials>().clone(),
            bodies,
            links,
        }
    }
}

/// Each table's name, and `more` after them. The third body, if it has no name, is `body3`, or `body3_2` if another
/// has taken that.
fn read_names(tables: &[Table], noun: &str, more: usize) -> Result<Vec<String>> {
    let mut taken = HashMap::with_capacity(tables.len());
    for (table, number) in tables.iter().zip(1_usize..) {
        let Some(name) = table.text("name")? else { continue };
        names::check(name).map_err(|cause| table.error("name", cause))?;
        if let Some(first) = taken.insert(name, number) {
            return Err(table.error("name", t!("scene-duplicate-name", list = noun, first, name = shorten(name))));
        }
    }
    let invent = |number: usize| {
        let mut name = format!("{noun}{number}");
        let mut copy = 1;
        while taken.contains_key(name.as_str()) {
            copy += 1;
            name = format!("{noun}{number}_{copy}");
        }
        name
    };
    let name = |(table, number): (&Table, usize)| Ok(table.text("name")?.map_or_else(|| invent(number), str::to_owned));
    tables.iter().zip(1..).map(name).chain((1..=more).map(|extra| Ok(invent(tables.len() + extra)))).collect()
}
