//! Several ships in one world.

use bevy::{math::DVec2, prelude::*};
use physics_lab::physics::{
    self, Fault, FaultCause, Snapshot,
    ship::{self, EngineOf, Engines, Planet, Progress, Ship, Side, Space, Thruster},
};

use super::assert_near;

fn run(world: &mut World, steps: usize) {
    (0..steps).for_each(|_| physics::step(world));
}

/// A ship of 1,000 kg with both engines at full throttle.
fn launch(world: &mut World, x: f64, thrust: f64) -> Entity {
    let mut hull = Ship::default();
    hull.position.x = x;
    let ship = ship::spawn(world, hull, thrust);
    let mut engines = world.query::<(&mut Thruster, &EngineOf)>();
    engines.iter_mut(world).filter(|(_, of)| of.ship() == ship).for_each(|(mut engine, _)| engine.throttle = 1.0);
    ship
}

fn state(world: &World, ship: Entity) -> Ship {
    *world.get::<Ship>(ship).unwrap()
}

/// From left to right.
fn all_ships(world: &mut World) -> Vec<Ship> {
    let mut ships: Vec<Ship> = world.query::<&Ship>().iter(world).copied().collect();
    ships.sort_by(|a, b| a.position.x.total_cmp(&b.position.x));
    ships
}

#[test]
fn each_ship_flies_on_its_own_engines() {
    let mut app = physics::headless_app();
    let world = app.world_mut();
    let ships = [1000.0, 3000.0, 0.0].map(|thrust| (launch(world, 0.0, thrust), thrust));
    run(world, 240);
    for (ship, thrust) in ships {
        assert_near(state(world, ship).position.y, (2.0 * thrust / 1000.0) * 2.0 * 2.0 / 2.0, 1e-11);
    }
}

#[test]
fn engines_that_are_not_mounted_drive_the_oldest_ship() {
    let mut app = physics::headless_app();
    let world = app.world_mut();
    for side in Side::BOTH {
        let mut engine = Thruster::new(side, 500.0);
        engine.firing = true;
        world.spawn(engine);
    }
    let [first, second] = [(); 2].map(|()| world.spawn(Ship::default()).id());
    run(world, 120);
    assert_near(state(world, first).velocity.y, 1.0, 1e-12);
    assert_eq!(state(world, second), Ship::default());
}

#[test]
fn a_crash_stops_only_the_ship_that_crashed() {
    for crashes in [0, 1] {
        let mut app = physics::headless_app();
        let world = app.world_mut();
        world.resource_mut::<Space>().planet = Some(Planet::new(DVec2::new(1000.0 * crashes as f64, 120.0), 10.0, 0.0));
        let ships = [0.0, 1000.0].map(|x| launch(world, x, 20_000.0));
        let (wreck, survivor) = (ships[crashes], ships[1 - crashes]);
        run(world, 240);
        assert_eq!(state(world, wreck).velocity, DVec2::ZERO);
        let has_crashed = |ship| Progress::of(world, ship).unwrap().touchdown.is_some();
        assert_eq!([wreck, survivor].map(has_crashed), [true, false]);

        world.despawn(wreck);
        run(world, 120);
        assert_near(state(world, survivor).velocity.y, 40.0 * 3.0, 1e-10);
        assert_eq!(*world.resource::<Progress>(), Progress::default());
    }
}

#[test]
fn a_ship_that_is_not_finite_harms_no_other() {
    let mut app = physics::headless_app();
    let world = app.world_mut();
    let [_, sound] = [f64::NAN, 0.0].map(|x| launch(world, x, 500.0));
    run(world, 120);
    assert_eq!(Fault::cause(world), Some(FaultCause::ShipNotFinite));
    assert_near(state(world, sound).velocity.y, 1.0, 1e-12);
}

#[test]
fn a_snapshot_brings_back_the_ships_that_it_saw() {
    let mut app = physics::headless_app();
    let world = app.world_mut();
    let [first, second] = [(0.0, 1000.0), (500.0, 3000.0)].map(|(x, thrust)| launch(world, x, thrust));
    run(world, 30);
    let snapshot = Snapshot::capture(world);
    run(world, 60);
    let expected = all_ships(world);

    world.entity_mut(first).despawn_related::<Engines>();
    world.despawn(first);
    for newcomers in [0, 2] {
        (0..newcomers).for_each(|_| _ = launch(world, -900.0, 7.0));
        snapshot.restore(world);
        run(world, 60);
        assert_eq!((all_ships(world), state(world, second)), (expected.clone(), expected[1]));
        assert_eq!(world.query::<&Thruster>().iter(world).count(), 4);
    }
}
