//! A table's points over a plot.

use bevy::prelude::*;

use crate::{
    edit::Document,
    measure::data::{self, import::size_in},
    scene::{lesson::DataTable, prediction::Plot},
    text::{Text, t},
    view::{
        figure::{Axis, Style, Trace},
        palette,
    },
};

/// What menus and legends call it.
pub(in crate::ui) fn table_title(table: &DataTable) -> Text {
    if table.name.is_empty() { t!("results-title").into() } else { table.name.as_str().into() }
}

/// The points of the table's graph, in the plot's units. Its name says so where a unit is of another kind.
pub(super) fn trace(world: &World, plot: &Plot, axes: &[Axis; 2]) -> Option<Trace> {
    let tables = &world.resource::<Document>().worksheet().lesson.tables;
    let table = tables.iter().find(|table| Some(&table.name) == plot.data.as_ref())?;
    let (columns, numbers) = (table.axes()?, data::numbers(table));
    let sizes = [0, 1].map(|axis| match table.columns[columns[axis]].unit.as_str() {
        "" => Some(1.0),
        unit => size_in(unit, &axes[axis].unit),
    });
    let point = |row: usize| [0, 1].map(|axis| numbers[columns[axis]].0[row] * sizes[axis].unwrap_or(1.0));
    let name = t!("plots-series", subject = table_title(table), quantity = &table.columns[columns[1]].name);
    let name = if sizes.contains(&None) { t!("plots-other-units", name) } else { name };
    Some(Trace::new(name, palette::STARK, Style::Dots, (0..table.rows()).map(point).collect()))
}
