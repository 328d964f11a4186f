//! The tables of `run`: for each sample a row for each subject, with the columns that its quantities name.

use std::io::{self, Write};

use bevy::prelude::*;

use super::{
    measures::Measure,
    writer::{Dialect, TableError, TableWriter},
};
use crate::{
    measure::{
        quantity::{ShipView, VertexView},
        subject::subject_label,
    },
    physics::{
        Clock, Id, SceneKind,
        bodies::{
            Body, Link, Static,
            quantities::{BodyView, LinkView},
        },
        cloth::Sheet,
        quantity::row::{Row, columns},
    },
    scene::prediction::Subject,
    text,
};

type Columns<'a, S> = [(&'static str, &'a Row<S>)];

/// A table that gets rows for every sample of a run.
pub(crate) struct Sampler<'a> {
    table: TableWriter<'a>,
    listing: Listing,
    /// The row that is being written.
    values: Vec<f64>,
}

/// What a table has rows for.
enum Listing {
    Bodies,
    Links,
    Ship,
    Vertices,
    /// One row, with a column for each.
    Measures(Vec<Measure>),
}

impl Listing {
    fn header(&self) -> Vec<&str> {
        fn after<S>(first: &[&'static str], columns: &Columns<S>) -> Vec<&'static str> {
            first.iter().copied().chain(columns.iter().map(|(header, _)| *header)).collect()
        }
        match self {
            Self::Bodies => after(&["time_s", "name"], &columns(BodyView::QUANTITIES)),
            Self::Links => after(&["time_s", "name"], &columns(LinkView::QUANTITIES)),
            Self::Ship => after(&["time_s", "name"], &ship_columns()),
            Self::Vertices => after(&["time_s", "row", "column"], &columns(VertexView::QUANTITIES)),
            Self::Measures(measures) => ["time_s"].into_iter().chain(measures.iter().map(|it| &*it.header)).collect(),
        }
    }
}

fn ship_columns() -> Vec<(&'static str, &'static Row<ShipView>)> {
    columns(ShipView::QUANTITIES.iter().chain(ShipView::TOTALS))
}

impl<'a> Sampler<'a> {
    /// The table of whatever moves in the scene.
    pub(crate) fn of_motion(world: &mut World, sink: impl Write + 'a, dialect: Dialect) -> io::Result<Self> {
        let listing = match world.resource::<Clock>().kind {
            SceneKind::Bodies => Listing::Bodies,
            SceneKind::Ship => Listing::Ship,
            SceneKind::Cloth => Listing::Vertices,
        };
        Self::new(world, sink, dialect, listing)
    }

    /// The table of the links between rigid bodies.
    pub(crate) fn of_links(world: &mut World, sink: impl Write + 'a, dialect: Dialect) -> io::Result<Self> {
        Self::new(world, sink, dialect, Listing::Links)
    }

    pub(crate) fn of_measures(measures: Vec<Measure>, sink: impl Write + 'a, dialect: Dialect) -> io::Result<Self> {
        let listing = Listing::Measures(measures);
        Ok(Self { table: TableWriter::new(sink, dialect, &listing.header(), true)?, listing, values: Vec::new() })
    }

    fn new(world: &mut World, sink: impl Write + 'a, dialect: Dialect, listing: Listing) -> io::Result<Self> {
        let is_ascii = world.query::<&Name>().iter(world).all(|name| name.is_ascii());
        Ok(Self { table: TableWriter::new(sink, dialect, &listing.header(), is_ascii)?, listing, values: Vec::new() })
    }

    /// Adds the rows of this moment.
    pub(crate) fn sample(&mut self, world: &mut World) -> io::Result<()> {
        match &mut self.listing {
            Listing::Bodies => self.sample_bodies(world),
            Listing::Links => self.sample_links(world),
            Listing::Ship => self.sample_ship(world),
            Listing::Vertices => self.sample_vertices(world),
            Listing::Measures(measures) => {
                self.table.numbers([world.resource::<Clock>().seconds()])?;
                // A formula may have no value, as 1/t has none at the start.
                self.table.cells(measures.iter_mut().map(|measure| measure.formula.value(world, &[])))?;
                self.table.end_row()
            }
        }
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        self.table.flush()
    }

    fn sample_bodies(&mut self, world: &mut World) -> io::Result<()> {
        let mut bodies = world.query_filtered::<(&Id, &Name, Entity), (With<Body>, Without<Static>)>();
        let (columns, time) = (columns(BodyView::QUANTITIES), world.resource::<Clock>().seconds());
        for (id, name, entity) in bodies.iter(world).sort::<&Id>() {
            let Some(view) = BodyView::of(world, entity) else { continue };
            self.read(&columns, &view).ok_or_else(|| not_finite(world, Subject::Body(*id)))?;
            self.write(time, |table| table.text(name))?;
        }
        Ok(())
    }

    fn sample_links(&mut self, world: &mut World) -> io::Result<()> {
        let mut links = world.query_filtered::<(&Id, &Name, Entity), With<Link>>();
        let (columns, time) = (columns(LinkView::QUANTITIES), world.resource::<Clock>().seconds());
        for (id, name, entity) in links.iter(world).sort::<&Id>() {
            let Some(view) = LinkView::of(world, entity) else { continue };
            self.read(&columns, &view).ok_or_else(|| not_finite(world, Subject::Link(*id)))?;
            self.write(time, |table| table.text(name))?;
        }
        Ok(())
    }

    fn sample_ship(&mut self, world: &mut World) -> io::Result<()> {
        let Some(view) = ShipView::of(world) else { return Ok(()) };
        self.read(&ship_columns(), &view).ok_or_else(|| not_finite(world, Subject::Ship))?;
        self.write(world.resource::<Clock>().seconds(), |table| table.text("ship"))
    }

    fn sample_vertices(&mut self, world: &World) -> io::Result<()> {
        let (columns, time) = (columns(VertexView::QUANTITIES), world.resource::<Clock>().seconds());
        for vertex in Sheet::vertices(world) {
            let subject = Subject::Vertex { row: vertex.row() as u32, column: vertex.column() as u32 };
            self.read(&columns, &VertexView::new(world, vertex)).ok_or_else(|| not_finite(world, subject))?;
            self.write(time, |table| table.count(vertex.row()).and_then(|()| table.count(vertex.column())))?;
        }
        Ok(())
    }

    /// Fails unless every value is finite, so that a table never ends in the middle of a row.
    fn read<S>(&mut self, columns: &Columns<S>, subject: &S) -> Option<()> {
        self.values.clear();
        self.values.extend(columns.iter().map(|(_, row)| row.get(subject).unwrap_or(f64::NAN)));
        self.values.iter().all(|value| value.is_finite()).then_some(())
    }

    fn write(&mut self, time: f64, name: impl FnOnce(&mut TableWriter) -> io::Result<()>) -> io::Result<()> {
        self.table.numbers([time])?;
        name(&mut self.table)?;
        self.table.numbers(self.values.iter().copied())?;
        self.table.end_row()
    }
}

fn not_finite(world: &World, subject: Subject) -> io::Error {
    let seconds = text::number(world.resource::<Clock>().seconds());
    io::Error::other(TableError::NotFinite { subject: subject_label(world, subject), seconds })
}
