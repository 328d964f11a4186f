//! Stacks that are put down at rest, and are too large to be solved exactly.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::*;

/// Boxes of 0.3 m on a floor at y = `base`, from the bottom up.
fn pyramid(lab: &mut Lab, rows: u32, base: f64) -> Vec<Entity> {
    let places = (0..rows).flat_map(|row| (0..rows - row).map(move |place| (f64::from(row), f64::from(place))));
    places.map(|(row, place)| lab.add(block(0.3, 0.3, 0.3 * place + 0.15 * row, base + 0.15 + 0.3 * row))).collect()
}

#[test]
fn a_tall_pyramid_neither_sags_nor_bounces() {
    for preset in PRESETS {
        let mut lab = Lab::new(0.2, 0.6).with_floor().with_preset(preset);
        pyramid(&mut lab, 50, 0.0);
        assert_as_published("Pyramid of 50 rows put down at rest, 3 s", "shift, m", lab.shift_in(3.0));
    }
}

#[test]
fn a_column_carries_a_heavy_top_from_the_first_step() {
    for preset in PRESETS {
        let mut lab = Lab::new(0.2, 0.6).with_floor().with_preset(preset);
        let slabs: Vec<_> = (0..30).map(|row| lab.add(block(2.0, 0.1, 0.0, 0.05 + 0.1 * f64::from(row)))).collect();
        lab.add(ball(0.5, 0.2, 3.5).with_mass(1000.0));
        lab.run(1.0 / 120.0);
        let errors = slabs.iter().map(|slab| lab.forces(*slab).normal.distance(v(0.0, G)) / G);
        assert_as_published("1 t put down on 30 slabs of 1 kg", "first normal force", largest(errors));
        assert_as_published("1 t put down on 30 slabs of 1 kg", "shift in 3 s, m", lab.shift_in(3.0));
    }
}

#[test]
fn a_stack_in_the_air_falls_freely_beside_one_that_stands() {
    let mut lab = Lab::new(0.2, 0.6).with_floor();
    let (standing, falling) = (pyramid(&mut lab, 8, 0.0), pyramid(&mut lab, 8, 20.0));
    lab.run(0.5);
    let error = |stack: &[Entity], exact| largest(stack.iter().map(|it| lab.body(*it).velocity.distance(exact)));
    assert_within("standing, m/s", error(&standing, DVec2::ZERO), 1e-5);
    assert_within("falling, m/s", error(&falling, v(0.0, -G / 2.0)), 1e-5);
}

#[test]
fn a_stack_on_a_slope_stands_or_slides_as_its_friction_says() {
    for (angle, acceleration) in [(0.28, 0.0), (0.31, G * (0.31_f64.sin() - 0.3 * 0.31_f64.cos()))] {
        let mut lab = Lab::new(0.0, 0.3);
        let normal = lab.slope(angle);
        for row in 0..24 {
            let at = normal * (0.025 + 0.05 * f64::from(row));
            lab.add(block(3.0, 0.05, at.x, at.y).with_angle(-angle));
        }
        let gained =
            lab.worst(1.0, |lab, _| lab.bodies().iter().map(|slab| slab.velocity).sum::<DVec2>().length() / 24.0);
        assert_within("speed of its centre of mass, m/s", gained - acceleration, 1e-5 + 0.02 * acceleration);
    }
}

/// The classic stack: the n-th brick from the top juts out by 1/2n of its length over the next, and no farther.
#[test]
fn a_leaning_stack_stands_up_to_its_greatest_overhang() {
    for (share, stands) in [(0.98, true), (1.02, false)] {
        let (mut lab, mut x) = (Lab::new(0.0, 0.6).with_floor(), 0.0);
        for above in (1..=25).rev() {
            lab.add(block(1.0, 0.1, x, 0.05 + 0.1 * f64::from(25 - above)));
            x += share / (2.0 * f64::from(above - 1));
        }
        let shift = lab.shift_in(3.0);
        assert!(if stands { shift < 1e-4 } else { shift > 0.5 }, "{share}: {shift}");
    }
}

/// Many of its bricks tip or drop, and the loads must not be those of a wall that stands. It is too long to be solved as a whole.
#[test]
fn a_careless_wall_starts_with_less_error_than_without_statics() {
    for seed in 0..3 {
        let [with, without] = [0.0, 1e-12].map(|speed| {
            let (mut lab, mut random) = (Lab::new(0.0, 0.5).with_floor(), Xoshiro256PlusPlus::seed_from_u64(seed));
            for row in 0..10 {
                let mut left = -75.0 + 0.1 * f64::from(row);
                while left < 75.0 - 0.1 * f64::from(row) {
                    let (width, mass) = (random.random_range(0.3..1.0), random.random_range(0.5..5.0));
                    let brick = block(width, 0.2, left + width / 2.0, 0.1 + 0.2 * f64::from(row));
                    lab.add(brick.with_mass(mass).with_velocity(v(0.0, -speed)));
                    left += width + random.random_range(0.0..0.3);
                }
            }
            lab.worst(0.2, |lab, _| lab.solver().energy_books().imbalance)
        });
        assert!(with < without, "seed {seed}: {with} J against {without} J");
    }
}
