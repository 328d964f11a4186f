//! `--screenshot`: a picture of the whole window.

use std::{
    path::PathBuf,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, AtomicU32, Ordering},
    },
};

use bevy::{
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        render_resource::{CachedPipelineState, PipelineCache},
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    window::WindowEvent,
};

use crate::{
    measure,
    physics::{self, Clock, Playback},
    platform::{self, FileError},
    text::{Text, worded},
    view::picture::Picture,
};

/// Frames in which no pipeline may be missing before a picture is taken. Panels also need a few to find their size.
const SETTLING_FRAMES: u32 = 6;
/// A pipeline that is still missing after this many frames has a shader that does not compile.
const PATIENCE_FRAMES: u32 = 300;

/// Present when the window only opens for a screenshot, with nobody there to answer a dialog.
#[derive(Resource)]
pub(super) struct Unattended;

worded! {
    pub(crate) enum ScreenshotError {
        Stopped { fault: Text } => t!("cli-screenshot-stopped"),
        BadShader => t!("cli-shader-failed"),
        Unsaved { file: String, cause: FileError } => t!("cli-screenshot-unsaved"),
    }
}

/// What the renderer tells of its pipelines. Until one is compiled, what it draws is missing from the picture.
#[derive(Resource, Clone, Default)]
pub(super) struct Pipelines {
    are_compiling: Arc<AtomicBool>,
    frames_complete: Arc<AtomicU32>,
}

impl Pipelines {
    pub(super) fn watch(app: &mut App) {
        let shared = Self::default();
        app.insert_resource(shared.clone());
        let tell = move |cache: Res<PipelineCache>| {
            let is_complete = cache.pipelines().all(|pipeline| matches!(pipeline.state, CachedPipelineState::Ok(_)));
            let frames = shared.frames_complete.load(Ordering::Relaxed).saturating_add(1);
            shared.frames_complete.store(if is_complete { frames } else { 0 }, Ordering::Relaxed);
            shared.are_compiling.store(cache.waiting_pipelines().next().is_some(), Ordering::Relaxed);
        };
        if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
            render_app.add_systems(Render, tell.in_set(RenderSystems::Cleanup));
        }
    }

    pub(super) fn are_compiling(&self) -> bool {
        self.are_compiling.load(Ordering::Relaxed)
    }
}

/// Outlives the app, which takes its world with it.
#[derive(Resource)]
struct FirstError(Arc<OnceLock<ScreenshotError>>);

/// Simulates exactly `seconds`, waits until everything can be drawn, saves the window and exits. Returns the place in
/// which an error will be.
pub(super) fn take_and_exit(app: &mut App, path: PathBuf, seconds: f64) -> Arc<OnceLock<ScreenshotError>> {
    let (error, mut path) = (Arc::new(OnceLock::new()), Some(path));
    let capture_when_settled = move |mut commands: Commands, pipelines: Res<Pipelines>, mut frames: Local<u32>| {
        *frames += 1;
        if pipelines.frames_complete.load(Ordering::Relaxed) >= SETTLING_FRAMES {
            let Some(path) = path.take() else { return };
            let save = move |shot: On<ScreenshotCaptured>, mut commands: Commands| {
                let unsaved = |cause| ScreenshotError::Unsaved { file: platform::shown(&path), cause };
                let png = Picture::of(&shot.image, None).and_then(|picture| picture.to_png());
                let outcome =
                    png.map_err(FileError::from).and_then(|png| platform::write_whole(&path, &png)).map_err(unsaved);
                commands.queue(|world: &mut World| exit_with(world, outcome));
            };
            commands.spawn(Screenshot::primary_window()).observe(save);
        } else if *frames == PATIENCE_FRAMES {
            commands.queue(|world: &mut World| exit_with(world, Err(ScreenshotError::BadShader)));
        }
    };
    Pipelines::watch(app);
    app.insert_resource(Unattended)
        .insert_resource(FirstError(error.clone()))
        // A pointer that happens to lie over the window would leave its tool in the picture.
        .add_systems(First, |mut events: ResMut<Messages<WindowEvent>>| events.clear())
        .add_systems(PostStartup, move |world: &mut World| simulate(world, seconds))
        .add_systems(Last, capture_when_settled);
    error
}

fn simulate(world: &mut World, seconds: f64) {
    world.resource_mut::<Playback>().paused = true;
    for _ in 0..world.resource::<Clock>().steps_in(seconds) {
        physics::step(world);
        if let Some(fault) = measure::fault(world) {
            return exit_with(world, Err(ScreenshotError::Stopped { fault }));
        }
    }
}

fn exit_with(world: &mut World, outcome: Result<(), ScreenshotError>) {
    if let Err(error) = outcome {
        _ = world.resource::<FirstError>().0.set(error);
    }
    world.write_message(AppExit::Success);
}
