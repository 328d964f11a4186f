//! Falling asleep and waking up.

use physics_lab::physics::bodies::{Grab, Grip};

use super::*;

/// A sleeping stack of three boxes on a shelf.
fn sleeping_stack() -> (Lab, Entity, Vec<Entity>) {
    let mut lab = Lab::new(0.5, 0.5);
    lab.settings().sleep = true;
    let shelf = lab.fix(block(40.0, 0.2, 0.0, -0.1));
    let boxes = (0..3).map(|level| lab.add(block(0.4, 0.4, 0.0, 0.2 + 0.4 * f64::from(level)))).collect();
    lab.run(3.0);
    assert_eq!(lab.solver().asleep_count(), 3);
    (lab, shelf, boxes)
}

#[test]
fn a_sleeping_stack_still_shows_its_forces() {
    let (lab, _, boxes) = sleeping_stack();
    assert_within("normal force asleep, N", lab.forces(boxes[0]).normal.y - G, 1e-4);
    let on_shelf: f64 =
        lab.solver().contacts().filter(|contact| contact.point.y < 0.1).map(|contact| contact.normal_force).sum();
    assert_within("load asleep, N", on_shelf - 3.0 * G, 1e-3);
}

#[test]
fn a_stack_wakes_when_its_support_goes() {
    for remove_shelf in [true, false] {
        let (mut lab, shelf, boxes) = sleeping_stack();
        lab.world().despawn(if remove_shelf { shelf } else { boxes[0] });
        lab.run(0.2);
        assert_within("free fall after waking, m/s", lab.body(boxes[2]).velocity.y + 0.2 * G, 1e-3);
    }
}

#[test]
fn a_stack_wakes_when_gravity_changes_or_it_is_grabbed() {
    let (mut lab, _, boxes) = sleeping_stack();
    lab.environment().gravity = v(0.0, 1.0);
    lab.run(1.0);
    assert_within("rising after waking, m/s", lab.body(boxes[0]).velocity.y - 1.0, 1e-3);

    let (mut lab, _, boxes) = sleeping_stack();
    lab.world().insert_resource(Grab(Some(Grip::new(boxes[2], DVec2::ZERO, v(0.0, 3.0)))));
    lab.run(1.0);
    assert!(lab.body(boxes[2]).position.y > 2.9);
}

#[test]
fn a_sleeping_stack_takes_a_hit_like_an_awake_one() {
    for speed in [8.0, 400.0] {
        let [asleep, awake] = [true, false].map(|sleep| {
            let (mut lab, _, boxes) = sleeping_stack();
            lab.settings().sleep = sleep;
            lab.add(ball(0.05, -1.0, 1.1).with_velocity(v(speed, 0.0)));
            lab.run(0.15);
            lab.body(boxes[2]).velocity
        });
        assert!(awake.x > 0.3 * speed);
        assert_within("hit asleep, relative speed", asleep.distance(awake) / speed, 5e-3);
    }
}

#[test]
fn slow_free_motion_never_sleeps() {
    let mut lab = Lab::new(0.0, 0.0).weightless();
    lab.settings().sleep = true;
    let drifter = lab.add(ball(0.1, 0.0, 0.0).with_velocity(v(1e-7, 0.0)));
    lab.run(10.0);
    assert_eq!(lab.body(drifter).velocity.x, 1e-7);

    let mut lab = Lab::new(0.0, 0.0).with_floor();
    lab.settings().sleep = true;
    let cart = lab.add(block(0.3, 0.1, 0.0, 0.05).with_velocity(v(1e-4, 0.0)));
    let bob = lab.add(ball(0.05, 5.0001, 1.0));
    lab.hang(LinkKind::Rod { length: 1.0 }, bob, v(5.0, 2.0));
    assert_eq!(lab.worst(20.0, |lab, _| lab.solver().asleep_count() as f64), 0.0);
    assert_within("slow cart, m", lab.body(cart).position.x - 2e-3, 1e-9);
}

#[test]
fn a_heap_falls_asleep() {
    let mut lab = Lab::heap(20, 300, 0.3);
    lab.settings().sleep = true;
    lab.run(10.0);
    assert_eq!(lab.solver().asleep_count(), 300);
}

#[test]
fn a_body_wakes_even_in_the_step_after_it_fell_asleep() {
    let disturbances: [fn(&mut Lab, Entity); 3] = [
        |lab, sleeper| lab.edit(sleeper).velocity.y = 5.0,
        |lab, _| lab.environment().gravity = v(0.0, G),
        |lab, sleeper| lab.world().insert_resource(Grab(Some(Grip::new(sleeper, DVec2::ZERO, v(0.0, 3.0))))),
    ];
    for disturb in disturbances {
        let mut lab = Lab::new(0.0, 0.0).with_floor();
        lab.settings().sleep = true;
        let sleeper = lab.add(block(0.4, 0.4, 0.0, 0.2));
        lab.add(ball(0.1, 5.0, 0.1).with_velocity(v(1.0, 0.0)));
        // It falls asleep at the very end of this, as a copy shows one step later.
        lab.run(1.0);
        assert_eq!(lab.solver().asleep_count(), 0);
        let mut undisturbed = Lab::new(0.0, 0.0);
        Snapshot::capture(lab.world()).restore(undisturbed.world());
        undisturbed.run(1.0 / 120.0);
        assert_eq!(undisturbed.solver().asleep_count(), 1);

        disturb(&mut lab, sleeper);
        lab.run(0.4);
        assert!(lab.body(sleeper).position.y > 0.9);
    }
}
