//! The physics inside somebody else's app.

use std::time::Duration;

use bevy::{
    ecs::schedule::{LogLevel, MultiThreadedExecutor, ScheduleBuildSettings, SystemExecutor, SystemSchedule},
    math::DVec2,
    prelude::*,
    time::{TimePlugin, TimeUpdateStrategy},
};
use physics_lab::{
    physics::{
        self, AfterStep, BeforeStep, Clock, Fault, FaultCause, PhysicsPlugin, PhysicsSet, Playback, SceneKind,
        Snapshot,
        bodies::{Body, Shape},
        cloth::Sheet,
        ship::{self, Ship},
    },
    scene::Scene,
};

/// A game that ticks `hertz` times a second, and has had its first frame, in which no time passes.
fn host(hertz: f64) -> App {
    let mut app = App::new();
    app.add_plugins(TimePlugin).insert_resource(Time::<Fixed>::from_hz(hertz)).init_resource::<Ticks>();
    app.add_systems(FixedUpdate, |mut ticks: ResMut<Ticks>| ticks.0 += 1).add_plugins(PhysicsPlugin::default());
    app.update();
    app
}

/// How often the host's own `FixedUpdate` system has run.
#[derive(Resource, Default)]
struct Ticks(u64);

fn frames(app: &mut App, count: u32, milliseconds: u64) -> u64 {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(milliseconds)));
    (0..count).for_each(|_| app.update());
    steps(app)
}

fn steps(app: &App) -> u64 {
    app.world().resource::<Clock>().steps
}

fn playback(app: &mut App) -> Mut<'_, Playback> {
    app.world_mut().resource_mut()
}

/// It holds every number exactly.
fn saved(app: &mut App) -> String {
    Scene::capture(app.world_mut()).to_text()
}

fn add_ball(app: &mut App) -> Entity {
    app.world_mut().spawn((Body::new(Shape::Circle(0.1), DVec2::X), Name::new("ball"))).id()
}

#[test]
fn the_hosts_time_is_left_alone() {
    let mut bare = App::new();
    bare.add_plugins(TimePlugin).insert_resource(Time::<Fixed>::from_hz(64.0)).update();
    let mut with_physics = host(64.0);
    for app in [&mut bare, &mut with_physics] {
        app.init_resource::<Clock>();
        let mut time = app.world_mut().resource_mut::<Time<Virtual>>();
        time.set_max_delta(Duration::from_millis(400));
        time.set_relative_speed(1.5);
    }
    for (paused, speed, milliseconds) in [(false, 1.0, 7), (true, 1.0, 21), (false, 0.1, 300), (false, 4.0, 13)] {
        let mut playback = playback(&mut with_physics);
        (playback.paused, playback.speed) = (paused, speed);
        playback.request_step();
        let times = [&mut bare, &mut with_physics].map(|app| {
            frames(app, 3, milliseconds);
            let (passed, fixed) = (app.world().resource::<Time<Virtual>>(), app.world().resource::<Time<Fixed>>());
            let settings = (passed.max_delta(), passed.relative_speed(), fixed.timestep());
            (settings, passed.elapsed(), fixed.elapsed(), fixed.overstep())
        });
        assert_eq!(times[0], times[1]);
    }
    assert_eq!(with_physics.world().resource::<Ticks>().0, (3.0 * 0.341 * 1.5 * 64.0) as u64);
}

/// Counts the runs of the schedule that it is given to.
#[derive(Default)]
struct HostsExecutor(MultiThreadedExecutor);

impl SystemExecutor for HostsExecutor {
    fn init(&mut self, schedule: &SystemSchedule) {
        self.0.init(schedule);
    }

    fn run(
        &mut self,
        schedule: &mut SystemSchedule,
        world: &mut World,
        skip: Option<&bevy::ecs::schedule::FixedBitSet>,
        handler: bevy::ecs::error::ErrorHandler,
    ) {
        world.get_resource_or_init::<Ticks>().0 += 1;
        self.0.run(schedule, world, skip, handler);
    }

