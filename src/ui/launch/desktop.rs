//! Opens the window, or says in one sentence why it cannot.

use std::{
    panic::{self, AssertUnwindSafe},
    path::PathBuf,
    process::ExitCode,
};

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    ecs::schedule::SingleThreadedExecutor,
    log::{Level, LogPlugin},
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
};

use super::{pace, screen};
use crate::{
    platform::{self, Waker},
    scene::SceneError,
    text::{Language, worded},
    ui::{
        files, lab,
        language::AskedLanguage,
        screenshot::{self, ScreenshotError},
    },
};

/// What the command line asks of the window.
pub(crate) struct Launch {
    /// A file or the name of a built-in scene.
    pub(crate) scene: Option<PathBuf>,
    /// Save the window here and exit.
    pub(crate) screenshot: Option<PathBuf>,
    /// Simulated seconds before the screenshot.
    pub(crate) at: f64,
    pub(crate) language: Option<Language>,
}

worded! {
    pub(crate) enum LaunchError {
        NoDisplay => t!("cli-no-display"),
        NoAdapter => t!("cli-no-adapter"),
        BadScene { cause: SceneError } => t!("cli-bad-scene"),
        Screenshot { cause: ScreenshotError } => t!("cli-no-screenshot"),
        GraphicsFailed => t!("cli-graphics-failed"),
        Panicked { cause: String } => t!("cli-panicked"),
    }
}

pub(crate) fn open_window(launch: Launch) -> Result<ExitCode, LaunchError> {
    let mut app = windowed_app(launch.screenshot.is_some())?;
    if let Some(language) = launch.language {
        app.insert_resource(AskedLanguage(language));
    }
    let screenshot_error = launch.screenshot.map(|path| screenshot::take_and_exit(&mut app, path, launch.at));
    app.add_plugins((lab::plugin, end_on_interrupt)).add_systems(Startup, (screen::suit_the_screen, dress_the_window));
    if screenshot_error.is_none() {
        app.add_plugins(pace::plugin);
    }
    run_on_one_thread(&mut app);
    files::open_first(app.world_mut(), launch.scene.as_deref()).map_err(|cause| LaunchError::BadScene { cause })?;
    // Where there is no console, nobody would see the panic's own message.
    let exit = panic::catch_unwind(AssertUnwindSafe(|| app.run())).map_err(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        LaunchError::Panicked { cause: cause.unwrap_or_default().to_owned() }
    })?;
    match (screenshot_error.and_then(|error| error.get().cloned()), exit) {
        (Some(cause), _) => Err(LaunchError::Screenshot { cause }),
        (None, AppExit::Success) => Ok(ExitCode::SUCCESS),
        (None, exit) if exit == AppExit::error() => Err(LaunchError::GraphicsFailed),
        (None, AppExit::Error(status)) => Ok(status.get().into()),
    }
}

/// It is exclusive so that it runs on the main thread.
fn dress_the_window(world: &mut World) {
    platform::quit_by_closing();
    world.query_filtered::<Entity, With<Window>>().iter(world).for_each(platform::set_icon);
}

fn windowed_app(is_for_screenshot: bool) -> Result<App, LaunchError> {
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(screen::first_window()), close_when_requested: false, ..default() })
        .set(LogPlugin { level: Level::ERROR, filter: String::new(), ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: is_for_screenshot, ..default() })
        .disable::<TerminalCtrlCHandlerPlugin>()
        .add_before::<RenderPlugin>(require_adapter);
    // Bevy panics on a display that does not answer, and winit allows no trial connection before Bevy's.
    let mut app = App::new();
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let added = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(plugins)));
    panic::set_hook(hook);
    match added {
        Ok(()) => Ok(app),
        Err(_) if app.world().contains_resource::<DisplayIsOpen>() => Err(LaunchError::NoAdapter),
        Err(_) => Err(LaunchError::NoDisplay),
    }
}

#[derive(Resource)]
struct DisplayIsOpen;

/// Runs once the display is open. Drivers connect to it briefly, and an X server that loses its only client restarts
/// and refuses the next one.
fn require_adapter(app: &mut App) {
    app.insert_resource(DisplayIsOpen);
    assert!(has_adapter());
}

fn has_adapter() -> bool {
    let backends = WgpuSettings::default().backends.unwrap_or_default();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    !bevy::tasks::block_on(instance.enumerate_adapters(backends)).is_empty()
}

/// Bevy's own handler of Ctrl+C would wait for a frame that a resting window never makes.
fn end_on_interrupt(app: &mut App) {
    let waker = Waker::of(app.world());
    platform::handle_interrupts(Some(Box::new(move || {
        TerminalCtrlCHandlerPlugin::gracefully_exit();
        waker.wake();
    })));
    app.add_systems(Update, TerminalCtrlCHandlerPlugin::exit_on_flag);
}

/// A frame's systems are many and tiny: handing them to other threads costs more than running them.
fn run_on_one_thread(app: &mut App) {
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}
