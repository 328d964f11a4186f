//! Static friction that is larger than kinetic friction, in large islands.

use super::*;

const STATIC: f64 = 0.5;
const KINETIC: f64 = 0.3;

fn floor(preset: Preset) -> Lab {
    let mut lab = Lab::new(0.0, KINETIC).with_preset(preset).with_floor();
    lab.properties().static_friction = Some(STATIC);
    lab
}

/// Tilts gravity until it takes this share of static friction. Returns the acceleration of what slides.
fn tilt(lab: &mut Lab, share: f64) -> f64 {
    let (sin, cos) = (share * STATIC).atan().sin_cos();
    lab.environment().gravity = G * v(sin, -cos);
    G * (sin - KINETIC * cos)
}

fn row(preset: Preset, share: f64) -> Lab {
    let mut lab = floor(preset);
    let crates: Vec<_> = (0..25).map(|index| lab.add(block(0.3, 0.2, 0.3 * f64::from(index), 0.1))).collect();
    lab.edit(crates[0]).force = v(share * 25.0 * STATIC * G, 0.0);
    lab
}

#[test]
fn a_pyramid_stays_on_a_slope_that_holds_it() {
    for preset in [Preset::Accurate, Preset::Fast] {
        let mut lab = floor(preset);
        for (row, index) in (0..7).flat_map(|row| (row..7).map(move |index| (f64::from(row), f64::from(index)))) {
            lab.add(block(0.58, 0.1, 0.6 * index - 0.3 * row, 0.05 + 0.1 * row));
        }
        tilt(&mut lab, 0.95);
        assert_within("shift, m", lab.shift_in(1.5), 2e-3);
        assert_eq!(lab.solver().iterated_count(), 28);
    }
}

#[test]
fn a_row_of_crates_shares_a_sudden_push() {
    // With kinetic friction it would go 1.7 m.
    for (preset, allowed) in [(Preset::Accurate, 1e-3), (Preset::Fast, 1e-2)] {
        let mut lab = row(preset, 0.9);
        assert_within("shift, m", lab.shift_in(1.5), allowed);
        assert_eq!(lab.solver().iterated_count(), 25);
    }
}

#[test]
fn a_row_that_is_pushed_too_hard_slides_with_kinetic_friction() {
    for preset in [Preset::Accurate, Preset::Fast] {
        let mut lab = row(preset, 1.05);
        let momentum = |lab: &mut Lab| lab.bodies().iter().map(|body| body.velocity.x).sum::<f64>();
        lab.run(0.5);
        let before = momentum(&mut lab);
        lab.run(1.0);
        let acceleration = (momentum(&mut lab) - before) / 25.0;
        assert_within("acceleration", acceleration / ((1.05 * STATIC - KINETIC) * G) - 1.0, 1e-3);
    }
}

#[test]
fn lone_tiles_in_a_large_scene_break_loose_at_once() {
    let mut lab = floor(Preset::Accurate);
    for index in 0..300 {
        lab.add(block(0.1, 0.04, 0.2 * f64::from(index), 0.02));
    }
    let acceleration = tilt(&mut lab, 1.02);
    lab.run(1.0);
    assert_eq!(lab.solver().iterated_count(), 300);
    assert_within("lost time, s", lab.fastest() / acceleration - 1.0, 1.0 / 120.0);
}

#[test]
fn tiles_that_slide_up_a_slope_stay_where_they_stop() {
    let mut lab = floor(Preset::Accurate);
    for index in 0..300 {
        lab.add(
            block(0.1, 0.04, 0.2 * f64::from(index), 0.02).with_velocity(v(-1.0 - f64::from(300 - index) / 300.0, 0.0)),
        );
    }
    tilt(&mut lab, 0.9);
    lab.run(0.5);
    assert_within("shift, m", lab.shift_in(0.5), 1e-5);
}
