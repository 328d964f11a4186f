//! Laws that hold in random scenes.

use std::f64::consts::TAU;

use physics_lab::physics::bodies::Polygon;
use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

fn shape() -> impl Strategy<Value = Shape> {
    let polygon = (3..9, 0.1..0.3, 0.4..1.0).prop_map(|(corners, radius, squash): (i32, f64, f64)| {
        let corners: Vec<_> = (0..corners)
            .map(|at| DVec2::from_angle(TAU * f64::from(at) / f64::from(corners)) * v(radius, radius * squash))
            .collect();
        Shape::Polygon(Polygon::new(&corners).unwrap())
    });
    prop_oneof![
        (0.03..0.3).prop_map(Shape::Circle),
        (0.05..0.45, 0.05..0.45).prop_map(|size| Shape::Box(size.into())),
        polygon
    ]
}

/// Up to 16 bodies that do not overlap, in a square of 3 m.
fn bodies(speed: f64) -> impl Strategy<Value = Vec<Body>> {
    let body = (shape(), 0.3..10.0, -speed..speed, -speed..speed, 0.0..TAU, -8.0..8.0);
    prop::collection::vec(body, 2..=16).prop_map(|bodies| {
        let place = |(at, (shape, mass, vx, vy, angle, spin)): (usize, (_, _, _, _, _, _))| {
            let position = 0.45 + 0.7 * v((at % 4) as f64, (at / 4) as f64);
            Body::new(shape, position).with_mass(mass).with_velocity(v(vx, vy)).with_angle(angle).with_spin(spin)
        };
        bodies.into_iter().enumerate().map(place).collect()
    })
}

/// Links each body to the next with one of four kinds of link, or with none.
fn add_linked(lab: &mut Lab, bodies: &[Body], kinds: &[u8]) -> Vec<Entity> {
    let entities: Vec<_> = bodies.iter().map(|body| lab.add(body.clone())).collect();
    for (pair, kind) in entities.windows(2).zip(kinds) {
        let [a, b] = [pair[0], pair[1]].map(|body| Anchor::on(body, v(0.02, 0.01)));
        let [from, to] = [a, b].map(|anchor| anchor.point(lab.app.world()));
        let length = from.distance(to);
        match kind {
            0 => _ = lab.link(LinkKind::Rod { length }, a, b),
            1 => _ = lab.link(LinkKind::Rope { length: 1.2 * length }, a, b),
            2 => _ = lab.link(LinkKind::Spring { length, stiffness: 80.0, damping: 0.5 }, a, b),
            3 => _ = lab.hinge(pair[0], Some(pair[1]), from.midpoint(to)),
            _ => {}
        }
    }
    entities
}

fn momenta(bodies: &[Body]) -> (DVec2, f64) {
    let linear = |body: &Body| body.velocity * body.mass_at(DENSITY);
    let angular = |body: &Body| body.position.perp_dot(linear(body)) + body.inertia_at(DENSITY) * body.spin;
    (bodies.iter().map(linear).sum(), bodies.iter().map(angular).sum())
}

