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
    let errors = [(60, true), (500, true), (150, false), (500, false)].map(|(count, is_welded)| {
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
        assert!(lab.solver().iterated_count() > 0);
        let inertia = 0.0025 + f64::from(count) * 0.1 * (9.0 + if is_welded { 5e-5 } else { 0.0 });
        let impulse = 2.0 * 1.3 / (1.0 / mass + 4.5 / inertia);
        let of_striker = lab.body(striker).velocity.distance(normal * (1.3 - impulse / mass)) / 1.3;
        of_striker.max((lab.body(hub).spin / (-impulse * 4.5_f64.sqrt() / inertia) - 1.0).abs())
    });
    assert_as_published("Ball against wheels of 60 to 500 parts on one hub", "velocities", largest(errors));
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
