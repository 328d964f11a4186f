//! The cloth's table.

use std::io;

use bevy::prelude::*;

use super::TableWriter;
use crate::physics::cloth::Sheet;

pub(super) const COLUMNS: &[&str] =
    &["time_s", "row", "column", "x_m", "y_m", "z_m", "vx_m_s", "vy_m_s", "vz_m_s", "pinx_n", "piny_n", "pinz_n"];

pub(super) fn write_rows(world: &mut World, time: f64, table: &mut TableWriter) -> io::Result<()> {
    for vertex in Sheet::vertices(world) {
        table.numbers([time])?;
        table.count(vertex.row())?;
        table.count(vertex.column())?;
        for vector in [vertex.position, vertex.velocity, vertex.pin_force()] {
            table.numbers(vector.as_dvec3().to_array())?;
        }
        table.end_row()?;
    }
    Ok(())
}
