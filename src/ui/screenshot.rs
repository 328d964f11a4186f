//! Pictures of the window: `--screenshot`, and the export of the view.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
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
    edit::Notices,
    physics::{self, Clock, Fault, Playback},
    view::Canvas,
};

/// Frames in which no pipeline may be missing before a picture is taken. Panels also need a few to find their size.
const SETTLING_FRAMES: u32 = 6;
/// A pipeline that is still missing after this many frames has a shader that does not compile.
const PATIENCE_FRAMES: u32 = 300;

/// Present when the window only opens for a screenshot, with nobody there to answer a dialog.
#[derive(Resource)]
pub(super) struct Unattended;

/// Simulates exactly `seconds`, waits until everything can be drawn, saves the window and exits.
pub(super) fn take_and_exit(app: &mut App, path: PathBuf, seconds: f64) {
    let settled_frames = Arc::new(AtomicU32::new(0));
    let counter = settled_frames.clone();
    let count_settled_frames = move |cache: Res<PipelineCache>| {
        let is_ready = cache.pipelines().all(|pipeline| matches!(pipeline.state, CachedPipelineState::Ok(_)));
        counter.store(if is_ready { counter.load(Ordering::Relaxed) + 1 } else { 0 }, Ordering::Relaxed);
    };
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app.add_systems(Render, count_settled_frames.in_set(RenderSystems::Cleanup));
    }
    // A pointer that happens to lie over the window would leave its tool in the picture.
    app.insert_resource(Unattended).add_systems(First, |mut events: ResMut<Messages<WindowEvent>>| events.clear());
    let mut path = Some(path);
    let capture_when_settled = move |mut commands: Commands, mut frames: Local<u32>| {
        *frames += 1;
        if settled_frames.load(Ordering::Relaxed) >= SETTLING_FRAMES {
            let Some(path) = path.take() else { return };
            commands.spawn(Screenshot::primary_window()).observe(
                move |shot: On<ScreenshotCaptured>, mut commands: Commands| {
                    commands.write_message(exit_with(save_png(&shot.image, None, &path)));
                },
            );
        } else if *frames == PATIENCE_FRAMES {
            commands.write_message(exit_with(Err("the graphics driver could not compile a shader".to_owned())));
        }
    };
    app.add_systems(PostStartup, move |world: &mut World| simulate(world, seconds))
        .add_systems(Last, capture_when_settled);
}

fn simulate(world: &mut World, seconds: f64) {
    world.resource_mut::<Playback>().paused = true;
    for _ in 0..world.resource::<Clock>().steps_in(seconds) {
        physics::step(world);
        if let Some(fault) = world.resource::<Fault>().0.clone() {
            world.write_message(exit_with(Err(fault)));
            return;
        }
    }
}

fn exit_with(result: Result<(), String>) -> AppExit {
    result.inspect_err(|message| eprintln!("error: {message}")).map_or(AppExit::error(), |()| AppExit::Success)
}

/// Saves the scene as it is shown, without the panels, and tells the user how that went.
pub(super) fn export_view(world: &mut World, path: PathBuf) {
    world.insert_resource(Export { path, frames_left: SETTLING_FRAMES });
}

/// An export that waits for the dialog that asked for it to leave the screen.
#[derive(Resource)]
pub(super) struct Export {
    path: PathBuf,
    frames_left: u32,
}

pub(super) fn export_when_clear(mut commands: Commands, mut export: ResMut<Export>) {
    export.frames_left -= 1;
    if export.frames_left > 0 {
        return;
    }
    let path = std::mem::take(&mut export.path);
    commands.remove_resource::<Export>();
    commands.spawn(Screenshot::primary_window()).observe(
        move |shot: On<ScreenshotCaptured>, canvas: Res<Canvas>, mut notices: ResMut<Notices>| {
            let saved = save_png(&shot.image, canvas.pixels(shot.image.size()), &path);
            notices.tell(saved.map_or_else(|message| message, |()| format!("Saved the view as {}", path.display())));
        },
    );
}

/// Writes beside the target and then renames, so a failure leaves an older file whole.
fn save_png(image: &Image, part: Option<URect>, path: &Path) -> Result<(), String> {
    let save = || -> Result<(), Box<dyn std::error::Error>> {
        let part = part.unwrap_or(URect { min: UVec2::ZERO, max: image.size() });
        let picture = image.clone().try_into_dynamic()?.crop_imm(part.min.x, part.min.y, part.width(), part.height());
        let folder = std::path::absolute(path)?.parent().map(Path::to_owned).unwrap_or_default();
        let draft = tempfile::Builder::new().suffix(".png").make_in(folder, |name| std::fs::File::create_new(name))?;
        picture.to_rgb8().save(draft.path())?;
        draft.persist(path)?;
        Ok(())
    };
    save().map_err(|error| format!("cannot save {}: {error}", path.display()))
}
