//! Blows on rows and towers that are too long to be small islands.

use super::*;

const PRESETS: [Preset; 2] = [Preset::Accurate, Preset::Fast];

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

#[test]
fn a_blow_repeats_from_a_snapshot_of_any_of_its_steps() {
    for steps in 0..4 {
        let mut lab = Lab::new(0.0, 0.3).with_floor();
        row_and_ram(&mut lab, 40, crate_at);
        lab.run(f64::from(steps) / 120.0);
        lab.assert_repeats_on_any_threads(0.1);
    }
}
