//! Preferences and copies of unsaved edits, in the browser's storage. `web/app/recovery.js` keeps the tabs apart.

use std::path::{Path, PathBuf};

use super::script;
use crate::platform::error::FileError;

#[derive(Clone)]
pub(crate) struct Home;

impl Home {
    pub(crate) fn of_user() -> Option<Self> {
        Some(Self)
    }

    pub(crate) fn read_preferences(&self) -> Option<String> {
        script::read_preferences()
    }

    pub(crate) fn write_preferences(&self, text: &str) -> Result<(), FileError> {
        outcome(script::write_preferences(text))
    }
}

fn outcome(exception: Option<String>) -> Result<(), FileError> {
    match exception.as_deref() {
        None => Ok(()),
        Some("QuotaExceededError") => Err(FileError::StorageFull),
        Some(_) => Err(FileError::StorageBlocked),
    }
}

/// The key of a copy. That of this tab's own is empty.
#[derive(Clone, PartialEq)]
pub(crate) struct RecoveryFolder(String);

impl RecoveryFolder {
    pub(crate) fn create(_home: &Home) -> Result<Self, FileError> {
        Ok(Self(String::new()))
    }

    pub(crate) fn scene_file(&self) -> PathBuf {
        PathBuf::from(&self.0)
    }

    pub(crate) fn keep(&self, scene: &str, origin: Option<&Path>) -> Result<(), FileError> {
        outcome(script::keep_copy(&self.0, scene, origin.and_then(Path::to_str)))
    }

    pub(crate) fn remove(&self) {
        script::drop_copy(&self.0);
    }
}

/// The copy that a closed or reloaded tab left.
#[derive(Clone, PartialEq)]
pub(crate) struct Orphan {
    pub(crate) folder: RecoveryFolder,
    /// Where the scene would have been saved.
    pub(crate) origin: Option<PathBuf>,
}

impl Orphan {
    /// The newest last.
    pub(crate) fn all(_home: &Home) -> Vec<Self> {
        script::orphans().into_iter().map(Self::of_key).collect()
    }

    pub(crate) fn of_this_tab() -> Option<Self> {
        script::resumed().map(Self::of_key)
    }

    fn of_key(key: String) -> Self {
        Self { origin: script::copy_origin(&key).map(PathBuf::from), folder: RecoveryFolder(key) }
    }
}
