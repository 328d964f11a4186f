//! Motion without contact.

use super::*;

#[test]
fn a_projectile_follows_its_parabola() {
    let mut lab = Lab::new(0.0, 0.0);
    let shot = lab.add(ball(0.05, 1.0, 2.0).with_velocity(v(-7.0, 13.0)).with_spin(40.0));
    let exact = |t: f64| v(1.0 - 7.0 * t, 2.0 + 13.0 * t - G * t * t / 2.0);
    assert_as_published(
        "Projectile, 5 s",
        "position, m",
        lab.worst(5.0, |lab, t| lab.body(shot).position.distance(exact(t))),
    );
    assert_within("unwrapped angle, rad", lab.body(shot).angle - 200.0, 1e-9);
}

#[test]
fn a_constant_force_accelerates_by_newtons_second_law() {
    let mut lab = Lab::new(0.0, 0.0).weightless();
    let pushed = lab.add(block(0.3, 0.2, 0.0, 0.0).with_mass(4.0));
    lab.edit(pushed).force = v(6.0, -2.0);
    lab.run(2.0);
    assert_within("pushed block, m", lab.body(pushed).position.distance(v(3.0, -1.0)), 1e-10);
    assert_eq!(lab.forces(pushed).applied, v(6.0, -2.0));
}

#[test]
fn linear_drag_approaches_terminal_velocity_exponentially() {
    let mut lab = Lab::new(0.0, 0.0);
    lab.environment().linear_drag = 1.5;
    let drop = lab.add(ball(0.1, 0.0, 0.0).with_mass(2.0));
    let terminal = 2.0 * G / 1.5;
    let error = lab.worst(8.0, |lab, t| lab.body(drop).velocity.y / terminal + 1.0 - (-0.75 * t).exp());
    assert_as_published("Fall with linear drag", "speed", error);
}

#[test]
fn quadratic_drag_follows_the_hyperbolic_tangent() {
    let mut lab = Lab::new(0.0, 0.0);
    let drop = lab.add(ball(0.1, 0.0, 0.0));
    lab.edit(drop).quadratic_drag = Some(0.2);
    let terminal = (G / 0.2).sqrt();
    let error = lab.worst(6.0, |lab, t| lab.body(drop).velocity.y / terminal + (G * t / terminal).tanh());
    assert_as_published("Fall with quadratic drag", "speed", error);
    assert_within("drag at terminal velocity, N", lab.forces(drop).drag.y - G, 1e-4);
}

#[test]
fn overwhelming_drag_stays_stable() {
    let mut lab = Lab::new(0.0, 0.0);
    lab.environment().linear_drag = 1e5;
    let mote = lab.add(ball(0.1, 0.0, 0.0).with_velocity(v(30.0, 0.0)));
    lab.run(1.0);
    assert_within("settling speed, relative", lab.body(mote).velocity.distance(v(0.0, -G / 1e5)) / (G / 1e5), 1e-3);
}
