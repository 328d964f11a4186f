//! A table's friction in large islands, against Coulomb's law.

use super::*;

const FRICTION: f64 = 0.3;

fn table() -> Lab {
    let mut lab = Lab::new(0.0, 0.5).weightless();
    lab.environment().table_friction = FRICTION;
    lab
}

/// Wagons of 1 kg in a line from the origin along `direction`, and the hinges between them.
fn train(lab: &mut Lab, count: u32, direction: DVec2) -> (Vec<Entity>, Vec<Entity>) {
    let wagon = |index: u32| {
        let at = direction * 0.3 * f64::from(index);
        block(0.3, 0.06, at.x, at.y).with_angle(direction.to_angle())
    };
    let wagons: Vec<_> = (0..count).map(|index| lab.add(wagon(index))).collect();
    let hinge =
        |(pair, index): (&[Entity], u32)| lab.hinge(pair[1], Some(pair[0]), direction * 0.3 * (f64::from(index) + 0.5));
    let hinges = wagons.windows(2).zip(0..).map(hinge).collect();
    (wagons, hinges)
}

#[test]
fn a_long_train_that_stands_has_no_tension() {
    let mut lab = table();
    let (_, hinges) = train(&mut lab, 200, DVec2::X);
    lab.run(0.1);
    assert_eq!(lab.solver().iterated_count(), 200);
    assert_within("tension, N", largest(hinges.iter().map(|hinge| lab.state(*hinge).force.length())), 1e-9);
}

#[test]
fn a_long_train_stands_until_the_pull_exceeds_the_friction_of_all_its_wagons() {
    let (direction, most) = (DVec2::from_angle(0.7), 200.0 * FRICTION * G);
    for share in [0.9_f64, 1.1] {
        let mut lab = table();
        let (wagons, _) = train(&mut lab, 200, direction);
        lab.edit(wagons[0]).force = -direction * share * most;
        lab.run(0.25);
        assert_eq!(lab.solver().iterated_count(), 200);
        let speed = (share - 1.0).max(0.0) * FRICTION * G * 0.25;
        let error = largest(lab.bodies().iter().map(|wagon| wagon.velocity.distance(-direction * speed)));
        assert_within("velocity, m/s", error, 1e-3);
    }
}

#[test]
fn a_puck_that_has_slid_up_to_a_crowd_is_held_alike_in_all_directions() {
    let mut lab = table();
    let puck = lab.add(block(0.2, 0.2, -1.0, 0.2005).with_velocity(v(3.0, 0.0)));
    for index in 0..30 {
        lab.add(block(0.2, 0.2, 0.2005 * f64::from(index), 0.0));
    }
    lab.run(1.5);
    assert_eq!(lab.solver().iterated_count(), 31);
    // Each of its components is below the limit, and the whole is above.
    let id = *lab.world().get::<physics::Id>(puck).unwrap();
    let pull = (1.2 * FRICTION * G / 2.0_f64.sqrt()).to_string();
    lab.world().spawn(physics::bodies::AppliedForce::new(id, &pull, &pull));
    lab.run(1.0);
    assert_within("speed", lab.body(puck).velocity.length() / (0.2 * FRICTION * G) - 1.0, 5e-3);
}

/// So many pucks, far apart, and a direction for each.
fn pucks(lab: &mut Lab, count: u32) -> Vec<(Entity, DVec2)> {
    let puck = |index: u32| ball(0.1, 20.0 * f64::from(index % 20), 20.0 * f64::from(index / 20));
    (0..count).map(|index| (lab.add(puck(index)), DVec2::from_angle(f64::from(index)))).collect()
}

#[test]
fn many_pucks_slide_and_spin_to_rest() {
    let mut lab = table();
    let pucks = pucks(&mut lab, 300);
    for (puck, direction) in &pucks {
        (lab.edit(*puck).velocity, lab.edit(*puck).spin) = (*direction * 3.0, 30.0);
    }
    let (before, energy) = (lab.bodies(), lab.energy());
    lab.run(1.5);
    assert_eq!(lab.solver().iterated_count(), 300);
    // Friction acts at a mean radius of 2·r/3, against an inertia of m·r²/2.
    let (way, turn) = (9.0 / (2.0 * FRICTION * G), 900.0 / (2.0 * FRICTION * G * 4.0 / 0.3));
    for ((puck, direction), before) in pucks.iter().zip(before) {
        let now = lab.body(*puck);
        assert!(now.position.distance(before.position + *direction * way) < 1e-5 * way);
        assert!((now.angle / turn - 1.0).abs() < 1e-5);
    }
    assert_within("heat", lab.solver().energy_books().heat / energy - 1.0, 1e-6);
}

#[test]
fn many_pucks_break_loose_alike_in_all_directions() {
    for share in [0.99_f64, 1.01] {
        let mut lab = table();
        let pucks = pucks(&mut lab, 300);
        pucks.iter().for_each(|(puck, direction)| lab.edit(*puck).force = *direction * share * FRICTION * G);
        lab.run(1.0);
        let speed = (share - 1.0).max(0.0) * FRICTION * G;
        let errors = pucks.iter().map(|(puck, direction)| lab.body(*puck).velocity.distance(*direction * speed));
        assert_within("velocity, m/s", largest(errors), 1e-6);
    }
}

#[test]
fn a_puck_that_is_pulled_aside_curves_as_it_would_alone() {
    let [alone, among_many] = [1, 300].map(|count| {
        let mut lab = table();
        let (puck, _) = pucks(&mut lab, count)[0];
        (lab.edit(puck).velocity, lab.edit(puck).force) = (v(3.0, 0.0), v(0.0, 4.0));
        lab.run(1.5);
        lab.body(puck).position
    });
    assert_within("position, m", alone.distance(among_many), 1e-5);
}
