//! Contacts, impacts and links that act at once.

use physics_lab::physics::bodies::Motor;

use super::*;

fn bar(from: DVec2, to: DVec2) -> Body {
    let middle = from.midpoint(to);
    block(from.distance(to), 0.02, middle.x, middle.y).with_angle((to - from).to_angle())
}

#[test]
fn a_heavy_box_lands_on_light_ones_and_stays() {
    let errors = [(30.0, 1), (1e3, 3), (1e6, 2)].map(|(mass, count)| {
        let mut lab = Lab::new(0.0, 0.5).with_floor();
        (0..count).for_each(|row| _ = lab.add(block(0.6, 0.2, 0.0, 0.1 + 0.2 * f64::from(row))));
        let rest = 0.2 * f64::from(count) + 0.15;
        let heavy = lab.add(block(0.3, 0.3, 0.05, rest + 0.7).with_mass(mass));
        lab.run(0.4);
        let off = lab.worst(1.0, |lab, _| lab.body(heavy).position.y - rest);
        (off, (lab.forces(heavy).normal.y / (mass * G) - 1.0).abs())
    });
    let test = "Up to 1,000 t dropped on 1 kg boxes";
    assert_as_published(test, "rebound or sinking, m", largest(errors.map(|it| it.0)));
    assert_as_published(test, "normal force", largest(errors.map(|it| it.1)));
}

#[test]
fn a_ball_stays_down_in_a_groove() {
    let errors = [1.0_f64, 5.0, 30.0].map(|degrees| {
        let (mut lab, angle) = (Lab::new(0.0, 0.0), degrees.to_radians());
        for side in [-1.0, 1.0] {
            lab.fix(block(0.2, 4.0, side * 0.2 / angle.cos(), 0.0).with_angle(-side * angle));
        }
        let dropped = lab.add(ball(0.1, 0.0, 0.8));
        lab.run(0.45);
        lab.worst(1.0, |lab, _| lab.body(dropped).position.length())
    });
    assert_as_published("Ball dropped into a groove of 2° to 60°", "rebound or sinking, m", largest(errors));
}

#[test]
fn a_ball_that_strikes_two_sends_them_off_alike() {
    let errors = [0.0, 0.6, 1.0].map(|restitution| {
        let mut lab = Lab::new(restitution, 0.0).weightless();
        let striker = lab.add(ball(0.1, -0.53, 0.0).with_velocity(v(3.0, 0.0)));
        let struck = [0.1, -0.1].map(|y| lab.add(ball(0.1, 0.0, y)));
        lab.run(0.5);
        let each = (1.0 + restitution) * 3.0 * 3_f64.sqrt() / 5.0;
        let misses = struck.map(|it| (lab.body(it).velocity.length() - each).abs());
        largest([misses[0], misses[1], lab.body(striker).velocity.distance(v(3.0 - 3_f64.sqrt() * each, 0.0))]) / 3.0
    });
    assert_as_published("Ball striking two at once", "velocities", largest(errors));
}

#[test]
fn a_plank_bounces_level_on_two_trestles() {
    let mut lab = Lab::new(0.7, 0.4);
    [-0.6, 0.6].into_iter().for_each(|x| _ = lab.fix(block(0.1, 0.5, x, -0.25)));
    let plank = lab.add(block(1.7, 0.04, 0.0, 0.82));
    assert_as_published("Plank bouncing on two trestles", "spin, rad/s", lab.worst(3.0, |lab, _| lab.body(plank).spin));
}

#[test]
fn slabs_hold_up_to_the_static_angle_and_then_slide_at_the_kinetic_rate() {
    let top_speed = |grade: f64| {
        let (mut lab, angle) = (Lab::new(0.0, 0.3), grade.atan());
        lab.properties().static_friction = Some(0.5);
        let normal = lab.slope(angle);
        let places = (0..10).map(|row| normal * (0.02 + 0.04 * f64::from(row)));
        let slabs: Vec<_> = places.map(|at| lab.add(block(1.5, 0.04, at.x, at.y).with_angle(-angle))).collect();
        lab.run(1.0);
        (lab.body(slabs[9]).velocity.length(), G * (angle.sin() - 0.3 * angle.cos()))
    };
    assert_as_published("Ten slabs just below the angle of static friction", "speed, m/s", top_speed(0.499).0);
    let (speed, expected) = top_speed(0.501);
    assert_as_published("Ten slabs just above it", "speed", speed / expected - 1.0);
}

