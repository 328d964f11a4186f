//! Air against the drag equation.

use super::*;

/// ½·ρ·C for a plate that faces the flow, in kg/m³.
const DRAG: f32 = 0.5 * 1.225 * 1.2;

fn pinned_all_over(lines: &[&str]) -> Lab {
    let mut lab = Lab::new(&[&["cells = 26; driven = false; density = 100"], lines].concat());
    (0..27 * 27).for_each(|index| lab.vertex(index / 27, index % 27).pinned = true);
    lab
}

#[test]
fn the_wind_pushes_along_the_normal() {
    for degrees in [90.0_f32, 30.0, -60.0] {
        let mut lab = pinned_all_over(&[&format!("tilt_deg = {degrees}"), "[wind]; velocity = [0, 5, 0]"]);
        let normal = Quat::from_rotation_x(degrees.to_radians()) * Vec3::Z;
        let push = -lab.step().pin_force();
        assert_near("push of the wind", push.dot(normal), DRAG * 4.0 * 25.0 * normal.y, 1.5e-4);
        assert!(push.reject_from(normal).length() < 0.1 * push.length());
    }
}

#[test]
fn a_flat_sheet_falls_through_still_air_at_its_terminal_speed() {
    let mut lab = Lab::new(&[HANGING, "cells = 2; pins = 'none'; damping = 0", "[wind]"]);
    assert_near("terminal speed", -lab.run(0.8).vertex(1, 1).velocity.z, (0.2 * G / DRAG).sqrt(), 0.0085);
}

#[test]
fn gusts_vary_and_follow_their_seed() {
    let pushes = |seed: u32| {
        let wind = format!("[wind]; velocity = [0, 5, 0]; gusts = 0.5; seed = {seed}");
        let mut lab = pinned_all_over(&["tilt_deg = 90; substeps = 1; iterations = 1", &wind]);
        (0..30).map(|_| -lab.run(0.1).pin_force().y / (DRAG * 100.0)).collect::<Vec<_>>()
    };
    let first = pushes(1);
    assert_eq!(first, pushes(1));
    assert_ne!(first, pushes(2));
    let (least, most) = first.iter().fold((f32::MAX, 0.0_f32), |(least, most), &it| (least.min(it), most.max(it)));
    assert!(least > 0.25 && most < 2.5 && most - least > 0.2, "{least} to {most}");
}

#[test]
fn a_gale_cannot_blow_up_the_lightest_cloth() {
    let cloth = "cells = 12; tilt_deg = 90; pins = 'left'; density = 0.001; substeps = 1";
    let mut lab = Lab::new(&[HANGING, cloth, "[wind]; velocity = [100, 100, 0]; gusts = 1"]);
    // It is stretched far enough to raise a fault, but a program may step on.
    assert!((0..300).all(|_| {
        physics_lab::physics::step(lab.world());
        lab.top_speed() < 500.0
    }));
}

#[test]
fn the_built_in_flag_flies_and_flutters() {
    let mut lab = Lab::with(&Scene::load("flag").unwrap());
    let cells = lab.run(1.5).sheet().layout().cells;
    let path: Vec<Vec3> = (0..60).map(|_| lab.step().vertex(cells / 2, cells).position).collect();
    assert!(path.iter().all(|tip| tip.x > 0.7));
    assert!(path.iter().any(|tip| (tip.y - path[0].y).abs() > 0.05));
}
