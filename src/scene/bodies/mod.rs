//! Rigid bodies in a scene file.

mod body;
mod link;
mod materials;
mod poured;
mod settings;

use std::collections::HashMap;

use bevy::{ecs::entity::EntityHashMap, prelude::*};

pub(crate) use body::NamedBody;
pub(crate) use link::NamedLink;

use super::{Result, Table, Writer, error::shorten, names, rules};
use crate::physics::{
    Id,
    bodies::{Body, Environment, Link, MAX_BODIES, Material, Materials, SolverSettings, Static},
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
    pub(super) const KEYS: &[&str] = &["world", "solver", "material", "pair", "body", "pour", "link"];

    pub(super) fn read(root: &Table) -> Result<Self> {
        let materials = materials::read(root)?;
        let environment = settings::read_environment(root, &materials)?;
        let solver = settings::read_solver(root)?;
        let has_run = root.number("time", rules::TIME)?.is_some_and(|time| time > 0.0);

        let tables = root.tables("body", body::KEYS, MAX_BODIES)?;
        let poured = poured::read(root, &materials, MAX_BODIES - tables.len())?;
        let mut names = read_names(&tables, "body", poured.len())?.into_iter();
        let mut bodies = Vec::with_capacity(names.len());
        for (table, name) in tables.iter().zip(&mut names) {
            bodies.push(NamedBody::read(table, name, &materials, has_run)?);
        }
        let ball = |((body, material), name)| NamedBody { name, body, material, is_static: false };
        bodies.extend(poured.into_iter().zip(names).map(ball));
        let used = bodies.iter().map(|body| body.material).chain([environment.wall_material]).collect();
        materials::refuse_idle_overrides(root, &materials, &used)?;

        let tables = root.tables("link", link::KEYS, MAX_LINKS)?;
        let directory = link::Directory::new(&bodies);
        let links = (tables.iter().zip(read_names(&tables, "link", 0)?))
            .map(|(table, name)| NamedLink::read(table, name, &directory))
            .collect::<Result<Vec<_>>>()?;
        Ok(Self { environment, solver, materials, bodies, links })
    }

    pub(super) fn write(&self, out: &mut Writer) {
        settings::write_environment(&self.environment, &self.materials, out);
        settings::write_solver(self.solver, out);
        materials::write(&self.materials, out);
        self.bodies.iter().for_each(|body| body.write(&self.materials, out));
        self.links.iter().for_each(|link| link.write(&self.bodies, out));
    }

    pub(super) fn spawn(&self, world: &mut World) {
        world.insert_resource(self.environment.clone());
        world.insert_resource(self.solver);
        world.insert_resource(self.materials.clone());
        let entities: Vec<Entity> = self.bodies.iter().map(|body| body.spawn(world)).collect();
        self.links.iter().for_each(|link| link.spawn(&entities, world));
    }

    pub(super) fn capture(world: &mut World) -> Self {
        names::make_unique(world);
        let mut indices = EntityHashMap::default();
        let mut query = world.query::<(&Id, Entity, &Name, &Body, &Material, Has<Static>)>();
        let bodies = (query.iter(world).sort::<&Id>().enumerate())
            .map(|(index, (_, entity, name, body, material, is_static))| {
                indices.insert(entity, index);
                NamedBody { name: name.to_string(), body: body.clone(), material: *material, is_static }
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
        names::check(name).map_err(|remedy| table.error("name", remedy))?;
        if let Some(first) = taken.insert(name, number) {
            let message = format!("duplicate name: {noun} {first} is called `{}` too; rename one", shorten(name));
            return Err(table.error("name", message));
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
