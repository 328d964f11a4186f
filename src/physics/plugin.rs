//! The plugin that puts the physics into an app.

use bevy::{prelude::*, time::TimePlugin};

use super::{
    Compute, Ids, Parameters, Playback, StartFormulas, bodies, clock, cloth, fault, host_time, own_time, ship, stages,
};

/// All of the physics. It needs Bevy's `TimePlugin` and nothing else.
///
/// By default it leaves the app's time and executors alone. Each run of `FixedUpdate` makes as many steps as have
/// fallen due, which may be none or several. Systems before [`PhysicsSet::Gather`](super::PhysicsSet::Gather) run
/// before all of them, and systems after [`PhysicsSet::Tick`](super::PhysicsSet::Tick) after. A system that must see
/// every step goes in [`BeforeStep`](super::BeforeStep) or [`AfterStep`](super::AfterStep).
#[derive(Default)]
#[non_exhaustive]
pub struct PhysicsPlugin {
    owns_time: bool,
}

impl PhysicsPlugin {
    /// For an app that is all about the simulation: each run of the fixed schedules is exactly one step.
    ///
    /// The plugin then sets the timestep of `Time<Fixed>` and the speed and longest frame of `Time<Virtual>`, so
    /// [`Playback`] pauses and slows the whole app. The fixed schedules run on one thread.
    pub fn owning_time() -> Self {
        Self { owns_time: true }
    }
}

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        fault::restore(app.world_mut(), None);
        app.init_resource::<Ids>().init_resource::<Compute>().init_resource::<Playback>();
        app.init_resource::<Parameters>().init_resource::<StartFormulas>();
        if self.owns_time { own_time::build(app, add_stages) } else { host_time::build(app, add_stages) }
    }
}

fn add_stages(app: &mut App) {
    app.add_plugins((stages::plugin, clock::plugin, bodies::plugin, cloth::plugin, ship::plugin));
}

/// An app that holds the physics and no window, and whose time the plugin owns. Advance it with [`step`](super::step).
pub fn headless_app() -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, PhysicsPlugin::owning_time()));
    app
}
