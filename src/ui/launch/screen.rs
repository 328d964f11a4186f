//! The size and place in which the window starts.

use bevy::{
    prelude::*,
    window::{Monitor, PrimaryMonitor, WindowResizeConstraints},
};

use crate::text::t;

/// In logical pixels.
const WINDOW_SIZE: UVec2 = UVec2::new(1280, 800);
/// The share of a large screen that the window takes at first.
const SCREEN_SHARE: f32 = 2.0 / 3.0;
/// Left free above and below a centred window, in logical pixels: winit does not tell where the taskbar is.
const TITLE_AND_TASKBAR: f32 = 80.0;

pub(super) fn first_window() -> Window {
    Window {
        title: t!("files-program-name").into(),
        name: Some("physics-lab".to_owned()),
        resolution: WINDOW_SIZE.into(),
        resize_constraints: WindowResizeConstraints { min_width: 320.0, min_height: 240.0, ..default() },
        ..default()
    }
}

/// Fills a small screen, and grows with a very large one.
pub(super) fn suit_the_screen(mut window: Single<&mut Window>, monitors: Query<(&Monitor, Has<PrimaryMonitor>)>) {
    let Some((monitor, _)) = monitors.iter().max_by_key(|(_, is_primary)| *is_primary) else { return };
    let screen = monitor.physical_size().as_vec2() / monitor.scale_factor as f32;
    let size = size_on(screen);
    if size.min_element() >= 1.0 && size != WINDOW_SIZE.as_vec2() {
        window.resolution.set(size.x, size.y);
    }
    if is_cramped(screen) {
        window.set_maximized(true);
    } else if cfg!(windows) {
        // Windows puts each new window lower than the last, wherever that ends.
        window.position.center(MonitorSelection::Primary);
    }
}

fn size_on(screen: Vec2) -> Vec2 {
    WINDOW_SIZE.as_vec2().max(SCREEN_SHARE * screen).min(screen)
}

fn is_cramped(screen: Vec2) -> bool {
    screen.x < WINDOW_SIZE.x as f32 || screen.y < size_on(screen).y + 2.0 * TITLE_AND_TASKBAR
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_screen_without_room_for_the_taskbar_is_filled() {
        let full_hd = Vec2::new(1920.0, 1080.0);
        assert!(is_cramped(full_hd / 1.25) && is_cramped(Vec2::new(1366.0, 768.0)));
        assert!(!is_cramped(full_hd) && !is_cramped(2.0 * full_hd));
    }
}
