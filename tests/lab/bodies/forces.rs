//! Each share of `Forces` is measured on its own, so their sum checks the solver's books.

use physics_lab::physics::bodies::{Grab, Grip};

use super::*;

#[test]
fn a_bounce_shows_as_normal_force_and_friction() {
    let mut lab = Lab::new(0.5, 0.1).weightless().with_floor();
    let bouncer = lab.add(ball(0.1, 0.0, 0.11).with_velocity(v(6.0, -2.0)));
    lab.run(1.0 / 120.0);
    let forces = lab.forces(bouncer);
    assert_within("normal force of a bounce, N", forces.normal.distance(v(0.0, 3.0 * 120.0)), 1e-12);
    assert_within("friction of a bounce, N", forces.friction.distance(v(-0.3 * 120.0, 0.0)), 1e-12);
    lab.run(1.0 / 120.0);
    assert_eq!(lab.forces(bouncer).net(), DVec2::ZERO);
}

#[test]
fn a_dome_carries_less_and_less_of_a_sliding_ball() {
    let mut lab = Lab::new(0.0, 0.0);
    lab.fix(ball(0.9, 0.0, 0.0));
    let slider = lab.add(ball(0.1, 0.0, 1.0).with_velocity(v(0.5, 0.0)));
    let mut before = lab.body(slider).position;
    let error = lab.worst(0.45, |lab, _| {
        let now = lab.body(slider).position;
        let outwards = (std::mem::replace(&mut before, now) + now).normalize();
        lab.forces(slider).normal.distance(outwards * (G * (3.0 * outwards.y - 2.0) - 0.25)) / G
    });
    assert_within("normal force on a dome, against the weight", error, 1e-3);
}

#[test]
fn the_forces_in_a_heap_of_several_tiles_sum_to_mass_times_acceleration() {
    for columns in [398, 400, 404] {
        let mut lab = Lab::heap(columns, 3300, 0.3);
        *lab.settings() = Preset::Fast.into();
        let balls: Vec<_> = lab.world().query_filtered::<Entity, With<Body>>().iter(lab.app.world()).collect();
        let error = lab.force_imbalance(&balls, 0.6);
        assert_as_published("Heap of 3,300 balls at `fast`", "sum of forces against m·a", error);
    }
}

#[test]
fn the_forces_on_a_grabbed_body_sum_to_mass_times_acceleration() {
    let mut lab = Lab::new(0.3, 0.5).with_walls(3.0, 3.0);
    let held = lab.add(block(0.4, 0.2, 1.0, 0.1));
    lab.world().insert_resource(Grab(Some(Grip::new(held, v(0.1, 0.05), v(3.5, 0.0)))));
    assert_within("sum of forces when grabbed", lab.force_imbalance(&[held], 1.0), 1e-5);
    assert!(lab.forces(held).applied.x > 10.0);
}

#[test]
fn the_forces_on_sleepers_that_are_struck_in_mid_step_sum_to_mass_times_acceleration() {
    let mut lab = Lab::new(0.5, 0.5).with_floor();
    lab.settings().sleep = true;
    let mut bodies =
        vec![lab.add(block(0.4, 0.4, 0.0, 0.2)), lab.add(block(0.4, 0.4, 0.0, 0.6)), lab.add(ball(0.2, 0.0, 3.0))];
    lab.hang(LinkKind::Rope { length: 1.0 }, bodies[2], v(0.0, 4.0));
    lab.run(3.0);
    assert_eq!(lab.solver().asleep_count(), 3);
    bodies.extend([0.6, 3.0].map(|y| lab.add(ball(0.01, -1.5, y).with_mass(0.002).with_velocity(v(400.0, 0.0)))));
    assert_within("sum of forces on waking", lab.force_imbalance(&bodies, 1.0 / 120.0), 1e-5);
    assert!(lab.body(bodies[1]).velocity.x > 0.1 && lab.body(bodies[2]).velocity.x > 0.1);
}

#[test]
fn the_forces_on_a_wedged_ball_sum_to_mass_times_acceleration() {
    let mut lab = Lab::new(0.0, 0.0);
    *lab.settings() = Preset::Fast.into();
    for side in [-1.0, 1.0] {
        lab.fix(block(0.2, 4.0, 0.2 * side, 0.0).with_angle(-0.02 * side));
    }
    let wedged = lab.add(ball(0.1, 0.003, 1.0).with_velocity(v(0.0, -50.0)));
    assert_within("sum of forces in a wedge", lab.force_imbalance(&[wedged], 0.2), 1e-4);
    assert!(lab.body(wedged).position.y > -0.1);
}
