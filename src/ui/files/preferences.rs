//! What is remembered from one start to the next. Losing it does no harm, so a failure to read or write is ignored.

use std::{
    fs,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::scene::disk;

const MOST_RECENT: usize = 10;

#[derive(Resource)]
pub(super) struct Preferences {
    file: Option<PathBuf>,
    stored: Stored,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Stored {
    semicolons: bool,
    /// The latest first.
    recent: Vec<PathBuf>,
}

impl Preferences {
    /// Without a folder they last for this session only.
    pub(super) fn load(folder: Option<&Path>) -> Self {
        let file = folder.map(|folder| folder.join("preferences.toml"));
        Self { stored: file.as_deref().and_then(read).unwrap_or_default(), file }
    }

    pub(super) fn recent(&self) -> &[PathBuf] {
        &self.stored.recent
    }

    pub(super) fn add_recent(&mut self, path: PathBuf) {
        // TOML could not hold any other path.
        if path.to_str().is_some() && path.is_file() {
            self.change(|stored| {
                stored.recent.retain(|known| *known != path);
                stored.recent.insert(0, path);
                stored.recent.truncate(MOST_RECENT);
            });
        }
    }

    pub(super) fn semicolons(&self) -> bool {
        self.stored.semicolons
    }

    pub(super) fn set_semicolons(&mut self, semicolons: bool) {
        self.change(|stored| stored.semicolons = semicolons);
    }

    /// Starts from the file, which another window may have changed.
    fn change(&mut self, change: impl FnOnce(&mut Stored)) {
        if let Some(stored) = self.file.as_deref().and_then(read) {
            self.stored = stored;
        }
        change(&mut self.stored);
        if let (Some(file), Ok(text)) = (&self.file, toml::to_string_pretty(&self.stored)) {
            _ = file.parent().map(fs::create_dir_all);
            _ = disk::write_atomically(file, text.as_bytes());
        }
    }
}

fn read(file: &Path) -> Option<Stored> {
    toml::from_str(&fs::read_to_string(file).ok()?).ok()
}