#[test]
fn a_block_that_slides_up_a_slope_stays_where_it_stops() {
    let (mut lab, angle) = (Lab::new(0.0, 0.2), 0.4_f64.atan());
    lab.properties().static_friction = Some(0.5);
    let normal = lab.slope(angle);
    let start = normal * 0.05;
    let slider = lab.add(block(0.4, 0.1, start.x, start.y).with_angle(-angle).with_velocity(normal.perp() * 2.0));
    lab.run(2.0);
    let expected = 2.0 / (G * (angle.sin() + 0.2 * angle.cos()));
    assert_within("distance up the slope", lab.body(slider).position.distance(start) / expected - 1.0, 2e-5);
}

#[test]
fn a_ladder_stands_against_a_rough_wall_until_its_limit() {
    let slip = |angle: f64| {
        let mut lab = Lab::new(0.0, 0.4).with_walls(10.0, 10.0);
        let (along, half) = (DVec2::from_angle(-angle), v(1.0, 0.0005));
        let centre = v(half.x * angle.cos() + half.y * angle.sin(), half.x * angle.sin() + half.y * angle.cos());
        let ladder = lab.add(block(2.0, 0.001, centre.x, centre.y).with_angle(along.to_angle()));
        lab.run(1.0);
        lab.body(ladder).position.distance(centre)
    };
    let limit = ((1.0 - 0.4 * 0.4) / (2.0 * 0.4_f64)).atan();
    assert_within("slip of a ladder that should stand, m", slip(limit + 0.01), 1e-6);
    assert!(slip(limit - 0.01) > 0.01);
}

#[test]
fn a_parallelogram_keeps_its_branch_through_its_dead_points() {
    let errors =
        [(10.0, 1.0, false), (3.7, 1.0, false), (31.0, 4.0, false), (14.0, 5.0, true)].map(|(spin, mass, falls)| {
            let mut lab = Lab::new(0.0, 0.0);
            lab.environment().gravity_on = falls;
            let coupler = lab.add(bar(v(0.0, 0.3), v(1.0, 0.3)).with_velocity(v(-0.3 * spin, 0.0)));
            for (x, mass) in [(0.0, 1.0), (1.0, mass)] {
                let crank = lab.add(ball(0.05, x, 0.0).with_mass(mass).with_spin(spin));
                lab.hinge(crank, None, v(x, 0.0));
                lab.hinge(coupler, Some(crank), v(x, 0.3));
            }
            let start = lab.energy();
            let tilt = lab.worst(10.0, |lab, _| lab.body(coupler).angle);
            (tilt, (lab.energy() / start - 1.0).abs())
        });
    assert_as_published("Parallelogram linkage, 10 s", "tilt, rad", largest(errors.map(|it| it.0)));
    assert_as_published("Parallelogram linkage, 10 s", "energy", largest(errors.map(|it| it.1)));
}

#[test]
fn a_heavy_car_stands_on_light_wheels_and_its_motor_drives_it() {
    let mut lab = Lab::new(0.0, 0.8).with_floor();
    let car = lab.add(block(4.0, 0.6, 0.3, 0.7).with_mass(2000.0));
    let [axle, _] = [-1.2, 1.2].map(|x| {
        let wheel = lab.add(ball(0.3, x, 0.3).with_mass(0.002));
        lab.hinge(wheel, Some(car), v(x, 0.3))
    });
    let test = "Car of 2 t on wheels of 2 g";
    assert_as_published(test, "creep in 5 s, m", lab.worst(5.0, |lab, _| lab.body(car).position.distance(v(0.3, 0.7))));
    lab.world().get_mut::<Link>(axle).unwrap().kind = LinkKind::Hinge { motor: Some(Motor::new(-100.0, 600.0)) };
    lab.run(2.0);
    let mass = 2000.0 + 2.0 * 1.5 * 0.002;
    assert_as_published(test, "speed under a torque", lab.body(car).velocity.x / (2.0 * 600.0 / 0.3 / mass) - 1.0);
}

