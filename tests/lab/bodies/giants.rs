//! Large bodies among hundreds of small ones.

use super::*;

const GRAIN: f64 = 0.05;

/// The centres of grains in a square of this many on a side, around the origin.
fn lattice(side: u32) -> impl Iterator<Item = DVec2> {
    (0..side * side).map(move |at| (v(f64::from(at % side), f64::from(at / side)) - f64::from(side - 1) / 2.0) * 0.2)
}

/// From a point to a box, or negative inside.
fn distance(point: DVec2, plank: &Body, size: DVec2) -> f64 {
    let outside = plank.to_local(point).abs() - size / 2.0;
    outside.max(DVec2::ZERO).length() + outside.max_element().min(0.0)
}

#[test]
fn a_plank_that_lies_askew_is_paired_only_with_the_grains_along_it() {
    let (mut lab, size) = (Lab::new(0.3, 0.5).weightless(), v(8.0, 0.2));
    let plank = block(size.x, size.y, 0.0, 0.0).with_angle(std::f64::consts::FRAC_PI_4);
    let clear = lattice(30).filter(|at| distance(*at, &plank, size) > GRAIN);
    clear.for_each(|at| _ = lab.add(ball(GRAIN, at.x, at.y)));
    lab.add(plank);
    lab.run(0.05);
    // Nearly 800 are in its box, and 58 are in the two rows next to it.
    assert_within("pairs", lab.solver().contacts().count() as f64, 58.0);
}

#[test]
fn a_grain_that_is_shot_at_a_boulder_from_a_corner_of_its_box_rebounds_on_time() {
    for (speed, preset) in [(2.0, Preset::Accurate), (50.0, Preset::Fast), (1000.0, Preset::Accurate)] {
        let (mut lab, outwards) = (Lab::new(1.0, 0.0).weightless().with_preset(preset), v(0.6, 0.8));
        lattice(25).for_each(|at| _ = lab.add(ball(GRAIN, at.x - 20.0, at.y)));
        let mut add = |radius, far: f64, mass| lab.add(ball(radius, 0.6 * far, 0.8 * far).with_mass(mass));
        let [boulder, _, cue] = [add(5.0, 0.0, 99.0), add(GRAIN, 5.55, 1.0), add(GRAIN, 5.85, 1.0)];
        lab.edit(cue).velocity = outwards * -speed;
        lab.run(1.0);
        // The cue hands its speed to the grain, and the two have gone 0.7 m when the boulder takes 2/100 of it.
        let gone = 0.02 * speed * (1.0 - 0.7 / speed);
        assert_within("the boulder's position", lab.body(boulder).position.distance(outwards * -gone), 1e-9);
    }
}

#[test]
fn no_grain_gets_into_a_plank_that_is_struck_and_sweeps_through_them() {
    let (mut lab, size) = (Lab::new(0.8, 0.3).weightless(), v(8.0, 0.2));
    let plank = block(size.x, size.y, 0.0, 0.0).with_angle(std::f64::consts::FRAC_PI_4).with_mass(200.0);
    let clear = lattice(26).filter(|at| distance(*at, &plank, size) > GRAIN);
    let grains: Vec<_> = clear.map(|at| lab.add(ball(GRAIN, at.x, at.y).with_mass(0.1))).collect();
    let plank = lab.add(plank);
    lab.add(ball(0.1, 2.7, 4.0).with_mass(200.0).with_velocity(v(0.0, -20.0)));
    let deepest = lab.worst(0.5, |lab, _| {
        let depth = |grain: &Entity| GRAIN - distance(lab.body(*grain).position, lab.body(plank), size);
        largest(grains.iter().map(|grain| depth(grain).max(0.0)))
    });
    assert!(lab.body(plank).angle < 0.0, "it has turned to {}", lab.body(plank).angle);
    assert_within("deepest overlap, m", deepest, 0.02 * GRAIN);
}
