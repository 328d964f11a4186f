//! Saves a table of recorded numbers as CSV.

use std::{io, path::Path, sync::Arc};

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{
    Preferences, file_name, notify,
    picker::{self, Purpose},
};
use crate::{
    measure::table::{Dialect, TableWriter},
    scene::disk,
};

#[derive(Clone)]
pub(super) struct Export {
    columns: Vec<String>,
    rows: Arc<[Vec<f64>]>,
}

/// Asks for a path and writes the table there. A value that is not a number leaves its cell empty.
pub(in crate::ui) fn export_table(world: &mut World, columns: Vec<String>, rows: Vec<Vec<f64>>) {
    if rows.is_empty() {
        return notify(
            world,
            "Nothing is recorded yet. Select something or open a plot, and let the scene run.".into(),
        );
    }
    picker::ask(world, Purpose::Table(Export { columns, rows: rows.into() }));
}

impl Export {
    pub(super) fn write(&self, world: &mut World, path: &Path) -> Result<(), String> {
        let dialect = Dialect::new(world.resource::<Preferences>().semicolons());
        let written = self.to_csv(dialect).and_then(|bytes| disk::write_atomically(path, &bytes));
        written.map_err(|error| format!("{}: not saved: {}", path.display(), disk::explain(&error)))?;
        notify(world, format!("Saved {} rows as {}", self.rows.len(), file_name(path)));
        Ok(())
    }

    fn to_csv(&self, dialect: Dialect) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut table = TableWriter::new(&mut bytes, dialect, &self.columns, true)?;
        for row in self.rows.iter() {
            row.iter()
                .try_for_each(|value| if value.is_finite() { table.numbers([*value]) } else { table.text("") })?;
            table.end_row()?;
        }
        table.flush()?;
        drop(table);
        Ok(bytes)
    }
}

pub(super) fn dialect_checkbox(ui: &mut Ui, world: &mut World) {
    let mut semicolons = world.resource::<Preferences>().semicolons();
    let checkbox = ui.checkbox(&mut semicolons, "CSV with decimal commas");
    if checkbox.on_hover_text("Writes 1,5;2 and not 1.5,2, for spreadsheets that expect it").changed() {
        world.resource_mut::<Preferences>().set_semicolons(semicolons);
    }
}