    fn set_apply_final_deferred(&mut self, value: bool) {
        self.0.set_apply_final_deferred(value);
    }
}

#[test]
fn the_hosts_executor_is_replaced_only_on_request() {
    for (plugin, runs) in [(PhysicsPlugin::default(), Some(1)), (PhysicsPlugin::owning_time(), None)] {
        let mut app = App::new();
        app.edit_schedule(FixedUpdate, |schedule| _ = schedule.set_executor(HostsExecutor::default()));
        physics::step(app.add_plugins((TimePlugin, plugin)).world_mut());
        assert_eq!((steps(&app), app.world().get_resource::<Ticks>().map(|ticks| ticks.0)), (1, runs));
    }
}

#[test]
fn simulated_time_keeps_up_with_real_time_at_any_tick_rate() {
    for kind in [SceneKind::Bodies, SceneKind::Ship] {
        for (hertz, speed) in [(64.0, 1.0), (20.0, 1.0), (500.0, 1.0), (64.0, 0.25), (64.0, 4.0)] {
            let mut app = host(hertz);
            physics::reset(app.world_mut(), kind);
            playback(&mut app).speed = speed;
            assert_eq!(frames(&mut app, 500, 8), (4.0 * 120.0 * speed) as u64, "{hertz} Hz at {speed}×");
            assert_eq!(app.world().resource::<Ticks>().0, (4.0 * hertz) as u64);
        }
    }
}

#[test]
fn a_host_gets_the_same_bits_as_a_headless_app() {
    for name in ["balls", "pendulum", "orbit", "cloth"] {
        let (scene, mut app, mut headless) = (Scene::load(name).unwrap(), host(64.0), physics::headless_app());
        scene.spawn(app.world_mut());
        scene.spawn(headless.world_mut());
        for (paused, speed, milliseconds) in [(false, 1.0, 7), (true, 1.0, 20), (false, 0.3, 33), (false, 4.0, 16)] {
            let mut playback = playback(&mut app);
            (playback.paused, playback.speed) = (paused, speed);
            frames(&mut app, 15, milliseconds);
        }
        assert!(steps(&app) > 15, "{name}");
        (0..steps(&app)).for_each(|_| physics::step(headless.world_mut()));
        assert!(saved(&mut app) == saved(&mut headless), "{name}");
    }
}

#[test]
fn a_pause_stops_the_physics_and_not_the_host() {
    let mut app = host(64.0);
    playback(&mut app).paused = true;
    assert_eq!((frames(&mut app, 50, 20), app.world().resource::<Ticks>().0), (0, 64));
    playback(&mut app).request_step();
    assert_eq!([frames(&mut app, 1, 20), frames(&mut app, 5, 20)], [1, 1]);
    physics::step(app.world_mut());
    assert_eq!((steps(&app), playback(&mut app).blend()), (2, 1.0));

    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    playback(&mut app).request_step();
    assert_eq!(frames(&mut app, 1, 20), 3);
    playback(&mut app).paused = false;
    assert_eq!(frames(&mut app, 5, 20), 3, "the host's own pause holds for the physics too");
}

#[test]
fn blending_draws_one_step_behind_real_time() {
    // In each of these a tick grants no more than a step, so the steps never wait long for a tick.
    for (hertz, speed, slack) in [(120.0, 1.0, 0.0), (240.0, 1.0, 0.0), (64.0, 0.25, 120.0 * 0.25 / 64.0)] {
        let mut app = host(hertz);
        playback(&mut app).speed = speed;
        for frame in 1..200 {
            let drawn = frames(&mut app, 1, 3) as f64 + playback(&mut app).blend();
            let lag = f64::from(frame) * 0.003 * 120.0 * speed - drawn;
            assert!((-1e-4..slack + 1e-4).contains(&lag), "{hertz} Hz, frame {frame}: {lag} steps");
        }
    }
}

