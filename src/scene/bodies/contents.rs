//! All that a scene of rigid bodies holds.

use std::collections::HashMap;

use bevy::prelude::*;

use super::{
    body::{self, BodyParts, NamedBody},
    links::{self, NamedLink},
    materials, pairs,
    parts::{self, NamedPart, Names},
    poured, solver, world,
};
use crate::{
    physics::{
        Clock, Id,
        bodies::{Environment, MAX_BODIES, Materials, Part, SolverSettings},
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
    /// Kind after kind.
    pub(crate) parts: Vec<NamedPart>,
}

impl BodiesScene {
    /// Its keys at the top of the file.
    pub(in crate::scene) const KEYS: &[&str] = &[
        "world", "solver", "material", "pair", "body", "pour", "link", "track", "fluid", "force", "drive", "marker",
        "event", "label",
    ];

    /// An environment with the scene's gravity, which other formulas need.
    pub(in crate::scene) fn read_gravity(root: &Table) -> Result<Environment> {
        let table = root.table("world", &property::keys(&[], world::PROPERTIES))?;
        property::read(&table, &world::PROPERTIES[..1], default(), Context::default())
    }

    pub(in crate::scene) fn read_clock(root: &Table) -> Result<Clock> {
        property::read(&solver_table(root)?, &[&[solver::STEP]], Clock::default(), Context::default())
    }

    pub(in crate::scene) fn read(root: &Table, gravity: Environment, has_run: bool) -> Result<Self> {
        let mut materials = materials::read(root)?;
        let context = Context { materials: Some(&materials), has_run };
        let table = root.table("world", &property::keys(&[], world::PROPERTIES))?;
        let mut environment = property::read(&table, &world::PROPERTIES[1..], gravity, context)?;
        let solver = property::read(&solver_table(root)?, solver::PROPERTIES, default(), context)?;

        let tables = root.tables("body", &property::keys(&["name"], body::PROPERTIES), MAX_BODIES)?;
        let poured = poured::read(root, &materials, MAX_BODIES - tables.len())?;
        let mut names = read_names(tables.iter(), "body", poured.len())?.into_iter();
        let mut bodies = Vec::with_capacity(names.len());
        for (table, name) in tables.into_iter().zip(&mut names) {
            bodies.push(NamedBody { parts: BodyParts::read(&table.called("body", &name), context)?, name });
        }
        let ball = |((body, material), name)| NamedBody { name, parts: BodyParts { body, material, is_static: false } };
        bodies.extend(poured.into_iter().zip(names).map(ball));

        let (link_tables, part_tables) = (root.tables("link", &links::keys(), MAX_LINKS)?, parts::tables(root)?);
        let mut own_names = read_names(link_tables.iter(), "link", 0)?;
        for of_kind in part_tables.chunk_by(|a, b| a.0.key == b.0.key) {
            own_names.extend(read_names(of_kind.iter().map(|(_, table)| table), of_kind[0].0.key, 0)?);
        }
        let all = bodies.iter().map(|body| &body.name).chain(&own_names).map(String::as_str).collect();
        let names = Names { all, bodies: bodies.len(), links: link_tables.len() };
        let first_part = names.bodies + names.links;
        let mut parts = Vec::new();
        for ((kind, table), id) in part_tables.into_iter().zip((first_part..).map(Id::after)) {
            let table = table.called(kind.key, names.of(id));
            let part = NamedPart::read(&table, kind, id, &names, context)?;
            if let Part::Drive(drive) = &part.part
                && parts.iter().any(|it: &NamedPart| matches!(&it.part, Part::Drive(other) if other.body == drive.body))
            {
                return Err(table.error("body", t!("scene-driven-twice")));
            }
            parts.push(part);
        }
        let tracks = first_part..first_part + parts.iter().filter(|it| matches!(it.part, Part::Track(_))).count();
        let directory = links::Directory::new(&bodies, &names, tracks);
        let links = (link_tables.into_iter().zip(&own_names))
            .map(|(table, name)| NamedLink::read(&table.called("link", name), name.clone(), &directory))
            .collect::<Result<Vec<_>>>()?;

        for part in parts.iter().filter(|it| matches!(it.part, Part::Drive(_))) {
            bodies[part.part.bodies()[0].number() as usize - 1].parts.is_static = false;
        }
        let of_tracks =
            parts.iter().filter_map(|it| if let Part::Track(track) = &it.part { Some(track.material) } else { None });
        let used =
            bodies.iter().map(|body| body.parts.material).chain([environment.wall_material]).chain(of_tracks).collect();
        materials::refuse_idle_overrides(root, &materials, &used)?;
        pairs::read(root, &mut materials, (&mut bodies, &mut parts), &mut environment)?;
        Ok(Self { environment, solver, materials, bodies, links, parts })
    }

    pub(in crate::scene) fn write(&self, clock: Clock, out: &mut Writer) {
        let context = Context { materials: Some(&self.materials), has_run: false };
        out.table("world");
        property::write(out, world::PROPERTIES, &self.environment, default(), context);
        out.table("solver");
        property::write(out, solver::PROPERTIES, &self.solver, default(), context);
        property::write(out, &[&[solver::STEP]], &clock, default(), context);
        materials::write(&self.materials, out);
        for NamedBody { name, parts } in &self.bodies {
            out.named_item("body", name);
            parts.write(out, context);
        }
        let all = self
            .bodies
            .iter()
            .map(|it| &it.name)
            .chain(self.links.iter().map(|it| &it.name))
            .chain(self.parts.iter().map(|it| &it.name));
        let names =
            Names { all: all.map(String::as_str).collect(), bodies: self.bodies.len(), links: self.links.len() };
        self.links.iter().for_each(|link| link.write(&self.bodies, &names, out));
        self.parts.iter().for_each(|part| part.write(&names, out, context));
    }
}

fn solver_table<'a>(root: &Table<'a>) -> Result<Table<'a>> {
    root.table("solver", &property::keys(&[solver::STEP.key], solver::PROPERTIES))
}

/// Each table's name, and `more` after them. The third body, if it has no name, is `body3`, or `body3_2` if another
/// has taken that.
fn read_names<'a>(tables: impl Iterator<Item = &'a Table<'a>>, noun: &str, more: usize) -> Result<Vec<String>> {
    let tables: Vec<_> = tables.collect();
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
    tables.iter().copied().zip(1..).map(name).chain((1..=more).map(|extra| Ok(invent(tables.len() + extra)))).collect()
}
