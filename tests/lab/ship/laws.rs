//! Flights against closed forms.

use std::{
    f64::consts::{PI, TAU},
    time::Duration,
};

use bevy::{math::DVec2, time::TimeUpdateStrategy};
use physics_lab::physics::{
    Clock, Snapshot,
    ship::{Assist, Fuel, Ship, Side, Space, Thrust, Thruster},
};
use proptest::{prelude::*, test_runner::RngSeed};

use super::{Lab, assert_near};

#[test]
fn equal_thrust_drives_it_straight() {
    let ship = Lab::new("burn = [{ to = 99, left = 3000, right = 3000 }]\nship.mass = 800").run(7.0);
    assert_near(ship.position.y, 7.5 * 49.0 / 2.0, 1e-9);
    assert_near(ship.distance, ship.position.y, 1e-9);
    assert_eq!((ship.position.x, ship.angle), (0.0, 0.0));
}

#[test]
fn the_left_engine_turns_it_clockwise_along_a_cornu_spiral() {
    let (a, epsilon, t) = (15.0, -50.0 * 15_000.0 / (1000.0 * 2500.0), 5.0);
    let ship = Lab::new("burn = [{ to = 99, left = 15000 }]").run(t);
    let angle: f64 = epsilon * t * t / 2.0;
    assert_near(ship.angle, angle, 1e-11);
    // Fresnel's integral as a series: v = a·t·Σ (iφ)ⁿ / (n!·(2n + 1)), turned so that it starts along +y.
    let (mut term, mut velocity) = (DVec2::Y * a * t, DVec2::ZERO);
    for n in (0..50).map(f64::from) {
        velocity += term / (2.0 * n + 1.0);
        term = term.perp() * angle / (n + 1.0);
    }
    assert_near(ship.velocity.distance(velocity), 0.0, 1e-9 * velocity.length());
    // Integrating by parts gives the position: t·v − (a/ε)·(sin φ, 1 − cos φ), turned likewise.
    let position = t * velocity - a / epsilon * DVec2::new(angle.sin(), 1.0 - angle.cos()).perp();
    assert_near(ship.position.distance(position), 0.0, 1e-9 * position.length());
}

#[test]
fn a_plate_has_the_inertia_of_its_triangle() {
    let mut lab = Lab::new("burn = [{ to = 99, right = 100 }]\nship = { inertia = 'plate', mass = 60, base = 4 }");
    let ship = lab.run(1.0);
    // For any triangle, I = m·Σd²/12 with the corners' distances from the centroid.
    let inertia = 60.0 * ship.corners().iter().map(|at| at.distance_squared(ship.position)).sum::<f64>() / 12.0;
    assert_near(ship.spin, 2.0 * 100.0 / inertia, 1e-12);
}

#[test]
fn the_lever_arm_survives_an_engine_being_off() {
    let arm = |left, right| Thrust::new(left, right).lever_arm(50.0);
    assert_eq!(
        [arm(0.0, 9.0), arm(9.0, 0.0), arm(9.0, 9.0), arm(0.0, 0.0)],
        [Some(50.0), Some(-50.0), Some(0.0), None]
    );
    let z = 3.0 / 7.0;
    assert_near(arm(3.0, 7.0).unwrap(), 50.0 * (1.0 - 2.0 * z / (1.0 + z)), 1e-12);
}

#[test]
fn burns_inside_a_step_count_in_full_and_overlaps_add_up_to_the_limit() {
    let burn = |from, to, force| format!("[[burn]]\nfrom = {from}\nto = {to}\nleft = {force}\nright = {force}\n");
    let ship = Lab::new(&[burn(0.001, 0.004, 5e3), burn(1.0, 3.0, 15e3), burn(2.0, 2.5, 15e3)].concat()).run(4.0);
    assert_near(ship.velocity.y, 0.003 * 10.0 + 1.5 * 30.0 + 0.5 * 40.0, 1e-10);
}

#[test]
fn a_thruster_that_a_program_sets_acts_on_the_next_step() {
    let mut lab = Lab::new("");
    let world = lab.0.world_mut();
    world.query::<&mut Thruster>().iter_mut(world).find(|it| it.side == Side::Right).unwrap().throttle = 0.5;
    assert_near(lab.run(1.0 / 120.0).spin, 0.2 / 120.0, 1e-15);
}

#[test]
fn the_speed_gained_follows_the_rocket_equation() {
    for (fuel, exhaust) in [(700.0, 310.0), (19_000.0, 13.0)] {
        let tables = format!("[ship]\nfuel = {fuel}\nexhaust_velocity = {exhaust}\nthrottle = [1, 1]");
        let ship = Lab::new(&tables).run(8.0);
        let gain = exhaust * f64::ln((1000.0 + fuel) / 1000.0);
        assert_near(ship.velocity.y, gain, 1e-9 * gain);
        assert_eq!(ship.fuel, Some(Fuel::new(0.0, exhaust)));
    }
}