/// The most that the energy ever rises above its lowest so far, as a share of the energy at the start.
fn energy_gain(lab: &mut Lab, seconds: f64) -> f64 {
    let start = lab.energy();
    let mut lowest = start;
    lab.worst(seconds, |lab, _| {
        lowest = lowest.min(lab.energy());
        (lab.energy() - lowest) / start
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::with_cases(40) })]

    #[test]
    fn momentum_and_angular_momentum_hold(mut bodies in bodies(1.0), kinds in prop::array::uniform15(0..12_u8), restitution in 0.0..=1.0, friction in 0.0..1.0) {
        bodies.iter_mut().for_each(|body| body.velocity += 2.0 * (1.5 - body.position));
        let mut lab = Lab::new(restitution, friction).weightless();
        add_linked(&mut lab, &bodies, &kinds);
        let scale: f64 = bodies.iter().map(|body| body.velocity.length() * body.mass_at(DENSITY)).sum();
        lab.run(2.0);
        let (before, after) = (momenta(&bodies), momenta(&lab.bodies()));
        assert_as_published("Random scenes without outside forces", "momentum", before.0.distance(after.0) / scale);
        assert_as_published("Random scenes without outside forces", "angular momentum, against 1 m × Σ m·v", (before.1 - after.1) / scale);
    }

    #[test]
    fn energy_never_grows(bodies in bodies(4.0), restitution in 0.0..=1.0, friction in 0.0..1.5) {
        let mut lab = Lab::new(restitution, friction).with_walls(3.0, 3.0);
        add_linked(&mut lab, &bodies, &[]);
        assert_as_published("Random scenes with friction and gravity", "largest rise of the energy", energy_gain(&mut lab, 3.0));
    }

    #[test]
    fn energy_never_grows_with_links(bodies in bodies(2.0), kinds in prop::array::uniform15(0..6_u8), restitution in 0.0..=1.0, friction in 0.0..1.0) {
        let mut lab = Lab::new(restitution, friction).with_walls(3.0, 3.0);
        add_linked(&mut lab, &bodies, &kinds);
        assert_as_published("Random linked scenes", "largest rise of the energy", energy_gain(&mut lab, 3.0));
    }

    #[test]
    fn elastic_polygons_keep_their_energy(bodies in bodies(4.0)) {
        let mut lab = Lab::new(1.0, 0.0).weightless().with_walls(3.0, 3.0);
        add_linked(&mut lab, &bodies, &[]);
        let start = lab.energy();
        assert_as_published("Random elastic polygons, 3 s", "energy", lab.worst(3.0, |lab, _| lab.energy() / start - 1.0));
    }

    #[test]
    fn a_box_that_lands_on_its_corner_gains_nothing(angle in 0.0..TAU, sideways in -6.0..6.0, spin in -20.0..20.0, friction in 0.0..3.0, restitution in 0.8..=1.0) {
        let mut lab = Lab::new(restitution, friction).with_floor();
        lab.add(block(0.8, 0.1, 0.0, 1.0).with_angle(angle).with_velocity(v(sideways, -2.0)).with_spin(spin));
        assert_within("corner landing, relative energy gain", energy_gain(&mut lab, 2.0), 1e-4);
    }

    #[test]
    fn nothing_leaves_a_box_of_thin_plates(bodies in bodies(350.0), restitution in 0.0..=1.0, friction in 0.0..1.0, fast: bool) {
        let mut lab = Lab::new(restitution, friction);
        if fast {
            *lab.settings() = Preset::Fast.into();
        }
        for side in [0.0, 3.0] {
            lab.fix(block(3.2, 0.01, 1.5, side));
            lab.fix(block(0.01, 3.2, side, 1.5));
        }
        add_linked(&mut lab, &bodies, &[]);
        lab.watch(0.4, |lab, _| assert!(lab.bodies().iter().all(|body| (body.position - 1.5).abs().max_element() < 1.5)));
    }

    #[test]
    fn forces_sum_to_mass_times_acceleration(bodies in bodies(3.0), kinds in prop::array::uniform15(0..8_u8), drag in 0.0..1.0) {
        let mut lab = Lab::new(0.4, 0.5).with_walls(3.0, 3.0);
        lab.environment().quadratic_drag = drag;
        let entities = add_linked(&mut lab, &bodies, &kinds);
        lab.edit(entities[0]).force = v(5.0, 2.0);
        let error = lab.force_imbalance(&entities, 1.5);
        assert_as_published("Random linked scenes", "sum of forces against m·a", error);
    }
}

/// Up to 12 bodies whose masses span six orders, in a closed box. In every other scene, any two may be linked.
fn closed_scene() -> impl Strategy<Value = (Vec<Body>, Vec<(usize, usize, u8, f64)>)> {
    let masses = prop::array::uniform12(-3.0..3.0_f64);
    let links = prop::collection::vec((0..13_usize, 0..12_usize, 0..4_u8, 1.0..4.0), 1..8);
    (bodies(3.0), masses, links, any::<bool>()).prop_map(|(bodies, masses, links, has_links)| {
        let bodies = bodies.into_iter().zip(masses).map(|(body, power)| body.with_mass(10_f64.powf(power))).collect();
        (bodies, if has_links { links } else { Vec::new() })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(11), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::with_cases(200) })]

    #[test]
    fn a_closed_scene_gains_no_energy_and_loses_no_body((bodies, links) in closed_scene(), restitution in prop_oneof![Just(0.0), 0.0..1.0, Just(1.0)], friction in prop_oneof![Just(0.0), 0.0..1.0]) {
        let mut lab = Lab::new(restitution, friction).with_walls(3.0, 3.0);
        let entities: Vec<_> = bodies.iter().map(|body| lab.add(body.clone())).collect();
        for (a, b, kind, power) in links.into_iter().filter(|(a, b, ..)| a != b && *b < entities.len()) {
            let (other, body) = (entities.get(a).copied(), entities[b]);
            let ends = [Anchor::on(body, DVec2::ZERO), other.map_or(Anchor::world(v(1.4, 2.9)), |it| Anchor::on(it, DVec2::ZERO))];
            let [from, to] = ends.map(|end| end.point(lab.app.world()));
            let length = from.distance(to);
            match kind {
                0 => lab.link(LinkKind::Rod { length }, ends[0], ends[1]),
                1 => lab.link(LinkKind::Rope { length }, ends[0], ends[1]),
                2 => lab.link(LinkKind::Spring { length, stiffness: 10_f64.powf(power), damping: 0.0 }, ends[0], ends[1]),
                _ => lab.hinge(body, other, from.midpoint(to)),
            };
        }
        let start = lab.energy();
        let mut lowest = start;
        let rise = lab.worst(2.0, |lab, _| {
            assert!(lab.bodies().iter().all(|body| (body.position - 1.5).abs().max_element() < 1.5));
            lowest = lowest.min(lab.energy());
            lab.energy() - lowest
        });
        assert_as_published("200 closed scenes with masses over six orders", "largest rise of the energy", rise / start);
    }
}
