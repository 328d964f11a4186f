//! Reads and writes parts. In a scene, each thing has the id that it gets when the scene is spawned.

use bevy::{math::DVec2, prelude::*};

use super::rows::{KINDS, PartKind};
use crate::{
    physics::{
        Id,
        bodies::{AppliedForce, Drive, Fluid, Marker, Part, SceneEvent, TextLabel, Track, TrackShape},
    },
    scene::{
        Override, Result, Table, Writer,
        error::{shorten, suggest},
        property::{self, Context},
        rules::Rule,
    },
    text::t,
};

/// The most parts of each kind.
pub(crate) const MAX_PARTS: usize = 2000;

#[derive(Clone)]
pub(crate) struct NamedPart {
    pub(crate) id: Id,
    pub(crate) name: String,
    pub(crate) part: Part,
}

/// The names of a scene's bodies, then its links, then its parts.
pub(in crate::scene) struct Names<'a> {
    pub(in crate::scene) all: Vec<&'a str>,
    pub(in crate::scene) bodies: usize,
    pub(in crate::scene) links: usize,
}

impl Names<'_> {
    pub(in crate::scene) fn of(&self, id: Id) -> &str {
        self.all[id.number() as usize - 1]
    }

    /// The first of that name in these ranges.
    pub(in crate::scene) fn find(
        &self,
        table: &Table,
        key: &str,
        name: &str,
        among: &[std::ops::Range<usize>],
    ) -> Result<Id> {
        let places = || among.iter().cloned().flatten();
        places().find(|place| self.all[*place] == name).map(Id::after).ok_or_else(|| {
            let remedy = suggest(name, places().map(|place| self.all[place]));
            table.error(key, t!("scene-unknown-thing", name = shorten(name), remedy))
        })
    }

    fn body(&self, table: &Table, key: &str, name: &str) -> Result<Id> {
        self.find(table, key, name, std::slice::from_ref(&(0..self.bodies)))
    }
}

/// Its place among the kinds, and that kind.
pub(crate) fn kind_of(part: &Part) -> (usize, &'static PartKind) {
    let place = match part {
        Part::Track(_) => 0,
        Part::Fluid(_) => 1,
        Part::Force(_) => 2,
        Part::Drive(_) => 3,
        Part::Marker(_) => 4,
        Part::Event(_) => 5,
        Part::Label(_) => 6,
    };
    (place, KINDS[place])
}

/// The table of every part, kind after kind.
pub(in crate::scene) fn tables<'a>(root: &Table<'a>) -> Result<Vec<(&'static PartKind, Table<'a>)>> {
    let mut all = Vec::new();
    for kind in KINDS {
        let keys = property::keys(&[&["name"], kind.references].concat(), kind.properties);
        all.extend(root.tables(kind.key, &keys, MAX_PARTS)?.into_iter().map(|table| (kind, table)));
    }
    Ok(all)
}

impl NamedPart {
    pub(in crate::scene) fn read(
        table: &Table,
        kind: &PartKind,
        id: Id,
        names: &Names,
        context: Context,
    ) -> Result<Self> {
        let body = || names.body(table, "body", table.text("body")?.ok_or_else(|| table.missing("body", "\"cart\""))?);
        let mut blank = match kind.key {
            "track" => {
                ["x", "y", "s"].into_iter().try_for_each(|key| table.one_of(&[key, "points"]).map(drop))?;
                let formulas = TrackShape::Formulas { x: default(), y: default(), range: default() };
                let has_points = table.one_of(&["x", "points"])? == Some("points");
                Part::Track(Track::new(if has_points { TrackShape::Points(Vec::new()) } else { formulas }))
            }
            "fluid" => Part::Fluid(Fluid::water(DVec2::ZERO, DVec2::ZERO)),
            "force" => Part::Force(AppliedForce { on: read_bodies(table, names)?, ..AppliedForce::new(id, "", "") }),
            "drive" => Part::Drive(Drive::new(body()?, default())),
            "marker" => Part::Marker(Marker::new(body()?, DVec2::ZERO)),
            "label" => Part::Label(TextLabel {
                body: table.has("body").then(body).transpose()?,
                ..TextLabel::new("", DVec2::ZERO)
            }),
            _ => Part::Event(read_event(table, names)?),
        };
        blank = property::read(table, kind.properties, blank, context)?;
        if matches!(blank, Part::Drive(_)) {
            // Of the formulas for one coordinate, that from `--set` replaces the file's.
            for key in
                Drive::KEYS.iter().map(|keys| table.one_of(keys)).collect::<Result<Vec<_>>>()?.into_iter().flatten()
            {
                let row = kind.properties[0].iter().find(|row| row.key == key);
                let text = table.formula(key, Rule::ANY)?.map(property::Value::Text);
                row.zip(text).inspect(|(row, text)| _ = row.set(&mut blank, text.clone()));
            }
        }
        Ok(Self { id, name: names.of(id).to_owned(), part: blank })
    }

    pub(in crate::scene) fn write(&self, names: &Names, out: &mut Writer, context: Context) {
        let kind = kind_of(&self.part).1;
        out.named_item(kind.key, &self.name);
        let named = |ids: &[Id]| ids.iter().map(|id| names.of(*id)).collect::<Vec<_>>();
        let default = match &self.part {
            Part::Track(track) => Part::Track(Track::new(track.shape.clone())),
            Part::Fluid(_) => Part::Fluid(Fluid::water(DVec2::ZERO, DVec2::ZERO)),
            Part::Force(force) => {
                out.put_texts("on", &named(&force.on));
                Part::Force(AppliedForce::new(self.id, "", ""))
            }
            Part::Drive(Drive { body, .. }) => {
                out.put("body", names.of(*body));
                Part::Drive(Drive::new(*body, default()))
            }
            Part::Marker(marker) => {
                out.put("body", names.of(marker.body));
                self.part.clone()
            }
            Part::Label(label) => {
                out.put_some("body", label.body.map(|body| names.of(body)));
                Part::Label(TextLabel::new("", DVec2::ZERO))
            }
            Part::Event(event) => {
                out.put_texts("remove", &named(&event.remove));
                out.put_unless("set", event.changes.assignments.clone(), Vec::new());
                Part::Event(SceneEvent::default())
            }
        };
        property::write(out, kind.properties, &self.part, default, context);
    }
}

fn read_bodies(table: &Table, names: &Names) -> Result<Vec<Id>> {
    let bodies = Some(table.one_or_more_texts("on")?)
        .filter(|on| !on.is_empty())
        .ok_or_else(|| table.missing("on", "\"crate\""))?;
    bodies.into_iter().map(|name| names.body(table, "on", name)).collect()
}

fn read_event(table: &Table, names: &Names) -> Result<SceneEvent> {
    if !table.has("at") && !table.has("when") {
        return Err(table.missing("at", "1.5"));
    }
    let (links, mut event) = (names.bodies..names.bodies + names.links, SceneEvent::default());
    let among = [links.clone(), 0..links.start, links.end..names.all.len()];
    for name in table.one_or_more_texts("remove")? {
        event.remove.push(names.find(table, "remove", name, &among)?);
    }
    for assignment in table.one_or_more_texts("set")? {
        assignment.parse::<Override>().map_err(|cause| table.error("set", cause))?;
        event.changes.assignments.push(assignment.to_owned());
    }
    Ok(event)
}
