//! Keeps a copy of unsaved edits, to be offered after a crash.

use std::time::Duration;

use bevy::{platform::time::Instant, prelude::*};

use super::open_file::{self, OpenFile};
use crate::{
    edit::{self, Notices, Revision},
    platform::{FileError, Home, IN_BROWSER, Job, Orphan, RecoveryFolder},
    scene::SceneError,
    text::{t, worded},
};

/// A page is closed without a last frame in which to make a copy.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(if IN_BROWSER { 100 } else { 1000 });
/// A large scene is copied less often: the wait is this many times as long as the copy held the window up.
const WAIT_PER_HOLD_UP: u32 = if IN_BROWSER { 10 } else { 50 };

worded! {
    enum NoCopy {
        Folder { cause: FileError } => t!("files-no-copy"),
        Scene { cause: SceneError } => t!("files-no-copy"),
    }
}

#[derive(Resource)]
pub(super) struct Recovery {
    /// `None` switches recovery off.
    home: Option<Home>,
    own: Option<RecoveryFolder>,
    /// What the latest copy holds.
    copied: Option<Revision>,
    writing: Option<Job<Result<(), NoCopy>>>,
    next_copy: Instant,
    last_hold_up: Duration,
    has_warned: bool,
    /// The newest last.
    pub(super) orphans: Vec<Orphan>,
}

impl Recovery {
    pub(super) fn new(home: Option<Home>) -> Self {
        let orphans = home.iter().flat_map(Orphan::all).collect();
        Self {
            home,
            own: None,
            copied: None,
            writing: None,
            next_copy: Instant::now(),
            last_hold_up: Duration::ZERO,
            has_warned: false,
            orphans,
        }
    }

    pub(super) fn discard(&mut self, orphan: &Orphan) {
        self.orphans.retain(|other| other != orphan);
        orphan.folder.remove();
    }

    fn own_folder(&mut self, home: &Home) -> Result<RecoveryFolder, FileError> {
        let folder = self.own.take().map_or_else(|| RecoveryFolder::create(home), Ok)?;
        Ok(self.own.insert(folder).clone())
    }

    fn drop_copy(&mut self) {
        self.writing.take().and_then(|mut job| job.outcome(true));
        self.own.take().inspect(|folder| folder.remove());
        self.copied = None;
    }
}

/// A restored copy becomes this session's own, so it is never missing from the disk.
pub(super) fn adopt(world: &mut World, orphan: &Orphan) {
    let mut recovery = world.resource_mut::<Recovery>();
    recovery.drop_copy();
    recovery.orphans.retain(|other| other != orphan);
    recovery.own = Some(orphan.folder.clone());
}

/// Whether there are edits that the copy does not hold yet.
pub(super) fn is_behind(world: &World) -> bool {
    let recovery = world.resource::<Recovery>();
    let is_stale = recovery.copied != Some(edit::own_revision(world)) && open_file::is_edited(world);
    recovery.writing.is_some() || recovery.home.is_some() && is_stale
}

pub(super) fn keep_a_copy(world: &mut World) {
    let is_ending = is_ending(world);
    world.resource_scope(|world, mut recovery: Mut<Recovery>| {
        if !open_file::is_edited(world) {
            return recovery.drop_copy();
        }
        let is_due = recovery.writing.is_none() && Instant::now() >= recovery.next_copy;
        if is_ending {
            recovery.writing.take().and_then(|mut job| job.outcome(true));
        }
        if is_due || is_ending {
            start_copy(world, &mut recovery);
        }
        let outcome = recovery.writing.as_mut().and_then(|job| job.outcome(is_ending));
        let Some(outcome) = outcome else { return };
        recovery.writing = None;
        if let Err(error) = outcome
            && !std::mem::replace(&mut recovery.has_warned, true)
        {
            world.resource_mut::<Notices>().tell(error);
        }
    });
}

/// Ctrl+C in the terminal and a failure of the graphics end the app without a question.
fn is_ending(world: &World) -> bool {
    !world.resource::<Messages<AppExit>>().is_empty()
}

/// Where there are threads, only taking the scene holds the window up.
fn start_copy(world: &mut World, recovery: &mut Recovery) {
    let revision = Some(edit::own_revision(world));
    let Some(home) = recovery.home.clone().filter(|_| recovery.copied != revision) else { return };
    let (origin, started) = (world.resource::<OpenFile>().path.clone(), Instant::now());
    let (scene, folder) = (open_file::capture(world), recovery.own_folder(&home));
    recovery.copied = revision;
    recovery.writing = Some(Job::start(move || {
        let text =
            scene.to_loadable_text(&t!("files-untitled").to_string()).map_err(|cause| NoCopy::Scene { cause })?;
        folder.and_then(|folder| folder.keep(&text, origin.as_deref())).map_err(|cause| NoCopy::Folder { cause })
    }));
    // One slow copy, such as the first, does not show that the scene is large.
    let hold_up = std::mem::replace(&mut recovery.last_hold_up, started.elapsed()).min(started.elapsed());
    recovery.next_copy = Instant::now() + SHORTEST_INTERVAL.max(hold_up * WAIT_PER_HOLD_UP);
}

/// Bevy learns of a lost device, a refused command or a dead render thread as it hands the frame to the renderer,
/// when our systems have all run, and it makes no further frame. So the last copy is written there.
#[cfg(not(target_family = "wasm"))]
pub(super) fn outlive_the_renderer(app: &mut App) {
    use std::panic::{self, AssertUnwindSafe};

    use bevy::{
        app::AppLabel,
        render::{MainWorld, RenderApp, pipelined_rendering::RenderExtractApp},
    };

    for label in [RenderApp.intern(), RenderExtractApp.intern()] {
        let Some(renderer) = app.get_sub_app_mut(label) else { continue };
        let Some(mut hand_over) = renderer.take_extract() else { continue };
        renderer.set_extract(move |world, render_world| {
            if panic::catch_unwind(AssertUnwindSafe(|| hand_over(world, render_world))).is_err() {
                // The renderer borrows our world by moving it into its own.
                if let Some(mut borrowed) = render_world.remove_resource::<MainWorld>() {
                    std::mem::swap(world, &mut borrowed);
                }
                world.write_message(AppExit::error());
            }
            if is_ending(world) {
                keep_a_copy(world);
            }
        });
    }
}
