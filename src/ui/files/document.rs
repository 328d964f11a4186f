//! The scene that is open: where it came from, and whether it has changed since.

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use bevy::{prelude::*, window::PrimaryWindow};

use super::{Preferences, file_name, notify, recovery};
use crate::{
    edit::{self, Revision},
    scene::{Result, Scene, catalogue::BuiltIn},
    ui::frame,
};

/// How often the open file is checked for a change by another program.
const WATCH_INTERVAL: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub(super) enum Source {
    BuiltIn(&'static BuiltIn),
    File(PathBuf),
    /// The copy that a crashed session left.
    Rescued(recovery::Orphan),
}

impl Source {
    pub(super) fn load(&self) -> Result<Scene> {
        match self {
            Self::BuiltIn(built_in) => built_in.load(),
            Self::File(path) => Scene::load(absolute(path)),
            Self::Rescued(orphan) => Scene::load(orphan.scene_file()),
        }
    }
}

#[derive(Resource, Default)]
pub(super) struct Document {
    /// `None` until a built-in scene is saved.
    pub(super) path: Option<PathBuf>,
    built_in: Option<&'static BuiltIn>,
    /// The revision that the file or the built-in scene holds; `None` if it holds none of this session's.
    saved: Option<Revision>,
    /// Counts the changes that a [`Revision`] does not know of.
    pub(super) other_edits: u32,
    /// The file as it was read or written.
    stamp: Option<Stamp>,
    pub(super) has_changed_on_disk: bool,
}

type Stamp = (SystemTime, u64);

impl Document {
    /// Of its file, without the ending.
    pub(super) fn name(&self) -> String {
        let stem = self.path.as_deref().and_then(Path::file_stem).map(|stem| stem.to_string_lossy().into_owned());
        stem.unwrap_or_else(|| self.built_in.map_or("untitled", |built_in| built_in.name).to_owned())
    }

    pub(super) fn mark_edited(&mut self) {
        self.saved = None;
        self.other_edits += 1;
    }

    /// Whether saving would overwrite what another program wrote.
    pub(super) fn is_outdated(&self) -> bool {
        self.path.as_deref().and_then(stamp).is_some_and(|now| Some(now) != self.stamp)
    }

    /// The user has seen the change on disk and prefers the scene in the window.
    pub(super) fn ignore_change_on_disk(&mut self) {
        (self.stamp, self.has_changed_on_disk) = (self.path.as_deref().and_then(stamp), false);
        self.mark_edited();
    }
}

/// Running is no edit, and neither is a restart that takes back what was done in the run.
pub(super) fn is_edited(world: &World) -> bool {
    let now = edit::revision(world);
    world.resource::<Document>().saved.is_none_or(|saved| now.has_edits_since(saved))
}

/// Gives up the edits, just before quitting.
pub(super) fn discard_edits(world: &mut World) {
    world.resource_mut::<Document>().saved = Some(edit::revision(world));
}

/// Replaces the open scene without asking. A scene that fails to load changes nothing.
pub(super) fn open(world: &mut World, source: Source) -> Result<()> {
    let path = match &source {
        Source::BuiltIn(_) => None,
        Source::File(path) => Some(absolute(path)),
        Source::Rescued(orphan) => orphan.origin.clone(),
    };
    // Taken first, so that a write during the reading still counts as a change.
    let stamp = path.as_deref().and_then(stamp);
    put_in_world(world, source.load()?);
    let saved = Some(edit::revision(world));
    world.insert_resource(Document { path: path.clone(), saved, stamp, ..default() });
    match source {
        Source::BuiltIn(built_in) => world.resource_mut::<Document>().built_in = Some(built_in),
        Source::File(_) => path.into_iter().for_each(|path| world.resource_mut::<Preferences>().add_recent(path)),
        Source::Rescued(orphan) => {
            world.resource_mut::<Document>().mark_edited();
            recovery::adopt(world, &orphan);
        }
    }
    Ok(())
}

fn put_in_world(world: &mut World, scene: Scene) {
    if scene.start.is_some() {
        let time = scene.state.clock.seconds();
        notify(world, format!("This scene was saved {time:.1} s into a run. R returns to its start."));
    }
    edit::open(world, scene);
    frame::scene_opened(world);
}

pub(super) fn save(world: &mut World, path: &Path) -> Result<()> {
    edit::capture(world).save(path)?;
    let (path, saved) = (absolute(path), Some(edit::revision(world)));
    world.insert_resource(Document { path: Some(path.clone()), saved, stamp: stamp(&path), ..default() });
    notify(world, format!("Saved {}", file_name(&path)));
    world.resource_mut::<Preferences>().add_recent(path);
    Ok(())
}

pub(super) fn watch_the_file(mut document: ResMut<Document>, time: Res<Time<Real>>, mut checked: Local<Duration>) {
    if time.elapsed() - *checked >= WATCH_INTERVAL {
        *checked = time.elapsed();
        document.has_changed_on_disk = document.is_outdated();
    }
}

pub(super) fn entitle_window(world: &mut World) {
    let mark = if is_edited(world) { "*" } else { "" };
    let title = format!("{}{mark} - Physics Lab", world.resource::<Document>().name());
    for mut window in world.query_filtered::<&mut Window, With<PrimaryWindow>>().iter_mut(world) {
        if window.title != title {
            window.title.clone_from(&title);
        }
    }
}

fn stamp(path: &Path) -> Option<Stamp> {
    let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((file.modified().ok()?, file.len()))
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
