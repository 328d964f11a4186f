//! Draws frames only while there is something new to see.
//!
//! Input always brings a frame. Code that needs one without input asks egui, with `request_repaint_after`, or wakes
//! the window from another thread with a [`Waker`](platform::Waker).

use std::time::Duration;

use bevy::{
    ecs::message::signal_message_update_system,
    prelude::*,
    window::{PrimaryWindow, RequestRedraw, WindowEvent},
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet};

use crate::{
    edit::History,
    measure::recording::Recording,
    physics::{Clock, Playback},
    platform,
    ui::{files, lesson, screenshot::Pipelines},
    view::Posing,
};

/// Frames go on for this long after the last change, and for this many: panels find their size, and colours fade.
const AFTERGLOW: (Duration, u32) = (Duration::from_secs(1), 6);
/// Whatever waits for a later moment gets a frame this often.
const DOZE: Duration = Duration::from_millis(250);
/// As good as for ever, and still within what every system's timers count.
const REST: Duration = Duration::from_secs(3600);

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Pace {
    #[default]
    Drawing,
    Dozing,
    Resting,
}

#[derive(Resource, Default)]
struct Activity {
    /// Real time and frames since the last change.
    calm: (Duration, u32),
    /// When egui wants its next frame, counted from this one.
    repaint_after: Option<Duration>,
    is_covered: bool,
    step: u64,
}

pub(super) fn plugin(app: &mut App) {
    Pipelines::watch(app);
    app.init_resource::<Pace>()
        .init_resource::<Activity>()
        .add_systems(PostUpdate, (hear_window, hear_egui).before(EguiPostUpdateSet::ProcessOutput))
        .add_systems(Last, (choose, apply).chain().after(files::KeepCopy))
        // Bevy keeps messages until the next step, and draws for as long as a request to close is among them.
        .add_systems(Last, signal_message_update_system);
}

fn hear_window(mut events: MessageReader<WindowEvent>, mut activity: ResMut<Activity>) {
    for event in events.read() {
        match event {
            WindowEvent::WindowOccluded(event) => activity.is_covered = event.occluded,
            // The mouse has moved, in any window.
            WindowEvent::MouseMotion(_) => continue,
            _ => {}
        }
        activity.calm = default();
    }
}

fn hear_egui(outputs: Query<&EguiFullOutput>, mut activity: ResMut<Activity>) {
    let viewports = outputs.iter().flat_map(|output| &output.0).flat_map(|output| output.viewport_output.values());
    activity.repaint_after = viewports.map(|viewport| viewport.repaint_delay).filter(|delay| *delay < REST).min();
}

fn choose(world: &mut World) {
    let (step, passed) = (world.resource::<Clock>().steps, world.resource::<Time<Real>>().delta());
    let (is_busy, is_hidden, is_waiting) = (is_busy(world), is_hidden(world), files::is_waiting(world));
    let mut activity = world.resource_mut::<Activity>();
    let has_changed = std::mem::replace(&mut activity.step, step) != step || is_busy;
    let (time, frames) = activity.calm;
    // The first frame after a rest has lasted as long as the rest.
    activity.calm = if has_changed { default() } else { (time + passed.min(DOZE), frames.saturating_add(1)) };
    let is_lively = time < AFTERGLOW.0 || frames < AFTERGLOW.1 || has_changed;
    let pace = match activity.repaint_after {
        _ if is_lively && !is_hidden => Pace::Drawing,
        Some(_) if !is_hidden => Pace::Dozing,
        _ if is_waiting => Pace::Dozing,
        _ => Pace::Resting,
    };
    world.insert_resource(pace);
}

fn is_busy(world: &mut World) -> bool {
    !world.resource::<Playback>().paused
        || world.resource::<History>().target().is_some()
        || world.resource::<Recording>().is_filling_in()
        || world.resource::<ButtonInput<KeyCode>>().get_pressed().next().is_some()
        || world.resource::<ButtonInput<MouseButton>>().get_pressed().next().is_some()
        || world.resource::<Activity>().repaint_after == Some(Duration::ZERO)
        || world.resource::<Pipelines>().are_compiling()
        || world.contains_resource::<Posing>()
        || lesson::is_working(world)
}

fn is_hidden(world: &mut World) -> bool {
    let mut windows = world.query_filtered::<(Entity, &Window), With<PrimaryWindow>>();
    // Asking the system takes time, and a window with the focus is not minimised.
    let is_minimised = windows.iter(world).any(|(entity, window)| !window.focused && platform::is_minimised(entity));
    is_minimised || world.resource::<Activity>().is_covered
}

fn apply(pace: Res<Pace>, mut requests: ResMut<Messages<RequestRedraw>>, mut commands: Commands) {
    // bevy_egui asks for a frame at once, even where egui wants one later.
    requests.clear();
    let waiting = |wait| {
        let mode = UpdateMode::reactive_low_power(wait);
        WinitSettings { focused_mode: mode, unfocused_mode: mode }
    };
    commands.insert_resource(match *pace {
        Pace::Drawing => WinitSettings::game(),
        Pace::Dozing => waiting(DOZE),
        Pace::Resting => waiting(REST),
    });
}

#[cfg(test)]
mod tests {
    use bevy::{input::ButtonState, window::WindowOccluded};

    use super::*;
    use crate::{edit::Notices, ui::harness::Harness};

    fn paused_lab() -> Harness {
        let mut lab = Harness::open("empty");
        plugin(&mut lab.app);
        lab.world().resource_mut::<Playback>().paused = true;
        lab
    }

    /// Frames last 50 ms, so the afterglow has 20.
    fn pace_after(lab: &mut Harness, frames: usize) -> Pace {
        *lab.frames(frames).world().resource::<Pace>()
    }

    #[test]
    fn a_paused_window_rests_and_a_running_one_draws_unless_hidden() {
        let lab = &mut paused_lab();
        assert_eq!(pace_after(lab, 40), Pace::Resting);
        assert_eq!(pace_after(lab.tap(&[KeyCode::Space]), 1), Pace::Drawing);
        assert_eq!(pace_after(lab, 40), Pace::Drawing);
        for (occluded, pace) in [(true, Pace::Resting), (false, Pace::Drawing)] {
            assert_eq!(pace_after(lab.send(WindowOccluded { window: Entity::PLACEHOLDER, occluded }), 1), pace);
        }
    }

    #[test]
    fn a_held_key_gets_every_frame() {
        let lab = &mut paused_lab();
        lab.key(KeyCode::KeyJ, ButtonState::Pressed)
            .world()
            .resource_mut::<ButtonInput<KeyCode>>()
            .press(KeyCode::KeyJ);
        assert_eq!(pace_after(lab, 40), Pace::Drawing);
    }

    #[test]
    fn a_notice_gets_frames_until_it_has_gone() {
        let lab = &mut paused_lab();
        lab.world().resource_mut::<Notices>().tell("Look");
        assert!(pace_after(lab, 40) == Pace::Dozing && lab.shows("Look"));
        assert!(pace_after(lab, 60) == Pace::Resting && !lab.shows("Look"));
    }
}
