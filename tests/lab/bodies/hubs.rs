//! Bodies with very many links.

use std::f64::consts::TAU;

use super::*;

/// A light hub on an axle, with small balls on a circle of 3 m around it. The first is at the top.
fn wheel(lab: &mut Lab, count: u32, join: impl Fn(&mut Lab, [Entity; 2], DVec2)) -> Entity {
    let hub = lab.add(ball(0.1, 0.0, 0.0).with_mass(0.5));
    lab.hinge(hub, None, DVec2::ZERO);
    for index in 0..count {
        let at = DVec2::from_angle(TAU * f64::from(index) / f64::from(count)).perp() * 3.0;
        let part = lab.add(ball(0.01, at.x, at.y).with_mass(0.1));
        join(lab, [part, hub], at);
    }
    hub
}

#[test]
fn a_wheel_of_many_parts_takes_a_blow_as_one_body() {
    let errors =
        [(25, true), (40, false), (60, true), (500, true), (150, false), (500, false)].map(|(count, is_welded)| {
            let mut lab = Lab::new(1.0, 0.0).weightless();
            let hub = wheel(&mut lab, count, |lab, [part, hub], at| match is_welded {
                true => _ = lab.link(LinkKind::Weld { angle: 0.0 }, Anchor::on(part, DVec2::ZERO), Anchor::on(hub, at)),
                false => _ = lab.hinge(part, Some(hub), at),
            });
            // It meets the top one at 45°, and misses its neighbours.
            let (normal, mass) = (v(1.0, -1.0).normalize(), 2.0);
            let start = v(0.0, 3.0) - normal * 0.1;
            let striker = lab.add(ball(0.01, start.x, start.y).with_mass(mass).with_velocity(normal * 1.3));
            lab.run(0.2);
            assert_eq!(lab.solver().iterated_count() > 0, count > 40);
            let inertia = 0.0025 + f64::from(count) * 0.1 * (9.0 + if is_welded { 5e-5 } else { 0.0 });
            let impulse = 2.0 * 1.3 / (1.0 / mass + 4.5 / inertia);
            let of_striker = lab.body(striker).velocity.distance(normal * (1.3 - impulse / mass)) / 1.3;
            of_striker.max((lab.body(hub).spin / (-impulse * 4.5_f64.sqrt() / inertia) - 1.0).abs())
        });
    assert_as_published("Ball against wheels of 25 to 500 parts on one hub", "velocities", largest(errors));
}

#[test]
fn a_hub_bears_the_weight_of_all_that_hangs_from_it() {
    let mut lab = Lab::new(0.0, 0.0);
    let beam = lab.add(block(40.0, 0.1, 0.0, 0.0).with_mass(0.1));
    let supports = [-20.0, 20.0]
        .map(|x| lab.link(LinkKind::Rod { length: 1.0 }, Anchor::on(beam, v(x, 0.0)), Anchor::world(v(x, 1.0))));
    for x in (0..400).map(|index| 0.05 * f64::from(index)) {
        let load = lab.add(ball(0.02, x, -1.0));
        lab.link(LinkKind::Rope { length: 1.0 }, Anchor::on(load, DVec2::ZERO), Anchor::on(beam, v(x, 0.0)));
    }
    assert_within("sag, m", lab.shift_in(0.1), 1e-7);
    let on_right = 400.0 * (20.0 + 9.975) / 40.0;
    for (support, mass) in supports.into_iter().zip([400.05 - on_right, 0.05 + on_right]) {
        assert_within("tension", lab.state(support).tension / (mass * G) - 1.0, 1e-6);
    }
}

#[test]
fn a_chain_over_a_rough_wheel_is_an_atwood_machine() {
    let mut lab = Lab::new(0.0, 0.5);
    // Each of the 21 bars on the wheel touches it with its middle, and a weight hangs on 10 more on either side.
    let (turn, thickness) = (TAU / 40.0, 0.02);
    let length = 2.0 * (turn / 2.0).tan();
    let on_wheel = (0..=20).map(|index| DVec2::from_angle(turn * (f64::from(index) - 0.5)) / (turn / 2.0).cos());
    let right = (1..=10).rev().map(|index| v(1.0, -length * (f64::from(index) + 0.5)));
    let left = (0..=10).map(|index| v(-1.0, -length * (f64::from(index) + 0.5)));
    let pins: Vec<DVec2> = right.chain(on_wheel).chain(left).collect();
    let wheel = lab.add(ball(1.0 - thickness / 2.0, 0.0, 0.0).with_mass(20.0));
    lab.hinge(wheel, None, DVec2::ZERO);
    let heavier = lab.add(ball(0.03, pins[0].x, pins[0].y).with_mass(21.0));
    let (mut last, mut hinges) = (heavier, Vec::new());
    for ends in pins.windows(2) {
        let (middle, angle) = (ends[0].midpoint(ends[1]), (ends[1] - ends[0]).to_angle());
        let bar = lab.add(block(length, thickness, middle.x, middle.y).with_angle(angle).with_mass(0.2));
        hinges.push(lab.hinge(bar, Some(last), ends[0]));
        last = bar;
    }
    let end = pins[pins.len() - 1];
    let lighter = lab.add(ball(0.03, end.x, end.y).with_mass(20.0));
    lab.hinge(lighter, Some(last), end);

    lab.run(0.5);
    assert_eq!(lab.solver().iterated_count(), 0);
    let (chain, per_metre) = (0.2 * (pins.len() - 1) as f64, 0.2 / length);
    let mass = 41.0 + chain + 10.0 * (1.0 - thickness / 2.0).powi(2);
    // The side that sinks gets ever more of the chain.
    let rate = (2.0 * per_metre * G / mass).sqrt();
    let expected = G / (mass * rate) * (rate * 0.5).sinh();
    assert_as_published("Chain of 41 bars over a wheel", "speed", -lab.body(heavier).velocity.y / expected - 1.0);
    // Without friction none would bear more than the heavier side and a bar for each on its quarter of the wheel.
    let of_chain = hinges.iter().map(|hinge| lab.state(*hinge).tension);
    assert_within("largest tension, against that", largest(of_chain) / (G * (21.0 + 0.2 * 21.0)), 1.0);
}
