//! Resting, sliding and rolling discs.

use super::*;

#[test]
fn friction_turns_sliding_into_rolling() {
    let mut lab = Lab::new(0.0, 0.25).with_floor();
    let disc = lab.add(ball(0.2, 0.0, 0.2).with_velocity(v(5.0, 0.0)).with_spin(10.0));
    lab.run(0.5);
    assert_within("sliding friction, N", lab.forces(disc).friction.x + 0.25 * G, 1e-5);
    lab.run(2.0);
    let rolling = (2.0 * 5.0 - 0.2 * 10.0) / 3.0;
    assert_within("rolling speed, relative", lab.body(disc).velocity.x / rolling - 1.0, 1e-6);
    assert_as_published("Sliding into rolling", "spin", -0.2 * lab.body(disc).spin / rolling - 1.0);
}

#[test]
fn a_disc_beats_a_hoop_down_a_slope() {
    for (inertia, share) in [(None, 2.0 / 3.0), (Some(0.09), 0.5)] {
        let mut lab = Lab::new(0.0, 0.9);
        let start = lab.slope(0.4) * 0.3;
        let racer = lab.add(ball(0.3, start.x, start.y));
        lab.edit(racer).inertia = inertia;
        lab.run(3.0);
        let exact = share * G * 0.4_f64.sin() * 4.5;
        assert_as_published(
            "Disc and hoop on a slope",
            "distance",
            lab.body(racer).position.distance(start) / exact - 1.0,
        );
    }
}

#[test]
fn rolling_resistance_stops_a_disc() {
    let mut lab = Lab::new(0.0, 0.8).with_floor();
    lab.properties().rolling_resistance = 0.05;
    let disc = lab.add(ball(0.1, 0.0, 0.1).with_velocity(v(1.0, 0.0)).with_spin(-10.0));
    lab.run(5.0);
    let deceleration = 2.0 / 3.0 * 0.05 * G;
    assert_within("rolling to rest, relative distance", lab.body(disc).position.x * 2.0 * deceleration - 1.0, 1e-4);
    assert_within("speed at rest, m/s", lab.fastest(), 1e-6);
}

#[test]
fn a_ball_leaves_a_smooth_dome_at_two_thirds_of_its_height() {
    let mut lab = Lab::new(0.0, 0.0);
    lab.fix(ball(0.9, 0.0, 0.0));
    let slider = lab.add(ball(0.1, 0.0, 1.0).with_velocity(v(0.05, 0.0)));
    let start = lab.energy();
    assert_within("sliding off a dome, relative energy", lab.worst(3.0, |lab, _| lab.energy() / start - 1.0), 1e-4);
    let height = 2.0 / 3.0 * start / G;
    assert_as_published(
        "Ball sliding off a dome",
        "speed",
        lab.body(slider).velocity.x / (height * (G * height).sqrt()) - 1.0,
    );
}

#[test]
fn a_ball_rolls_across_a_seam_without_a_bump() {
    for sunk in [0.0, 9e-5] {
        let mut lab = Lab::new(0.8, 0.6);
        lab.fix(block(4.0, 0.2, -2.0, -0.1));
        lab.fix(block(20.0, 0.5, 10.0, -0.25));
        let roller = lab.add(ball(0.1, -1.013, 0.1 - sunk).with_velocity(v(3.0, 0.0)).with_spin(-30.0));
        assert_within(
            "across a seam, m/s",
            lab.worst(1.0, |lab, _| lab.body(roller).velocity.distance(v(3.0, 0.0))),
            1e-4,
        );
    }
}

#[test]
fn a_heavy_ball_dropped_on_a_light_one_ends_as_a_stack() {
    for restitution in [0.0, 0.5] {
        let mut lab = Lab::new(restitution, 0.5).with_floor();
        let light = lab.add(ball(0.2, 0.0, 0.2));
        let heavy = lab.add(ball(0.2, 0.0, 1.6).with_mass(100.0));
        lab.run(5.0);
        assert_within("100 kg on 1 kg, m", lab.body(heavy).position.distance(v(0.0, 0.6)), 1e-3);
        let on_floor = lab.solver().contacts().find(|contact| contact.point.y < 0.1).unwrap();
        assert_eq!(on_floor.bodies[1], Some(light));
        assert_within("load on the floor, N", on_floor.normal_force - 101.0 * G, 0.05);
    }
}

#[test]
fn a_column_carries_a_heavy_top() {
    let mut lab = Lab::new(0.3, 0.5).with_floor();
    (0..8).for_each(|level| _ = lab.add(ball(0.2, 0.0, 0.2 + 0.4 * f64::from(level))));
    let top = lab.add(ball(0.2, 0.0, 3.4).with_mass(200.0));
    lab.run(8.0);
    assert_as_published("200 kg on a column of eight 1 kg balls", "sinking, m", lab.body(top).position.y - 3.4);
    assert_within("speed at rest, m/s", lab.fastest(), 1e-4);
}

#[test]
fn coincident_balls_part_without_speed() {
    let mut lab = Lab::new(0.9, 0.3).weightless();
    (0..5).for_each(|_| _ = lab.add(ball(0.15, 1.0, 1.0)));
    lab.run(2.0);
    let bodies = lab.bodies();
    for (index, one) in bodies.iter().enumerate() {
        assert!(bodies[..index].iter().all(|other| other.position.distance(one.position) > 0.299));
    }
    assert_eq!(lab.fastest(), 0.0);
}

#[test]
fn a_ball_leaves_the_inside_of_a_tilted_platform() {
    let mut lab = Lab::new(0.9, 0.3).weightless();
    let platform = lab.fix(block(4.0, 1.0, 0.0, 0.0).with_angle(0.5));
    let buried = lab.add(ball(0.1, 0.0, 0.1));
    lab.run(2.0);
    assert_within("out of a platform, m", lab.body(platform).to_local(lab.body(buried).position).y - 0.6, 3e-4);
    assert_eq!(lab.fastest(), 0.0);
}

#[test]
fn a_ball_enlarged_next_to_a_wall_stays_inside_and_is_not_launched() {
    let mut lab = Lab::new(0.9, 0.3).with_walls(5.0, 5.0);
    let grown = lab.add(ball(0.1, 0.1, 0.1));
    lab.run(0.5);
    lab.edit(grown).shape = Shape::Circle(0.8);
    assert_within("enlarged ball, m/s", lab.worst(2.0, |lab, _| lab.fastest()), 1e-3);
    assert_within("enlarged ball, m", lab.body(grown).position.distance(v(0.8, 0.8)), 3e-3);
}

#[test]
fn a_heap_at_the_fast_preset_comes_to_rest_with_little_overlap() {
    let mut lab = Lab::heap(12, 600, 0.3);
    *lab.settings() = physics_lab::physics::bodies::Preset::Fast.into();
    lab.run(5.0);
    assert_within("deepest overlap in a fast heap, m", lab.deepest_overlap(), 2e-3);
    assert_within("speed in a fast heap, m/s", lab.fastest(), 0.1);
}
