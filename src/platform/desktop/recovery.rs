//! Where copies of unsaved edits are kept.
//!
//! Each session has a folder with the copy and a file that it keeps locked. The system drops the lock however the
//! session ends, so a copy whose lock is free has lost its window.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{folders::Home, whole::write_whole};
use crate::platform::error::FileError;

const SESSIONS_FOLDER: &str = "recovery";
const SCENE_FILE: &str = "scene.toml";
/// Holds the path that the scene would be saved to.
const ORIGIN_FILE: &str = "origin";
const LOCK_FILE: &str = "lock";

/// A session's folder, locked for as long as this lives.
#[derive(Clone)]
pub(crate) struct RecoveryFolder {
    path: PathBuf,
    _lock: Arc<File>,
}

impl RecoveryFolder {
    pub(crate) fn create(home: &Home) -> Result<Self, FileError> {
        let parent = home.data.join(SESSIONS_FOLDER);
        fs::create_dir_all(&parent)?;
        Ok(Self::lock(tempfile::Builder::new().prefix("session-").tempdir_in(parent)?.keep())?)
    }

    fn lock(path: PathBuf) -> io::Result<Self> {
        let lock = File::options().create(true).truncate(false).write(true).open(path.join(LOCK_FILE))?;
        lock.try_lock()?;
        Ok(Self { path, _lock: Arc::new(lock) })
    }

    pub(crate) fn scene_file(&self) -> PathBuf {
        self.path.join(SCENE_FILE)
    }

    pub(crate) fn keep(&self, scene: &str, origin: Option<&Path>) -> Result<(), FileError> {
        write_whole(&self.scene_file(), scene.as_bytes())?;
        write_whole(&self.path.join(ORIGIN_FILE), origin.and_then(Path::to_str).unwrap_or_default().as_bytes())
    }

    pub(crate) fn remove(&self) {
        // At worst, the copy is offered once more.
        _ = fs::remove_dir_all(&self.path);
    }
}

impl PartialEq for RecoveryFolder {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

/// The copy that a crashed session left.
#[derive(Clone, PartialEq)]
pub(crate) struct Orphan {
    pub(crate) folder: RecoveryFolder,
    /// Where the scene would have been saved.
    pub(crate) origin: Option<PathBuf>,
}

impl Orphan {
    /// The newest last.
    pub(crate) fn all(home: &Home) -> Vec<Self> {
        let folders = fs::read_dir(home.data.join(SESSIONS_FOLDER)).into_iter().flatten().flatten();
        let mut orphans: Vec<Self> = folders.filter_map(|entry| Self::find(entry.path())).collect();
        orphans.sort_by_key(|orphan| fs::metadata(orphan.folder.scene_file()).and_then(|file| file.modified()).ok());
        orphans
    }

    fn find(path: PathBuf) -> Option<Self> {
        let origin = fs::read_to_string(path.join(ORIGIN_FILE)).ok().filter(|origin| !origin.is_empty());
        let folder = path.join(SCENE_FILE).is_file().then(|| RecoveryFolder::lock(path).ok())??;
        Some(Self { folder, origin: origin.map(PathBuf::from) })
    }
}
