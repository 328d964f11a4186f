//! Blows on resting stacks that are too large to be small islands.

use super::{structures::pyramid, *};

/// A ball that will strike the top of a pyramid after 0.02 s, a little off its middle.
fn aim(lab: &mut Lab, rows: u32, mass: f64, velocity: DVec2) -> Entity {
    let start = v(0.04, 0.3 * f64::from(rows) + 0.1) - velocity * 0.02 - v(0.0, G * 0.02 * 0.02 / 2.0);
    lab.add(ball(0.1, start.x, start.y).with_mass(mass).with_velocity(velocity + v(0.0, G * 0.02)))
}

/// A rough disc keeps two thirds of its speed along a floor.
#[test]
fn a_ball_bounces_off_a_pyramid_as_off_the_floor() {
    for (preset, rows) in PRESETS.into_iter().flat_map(|preset| [6, 30].map(|rows| (preset, rows))) {
        for (mass, restitution, along) in [(1.0, 0.5, 0.0), (0.05, 0.8, 1.0), (100.0, 0.3, -3.0), (1.0, 1.0, 3.0)] {
            let mut lab = Lab::new(restitution, 0.5).with_floor().with_preset(preset);
            pyramid(&mut lab, rows, DVec2::ZERO);
            let (before, striker) = (lab.bodies(), aim(&mut lab, rows, mass, v(along, -4.0)));
            lab.run(0.1);
            let error = lab.body(striker).velocity.distance(v(along * 2.0 / 3.0, 4.0 * restitution - G * 0.08)) / 4.0;
            assert_as_published("Ball on pyramids of up to 30 rows", "velocity of the bounce", error);
            let shifts = before.into_iter().zip(lab.bodies()).map(|(old, new)| old.position.distance(new.position));
            assert_as_published("Ball on pyramids of up to 30 rows", "shift, m", largest(shifts));
        }
    }
}

/// After such a landing some boxes rest on one neighbour, and are a hair above the other.
#[test]
fn a_ball_bounces_off_a_pyramid_that_has_landed_and_fallen_asleep() {
    for preset in PRESETS {
        let mut lab = Lab::new(0.5, 0.5).with_floor().with_preset(preset);
        lab.settings().sleep = true;
        for (row, place) in (0..10).flat_map(|row| (0..10 - row).map(move |place| (f64::from(row), f64::from(place)))) {
            lab.add(block(0.3, 0.3, 0.31 * (place - (9.0 - row) / 2.0), 0.305 * (row + 0.5)));
        }
        let striker = lab.add(ball(0.1, 0.04, 23.1));
        lab.run(2.1);
        let landing = (2.0 * 20.0 / G).sqrt();
        let error = (lab.body(striker).velocity.y + G * (2.1 - landing)) / (0.5 * G * landing) - 1.0;
        assert_as_published("Ball on a pyramid that was dropped in place", "velocity of the bounce", error);
    }
}

#[test]
fn the_forces_in_a_struck_pyramid_sum_to_mass_times_acceleration() {
    let mut lab = Lab::new(0.5, 0.5).with_floor();
    pyramid(&mut lab, 8, DVec2::ZERO);
    let boxes: Vec<_> =
        lab.world().query_filtered::<Entity, (With<Body>, Without<Static>)>().iter(lab.app.world()).collect();
    aim(&mut lab, 8, 1.0, v(2.0, -4.0));
    let error = lab.force_imbalance(&boxes, 0.05);
    assert_as_published("Ball on pyramids of up to 30 rows", "sum of forces against m·a", error);
}

#[test]
fn a_pyramid_on_ice_takes_the_momentum_of_a_slanting_blow() {
    let mut lab = Lab::new(0.5, 0.5);
    let ice =
        lab.world().resource_mut::<Materials>().define("ice", MaterialProperties::new(DENSITY, 0.5, 0.0)).unwrap();
    lab.world().spawn((block(200.0, 1.0, 0.0, -0.5), ice, Static));
    pyramid(&mut lab, 8, DVec2::ZERO);
    let striker = aim(&mut lab, 8, 1.0, v(3.0, -4.0));
    lab.run(0.05);
    assert!(lab.body(striker).velocity.x < 2.5);
    let momentum: f64 = lab.bodies().iter().map(|body| body.velocity.x).sum();
    assert_within("momentum along the ice", momentum / 3.0 - 1.0, 1e-5);
}

#[test]
fn a_plank_on_a_pyramid_tips_when_its_end_is_struck() {
    let mut lab = Lab::new(0.5, 0.5).with_floor();
    pyramid(&mut lab, 8, DVec2::ZERO);
    let plank = lab.add(block(2.0, 0.1, 0.0, 2.45));
    lab.add(ball(0.1, 0.9, 2.65).with_velocity(v(0.0, -4.0)));
    lab.run(0.05);
    assert!(lab.body(plank).spin < -2.0, "{}", lab.body(plank).spin);
}

#[test]
fn a_blow_on_a_pyramid_repeats_on_any_threads() {
    let mut lab = Lab::new(0.5, 0.5).with_floor();
    pyramid(&mut lab, 60, DVec2::ZERO);
    aim(&mut lab, 60, 1.0, v(1.0, -4.0));
    lab.run(1.0 / 120.0);
    lab.assert_repeats_on_any_threads(0.05);
}