#[test]
fn a_struck_block_slides_its_textbook_distance_whenever_it_is_struck() {
    let errors = (0..7).map(|phase| {
        let mut lab = Lab::new(1.0, 0.6).with_floor();
        let striker = block(0.2, 0.05, -0.24 - 1.3e-4 * f64::from(phase), 0.025).with_velocity(v(0.5, 0.0));
        lab.world().spawn((striker, Material::IDEAL));
        let struck = lab.add(block(0.2, 0.05, 0.0, 0.025));
        lab.run(1.0);
        (lab.body(struck).position.x / (0.25 / (2.0 * 0.6 * G)) - 1.0).abs()
    });
    assert_as_published("Struck block sliding 2 cm", "distance", largest(errors));
}

#[test]
fn a_whirled_ball_keeps_its_speed_when_a_wall_slackens_its_rope() {
    let mut lab = Lab::new(1.0, 0.0).weightless();
    lab.fix(block(4.0, 1.0, 0.0, 0.87));
    let whirled = lab.add(ball(0.02, 0.5, 0.0).with_velocity(v(0.0, 15.0)));
    lab.hang(LinkKind::Rope { length: 0.5 }, whirled, DVec2::ZERO);
    lab.run(0.05);
    assert!(lab.body(whirled).velocity.y < 0.0);
    assert_as_published("Whirled ball glancing off a wall", "speed", lab.body(whirled).velocity.length() / 15.0 - 1.0);
}

#[test]
fn a_block_rocks_by_housners_law() {
    let errors = [0.03, 0.1, 2.0].map(|height: f64| {
        let (mut lab, alpha) = (Lab::new(0.0, 1.0).with_floor(), 0.3_f64.atan());
        let (tilt, reach) = (0.6 * alpha, height.hypot(0.3 * height) / 2.0);
        let centre = reach * v(-(alpha - tilt).sin(), (alpha - tilt).cos());
        let rocker = lab.add(block(0.3 * height, height, centre.x, centre.y).with_angle(-tilt));
        let start = lab.energy() / (G * reach) - alpha.cos();
        while lab.body(rocker).angle <= 0.0 {
            lab.run(1.0 / 120.0);
        }
        ((lab.energy() / (G * reach) - alpha.cos()) / (start * (1.0 - 1.5 * alpha.sin().powi(2)).powi(2)) - 1.0).abs()
    });
    assert_as_published("Rocking block of 3 cm to 2 m", "energy after a landing", largest(errors));
}

#[test]
fn a_fast_bar_keeps_its_spin() {
    let mut lab = Lab::new(0.0, 0.0).weightless();
    let rotor = lab.add(block(0.2, 0.02, 0.1, 0.0).with_spin(900.0).with_velocity(v(0.0, 90.0)));
    lab.hinge(rotor, None, DVec2::ZERO);
    assert_as_published(
        "Hinged bar at 900 rad/s, 1 s",
        "spin",
        lab.worst(1.0, |lab, _| lab.body(rotor).spin / 900.0 - 1.0),
    );
}

#[test]
fn a_taut_string_of_light_beads_keeps_its_amplitude() {
    let (mut lab, gap) = (Lab::new(0.0, 0.0).weightless(), 0.05);
    let height = |x: f64| 1e-3 * (std::f64::consts::PI * x).sin();
    let beads: Vec<_> =
        (1..20).map(|at| gap * f64::from(at)).map(|x| lab.add(ball(0.002, x, height(x)).with_mass(2e-4))).collect();
    let spring = LinkKind::Spring { length: gap - 100.0 / 1e4, stiffness: 1e4, damping: 0.0 };
    lab.hang(spring, beads[0], DVec2::ZERO);
    lab.hang(spring, beads[18], DVec2::X);
    beads.windows(2).for_each(|pair| _ = lab.join(spring, pair[0], pair[1]));
    lab.run(1.0);
    let amplitude = lab.worst(1.0, |lab, _| lab.body(beads[9]).position.y);
    assert_as_published("Plucked string of 0.2 g beads, 2 s", "amplitude", amplitude / 1e-3 - 1.0);
}

