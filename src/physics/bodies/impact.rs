//! The message that two bodies have hit each other.

use bevy::{ecs::system::SystemParam, math::DVec2, prelude::*};

/// When steps are made by hand, older messages are dropped once this many newer ones have come.
const KEPT: usize = 1024;

pub(super) fn plugin(app: &mut App) {
    let mark = |is_running| move |mut fixed_loop: ResMut<FixedLoop>| fixed_loop.is_running = is_running;
    app.add_message::<Impact>().init_resource::<FixedLoop>().add_systems(
        RunFixedMainLoop,
        (
            mark(true).before(RunFixedMainLoopSystems::BeforeFixedMainLoop),
            mark(false).after(RunFixedMainLoopSystems::AfterFixedMainLoop),
        ),
    );
}

/// Two bodies bounced, or one landed on the other. Resting, sliding and rolling send none.
///
/// Impacts arrive in the order of their times, and the same on every run. If you call [`step`](crate::physics::step)
/// yourself, read them after each step: only that step's and the last thousand are sure to be kept.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// A static body comes first, and otherwise the older one. `None` is a wall.
    pub bodies: [Option<Entity>; 2],
    /// Simulated seconds since time zero.
    pub time: f64,
    /// Where they met.
    pub point: DVec2,
    /// The unit normal, from the first body to the second.
    pub normal: DVec2,
    /// The impulse on the second body along the normal, in N·s.
    pub impulse: f64,
    /// The impulse on the second body along `normal.perp()`, in N·s.
    pub friction_impulse: f64,
}

/// Bevy drops old messages between frames. Steps outside its fixed loop may never see the end of a frame.
#[derive(Resource, Default)]
struct FixedLoop {
    is_running: bool,
}

#[derive(SystemParam)]
pub(super) struct ImpactWriter<'w> {
    messages: ResMut<'w, Messages<Impact>>,
    fixed_loop: Res<'w, FixedLoop>,
}

impl ImpactWriter<'_> {
    /// Sends the impacts of one step.
    pub fn send(&mut self, impacts: impl Iterator<Item = Impact>) {
        if !self.fixed_loop.is_running && self.messages.iter_current_update_messages().len() >= KEPT {
            self.messages.update();
        }
        self.messages.write_batch(impacts);
    }
}
