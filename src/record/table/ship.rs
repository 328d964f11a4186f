//! The ship's table.

use std::io;

use bevy::prelude::*;

use super::TableWriter;

pub(super) const COLUMNS: &[&str] = &["time_s"];

pub(super) fn write_rows(_world: &mut World, time: f64, table: &mut TableWriter) -> io::Result<()> {
    table.numbers([time])?;
    table.end_row()
}
