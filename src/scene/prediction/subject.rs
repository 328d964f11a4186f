//! The things that can be selected and measured, and how a file names them.

use std::collections::HashMap;

use bevy::prelude::*;

use crate::{
    physics::{
        Id, Ids, SceneKind,
        bodies::{Body, Link},
    },
    scene::{
        error::{Result, shorten, suggest},
        rules::Rule,
        state::{Contents, State},
        syntax::{Table, Writer},
    },
    text::{Text, t},
};

/// The most subjects of one plot.
const MOST: usize = 16;
const WALLS: &str = "wall";
const VERTEX_INDEX: Rule = Rule::new(0.0, u16::MAX as f64, "");
const WORDS: [(&str, Subject); 3] = [("total", Subject::Total), ("ship", Subject::Ship), ("speeds", Subject::Speeds)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Subject {
    Body(Id),
    Link(Id),
    /// A force, a drive, an event, a marker, a track or a fluid.
    Part(Id),
    /// A body or a track against another, or else against the walls.
    Pair(Id, Option<Id>),
    Ship,
    /// A vertex of the cloth, counted from 0.
    Vertex {
        row: u32,
        column: u32,
    },
    /// The scene as a whole: its energies and momenta.
    Total,
    /// How the speeds of the moving bodies are distributed.
    Speeds,
}

impl Subject {
    /// Of the body, the link or the part that it is.
    pub(crate) fn id(self) -> Option<Id> {
        if let Self::Body(id) | Self::Link(id) | Self::Part(id) = self { Some(id) } else { None }
    }

    /// The body, link or part that an entity is.
    pub(crate) fn of(entity: EntityRef) -> Option<Self> {
        let id = *entity.get::<Id>()?;
        Some(match (entity.contains::<Body>(), entity.contains::<Link>()) {
            (true, _) => Self::Body(id),
            (_, true) => Self::Link(id),
            _ => Self::Part(id),
        })
    }
}

/// A [`Subject`] apart from any world.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Named {
    Body(String),
    Link(String),
    Part(String),
    Pair([String; 2]),
    Other(Subject),
}

impl Named {
    pub(super) const KEYS: &[&str] = &["body", "link", "part", "pair", "vertex", "of"];

    /// The subjects that a table names, at least one. They must exist in one of `states`.
    pub(super) fn read(table: &Table, states: &[&State]) -> Result<Vec<Self>> {
        let scenes = || {
            states.iter().filter_map(|state| if let Contents::Bodies(it) = &state.contents { Some(it) } else { None })
        };
        let bodies = || scenes().flat_map(|scene| &scene.bodies).map(|body| body.name.as_str());
        let links = || scenes().flat_map(|scene| &scene.links).map(|link| link.name.as_str());
        let unknown_body = |name, remedy| t!("worksheet-unknown-body", name, remedy);
        let unknown_link = |name, remedy| t!("worksheet-unknown-link", name, remedy);
        let mut subjects: Vec<Self> =
            read_names(table, "body", bodies, unknown_body)?.into_iter().map(Self::Body).collect();
        subjects.extend(read_names(table, "link", links, unknown_link)?.into_iter().map(Self::Link));
        let parts = || scenes().flat_map(|scene| &scene.parts).map(|part| part.name.as_str());
        let unknown = |name, remedy| t!("scene-unknown-thing", name, remedy);
        subjects.extend(read_names(table, "part", parts, unknown)?.into_iter().map(Self::Part));
        let solids = read_names(table, "pair", || bodies().chain(parts()).chain([WALLS]), unknown_body)?;
        if solids.len() % 2 != 0 {
            return Err(table.error("pair", t!("scene-not-two-bodies")));
        }
        subjects.extend(solids.chunks_exact(2).map(|pair| Self::Pair([pair[0].clone(), pair[1].clone()])));

        let vertices = table.rows::<2>("vertex", VERTEX_INDEX).or_else(|_| {
            table.vec2("vertex", VERTEX_INDEX).map(|vertex| vertex.map(|vertex| vec![vertex.to_array()]))
        })?;
        let kind = states[0].clock.kind;
        for [row, column] in vertices.unwrap_or_default() {
            if kind != SceneKind::Cloth || row.fract() != 0.0 || column.fract() != 0.0 {
                return Err(table.error("vertex", t!("worksheet-vertex")));
            }
            subjects.push(Self::Other(Subject::Vertex { row: row as u32, column: column as u32 }));
        }
        match (table.choice("of", &WORDS)?, kind) {
            (Some(Subject::Speeds), SceneKind::Bodies) if !subjects.is_empty() => {
                return Err(table.error("of", t!("worksheet-speeds-alone")));
            }
            (Some(word @ Subject::Total), _)
            | (Some(word @ Subject::Ship), SceneKind::Ship)
            | (Some(word @ Subject::Speeds), SceneKind::Bodies) => subjects.push(Self::Other(word)),
            (Some(_), _) => return Err(table.error("of", t!("worksheet-not-in-this-kind"))),
            (None, SceneKind::Ship) => subjects.push(Self::Other(Subject::Ship)),
            (None, _) => {}
        }
        match subjects.len() {
            0 => Err(table.header_error(t!("worksheet-no-subject"))),
            1..=MOST => Ok(subjects),
            _ => Err(table.header_error(t!("worksheet-too-many-subjects", limit = MOST))),
        }
    }

