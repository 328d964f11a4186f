//! Saves a table of recorded numbers as CSV.

use std::{io, path::Path, sync::Arc};

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::open_file::file_name;
use crate::{
    edit::Notices,
    measure::table::{Dialect, TableWriter},
    platform::{self, FileError, Preferences},
    text::t,
};

#[derive(Clone)]
pub(super) struct Recorded {
    pub(super) columns: Vec<String>,
    pub(super) rows: Arc<[Vec<f64>]>,
}

impl Recorded {
    pub(super) fn write(&self, world: &mut World, path: &Path) -> Result<(), FileError> {
        let dialect = Dialect::new(world.resource::<Preferences>().semicolons());
        platform::write_whole(path, &self.to_csv(dialect)?)?;
        world.resource_mut::<Notices>().tell(t!("files-saved-rows", rows = self.rows.len(), file = file_name(path)));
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
    let checkbox = ui.checkbox(&mut semicolons, t!("files-decimal-commas"));
    if checkbox.on_hover_text(t!("files-decimal-commas-hint")).changed() {
        world.resource_mut::<Preferences>().set_semicolons(semicolons);
    }
}
