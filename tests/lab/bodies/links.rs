//! Rods, ropes, springs, hinges and pulleys.

use std::f64::consts::TAU;

use physics_lab::physics::bodies::Motor;

use super::*;

/// By the arithmetic-geometric mean.
fn swing_period(frequency: f64, amplitude: f64) -> f64 {
    let (mean, _) =
        (0..10).fold((1.0, (amplitude / 2.0).cos()), |(a, b): (f64, f64), _| ((a + b) / 2.0, (a * b).sqrt()));
    TAU / (frequency * mean)
}

fn atwood(lab: &mut Lab, masses: [f64; 2]) -> (Entity, Entity) {
    let [left, right] =
        [(-0.5, masses[0]), (0.5, masses[1])].map(|(x, mass)| lab.add(ball(0.1, x, -4.0).with_mass(mass)));
    (left, lab.join(LinkKind::Pulley { length: 8.0, a_over: v(-0.5, 0.0), b_over: v(0.5, 0.0) }, left, right))
}

#[test]
fn a_pendulum_has_its_exact_period_and_keeps_its_energy() {
    for (kind, amplitude) in [(LinkKind::Rod { length: 0.7 }, 3.0), (LinkKind::Rope { length: 0.7 }, 1.2_f64)] {
        let swinging = || {
            let mut lab = Lab::new(0.0, 0.0);
            let bob = lab.add(ball(0.05, 0.7 * amplitude.sin(), -0.7 * amplitude.cos()));
            lab.hang(kind, bob, DVec2::ZERO);
            (lab, bob)
        };
        let (mut lab, bob) = swinging();
        let period = lab.period(20.0, |lab| lab.body(bob).position.x);
        assert_as_published(
            "Pendulum from 69° and 172°",
            "period",
            period / swing_period((G / 0.7).sqrt(), amplitude) - 1.0,
        );
        let (mut lab, _) = swinging();
        let (start, drop) = (lab.energy(), G * 0.7 * (1.0 - amplitude.cos()));
        assert_as_published(
            "Pendulum from 69° and 172°, 30 s",
            "energy",
            lab.worst(30.0, |lab, _| (lab.energy() - start) / drop),
        );
    }
}

#[test]
fn a_hinged_plate_swings_with_its_moment_of_inertia() {
    let mut lab = Lab::new(0.0, 0.0);
    let plate = lab.add(block(0.9, 0.4, 0.3, 0.0));
    lab.hinge(plate, None, DVec2::ZERO);
    let period = lab.period(20.0, |lab| lab.body(plate).position.x);
    let inertia = (0.81 + 0.16) / 12.0 + 0.09;
    assert_within(
        "hinged plate, relative period",
        period / swing_period((G * 0.3 / inertia).sqrt(), TAU / 4.0) - 1.0,
        5e-5,
    );
}

#[test]
fn a_double_pendulum_of_overlapping_bars_keeps_its_energy() {
    let mut lab = Lab::new(0.0, 0.5);
    let (upper, lower) = (lab.add(block(1.1, 0.1, 0.5, 0.0)), lab.add(block(1.1, 0.1, 1.5, 0.0).with_mass(2.0)));
    lab.hinge(upper, None, DVec2::ZERO);
    lab.hinge(upper, Some(lower), v(1.0, 0.0));
    assert_as_published(
        "Double pendulum of hinged bars, 30 s",
        "energy",
        lab.worst(30.0, |lab, _| lab.energy() / (3.5 * G)),
    );
}

#[test]
fn a_double_pendulum_with_a_heavy_tip_keeps_its_energy() {
    let mut lab = Lab::new(0.0, 0.0);
    let (elbow, tip) = (lab.add(ball(0.02, 0.9, 0.0)), lab.add(ball(0.02, 1.6, 0.0).with_mass(20.0)));
    lab.hang(LinkKind::Rod { length: 0.9 }, elbow, DVec2::ZERO);
    lab.join(LinkKind::Rod { length: 0.7 }, elbow, tip);
    assert_as_published(
        "Double pendulum of rods, tip 20 times the elbow, 30 s",
        "energy",
        lab.worst(30.0, |lab, _| lab.energy() / (32.9 * G)),
    );
}

