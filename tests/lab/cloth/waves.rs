//! The plain cloth: its links, pins, drive and damping.

use std::f32::consts::TAU;

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

#[test]
fn a_grid_has_structural_shear_and_bend_links() {
    for n in [2, 6, 32] {
        let lab = Lab::new(&[&format!("cells = {n}; size = {n}")]);
        let positions = lab.positions();
        let of_length = |squared: f32| {
            lab.sheet()
                .triangles
                .links()
                .filter(|&[a, b]| positions[a].distance_squared(positions[b]) == squared)
                .count()
        };
        let expected = [2 * n * (n + 1), 2 * n * n, 2 * (n - 1) * (n + 1)];
        assert_eq!([1.0, 2.0, 4.0].map(of_length), expected);
        assert_eq!(lab.sheet().triangles.links().count(), expected.iter().sum());
        assert_eq!(lab.sheet().triangles.iter().count(), 2 * n * n);
    }
}

/// Every width of row puts the seams between the solver's strips somewhere else.
#[test]
fn every_link_is_solved_on_grids_of_any_width() {
    for cells in (2..=34).step_by(2) {
        let mut lab = Lab::new(&[&format!("cells = {cells}; size = 1.7; pins = 'none'; driven = false; damping = 20")]);
        let rest = lab.positions();
        for (index, position) in rest.iter().enumerate() {
            lab.vertex(index / (cells + 1), index % (cells + 1)).place(*position * 1.02);
        }
        let positions = lab.run(0.5).positions();
        for [a, b] in lab.sheet().triangles.links() {
            let strain = positions[a].distance(positions[b]) / rest[a].distance(rest[b]) - 1.0;
            assert!(strain.abs() < 1e-3, "{cells} cells: link {a}-{b} has strain {strain}");
        }
    }
}

#[test]
fn with_no_drive_and_no_gravity_nothing_moves() {
    for cloth in
        ["cells = 2; size = 1.7", "cells = 22; size = 3.3; substeps = 25", "cells = 30; size = 0.9; fabric = 'silk'"]
    {
        let mut lab = Lab::new(&["amplitude = 0", cloth]);
        let start = lab.positions();
        assert!(lab.run(2.0).positions().iter().zip(start).all(|(now, then)| now.distance(then) < 1e-5), "{cloth}");
    }
}

#[test]
fn the_centre_follows_its_sine_and_the_corners_stay() {
    let mut lab = Lab::new(&["cells = 12; size = 1.5; amplitude = 0.13; frequency = 2.2; gravity_on = true"]);
    for step in 1..=150 {
        let centre = lab.step().vertex(6, 6).position;
        assert!(centre.distance(Vec3::Z * 0.13 * (TAU * 2.2 * step as f32 / 60.0).sin()) < 1e-6);
    }
    assert_eq!(lab.vertex(0, 0).position, Vec3::new(-0.75, -0.75, 0.0));
    assert_eq!(lab.vertex(0, 12).position, Vec3::new(0.75, -0.75, 0.0));
    assert_eq!(lab.vertex(12, 0).position, Vec3::new(-0.75, 0.75, 0.0));
    assert_eq!(lab.vertex(12, 12).position, Vec3::new(0.75, 0.75, 0.0));
}

#[test]
fn a_pinned_sheet_that_cannot_stretch_is_driven_as_plain_pbd() {
    let is_classic = |cloth: &str| {
        let end = |solver| Lab::new(&["cells = 10; gravity_on = true", cloth, solver]).run(0.5).positions();
        end("classic_solver = false") == end("classic_solver = true")
    };
    assert!(is_classic("amplitude = 0.2"));
    for cloth in ["amplitude = 0", "driven = false", "pins = 'none'", "fabric = 'cotton'"] {
        assert!(!is_classic(cloth), "{cloth}");
    }
}

