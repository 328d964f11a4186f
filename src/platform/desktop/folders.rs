//! The user's folders, and the lab's own.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use super::whole::write_whole;
use crate::platform::{error::FileError, paths::Entry};

const PREFERENCES_FILE: &str = "preferences.toml";

/// Where the lab keeps what outlasts a session.
#[derive(Clone)]
pub(crate) struct Home {
    settings: PathBuf,
    pub(super) data: PathBuf,
}

impl Home {
    pub(crate) fn of_user() -> Option<Self> {
        let folders = directories::ProjectDirs::from("", "", "physics-lab")?;
        Some(Self { settings: folders.config_dir().to_owned(), data: folders.data_local_dir().to_owned() })
    }

    #[cfg(test)]
    pub(crate) fn at(folder: &Path) -> Self {
        Self { settings: folder.to_owned(), data: folder.to_owned() }
    }

    pub(crate) fn read_preferences(&self) -> Option<String> {
        fs::read_to_string(self.settings.join(PREFERENCES_FILE)).ok()
    }

    pub(crate) fn write_preferences(&self, text: &str) -> Result<(), FileError> {
        fs::create_dir_all(&self.settings)?;
        write_whole(&self.settings.join(PREFERENCES_FILE), text.as_bytes())
    }
}

/// What a folder holds, in no order. One that cannot be read holds nothing.
pub(crate) fn list(folder: &Path) -> impl Iterator<Item = Entry> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|it| Entry { name: it.file_name().to_string_lossy().into_owned(), is_folder: it.path().is_dir() })
}

pub(crate) fn current_folder() -> PathBuf {
    env::current_dir().unwrap_or_default()
}

pub(crate) fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// The folder's path without `..`.
pub(crate) fn tidy(folder: &Path) -> PathBuf {
    // Windows drops `..` by the text alone, and a mapped drive then keeps its letter.
    if cfg!(windows) { absolute(folder) } else { fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned()) }
}

/// Reads a path as a shell or a file manager gives it: in quotes, or starting with `~`.
pub(crate) fn typed_path(folder: &Path, text: &str) -> PathBuf {
    let text = text.trim();
    let unquoted = ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    let path = Path::new(unquoted.unwrap_or(text));
    match (path.strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => folder.join(path),
    }
}