#[test]
fn a_pendulum_far_from_the_origin_keeps_its_energy() {
    let mut lab = Lab::new(0.0, 0.0);
    let bob = lab.add(ball(0.05, 1e6 + 1.0, 0.0));
    lab.hang(LinkKind::Rod { length: 1.0 }, bob, v(1e6, 0.0));
    assert_as_published(
        "Pendulum 1,000 km from the origin, 30 s",
        "energy",
        lab.worst(30.0, |lab, _| lab.energy() / G),
    );
}

#[test]
fn a_ball_leaves_a_table_exactly_at_its_edge() {
    let mut lab = Lab::new(0.0, 0.0);
    lab.fix(block(2.0, 1.0, -1.0, -0.5));
    let rolling = lab.add(ball(0.05, -0.5037, 0.05).with_velocity(v(3.0, 0.0)));
    lab.run(0.5);
    let flight = lab.body(rolling).position.x / 3.0;
    assert_within("fall from a table", (0.05 - lab.body(rolling).position.y) / (G * flight * flight / 2.0) - 1.0, 1e-4);
}

#[test]
fn neither_a_huge_force_nor_a_link_takes_a_ball_through_a_wall() {
    let stays_inside = |lab: &mut Lab, entity| {
        lab.watch(2.0, |lab, _| assert!((lab.body(entity).position - 2.0).abs().max_element() < 1.901));
    };
    let mut lab = Lab::new(0.4, 0.4).with_walls(4.0, 4.0);
    let pushed = lab.add(ball(0.1, 2.0, 1.0));
    lab.edit(pushed).force = v(3e7, -1e7);
    stays_inside(&mut lab, pushed);

    let mut lab = Lab::new(0.4, 0.4).with_walls(4.0, 4.0);
    let held = lab.add(ball(0.1, 2.3, 1.0));
    lab.hang(LinkKind::Rod { length: 50.0 }, held, v(2.0, 2.0));
    stays_inside(&mut lab, held);
}

#[test]
fn a_ball_as_wide_as_its_box_has_a_bounded_number_of_impacts_and_still_falls() {
    let mut lab = Lab::new(1.0, 0.0).with_walls(0.2, 10.0);
    let tight = lab.add(ball(0.1, 0.1, 9.0).with_velocity(v(5.0, 0.0)));
    lab.run(1.0);
    assert!(lab.body(tight).position.distance(v(0.1, 9.0 - G / 2.0)) < 1e-6);
    assert_within(
        "energy of the sideways motion, which is an error",
        lab.solver().energy_books().imbalance + 12.5,
        1e-6,
    );
}

#[test]
fn a_bridge_that_starts_straight_carries_a_load() {
    let mut lab = Lab::new(0.0, 0.8);
    let planks: Vec<_> = (0..10).map(|at| lab.add(block(0.5, 0.06, 0.25 + 0.5 * f64::from(at), 0.0))).collect();
    for at in 0..10 {
        lab.hinge(planks[at], at.checked_sub(1).map(|before| planks[before]), v(0.5 * at as f64, 0.0));
    }
    lab.hinge(planks[9], None, v(5.0, 0.0));
    let load = lab.add(block(0.3, 0.3, 2.2, 0.18).with_mass(30.0));
    assert_as_published(
        "Straight bridge of 5 m under 30 kg",
        "sag, m",
        lab.worst(3.0, |lab, _| lab.body(load).position.distance(v(2.2, 0.18))),
    );
}

#[test]
fn a_jam_by_friction_gains_no_energy() {
    let mut lab = Lab::new(0.0, 0.0);
    physics_lab::scene::Scene::parse(include_str!("jam.toml")).unwrap().spawn(lab.world());
    let start = lab.energy();
    assert_within("imbalance", lab.worst(3.0, |lab, _| lab.solver().energy_books().imbalance) / start, 1e-3);
}