#[test]
fn a_damped_spring_follows_its_closed_form() {
    for damping in [0.0, 1.3] {
        let mut lab = Lab::new(0.0, 0.0).weightless();
        let bob = lab.add(ball(0.1, 0.3, 0.0).with_mass(1.5));
        lab.hang(LinkKind::Spring { length: 1.0, stiffness: 25.0, damping }, bob, v(-1.0, 0.0));
        let decay = damping / 3.0;
        let frequency = (25.0 / 1.5 - decay * decay).sqrt();
        let exact =
            |t: f64| 0.3 * (-decay * t).exp() * ((frequency * t).cos() + decay / frequency * (frequency * t).sin());
        assert_as_published(
            "Spring, 0.3 m for 10 s",
            "position, m",
            lab.worst(10.0, |lab, t| lab.body(bob).position.x - exact(t)),
        );
    }
}

#[test]
fn a_swinging_spring_keeps_its_energy() {
    let mut lab = Lab::new(0.0, 0.0);
    let bob = lab.add(block(0.3, 0.2, 1.2, 0.0));
    lab.link(
        LinkKind::Spring { length: 0.8, stiffness: 60.0, damping: 0.0 },
        Anchor::on(bob, v(-0.1, 0.05)),
        Anchor::world(DVec2::ZERO),
    );
    let start = lab.energy();
    assert_within("swinging spring, relative energy", lab.worst(30.0, |lab, _| (lab.energy() - start) / G), 2e-3);
}

#[test]
fn a_very_stiff_spring_on_a_light_body_stays_stable() {
    for stiffness in [1e2, 1e3, 1e5, 1e9] {
        let mut lab = Lab::new(0.0, 0.0);
        let bob = lab.add(ball(0.01, 1.01, 0.0).with_mass(1e-3));
        lab.hang(LinkKind::Spring { length: 1.0, stiffness, damping: 0.0 }, bob, DVec2::ZERO);
        let start = lab.energy() + 1e-3 * G;
        lab.watch(5.0, |lab, _| assert!(lab.energy() + 1e-3 * G < 1.01 * start));
        assert_within("stiff spring, m", lab.body(bob).position.length() - 1.0, 0.011);
    }
}

#[test]
fn an_atwood_machine_accelerates_by_the_difference_of_its_masses() {
    let mut lab = Lab::new(0.0, 0.0);
    let (heavy, rope) = atwood(&mut lab, [3.0, 2.0]);
    lab.run(1.0);
    assert_as_published("Atwood machine", "acceleration", lab.body(heavy).velocity.y / (-G / 5.0) - 1.0);
    assert_within("Atwood, relative tension", lab.state(rope).tension / (12.0 * G / 5.0) - 1.0, 1e-6);
}

#[test]
fn a_load_stops_at_its_pulley() {
    let mut lab = Lab::new(0.0, 0.0);
    let (heavy, _) = atwood(&mut lab, [5.0, 1.0]);
    let start = lab.energy();
    lab.watch(5.0, |lab, _| assert!(lab.energy() < start + 1e-3));
    assert_within("load at the wheel, m", lab.body(heavy).position.y + 7.92, 1e-3);
}

#[test]
fn a_rope_goes_slack_and_never_pushes() {
    let mut lab = Lab::new(0.0, 0.0);
    let bob = lab.add(ball(0.05, 0.0, -1.0).with_velocity(v(0.0, 3.0)));
    let rope = lab.hang(LinkKind::Rope { length: 1.0 }, bob, DVec2::ZERO);
    assert_within(
        "slack rope, m",
        lab.worst(0.6, |lab, t| lab.body(bob).position.y + 1.0 - 3.0 * t + G * t * t / 2.0),
        1e-9,
    );
    lab.watch(1.0, |lab, _| assert!(lab.state(rope).tension >= 0.0 && lab.state(rope).length < 1.0001));
    assert_within("taut rope, N", lab.state(rope).tension - G, 1e-4);
}