#[derive(Resource, Default)]
struct Seen(Vec<(&'static str, u64)>);

fn note(what: &'static str) -> impl FnMut(Res<Clock>, ResMut<Seen>) {
    move |clock, mut seen| seen.0.push((what, clock.steps))
}

#[test]
fn systems_ordered_against_the_sets_enclose_the_steps_of_a_tick() {
    let mut app = host(60.0);
    app.init_resource::<Seen>()
        .add_systems(FixedUpdate, (note("after").after(PhysicsSet::Tick), note("before").before(PhysicsSet::Gather)))
        .add_systems(BeforeStep, note("start"))
        .add_systems(AfterStep, note("end"));
    frames(&mut app, 1, 17);
    let expected = [("before", 0), ("start", 0), ("end", 1), ("start", 1), ("end", 2), ("after", 2)];
    assert_eq!(app.world().resource::<Seen>().0, expected);
}

#[test]
fn a_force_that_is_set_before_each_step_gives_the_same_bits_in_any_app() {
    let [mut app, mut headless] = [host(64.0), physics::headless_app()].map(|mut app| {
        app.add_systems(BeforeStep, |mut body: Single<&mut Body>| body.force = -30.0 * body.position);
        add_ball(&mut app);
        app
    });
    (0..frames(&mut app, 100, 10)).for_each(|_| physics::step(headless.world_mut()));
    assert!(saved(&mut app) == saved(&mut headless));
    assert_ne!(app.world_mut().query::<&Body>().single(app.world()).unwrap().position.x, 1.0);
}

#[test]
fn the_plugin_adds_no_ambiguity_to_its_host() {
    let mut app = App::new();
    app.add_plugins((TimePlugin, PhysicsPlugin::default()))
        .configure_schedules(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
    assert_eq!(frames(&mut app, 2, 16), 1);
}

#[test]
fn a_fault_stops_the_physics_at_the_step_that_raised_it() {
    let mut app = host(10.0);
    let ball = add_ball(&mut app);
    app.world_mut().get_mut::<Body>(ball).unwrap().velocity.x = f64::NAN;
    assert_eq!((frames(&mut app, 5, 100), app.world().resource::<Ticks>().0), (1, 5));
    assert!(playback(&mut app).paused);
}

#[test]
fn a_faults_cause_travels_with_it() {
    let mut app = physics::headless_app();
    let world = app.world_mut();
    Scene::load("cloth").unwrap().spawn(world);
    let sound = Snapshot::capture(world);
    Sheet::vertex_mut(world, 2, 5).unwrap().velocity.y = f32::NAN;
    physics::step(world);
    let (broken, cause) = (Snapshot::capture(world), FaultCause::VertexNotFinite { row: 2, column: 5 });
    assert_eq!(Fault::cause(world), Some(cause.clone()));
    sound.restore(world);
    assert_eq!(Fault::cause(world), None);

    physics::reset(world, SceneKind::Ship);
    let mut runaway = Ship::default();
    runaway.velocity.x = f64::INFINITY;
    ship::spawn(world, runaway, 1.0);
    physics::step(world);
    assert_eq!(Fault::cause(world), Some(FaultCause::ShipNotFinite));

    broken.restore(world);
    assert_eq!(
        (Fault::cause(world), world.resource::<Fault>().0.clone()),
        (Some(cause.clone()), Some(cause.to_string()))
    );
    physics::reset(world, SceneKind::Bodies);
    assert_eq!((Fault::cause(world), world.resource::<Fault>()), (None, &Fault(None)));
}

#[test]
fn a_programs_own_text_replaces_the_cause() {
    let mut app = physics::headless_app();
    let world = app.world_mut();
    let mut runaway = Ship::default();
    runaway.spin = f64::NAN;
    ship::spawn(world, runaway, 1.0);
    physics::step(world);
    world.insert_resource(Fault(Some("Out of lives".to_owned())));
    let snapshot = Snapshot::capture(world);
    world.insert_resource(Fault(None));
    assert_eq!(Fault::cause(world), None);
    snapshot.restore(world);
    assert_eq!(Fault::cause(world), Some(FaultCause::Custom("Out of lives".to_owned())));
}
