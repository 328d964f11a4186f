//! Impacts between discs and platforms.

use physics_lab::physics::bodies::{Grab, Grip};

use super::*;

#[test]
fn a_head_on_impact_conserves_momentum_at_any_speed() {
    for speed in [0.01, 0.3, 7.0, 500.0] {
        let mut lab = Lab::new(0.65, 0.0).weightless();
        let a = lab.add(ball(0.07, 0.0, 0.0).with_velocity(v(speed, 0.0)));
        let b = lab.add(ball(0.12, 0.19 + 0.413 * speed, 0.0).with_mass(3.5));
        lab.run(1.0);
        let struck = speed * 1.65 / 4.5;
        assert_as_published("Head-on impact, 1 cm/s to 500 m/s", "speed", lab.body(b).velocity.x / struck - 1.0);
        assert_within("head-on, relative momentum", (lab.body(a).velocity.x + 3.5 * struck) / speed - 1.0, 1e-12);
        assert_within(
            "head-on, time of impact in s",
            (lab.body(b).position.x - 0.19 - 0.413 * speed) / struck - 0.587,
            1e-9,
        );
    }
}

#[test]
fn a_cut_shot_parts_at_a_right_angle() {
    let mut lab = Lab::new(1.0, 0.0).weightless();
    let cue = lab.add(ball(0.03, 0.0, 0.0).with_velocity(v(11.0, 0.0)));
    let object = lab.add(ball(0.03, 0.77, 0.06 * 0.9_f64.sin()));
    lab.run(0.5);
    assert_within("cut shot, rad", lab.body(object).velocity.to_angle() - 0.9, 1e-9);
    assert_within("cut shot, dot product", lab.body(cue).velocity.dot(lab.body(object).velocity), 1e-9);
}

#[test]
fn a_shallow_bounce_keeps_its_speed() {
    let mut lab = Lab::new(1.0, 0.0).weightless().with_floor();
    let skimmer = lab.add(ball(0.1, 0.0, 0.2).with_velocity(v(3.0, -0.2)));
    lab.run(2.0);
    assert_within("shallow bounce, m/s", lab.body(skimmer).velocity.distance(v(3.0, 0.2)), 1e-12);
}

#[test]
fn an_elastic_ball_bounces_for_ever() {
    let mut lab = Lab::new(1.0, 0.0).with_floor();
    lab.add(ball(0.08, 0.0, 1.3));
    let start = lab.energy();
    assert_as_published("Elastic bounce, 30 s", "energy", lab.worst(30.0, |lab, _| lab.energy() / start - 1.0));
}

#[test]
fn bounces_shrink_by_the_restitution_squared_and_end() {
    let mut lab = Lab::new(0.7, 0.0).with_floor();
    let bouncer = lab.add(ball(0.1, 0.0, 3.1));
    let (mut peaks, mut was_rising) = (Vec::new(), false);
    lab.watch(8.0, |lab, _| {
        let is_rising = lab.body(bouncer).velocity.y > 0.0;
        if std::mem::replace(&mut was_rising, is_rising) && !is_rising {
            peaks.push(lab.energy() / G - 0.1);
        }
    });
    for (bounce, peak) in (1..).zip(&peaks[..6]) {
        assert_as_published("Six bounces with e = 0.7", "height", peak / (3.0 * 0.49_f64.powi(bounce)) - 1.0);
    }
    assert_within("speed at rest, m/s", lab.fastest(), 1e-6);
}

#[test]
fn a_cradle_passes_on_as_many_balls_as_struck_it() {
    for (strikers, gap) in [(1, 0.0), (2, 0.0), (3, 0.0), (1, 3e-5)] {
        let mut lab = Lab::new(1.0, 0.0).weightless();
        for index in 0..7 {
            let strikes = f64::from(index < strikers);
            lab.add(
                ball(0.05, (0.1 + gap) * f64::from(index) - 0.21 * strikes, 0.0).with_velocity(v(2.3 * strikes, 0.0)),
            );
        }
        lab.run(0.5);
        let balls = lab.bodies();
        let misses =
            (0..7).map(|index| (balls[index as usize].velocity.x - 2.3 * f64::from(index >= 7 - strikers)).abs());
        assert_within("cradle, m/s", largest(misses), 1e-9);
    }
}