#[test]
fn a_swinging_chain_under_a_heavy_bob_does_not_stretch() {
    for (kind, bob) in [
        (LinkKind::Rod { length: 0.1 }, 20.0),
        (LinkKind::Rope { length: 0.1 }, 20.0),
        (LinkKind::Rod { length: 0.1 }, 1000.0),
    ] {
        let mut lab = Lab::new(0.0, 0.0);
        let beads: Vec<_> = (1..=30)
            .map(|at| lab.add(ball(0.02, 0.1 * f64::from(at), 0.0).with_mass(if at == 30 { bob } else { 1.0 })))
            .collect();
        let mut links = vec![lab.hang(kind, beads[0], DVec2::ZERO)];
        links.extend(beads.windows(2).map(|pair| lab.join(kind, pair[0], pair[1])));
        let stretch = lab.worst(4.0, |lab, _| {
            assert!(lab.energy() < 2e-3 * (bob + 14.5) * G * 3.0);
            largest([links.iter().map(|link| lab.state(*link).length).sum::<f64>() / 3.0 - 1.0, 0.0])
        });
        assert_as_published("Swinging chain of 30 links, bob up to 1,000 times a link", "stretch", stretch);
    }
}

#[test]
fn a_chain_of_hinged_bars_under_a_heavy_bob_holds_together() {
    let mut lab = Lab::new(0.0, 0.0);
    let mut last = None;
    for at in 0..30 {
        let bar = lab.add(block(0.1, 0.02, 0.05 + 0.1 * f64::from(at), 0.0));
        lab.hinge(bar, last.replace(bar), v(0.1 * f64::from(at), 0.0));
    }
    let bob = lab.add(ball(0.05, 3.05, 0.0).with_mass(20.0));
    lab.hinge(bob, last, v(3.0, 0.0));
    let stretch = lab.worst(4.0, |lab, _| {
        assert!(lab.energy() < 2e-3 * 35.0 * G * 3.0);
        lab.world().query::<&LinkState>().iter(lab.app.world()).map(|state| state.length / 3.0).sum()
    });
    assert_within("hinged chain, relative stretch", stretch, 2e-3);
}

#[test]
fn a_straight_bridge_and_redundant_rods_gain_no_energy() {
    let mut lab = Lab::new(0.0, 0.0);
    let rod = LinkKind::Rod { length: 0.5 };
    let beads: Vec<_> = (1..8).map(|at| lab.add(ball(0.05, 0.5 * f64::from(at), 0.0))).collect();
    beads.windows(2).for_each(|pair| _ = lab.join(rod, pair[0], pair[1]));
    lab.hang(rod, beads[0], DVec2::ZERO);
    lab.hang(rod, beads[6], v(4.0, 0.0));
    let bob = lab.add(ball(0.05, 10.0, -0.5));
    let twins = [lab.hang(rod, bob, v(10.0, 0.0)), lab.hang(rod, bob, v(10.0, 0.0))];
    let start = lab.energy();
    lab.watch(3.0, |lab, _| assert!(lab.energy() < start + 0.05 && lab.body(beads[3]).position.y > -0.05));
    twins.into_iter().for_each(|twin| assert_within("shared load, N", lab.state(twin).tension - G / 2.0, 1e-3));
}

#[test]
fn a_net_too_large_to_solve_exactly_still_holds() {
    let mut lab = Lab::new(0.0, 0.0);
    let (side, spring) = (30_usize, LinkKind::Spring { length: 0.2, stiffness: 3000.0, damping: 100.0 });
    let knots: Vec<_> = (0..side * side)
        .map(|at| lab.add(ball(0.02, 0.2 * (at % side) as f64, -0.2 * (at / side + 1) as f64).with_mass(0.01)))
        .collect();
    for at in 0..side * side {
        match at.checked_sub(side) {
            Some(above) => lab.join(spring, knots[at], knots[above]),
            None => lab.hang(spring, knots[at], v(0.2 * at as f64, 0.0)),
        };
        if at % side > 0 {
            lab.join(spring, knots[at], knots[at - 1]);
        }
    }
    lab.run(1.0);
    let sag = 0.01 * G * 465.0 / 3000.0;
    assert_within("sag of a net, relative", (-6.0 - lab.body(knots[side * side - 1]).position.y) / sag - 1.0, 0.01);
}

