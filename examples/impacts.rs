//! Puts the physics into a game that keeps its own time, and hears a ball bounce for three seconds.
//!
//! `cargo run --example impacts --no-default-features`

use std::time::Duration;

use bevy::{app::ScheduleRunnerPlugin, math::DVec2, prelude::*};
use physics_lab::physics::{
    Clock, PhysicsPlugin,
    bodies::{Body, Impact, Material, Shape, Static},
};

fn main() -> AppExit {
    let sixty_frames_a_second = ScheduleRunnerPlugin::run_loop(Duration::from_secs_f64(1.0 / 60.0));
    App::new()
        .add_plugins((MinimalPlugins.set(sixty_frames_a_second), PhysicsPlugin::default()))
        // The game's own tick. The physics fits its steps of 1/120 s into it.
        .insert_resource(Time::<Fixed>::from_hz(50.0))
        .add_systems(Startup, spawn_bodies)
        .add_systems(Update, print_impacts)
        .add_systems(FixedPostUpdate, count_ticks_and_quit)
        .run()
}

fn spawn_bodies(mut commands: Commands) {
    let floor = Body::new(Shape::Box(DVec2::new(10.0, 1.0)), DVec2::new(0.0, -0.5));
    commands.spawn((Name::new("floor"), floor, Static));
    let ball = Body::new(Shape::Circle(0.1), DVec2::new(0.0, 1.1)).with_velocity(DVec2::X).with_mass(0.5);
    commands.spawn((Name::new("ball"), ball, Material::RUBBER));
}

fn print_impacts(mut impacts: MessageReader<Impact>, names: Query<&Name>) {
    for Impact { bodies, time, point, impulse, .. } in impacts.read() {
        let [first, second] =
            bodies.map(|body| body.and_then(|body| names.get(body).ok()).map_or("wall", Name::as_str));
        println!("{time:.3} s: the {second} hits the {first} at x = {:.2} m with {impulse:.2} N·s", point.x);
    }
}

fn count_ticks_and_quit(mut ticks: Local<u32>, clock: Res<Clock>, mut exit: MessageWriter<AppExit>) {
    *ticks += 1;
    if *ticks == 150 {
        println!("The game made {} ticks, and the physics {} steps.", *ticks, clock.steps);
        exit.write(AppExit::Success);
    }
}