    pub(super) fn write(subjects: &[Self], out: &mut Writer) {
        let ([mut bodies, mut links, mut parts, mut pairs], mut vertices) = ([const { Vec::new() }; 4], Vec::new());
        for subject in subjects {
            match subject {
                Self::Body(name) => bodies.push(name.as_str()),
                Self::Link(name) => links.push(name.as_str()),
                Self::Part(name) => parts.push(name.as_str()),
                Self::Pair(names) => pairs.extend(names.iter().map(String::as_str)),
                Self::Other(Subject::Vertex { row, column }) => vertices.push([*row, *column]),
                Self::Other(other) => {
                    out.put_some("of", WORDS.iter().find(|(_, it)| it == other).map(|(word, _)| *word))
                }
            }
        }
        [("body", bodies), ("link", links), ("part", parts), ("pair", pairs)]
            .iter()
            .for_each(|(key, names)| out.put_texts(key, names));
        out.put_unless("vertex", vertices, Vec::new());
    }

    pub(super) fn is_in(&self, states: &[&State]) -> bool {
        states.iter().any(|state| match (self, &state.contents) {
            (Self::Body(name), Contents::Bodies(scene)) => scene.bodies.iter().any(|body| body.name == *name),
            (Self::Link(name), Contents::Bodies(scene)) => scene.links.iter().any(|link| link.name == *name),
            (Self::Part(name), Contents::Bodies(scene)) => scene.parts.iter().any(|part| part.name == *name),
            (Self::Pair(names), _) => names.iter().all(|name| {
                name == WALLS
                    || [Self::Body(name.clone()), Self::Part(name.clone())].iter().any(|it| it.is_in(&[state]))
            }),
            (named, _) => matches!(named, Self::Other(_)),
        })
    }

    /// Nothing for a body or link that is not in the world.
    pub(super) fn capture(subject: Subject, world: &World) -> Option<Self> {
        let name = |id| Some(world.get::<Name>(world.resource::<Ids>().entity(id)?)?.to_string());
        match subject {
            Subject::Body(id) => name(id).map(Self::Body),
            Subject::Link(id) => name(id).map(Self::Link),
            Subject::Part(id) => name(id).map(Self::Part),
            Subject::Pair(a, b) => Some(Self::Pair([name(a)?, b.map_or(Some(WALLS.to_owned()), name)?])),
            other => Some(Self::Other(other)),
        }
    }

    /// Every named body, link and part of a world.
    pub(super) fn directory(world: &mut World) -> HashMap<Self, Subject> {
        let mut named = world.query_filtered::<EntityRef, (With<Id>, With<Name>)>();
        named
            .iter(world)
            .filter_map(Subject::of)
            .filter_map(|subject| Some((Self::capture(subject, world)?, subject)))
            .collect()
    }

    pub(super) fn find(&self, directory: &HashMap<Self, Subject>) -> Option<Subject> {
        let Self::Pair(names) = self else { return directory.get(self).copied() };
        let solid = |name: &String| {
            [Self::Body(name.clone()), Self::Part(name.clone())].iter().find_map(|it| directory.get(it)?.id())
        };
        let [a, b] = names.each_ref().map(|name| solid(name).map(Some).or((name == WALLS).then_some(None)));
        Some(Subject::Pair(a?.or(b?)?, a?.and(b?)))
    }
}

fn read_names<'a, I: Iterator<Item = &'a str>>(
    table: &Table,
    key: &str,
    known: impl Fn() -> I,
    unknown: fn(String, Text) -> Text,
) -> Result<Vec<String>> {
    let names: Vec<String> = table.one_or_more_texts(key)?.into_iter().map(str::to_owned).collect();
    match names.iter().take(MOST).find(|name| known().all(|known| known != *name)) {
        Some(name) => Err(table.error(key, unknown(shorten(name), suggest(name, known())))),
        None => Ok(names),
    }
}