#[test]
fn a_motor_spins_up_at_its_torque_and_holds_its_speed() {
    let mut lab = Lab::new(0.0, 0.0);
    let wheel = lab.add(ball(0.5, 0.0, 0.0).with_mass(8.0));
    let axle = lab.hang(LinkKind::Hinge { motor: Some(Motor::new(-6.0, 3.0)) }, wheel, DVec2::ZERO);
    lab.run(1.0);
    assert_within("motor spinning up, rad/s", lab.body(wheel).spin + 3.0, 1e-6);
    assert_within("motor torque, N·m", lab.state(axle).torque + 3.0, 1e-9);
    lab.run(2.0);
    assert_within("motor at speed, rad/s", lab.body(wheel).spin + 6.0, 1e-6);
    assert_within("force on the axle, N", lab.state(axle).tension - 8.0 * G, 1e-4);
}

#[test]
fn strong_motors_start_an_arm_with_the_work_that_it_takes() {
    for torque in [10.0, 1e3, 1e6] {
        let (mut lab, mut last) = (Lab::new(0.0, 0.0).weightless(), None);
        for at in [0.0, 0.3] {
            let bar = lab.add(block(0.3, 0.1, at + 0.15, 0.0));
            let hinge = lab.hinge(bar, last.replace(bar), v(at, 0.0));
            lab.world().get_mut::<Link>(hinge).unwrap().kind = LinkKind::Hinge { motor: Some(Motor::new(3.0, torque)) };
        }
        lab.run(0.2);
        assert_within("work", lab.solver().energy_books().work / lab.energy() - 1.0, 1e-4);
        assert_within("gap", lab.widest_hinge(), 1e-9);
    }
}

#[test]
fn a_ball_strikes_a_hinged_bar_as_one_body() {
    let mut lab = Lab::new(1.0, 0.0).weightless();
    let bar = lab.add(block(0.1, 2.0, 0.0, -1.0).with_mass(3.0));
    lab.hinge(bar, None, DVec2::ZERO);
    lab.add(ball(0.05, -0.5, -1.9).with_velocity(v(4.0, 0.0)));
    lab.run(0.15);
    let inertia = 3.0 * 4.01 / 12.0 + 3.0;
    let impulse = 2.0 * 4.0 / (1.0 + 1.9 * 1.9 / inertia);
    assert_as_published("Ball on a hinged bar", "spin", lab.body(bar).spin / (1.9 * impulse / inertia) - 1.0);
}

#[test]
fn a_hanging_cradle_keeps_swinging() {
    let mut lab = Lab::new(1.0, 0.0);
    let balls: Vec<_> = (0..5)
        .map(|at| (v(0.1 * f64::from(at), 0.0), if at == 0 { -0.6 } else { 0.0_f64 }))
        .map(|(pivot, angle)| {
            let ball = lab.add(ball(0.05, pivot.x + angle.sin(), -angle.cos()));
            lab.hang(LinkKind::Rope { length: 1.0 }, ball, pivot);
            ball
        })
        .collect();
    let (start, drop) = (lab.energy(), G * (1.0 - 0.6_f64.cos()));
    assert_within("hanging cradle, m", lab.worst(20.0, |lab, _| lab.body(balls[2]).position.x - 0.2), 1e-3);
    assert_within("hanging cradle, relative energy", (lab.energy() - start) / drop, 1e-3);
}

#[test]
fn a_link_of_the_wrong_length_is_mended_without_speed() {
    let mut lab = Lab::new(0.0, 0.0).weightless();
    let bob = lab.add(ball(0.05, 3.0, 0.0));
    let rod = lab.hang(LinkKind::Rod { length: 1.0 }, bob, DVec2::ZERO);
    assert_within("speed while mending, m/s", lab.worst(1.0, |lab, _| lab.fastest()), 1e-9);
    assert_within("mended rod, m", lab.state(rod).length - 1.0, 1e-4);
}
