//! CSV tables of a running scene.

mod bodies;
mod cloth;
mod ship;
mod writer;

use std::io::{self, Write};

use bevy::prelude::*;

pub(crate) use bodies::with_coming_forces;
pub(crate) use writer::{Dialect, TableWriter};

use crate::physics::{Clock, SceneKind};

/// A table that gets rows for every sample of a run.
pub(crate) struct Sampler<'a> {
    table: TableWriter<'a>,
    write_rows: RowWriter,
}

type RowWriter = fn(&mut World, f64, &mut TableWriter) -> io::Result<()>;

impl<'a> Sampler<'a> {
    /// The table of whatever moves in the scene.
    pub(crate) fn of_motion(world: &mut World, sink: impl Write + 'a, dialect: Dialect) -> io::Result<Self> {
        match world.resource::<Clock>().kind {
            SceneKind::Bodies => Self::new(world, sink, dialect, bodies::COLUMNS, bodies::write_rows),
            SceneKind::Ship => Self::new(world, sink, dialect, ship::COLUMNS, ship::write_rows),
            SceneKind::Cloth => Self::new(world, sink, dialect, cloth::COLUMNS, cloth::write_rows),
        }
    }

    /// The table of the links between rigid bodies.
    pub(crate) fn of_links(world: &mut World, sink: impl Write + 'a, dialect: Dialect) -> io::Result<Self> {
        Self::new(world, sink, dialect, bodies::LINK_COLUMNS, bodies::write_link_rows)
    }

    fn new(
        world: &mut World,
        sink: impl Write + 'a,
        dialect: Dialect,
        columns: &[&str],
        write_rows: RowWriter,
    ) -> io::Result<Self> {
        let is_ascii = world.query::<&Name>().iter(world).all(|name| name.is_ascii());
        Ok(Self { table: TableWriter::new(sink, dialect, columns, is_ascii)?, write_rows })
    }

    /// Adds the rows of this moment.
    pub(crate) fn sample(&mut self, world: &mut World) -> io::Result<()> {
        let time = world.resource::<Clock>().seconds();
        (self.write_rows)(world, time, &mut self.table)
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        self.table.flush()
    }
}
