//! Components are the truth: what a program does to them shows in the next step.

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings};
use physics_lab::physics::{Fault, bodies::MAX_BODIES};

use super::*;

#[test]
fn the_order_of_the_systems_is_not_ambiguous() {
    let mut app = physics::headless_app();
    app.configure_schedules(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
    app.update();
    physics::step(app.world_mut());
    assert_eq!(app.world().resource::<physics::Clock>().steps, 1);
}

#[test]
fn a_static_body_stays_until_it_is_freed() {
    let mut lab = Lab::new(0.5, 0.5);
    let post = lab.fix(ball(0.3, 0.0, 0.0).with_velocity(v(1.0, 0.0)));
    let hammer = lab.add(ball(0.3, 0.1, 1.0).with_mass(1e3));
    lab.run(2.0);
    assert_eq!(lab.body(post).position, DVec2::ZERO);
    lab.world().entity_mut(post).remove::<Static>();
    lab.world().entity_mut(hammer).insert(Static);
    let pinned = lab.body(hammer).position;
    lab.run(0.5);
    assert_within("freed body, m", lab.body(post).position.distance(v(0.5, -G / 8.0)), 1e-12);
    assert_eq!(lab.body(hammer).position, pinned);
}

#[test]
fn edits_show_in_the_next_step() {
    let mut lab = Lab::new(1.0, 0.0).with_floor();
    let puck = lab.add(ball(0.1, 0.0, 0.1));
    lab.run(1.0);
    lab.edit(puck).velocity = v(0.0, -300.0);
    lab.run(1.0 / 120.0);
    assert!(lab.body(puck).velocity.y > 299.0);

    *lab.edit(puck) = Body::new(Shape::Circle(0.1), v(0.0, 0.1));
    lab.world().entity_mut(puck).insert(Material::STEEL);
    lab.run(1.0 / 120.0);
    assert_within("weight of steel, N", lab.forces(puck).normal.y - 7850.0 * std::f64::consts::PI * 1e-3 * G, 1e-3);
}

#[test]
fn deleting_a_body_deletes_its_links_and_frees_its_neighbours() {
    let mut lab = Lab::new(0.0, 0.5).with_floor();
    let (lower, upper) = (lab.add(block(0.4, 0.4, 0.0, 0.2)), lab.add(block(0.4, 0.4, 0.0, 0.6)));
    let rod = lab.join(LinkKind::Rod { length: 0.4 }, lower, upper);
    lab.run(0.5);
    lab.world().despawn(lower);
    assert!(lab.world().get_entity(rod).is_err());
    lab.run(1.0);
    assert_within("after the support is gone, m", lab.body(upper).position.y - 0.2, 5e-4);
}

#[test]
fn a_broken_body_is_named_and_the_rest_go_on() {
    let mut lab = Lab::new(0.0, 0.5).with_floor();
    let sound = lab.add(ball(0.1, 0.0, 0.1));
    let broken = lab.world().spawn((ball(0.1, 0.2, 0.1), Name::new("culprit"))).id();
    lab.run(0.1);
    lab.edit(broken).velocity.x = f64::NAN;
    lab.run(0.1);
    assert!(lab.world().resource::<Fault>().0.as_ref().unwrap().contains("culprit"));
    assert!(lab.body(sound).position.is_finite());
    lab.world().despawn(broken);
    lab.run(0.1);
    assert_eq!(*lab.world().resource::<Fault>(), Fault(None));
}

#[test]
fn a_body_that_overflows_is_named() {
    let mut lab = Lab::new(0.0, 0.0);
    let mut rocket = ball(0.1, 0.0, 0.0).with_mass(1e-300);
    rocket.force = v(1e300, 0.0);
    lab.world().spawn((rocket, Name::new("rocket")));
    lab.run(0.1);
    assert!(lab.world().resource::<Fault>().0.as_ref().unwrap().contains("rocket"));
}

#[test]
fn too_many_bodies_give_a_message() {
    let mut lab = Lab::new(0.0, 0.0);
    lab.settings().substeps = 1;
    lab.world().spawn_batch((0..=MAX_BODIES).map(|index| ball(0.1, (index % 500) as f64, (index / 500) as f64)));
    lab.run(1.0 / 120.0);
    assert!(lab.world().resource::<Fault>().0.as_ref().unwrap().contains("limit"));
}

#[test]
fn a_scene_far_from_the_origin_behaves_as_one_at_it() {
    let [near, far] = [0.0, 3e6].map(|at| {
        let mut lab = Lab::new(0.5, 0.4);
        lab.fix(block(30.0, 1.0, at, at - 0.5));
        let roller = lab.add(ball(0.05, at, at + 1.0).with_velocity(v(2.0, 0.0)));
        lab.run(3.0);
        lab.body(roller).position - at
    });
    assert_within("far from the origin, m", near.distance(far), 1e-4);
}