#[test]
fn uniform_gravity_gives_a_parabola() {
    let ship = Lab::new("ship.velocity = [3, 20]\nworld.gravity = [0, -3.71]").run(6.0);
    assert_near(ship.position.distance(DVec2::new(18.0, 120.0 - 3.71 * 18.0)), 0.0, 1e-10);
}

#[test]
fn an_orbit_keeps_its_energy_and_keplers_period_over_a_hundred_turns() {
    let (period, semi_major_axis, eccentricity) = (60.0, 2000.0_f64, 0.5);
    let (mu, nearest) = ((TAU / period).powi(2) * semi_major_axis.powi(3), semi_major_axis * (1.0 - eccentricity));
    let speed = (mu * (1.0 + eccentricity) / nearest).sqrt();
    let planet = format!("planet = {{ position = [0, 0], radius = 300, mu = {mu} }}");
    let mut lab = Lab::new(&format!("{planet}\n[ship]\nposition = [{nearest}, 0]\nvelocity = [0, {speed}]"));
    let space = *lab.0.world().resource::<Space>();
    let energy = |ship: &Ship| ship.kinetic_energy() + space.potential_energy(ship);
    let (start, mut worst) = (energy(&lab.ship()), 0.0_f64);
    for _ in 0..1000 {
        worst = worst.max((energy(&lab.run(period / 10.0)) / start - 1.0).abs());
    }
    // It should be back at its nearest point, which it passes at this speed.
    let period_error = lab.ship().position.distance(DVec2::X * nearest) / speed / (100.0 * period);
    println!("energy {worst:e}, period {period_error:e}");
    // The largest errors that round to the figures in docs/ship.md.
    assert!(worst < 2.45e-12 && period_error < 2.35e-12, "energy {worst:e}, period {period_error:e}");
}

#[test]
fn any_frame_times_give_the_same_flight() {
    let tables = "burn = [{ to = 1.234, left = 9000, right = 2000 }, { from = 1.5, to = 9, right = 7000 }]";
    for milliseconds in [&[33.3][..], &[16.7], &[6.9], &[1.0, 48.0, 0.0, 13.0, 95.0]] {
        let mut lab = Lab::new(tables);
        for frame in milliseconds.iter().cycle().take(200) {
            lab.0.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(frame / 1e3)));
            lab.0.update();
        }
        let seconds = lab.0.world().resource::<Clock>().seconds();
        assert!(seconds > 0.5);
        assert_eq!(lab.ship(), Lab::new(tables).run(seconds));
    }
}

#[test]
fn a_snapshot_repeats_the_flight() {
    let mut lab = Lab::new("ship = { fuel = 9, exhaust_velocity = 900, assist = 'hold_heading', heading = 2 }");
    lab.run(0.2);
    let snapshot = Snapshot::capture(lab.0.world_mut());
    let first = lab.run(3.0);
    snapshot.restore(lab.0.world_mut());
    assert_eq!(lab.run(3.0), first);
}

#[test]
fn the_assist_stops_a_spin_as_fast_as_one_engine_can() {
    let mut lab = Lab::new("ship = { spin = 1.21, assist = 'stop_spin' }");
    assert_near(lab.run(3.0).spin, 1.21 - 0.4 * 3.0, 1e-12);
    let stopped = lab.run(0.1);
    assert_near(stopped.spin, 0.0, 1e-9);
    assert!(stopped.velocity.length() > 10.0, "an engine that turns the ship also pushes it");
    assert_eq!(lab.run(5.0).velocity, stopped.velocity, "the engines are off again");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn one_long_interval_equals_many_uneven_ones(
        left in 0.0..2e4,
        right in 0.0..2e4,
        intervals in prop::collection::vec(0.0..1.5, 1..12),
    ) {
        let (thrust, space) = (Thrust::new(left, right), Space::default());
        let (mut whole, mut pieces) = (Ship::default(), Ship::default());
        whole.fly(thrust, &space, intervals.iter().sum());
        intervals.iter().for_each(|seconds| pieces.fly(thrust, &space, *seconds));
        assert_near(whole.position.distance(pieces.position), 0.0, 1e-7 * whole.distance);
        assert_near(whole.angle, pieces.angle, 1e-10);
    }

    #[test]
    fn the_assist_reaches_any_heading_and_holds_it(
        heading in -9.0..9.0_f64,
        spin in -1.5..1.5,
        base in 2.0..100.0,
        throttle in (0.0..1.0, 0.0..1.0),
    ) {
        let mut lab = Lab::new(&format!("[ship]\nspin = {spin}\nbase = {base}\nthrottle = [{}, {}]", throttle.0, throttle.1));
        lab.0.insert_resource(Assist::HoldHeading(heading));
        let ship = lab.run(20.0);
        assert_near((ship.angle - heading + PI).rem_euclid(TAU), PI, 1e-8);
        assert_near(ship.spin, 0.0, 1e-6);
    }
}
