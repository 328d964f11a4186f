//! Opens the window, or says in one sentence why it cannot.

use std::{
    panic::{self, AssertUnwindSafe},
    path::PathBuf,
    process::ExitCode,
};

use bevy::{
    ecs::schedule::SingleThreadedExecutor,
    log::{Level, LogPlugin},
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    window::{Monitor, PrimaryMonitor, WindowResizeConstraints},
};

use super::{files, screenshot};

/// In logical pixels.
const WINDOW_SIZE: UVec2 = UVec2::new(1280, 800);
/// The share of a large screen that the window takes at first.
const SCREEN_SHARE: f32 = 2.0 / 3.0;
/// The exit status for a scene that does not load.
const BAD_SCENE: u8 = 2;
const NO_DISPLAY: &str = "no display could be opened for the window; `physics-lab run` works without one";
const NO_ADAPTER: &str = "no graphics adapter was found, so install a Vulkan, Metal or DirectX 12 driver; \
                          `physics-lab run` works without one";

/// What the command line asks of the window.
#[derive(Default)]
pub(crate) struct Launch {
    /// A file or the name of a built-in scene.
    pub(crate) scene: Option<PathBuf>,
    /// Save the window here and exit.
    pub(crate) screenshot: Option<PathBuf>,
    /// Simulated seconds before the screenshot.
    pub(crate) at: f64,
}

pub(crate) fn open_window(launch: Launch) -> ExitCode {
    let mut app = match windowed_app(launch.screenshot.is_some()) {
        Ok(app) => app,
        Err(reason) => {
            eprintln!("error: {reason}.");
            return ExitCode::FAILURE;
        }
    };
    if let Some(path) = launch.screenshot {
        screenshot::take_and_exit(&mut app, path, launch.at);
    }
    app.add_plugins(super::plugin).add_systems(Startup, suit_the_screen);
    run_on_one_thread(&mut app);
    if let Err(message) = files::open_first(app.world_mut(), launch.scene.as_deref()) {
        eprintln!("error: {message}");
        return ExitCode::from(BAD_SCENE);
    }
    match app.run() {
        AppExit::Success => ExitCode::SUCCESS,
        AppExit::Error(code) => ExitCode::from(code.get()),
    }
}

fn windowed_app(is_for_screenshot: bool) -> Result<App, &'static str> {
    let window = Window {
        title: "Physics Lab".to_owned(),
        name: Some("physics-lab".to_owned()),
        resolution: WINDOW_SIZE.into(),
        resize_constraints: WindowResizeConstraints { min_width: 320.0, min_height: 240.0, ..default() },
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(LogPlugin { level: Level::ERROR, filter: String::new(), ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: is_for_screenshot, ..default() })
        .add_before::<RenderPlugin>(require_adapter);
    // Bevy panics on a display that does not answer, and winit allows no trial connection before Bevy's.
    let mut app = App::new();
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let added = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(plugins)));
    panic::set_hook(hook);
    let reason = if app.world().contains_resource::<DisplayIsOpen>() { NO_ADAPTER } else { NO_DISPLAY };
    added.map(|()| app).map_err(|_| reason)
}

#[derive(Resource)]
struct DisplayIsOpen;

/// Runs once the display is open. Drivers connect to it briefly, and an X server that loses its only client restarts
/// and refuses the next one.
fn require_adapter(app: &mut App) {
    app.insert_resource(DisplayIsOpen);
    assert!(has_adapter(), "{NO_ADAPTER}");
}

/// Fills a small screen, and grows with a very large one.
fn suit_the_screen(mut window: Single<&mut Window>, monitors: Query<(&Monitor, Has<PrimaryMonitor>)>) {
    let Some((monitor, _)) = monitors.iter().max_by_key(|(_, is_primary)| *is_primary) else { return };
    let screen = monitor.physical_size().as_vec2() / monitor.scale_factor as f32;
    let size = WINDOW_SIZE.as_vec2().max(SCREEN_SHARE * screen).min(screen);
    if size.min_element() >= 1.0 && size != WINDOW_SIZE.as_vec2() {
        window.resolution.set(size.x, size.y);
    }
    if screen.cmplt(WINDOW_SIZE.as_vec2()).any() {
        window.set_maximized(true);
    }
}

/// A frame's systems are many and tiny: handing them to other threads costs more than running them.
fn run_on_one_thread(app: &mut App) {
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}

fn has_adapter() -> bool {
    let backends = WgpuSettings::default().backends.unwrap_or_default();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    !bevy::tasks::block_on(instance.enumerate_adapters(backends)).is_empty()
}