#[test]
fn the_wave_spreads_outwards() {
    let mut lab = Lab::with(&Scene::load("cloth").unwrap());
    let mut arrivals = [None; 3];
    for step in 0..120 {
        lab.step();
        for (arrival, column) in arrivals.iter_mut().zip([28, 36, 44]) {
            *arrival = arrival.or((lab.vertex(24, column).position.z.abs() > 0.004).then_some(step));
        }
    }
    assert!(arrivals[0].is_some() && arrivals[0] < arrivals[1] && arrivals[1] < arrivals[2], "{arrivals:?}");
    // Long after, there are still rings from the centre to the edge.
    lab.run(10.0);
    let heights: Vec<f32> =
        (24..=48).map(|column| lab.vertex(24, column).position.z).filter(|z| z.abs() > 0.002).collect();
    assert!(heights.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count() >= 3, "{heights:?}");
}

#[test]
fn changing_the_drive_never_makes_the_centre_jump() {
    let mut lab = Lab::new(&["cells = 8; amplitude = 0.05; gravity_on = true; fabric = 'rubber'"]);
    // The fastest sine here, and the easing of its amplitude and of its offset.
    let longest_stride = (TAU * 0.5 * 0.5 + 2.0) / 60.0;
    lab.run(10.25);
    for (amplitude, frequency, was_free) in [(0.5, 0.5, false), (0.0, 0.1, false), (0.4, 0.0, false), (0.0, 0.3, true)]
    {
        if was_free {
            lab.settings().driven = false;
            assert!(lab.run(1.0).vertex(4, 4).position.z < -0.2);
        }
        let mut settings = lab.settings();
        (settings.driven, settings.amplitude, settings.frequency) = (true, amplitude, frequency);
        for _ in 0..75 {
            let before = lab.vertex(4, 4).position;
            assert!(lab.step().vertex(4, 4).position.distance(before) < longest_stride);
        }
    }
    assert_eq!(lab.vertex(4, 4).position, Vec3::ZERO);
}

#[test]
fn damping_is_per_second_whatever_the_substeps() {
    for substeps in [1, 10, 25] {
        let mut lab =
            Lab::new(&[&format!("cells = 4; pins = 'none'; driven = false; damping = 1.5; substeps = {substeps}")]);
        assert_near("damped speed", lab.launch(Vec3::Z).run(2.0).top_speed(), (-3.0_f32).exp(), 3.5e-5);
    }
}

#[test]
fn a_free_cloth_falls_at_g() {
    let mut lab = Lab::new(&[HANGING, "cells = 4; pins = 'none'; damping = 0"]);
    assert_near("free fall", -lab.run(2.0).lowest(), G * 2.0, 8.5e-4);
}

fn stays_in_reach(lab: &mut Lab, steps: usize) -> bool {
    (0..steps).all(|_| lab.step().positions().iter().all(|position| position.abs().max_element() < 2.0))
}

#[test]
fn it_is_stable_at_every_corner_of_the_sliders() {
    for corner in 0..16 {
        let end = |bit: u32, low: f32, high: f32| if corner >> bit & 1 == 0 { low } else { high };
        let drive = format!("amplitude = {}; frequency = {}", end(0, 0.0, 0.5), end(1, 0.0, 3.0));
        let solver = format!("gravity = {}; substeps = {}", end(2, 0.0, 30.0), end(3, 1.0, 25.0));
        assert!(
            stays_in_reach(&mut Lab::new(&["cells = 14; gravity_on = true", &drive, &solver]), 180),
            "{drive} {solver}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..default() })]

    #[test]
    fn it_is_stable_while_the_sliders_are_dragged(
        moves in prop::collection::vec((0.0..=0.5, 0.0..=3.0, 0.0..=30.0, 1..=25_u32, 1..8_usize), 50),
    ) {
        let mut lab = Lab::new(&["cells = 14; gravity_on = true"]);
        for (amplitude, frequency, gravity, substeps, steps) in moves {
            let mut settings = lab.settings();
            (settings.amplitude, settings.frequency, settings.gravity, settings.substeps) = (amplitude, frequency, gravity, substeps);
            prop_assert!(stays_in_reach(&mut lab, steps));
        }
    }
}
