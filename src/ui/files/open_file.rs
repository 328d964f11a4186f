//! The file of the scene that is open, and whether either has changed since it was read or written.

use std::path::{Path, PathBuf};

use bevy::{prelude::*, window::PrimaryWindow};

use crate::{
    edit::{self, Notices, Preview, Revision, Undo},
    physics::{SceneKind, bodies::Environment},
    platform::{self, Orphan, Preferences, Stamp, Waker, Watch},
    scene::{
        Framing, Scene, SceneError,
        catalogue::{self, BuiltIn},
        share::Shared,
    },
    text::{self, Text, t},
    view::View2d,
};

#[derive(Clone)]
pub(super) enum Source {
    BuiltIn(&'static BuiltIn),
    File(PathBuf),
    /// One that holds a scene of its own.
    Link(PathBuf),
    /// The copy that a crashed session left.
    Rescued(Orphan),
}

impl Source {
    /// A file, a built-in scene or a link, as on the command line.
    pub(super) fn named(name: &Path) -> Result<Self, SceneError> {
        Ok(match platform::find_without_file(name)? {
            Some(Shared::BuiltIn(built_in)) => Self::BuiltIn(built_in),
            Some(Shared::File(_)) => Self::Link(name.to_owned()),
            None => Self::File(name.to_owned()),
        })
    }

    pub(super) fn load(&self) -> Result<Scene, SceneError> {
        match self {
            Self::BuiltIn(built_in) => built_in.load(),
            Self::File(path) => Scene::load(platform::absolute(path)),
            Self::Link(link) => Scene::load(link),
            Self::Rescued(orphan) => Scene::load(orphan.folder.scene_file()),
        }
    }
}

#[derive(Resource, Default)]
pub(super) struct OpenFile {
    /// `None` until a built-in scene is saved.
    pub(super) path: Option<PathBuf>,
    pub(super) built_in: Option<&'static BuiltIn>,
    /// What follows the `#` in the link that it came from, or in that of a built-in scene.
    pub(super) fragment: String,
    /// The revision that the file or the built-in scene holds; `None` if it holds none of this session's.
    saved: Option<Revision>,
    /// The file as it was read or written.
    stamp: Option<Stamp>,
    watch: Option<Watch>,
    pub(super) has_changed_on_disk: bool,
}

impl OpenFile {
    /// One that holds the scene as it is now.
    fn up_to_date(world: &World, path: Option<PathBuf>, stamp: Option<Stamp>) -> Self {
        let watch = path.clone().map(|path| Watch::new(path, stamp, Waker::of(world)));
        Self { path, saved: Some(edit::own_revision(world)), stamp, watch, ..default() }
    }

    /// Without the ending.
    pub(super) fn name(&self) -> Text {
        let stem = self.path.as_deref().and_then(Path::file_stem).map(|stem| stem.to_string_lossy().into_owned());
        let name = stem.or(self.built_in.map(|built_in| built_in.name.to_owned()));
        name.map_or(if self.fragment.is_empty() { t!("files-untitled") } else { t!("share-name") }.into(), Text::from)
    }

    /// Whether saving would overwrite what another program wrote.
    pub(super) fn is_outdated(&self) -> bool {
        self.path.as_deref().and_then(platform::stamp).is_some_and(|now| Some(now) != self.stamp)
    }

    /// The user has seen the change on disk and prefers the scene in the window.
    pub(super) fn ignore_change_on_disk(&mut self) {
        self.stamp = self.path.as_deref().and_then(platform::stamp);
        (self.saved, self.has_changed_on_disk) = (None, false);
    }
}

pub(super) fn is_edited(world: &World) -> bool {
    world.resource::<OpenFile>().saved.is_none_or(|saved| edit::own_revision(world).has_edits_since(saved))
}

/// Gives up the edits, just before quitting.
pub(super) fn discard_edits(world: &mut World) {
    world.resource_mut::<OpenFile>().saved = Some(edit::own_revision(world));
}

/// Replaces the open scene without asking. A scene that fails to load changes nothing.
pub(super) fn open(world: &mut World, source: &Source) -> Result<(), SceneError> {
    let path = match source {
        Source::BuiltIn(_) | Source::Link(_) => None,
        Source::File(path) => Some(platform::absolute(path)),
        Source::Rescued(orphan) => orphan.origin.clone(),
    };
    // Taken first, so that a write during the reading still counts as a change.
    let stamp = path.as_deref().and_then(platform::stamp);
    let mut scene = source.load()?;
    // What is built on the empty bench is not called by its name.
    if catalogue::translated(&scene.description.title) == t!("title-empty").into() {
        scene.description.title.clear();
        if catalogue::translated(&scene.description.notes) == t!("notes-empty").into() {
            scene.description.notes.clear();
        }
    }
    let saved_at = scene.start.is_some().then(|| scene.state.clock.seconds());
    edit::open(world, scene);
    if let Some(time) = saved_at {
        world.resource_mut::<Notices>().tell(t!("files-saved-in-mid-run", time = text::digits(time, 3)));
    }
    let mut file = OpenFile::up_to_date(world, path.clone(), stamp);
    match source {
        &Source::BuiltIn(built_in) => {
            (file.built_in, file.fragment) = (Some(built_in), Shared::BuiltIn(built_in).fragment().unwrap_or_default());
        }
        Source::Link(link) => file.fragment = link.to_string_lossy().split('#').skip(1).collect(),
        Source::File(_) => path.into_iter().for_each(|path| world.resource_mut::<Preferences>().add_recent(path)),
        Source::Rescued(_) => file.saved = None,
    }
    world.insert_resource(file);
    Ok(())
}

/// The scene with its view, unless opening it would give the same one anyway.
pub(super) fn capture(world: &mut World) -> Scene {
    let mut scene = edit::capture(world);
    let view = world.resource::<View2d>();
    let keeps_its_size =
        world.resource::<Environment>().walls.is_some() || world.resource::<Undo>().undo_label().is_none();
    let [min, max] = view.framing();
    let is_kept = scene.kind() == SceneKind::Bodies
        && !(view.is_on_whole_scene() && keeps_its_size)
        && (max - min).is_finite()
        && min != max;
    if !world.contains_resource::<Preview>() {
        scene.description.view = is_kept.then_some(Framing([min, max]));
    }
    scene
}

pub(super) fn save(world: &mut World, path: &Path) -> Result<(), SceneError> {
    capture(world).save(path)?;
    let path = platform::absolute(path);
    world.insert_resource(OpenFile::up_to_date(world, Some(path.clone()), platform::stamp(&path)));
    world.resource_mut::<Notices>().tell(t!("files-saved", file = file_name(&path)));
    world.resource_mut::<Preferences>().add_recent(path);
    Ok(())
}

pub(super) fn watch_the_file(mut file: ResMut<OpenFile>) {
    if file.watch.as_ref().is_some_and(Watch::take_change) {
        file.has_changed_on_disk = file.is_outdated();
    }
}

pub(super) fn entitle_window(world: &mut World) {
    let name = world.resource::<OpenFile>().name();
    let title = if is_edited(world) { t!("files-title-edited", name) } else { t!("files-title", name) }.to_string();
    for mut window in world.query_filtered::<&mut Window, With<PrimaryWindow>>().iter_mut(world) {
        if window.title != title {
            window.title.clone_from(&title);
        }
    }
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().map_or_else(|| platform::shown(path), |name| name.to_string_lossy().into_owned())
}
