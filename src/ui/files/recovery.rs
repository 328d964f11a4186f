//! Keeps a copy of unsaved edits on disk, and finds the copies of sessions that crashed.
//!
//! Each session has a folder with the copy and a file that it keeps locked. The system drops the lock however the
//! session ends, so a copy whose lock is free has lost its window.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, block_on, futures::check_ready},
};

use super::{
    document::{self, Document},
    notify,
};
use crate::{
    edit::{self, Revision},
    scene::disk,
};

const SCENE_FILE: &str = "scene.toml";
/// Holds the path that the scene would be saved to.
const ORIGIN_FILE: &str = "origin";
const LOCK_FILE: &str = "lock";
const SHORTEST_INTERVAL: Duration = Duration::from_secs(1);
/// A large scene is copied less often: the wait is this many times as long as the copy held the window up.
const WAIT_PER_HOLD_UP: u32 = 50;

#[derive(Resource)]
pub(super) struct Recovery {
    /// Holds the sessions' folders. `None` switches recovery off.
    parent: Option<PathBuf>,
    own: Option<Claim>,
    /// What the latest copy holds.
    copied: Option<(Revision, u32)>,
    writing: Option<Task<io::Result<()>>>,
    next_copy: Instant,
    has_warned: bool,
    /// The newest last.
    pub(super) orphans: Vec<Orphan>,
}

/// A session's folder, locked for as long as this lives.
#[derive(Clone)]
struct Claim {
    folder: PathBuf,
    _lock: Arc<File>,
}

impl Claim {
    fn take(folder: PathBuf) -> io::Result<Self> {
        let lock = File::options().create(true).truncate(false).write(true).open(folder.join(LOCK_FILE))?;
        lock.try_lock()?;
        Ok(Self { folder, _lock: Arc::new(lock) })
    }

    fn remove(&self) {
        // At worst, the copy is offered once more.
        _ = fs::remove_dir_all(&self.folder);
    }
}

/// The copy that a crashed session left.
#[derive(Clone)]
pub(super) struct Orphan {
    claim: Claim,
    pub(super) origin: Option<PathBuf>,
}

impl Orphan {
    pub(super) fn scene_file(&self) -> PathBuf {
        self.claim.folder.join(SCENE_FILE)
    }

    fn find(folder: PathBuf) -> Option<Self> {
        let origin = fs::read_to_string(folder.join(ORIGIN_FILE)).ok().filter(|origin| !origin.is_empty());
        let claim = folder.join(SCENE_FILE).is_file().then(|| Claim::take(folder).ok())??;
        Some(Self { claim, origin: origin.map(PathBuf::from) })
    }
}

impl Recovery {
    pub(super) fn new(data_folder: Option<&Path>) -> Self {
        let parent = data_folder.map(|folder| folder.join("recovery"));
        let folders = parent.iter().flat_map(fs::read_dir).flatten().flatten();
        let mut orphans: Vec<Orphan> = folders.filter_map(|entry| Orphan::find(entry.path())).collect();
        orphans.sort_by_key(|orphan| fs::metadata(orphan.scene_file()).and_then(|file| file.modified()).ok());
        Self { parent, own: None, copied: None, writing: None, next_copy: Instant::now(), has_warned: false, orphans }
    }

    pub(super) fn discard(&mut self, orphan: &Orphan) {
        self.orphans.retain(|other| other.claim.folder != orphan.claim.folder);
        orphan.claim.remove();
    }

    fn own_folder(&mut self, parent: &Path) -> io::Result<PathBuf> {
        if let Some(claim) = &self.own {
            return Ok(claim.folder.clone());
        }
        fs::create_dir_all(parent)?;
        let claim = Claim::take(tempfile::Builder::new().prefix("session-").tempdir_in(parent)?.keep())?;
        Ok(self.own.insert(claim).folder.clone())
    }

    fn drop_copy(&mut self) {
        self.writing.take().map(block_on);
        self.own.take().inspect(|claim| claim.remove());
        self.copied = None;
    }
}

/// A restored copy becomes this session's own, so it is never missing from the disk.
pub(super) fn adopt(world: &mut World, orphan: &Orphan) {
    let mut recovery = world.resource_mut::<Recovery>();
    recovery.drop_copy();
    recovery.orphans.retain(|other| other.claim.folder != orphan.claim.folder);
    recovery.own = Some(orphan.claim.clone());
}

pub(super) fn keep_a_copy(world: &mut World) {
    // Ctrl+C in the terminal ends the app without a question.
    let is_ending = !world.resource::<Messages<AppExit>>().is_empty();
    world.resource_scope(|world, mut recovery: Mut<Recovery>| {
        if !document::is_edited(world) {
            return recovery.drop_copy();
        }
        let is_due = recovery.writing.is_none() && Instant::now() >= recovery.next_copy;
        if is_ending {
            recovery.writing.take().map(block_on);
        }
        if is_due || is_ending {
            start_copy(world, &mut recovery);
        }
        let outcome = recovery.writing.as_mut().and_then(|task| match is_ending {
            true => Some(block_on(task)),
            false => check_ready(task),
        });
        let Some(outcome) = outcome else { return };
        recovery.writing = None;
        if let Err(error) = outcome
            && !std::mem::replace(&mut recovery.has_warned, true)
        {
            let cause = disk::explain(&error);
            notify(world, format!("Your changes would not survive a crash, so save often. No copy was kept: {cause}"));
        }
    });
}

/// Only taking the scene holds the window up. Its text is made and written on another thread.
fn start_copy(world: &mut World, recovery: &mut Recovery) {
    let document = world.resource::<Document>();
    let version = Some((edit::revision(world), document.other_edits));
    let Some(parent) = recovery.parent.clone().filter(|_| recovery.copied != version) else { return };
    let origin = document.path.as_deref().and_then(Path::to_str).unwrap_or_default().to_owned();
    let started = Instant::now();
    let (scene, folder) = (edit::capture(world), recovery.own_folder(&parent));
    recovery.next_copy = Instant::now() + SHORTEST_INTERVAL.max(started.elapsed() * WAIT_PER_HOLD_UP);
    recovery.copied = version;
    recovery.writing = Some(IoTaskPool::get().spawn(async move {
        let folder = folder?;
        scene.save(folder.join(SCENE_FILE)).map_err(io::Error::other)?;
        disk::write_atomically(&folder.join(ORIGIN_FILE), origin.as_bytes())
    }));
}
