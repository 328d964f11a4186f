//! The same things as components, for a program.

use bevy::math::DVec2;
use physics_lab::physics::{
    Parameters, Playback,
    bodies::{Anchor, AppliedForce, Environment, ForceState, HeldKeys, Key, Link, LinkKind, Motor, SceneEvent, Shape},
};

use super::*;

fn lone_ball() -> (App, Entity, Id) {
    let mut app = physics::headless_app();
    app.world_mut().resource_mut::<Environment>().gravity_on = false;
    let ball = app.world_mut().spawn(Body::new(Shape::Circle(0.5), DVec2::ZERO).with_mass(2.0)).id();
    let id = *app.world().get::<Id>(ball).unwrap();
    (app, ball, id)
}

#[test]
fn a_force_acts_while_its_key_is_held_and_follows_a_parameter() {
    let (mut app, ball, id) = lone_ball();
    let (world, right, mut force) = (app.world_mut(), Key::named("right").unwrap(), AppliedForce::new(id, "push", ""));
    force.key = Some(right);
    let force = world.spawn(force).id();
    world.resource_mut::<Parameters>().set("push", 4.0);
    assert_eq!(advance(world, 120)[0].velocity.x, 0.0);
    world.resource_mut::<HeldKeys>().set(right, true);
    advance(world, 120);
    world.resource_mut::<Parameters>().set("push", 10.0);
    assert!((advance(world, 120)[0].velocity.x - 7.0).abs() < 1e-9);
    assert!((world.get::<ForceState>(force).unwrap().work - 49.0).abs() < 1e-9);
    world.despawn(ball);
    world.flush();
    assert!(world.get_entity(force).is_err());
}

#[test]
fn a_motor_runs_either_way_on_its_keys_and_else_turns_freely() {
    let (mut app, ball, _) = lone_ball();
    let (world, keys, mut motor) = (app.world_mut(), ["A", "D"].map(Key::named), Motor::new(3.0, 50.0));
    [motor.key, motor.reverse_key] = keys;
    world.spawn(Link::new(
        LinkKind::Hinge { motor: Some(motor) },
        Anchor::on(ball, DVec2::ZERO),
        Anchor::world(DVec2::ZERO),
    ));
    for (held, spin) in [([false, false], 0.0), ([true, false], 3.0), ([false, false], 3.0), ([false, true], -3.0)] {
        (0..2).for_each(|index| world.resource_mut::<HeldKeys>().set(keys[index].unwrap(), held[index]));
        assert!((advance(world, 60)[0].spin - spin).abs() < 1e-9, "{held:?}");
    }
}

#[test]
fn an_event_pauses_once() {
    let (mut app, ..) = lone_ball();
    let (world, mut event) = (app.world_mut(), SceneEvent::when("t > 0.104"));
    event.pause = true;
    world.spawn(event);
    let pauses = (1..=60).filter(|_| {
        physics::step(world);
        std::mem::take(&mut world.resource_mut::<Playback>().paused)
    });
    assert_eq!(pauses.collect::<Vec<_>>(), [13]);
}
