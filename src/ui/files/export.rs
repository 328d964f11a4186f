//! Files that are written for other programs and other people: tables, figures and handouts.

use std::{io, path::Path, sync::Arc};

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{kinds::FileKind, open_file::file_name};
use crate::{
    edit::Notices,
    measure::table::{Dialect, TableWriter},
    platform::{self, FileError, Preferences},
    text::{Phrase, Text, t},
    view::figure::Figure,
};

#[derive(Clone)]
pub(in crate::ui) struct Export {
    /// Of the dialog.
    pub(in crate::ui) title: Phrase,
    pub(in crate::ui) kind: FileKind,
    /// Follows the scene's name in the file name that is offered.
    pub(in crate::ui) suffix: Option<Phrase>,
    /// Only a table heeds the dialect.
    pub(in crate::ui) contents: Arc<dyn Fn(Dialect) -> io::Result<Vec<u8>> + Send + Sync>,
    /// What is said of the file once it is saved.
    pub(in crate::ui) notice: Arc<dyn Fn(String) -> Text + Send + Sync>,
}

impl Export {
    pub(in crate::ui) fn new(
        title: Phrase,
        kind: FileKind,
        contents: impl Fn(Dialect) -> io::Result<Vec<u8>> + Send + Sync + 'static,
    ) -> Self {
        Self {
            title,
            kind,
            suffix: None,
            contents: Arc::new(contents),
            notice: Arc::new(|file| t!("files-saved", file)),
        }
    }

    /// A value that is not a number leaves its cell empty.
    pub(super) fn table(columns: Vec<String>, rows: Vec<Vec<f64>>) -> Self {
        let count = rows.len();
        let contents = move |dialect| {
            let mut bytes = Vec::new();
            TableWriter::write_all(&mut bytes, dialect, &columns, rows.iter().map(|row| row.iter().copied()))?;
            Ok(bytes)
        };
        let notice = Arc::new(move |file: String| t!("files-saved-rows", rows = count, file));
        Self { notice, ..Self::new(t!("files-table-title"), FileKind::CSV, contents) }
    }

    pub(super) fn figure(figure: Figure, kind: FileKind) -> Self {
        Self::new(t!("files-figure-title"), kind, move |_| match kind {
            FileKind::SVG => Ok(figure.to_svg().into_bytes()),
            _ => figure.to_picture().to_png(),
        })
    }

    pub(super) fn write(&self, world: &mut World, path: &Path) -> Result<(), FileError> {
        let dialect = Dialect::new(world.resource::<Preferences>().semicolons());
        platform::write_whole(path, &(self.contents)(dialect)?)?;
        world.resource_mut::<Notices>().tell((self.notice)(file_name(path)));
        Ok(())
    }
}

pub(super) fn dialect_checkbox(ui: &mut Ui, world: &mut World) {
    let mut semicolons = world.resource::<Preferences>().semicolons();
    let checkbox = ui.checkbox(&mut semicolons, t!("files-decimal-commas"));
    if checkbox.on_hover_text(t!("files-decimal-commas-hint")).changed() {
        world.resource_mut::<Preferences>().set_semicolons(semicolons);
    }
}
