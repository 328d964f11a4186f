//! Adds a table from a file to the scene.

use std::{path::Path, sync::Arc};

use bevy::prelude::*;

use super::{
    kinds::{FileKind, has_ending},
    open_file::file_name,
    questions::{self, Prompt},
};
use crate::{
    edit::{Document, Notices},
    measure::data::import::{DecimalSign, Imported, MOST_BYTES},
    platform,
    scene::{
        Scene,
        lesson::{DataTable, MOST_TABLES},
    },
    text::{Text, t},
    ui::worksheet,
};

/// These are tables too, and get the message that says how to save them.
const WORKBOOKS: &[&str] = &["xlsx", "xls", "ods", "zip"];

/// With its place among the scene's tables.
#[derive(Event)]
pub(in crate::ui) struct TableImported(pub(in crate::ui) usize);

/// For a file that was dropped on the window. A scene may have any ending.
pub(super) fn is_table(path: &Path) -> bool {
    (has_ending(path, FileKind::ANY_TABLE.endings) || has_ending(path, WORKBOOKS)) && Scene::load(path).is_err()
}

/// Asks for the decimal sign where the file leaves that open.
pub(super) fn import(world: &mut World, path: &Path, decimal: Option<DecimalSign>) -> Result<(), Text> {
    let about_file = |cause: Text| Text::Joined(vec![file_name(path).into(), cause], ": ");
    let tables = world.resource::<Document>().worksheet().lesson.tables.clone();
    if tables.len() >= MOST_TABLES {
        return Err(t!("results-too-many-tables", limit = MOST_TABLES));
    }
    let bytes = platform::read(path, MOST_BYTES).map_err(|cause| about_file(t!("file-unread", cause)))?;
    let Imported { table, wordy, warnings } = match Imported::read(&bytes, decimal) {
        Err(doubt) if doubt.needs_decimal_sign() => {
            questions::show(world, Prompt::DecimalSign { path: path.to_owned(), doubt: about_file(doubt.into()) });
            return Ok(());
        }
        outcome => outcome.map_err(|cause| about_file(cause.into()))?,
    };
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut names = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
    let name = names.find(|name| tables.iter().all(|other| other.name != *name)).unwrap_or_default();
    let done = t!("import-done", file = file_name(path), rows = table.rows(), columns = table.columns.len());
    let remarks = wordy.into_iter().map(|(_, cause)| cause).take(3).chain(warnings);
    world.resource_mut::<Notices>().tell(Text::Joined([done].into_iter().chain(remarks).collect(), "\n"));
    worksheet::once(world, |worksheet| worksheet.lesson.tables.push(Arc::new(DataTable { name, ..table })));
    world.trigger(TableImported(tables.len()));
    Ok(())
}
