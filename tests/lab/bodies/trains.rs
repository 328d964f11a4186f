//! Blows on rows and towers that are too long to be small islands.

use super::*;

/// So many bodies of 1 kg in touch along y = 0.25, and one as heavy as them all that comes at 4 m/s.
fn row_and_ram(lab: &mut Lab, count: u32, body: fn(f64) -> Body) {
    lab.add(body(-0.51).with_mass(f64::from(count)).with_velocity(v(4.0, 0.0)));
    (0..count).for_each(|place| _ = lab.add(body(0.5 * f64::from(place))));
}

fn crate_at(x: f64) -> Body {
    block(0.5, 0.5, x, 0.25)
}

fn ball_at(x: f64) -> Body {
    ball(0.25, x, 0.25)
}

/// With so many impacts in a row, even a restitution of 0.3 leaves nothing of the rebound: *inelastic collapse*.
#[test]
fn a_ram_takes_a_row_along_at_half_its_speed() {
    let rows = [(19, crate_at as fn(f64) -> Body), (20, crate_at), (300, crate_at), (20, ball_at), (200, ball_at)];
    for (preset, restitution) in PRESETS.into_iter().flat_map(|preset| [(preset, 0.0), (preset, 0.3)]) {
        for (count, body) in rows {
            let mut lab = Lab::new(restitution, 0.0).weightless().with_preset(preset);
            row_and_ram(&mut lab, count, body);
            lab.run(0.25);
            let errors = lab.bodies().into_iter().map(|it| it.velocity.distance(v(2.0, 0.0)) / 2.0);
            assert_as_published("Ram against rows of up to 300 bodies", "speed", largest(errors));
            let heat = lab.solver().energy_books().heat;
            assert_as_published("Ram against rows of up to 300 bodies", "heat", heat / (4.0 * f64::from(count)) - 1.0);
        }
    }
}

#[test]
fn a_rammed_row_slides_as_far_as_one_block_would() {
    for preset in PRESETS {
        let mut lab = Lab::new(0.0, 0.3).with_floor().with_preset(preset);
        row_and_ram(&mut lab, 60, crate_at);
        lab.run(1.0);
        let speed = (4.0_f64.powi(2) - 2.0 * 0.3 * G * 0.01).sqrt() / 2.0;
        let slid = lab.bodies()[60].position.x - 29.5;
        assert_as_published("Rammed row of 60 blocks on a floor", "distance", slid / (speed * speed / (0.6 * G)) - 1.0);
    }
}

/// It must also keep its loads when it goes back to the passes, or it would sag and be caught again and again.
#[test]
fn a_dropped_tower_lands_dead() {
    for preset in PRESETS {
        let mut lab = Lab::new(0.0, 0.5).with_floor().with_preset(preset);
        (0..40).for_each(|row| _ = lab.add(block(2.0, 0.1, 0.0, 0.55 + 0.1 * f64::from(row))));
        lab.run(0.4);
        assert_as_published("Tower of 40 slabs dropped 0.5 m", "speed, m/s", lab.worst(1.0, |lab, _| lab.fastest()));
    }
}

/// Slabs of 1 kg, 1 m wide and 0.2 m thick, stacked on the floor.
fn tower(lab: &mut Lab, count: u32) {
    (0..count).for_each(|row| _ = lab.add(block(1.0, 0.2, 0.0, 0.1 + 0.2 * f64::from(row)).with_mass(1.0)));
}

/// From 3 m, the tower is asleep when the ball comes.
#[test]
fn a_ball_bounces_off_a_tower_as_off_the_floor() {
    for (preset, count) in PRESETS.into_iter().flat_map(|preset| [19, 21, 100].map(|count| (preset, count))) {
        for (mass, restitution, height) in [(0.05, 0.45, 0.5), (1.0, 0.8, 3.0), (200.0, 0.45, 0.5), (10.0, 1.0, 0.5)] {
            let mut lab = Lab::new(restitution, 0.5).with_floor().with_preset(preset);
            tower(&mut lab, count);
            let top = 0.2 * f64::from(count) + 0.1;
            lab.add(ball(0.1, 0.0, top + height).with_mass(mass));
            lab.run((2.0 * height / G).sqrt() * (1.0 + restitution));
            let ball = lab.bodies().pop().unwrap();
            let rise = ball.position.y - top + ball.velocity.y.powi(2) / (2.0 * G);
            let error = rise / (restitution * restitution * height) - 1.0;
            assert_as_published("Ball on towers of up to 100 slabs", "height of the bounce", error);
        }
    }
}

/// While the struck slab slides, friction loads the whole tower. That must not outlast the sliding.
#[test]
fn a_tower_that_is_struck_from_the_side_does_not_jump() {
    for preset in PRESETS {
        let mut lab = Lab::new(0.0, 0.3).with_floor().with_preset(preset);
        (0..80).for_each(|row| _ = lab.add(block(2.0, 0.1, 0.0, 0.05 + 0.1 * f64::from(row)).with_mass(1.0)));
        lab.add(ball(0.1, -1.5, 4.65).with_mass(0.1).with_velocity(v(12.0, 0.0)));
        let rise = lab.worst(0.5, |lab, _| (lab.bodies()[79].position.y - 7.95).max(0.0));
        assert_as_published("Tower of 80 slabs struck from the side", "rise, m", rise);
    }
}

#[test]
fn a_foreseen_blow_repeats_from_a_snapshot_of_any_of_its_steps() {
    for steps in 0..6 {
        let mut lab = Lab::new(0.5, 0.3).with_floor();
        tower(&mut lab, 70);
        lab.add(ball(0.1, -0.7, 7.1).with_velocity(v(4.0, 0.0)));
        lab.run(f64::from(steps) / 120.0);
        lab.assert_repeats_on_any_threads(0.1);
    }
}

#[test]
fn a_blow_repeats_from_a_snapshot_of_any_of_its_steps() {
    for steps in 0..4 {
        let mut lab = Lab::new(0.0, 0.3).with_floor();
        row_and_ram(&mut lab, 40, crate_at);
        lab.run(f64::from(steps) / 120.0);
        lab.assert_repeats_on_any_threads(0.1);
    }
}