#[test]
fn a_gas_keeps_its_energy_under_gravity() {
    let mut lab = Lab::new(1.0, 0.0).with_walls(3.0, 3.0);
    for index in 0..64 {
        let (x, y) = (0.3 + 0.33 * f64::from(index % 8), 0.3 + 0.33 * f64::from(index / 8));
        lab.add(ball(0.06, x, y).with_velocity(DVec2::from_angle(f64::from(index)) * 4.0));
    }
    let start = lab.energy();
    assert_as_published("Gas under gravity, 20 s", "energy", lab.worst(20.0, |lab, _| lab.energy() / start - 1.0));
}

#[test]
fn a_heavy_ball_and_a_wall_count_the_digits_of_pi() {
    // After all 314 impacts the light ball is slower than the heavy one, which has turned round.
    let mut lab = Lab::new(1.0, 0.0).weightless();
    lab.fix(block(1.0, 2.0, -0.5, 0.0));
    let light = lab.add(ball(0.1, 0.5, 0.0));
    let heavy = lab.add(ball(0.1, 1.0, 0.0).with_mass(1e4).with_velocity(v(-1.0, 0.0)));
    lab.run(30.0);
    let turned = 314.0 * 0.01_f64.atan();
    assert_within("π billiard, m/s", lab.body(heavy).velocity.x + turned.cos(), 1e-9);
    assert_within("π billiard, m/s", lab.body(light).velocity.x.abs() - 100.0 * turned.sin().abs(), 1e-7);
}

#[test]
fn bullets_of_any_shape_do_not_pass_a_thin_plate() {
    for bullet in [ball(0.01, -2.7, 0.0), block(0.03, 0.01, -2.7, 0.0)] {
        let mut lab = Lab::new(0.4, 0.0).weightless();
        lab.fix(block(0.005, 3.0, 0.0, 0.0));
        let bullet = lab.add(bullet.with_velocity(v(470.0, 0.0)));
        lab.run(0.1);
        assert_within("bullet, relative speed", lab.body(bullet).velocity.x / 470.0 + 0.4, 1e-9);
    }
}

#[test]
fn a_ball_that_clears_a_corner_is_not_deflected() {
    for heading in [0.0, 0.3, 0.785, 1.2] {
        let mut lab = Lab::new(0.5, 0.5).weightless();
        lab.fix(block(1.0, 1.0, 0.5, -0.5));
        let direction = DVec2::from_angle(heading);
        let start = direction.perp() * 0.012 - direction * 0.731;
        let passer = lab.add(ball(0.01, start.x, start.y).with_velocity(direction * 5.0));
        lab.run(0.5);
        assert_eq!(lab.body(passer).velocity, direction * 5.0);
    }
}

#[test]
fn a_grabbed_ball_is_never_pulled_through_a_wall() {
    let mut lab = Lab::new(0.6, 0.4).with_floor();
    lab.fix(block(0.05, 40.0, 0.0, 0.0));
    let held = lab.add(ball(0.1, -2.0, 1.0));
    lab.world().insert_resource(Grab(Some(Grip::new(held, v(0.03, 0.05), v(10.0, 1.0)))));
    lab.watch(4.0, |lab, _| assert!(lab.body(held).position.x < -0.12));
    assert_within("held against the wall, m", lab.body(held).position.x + 0.125, 1e-3);
}

#[test]
fn a_ball_struck_from_rest_on_the_floor_gains_no_energy() {
    for offset in [0.03, 0.07, 0.11, 0.15, 0.19] {
        let mut lab = Lab::new(1.0, 0.0).with_floor();
        lab.add(ball(0.1, 0.0, 0.1));
        lab.add(ball(0.1, offset, 1.0).with_mass(3.0));
        let start = lab.energy();
        assert_within("struck from rest, relative energy", lab.worst(1.0, |lab, _| lab.energy() / start - 1.0), 2e-4);
    }
}

#[test]
fn a_thousand_inelastic_balls_collapse_into_a_corner() {
    let mut lab = Lab::heap(32, 1000, 0.0);
    lab.environment().gravity = v(-G, -G);
    lab.run(3.0);
    assert!(lab.bodies().iter().all(|body| body.position.min_element() > 0.035));
    assert_within("deepest overlap in the corner, m", lab.deepest_overlap(), 1e-3);
}
