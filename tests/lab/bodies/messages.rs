//! Impacts as messages.

use std::time::Duration;

use bevy::time::{TimePlugin, TimeUpdateStrategy};
use physics_lab::physics::{PhysicsPlugin, bodies::Impact};

use super::*;

impl Lab {
    /// Runs, and returns the impacts of that time.
    fn impacts(&mut self, seconds: f64) -> Vec<Impact> {
        let (mut cursor, mut impacts) = (self.world().resource::<Messages<Impact>>().get_cursor_current(), Vec::new());
        self.watch(seconds, |lab, _| impacts.extend(cursor.read(lab.world().resource())));
        impacts
    }
}

#[test]
fn a_bounce_off_a_wall_has_its_time_point_and_impulses() {
    let mut lab = Lab::new(0.5, 0.1).weightless().with_walls(10.0, 10.0);
    let bouncer = lab.add(ball(0.1, 1.0, 0.73).with_mass(2.0).with_velocity(v(6.0, -2.0)));
    let [impact] = lab.impacts(1.0)[..] else { panic!("not one impact") };
    assert_eq!((impact.bodies, impact.normal), ([None, Some(bouncer)], DVec2::Y));
    assert_within("time of a bounce, s", impact.time - 0.315, 1e-9);
    assert_within("point of a bounce, m", impact.point.distance(v(2.89, 0.0)), 1e-8);
    assert_within("impulse of a bounce, N·s", impact.impulse - 6.0, 1e-12);
    assert_within("friction of a bounce, N·s", (impact.normal.perp() * impact.friction_impulse).x + 0.6, 1e-12);
}

#[test]
fn the_normal_points_at_the_younger_body_whichever_has_the_face() {
    let (disc, plate) = (ball(0.1, 0.0, 0.0).with_velocity(v(3.0, 0.0)), block(0.2, 1.0, 1.0, 0.0));
    for (bodies, normal) in [([disc.clone(), plate.clone()], DVec2::X), ([plate, disc], DVec2::NEG_X)] {
        let mut lab = Lab::new(1.0, 0.0).weightless();
        let bodies = bodies.map(|body| Some(lab.add(body)));
        let [impact] = lab.impacts(1.0)[..] else { panic!("not one impact") };
        assert_eq!((impact.bodies, impact.normal), (bodies, normal));
        assert_within("impulse on a plate, N·s", impact.impulse - 3.0, 1e-12);
    }
}

#[test]
fn every_bounce_down_to_a_few_centimetres_a_second_is_reported() {
    let mut lab = Lab::new(0.7, 0.0).with_floor();
    lab.add(ball(0.1, 0.0, 1.1));
    let impacts = lab.impacts(4.0);
    // The twelfth comes in at 9 cm/s. From the fourteenth on there is no rebound.
    assert!((12..=14).contains(&impacts.len()), "{}", impacts.len());
    for (bounce, impact) in (0..).zip(&impacts[..12]) {
        let exact = 1.7 * (2.0 * G).sqrt() * 0.7_f64.powi(bounce);
        assert_within("impulse of a bounce, relative", impact.impulse / exact - 1.0, 1e-6);
    }
}

/// The contact solver takes the slow ones and the impact solver the fast ones.
#[test]
fn a_landing_without_rebound_is_reported_once_at_any_speed() {
    for height in [0.001, 0.002, 0.005, 0.01, 0.03, 0.1, 2.0] {
        for body in [ball(1.0, 0.0, 1.0 + height), block(3.0, 2.0, 0.0, 1.0 + height), ball(0.05, 0.0, 0.05 + height)] {
            let mut lab = Lab::new(0.0, 0.5).with_floor();
            lab.add(body);
            let [landing] = lab.impacts(1.0)[..] else { panic!("not one landing from {height} m") };
            let time = (2.0 * height / G).sqrt();
            assert_within("time of a landing, s", landing.time - time, 1.6 / 480.0);
            assert_within("impulse of a landing, N·s", landing.impulse - G * landing.time, 1e-6);
            assert_within("point of a landing, m", landing.point.x, 1e-6);
        }
    }
}

#[test]
fn carts_that_stick_together_are_reported_once_at_any_speed() {
    for speed in [0.003, 0.03, 0.3, 3.0] {
        for cart in [|x| ball(0.1, x, 0.1), |x| block(0.2, 0.2, x, 0.1)] {
            let mut lab = Lab::new(0.0, 0.0).with_floor();
            let carts =
                [cart(0.0).with_velocity(v(speed, 0.0)), cart(0.2 + 0.41 * speed)].map(|cart| Some(lab.add(cart)));
            let impacts = lab.impacts(1.0);
            let [impact] = impacts[..] else { panic!("at {speed} m/s: {impacts:?}") };
            assert_eq!(impact.bodies, carts);
            assert_within("impulse between carts, relative", impact.impulse / (speed / 2.0) - 1.0, 1e-5);
        }
    }
}

#[test]
fn resting_sliding_and_rolling_send_nothing() {
    let mut lab = Lab::new(0.5, 0.2);
    lab.fix(block(20.0, 0.2, -10.0, -0.1));
    lab.fix(block(20.0, 0.5, 10.0, -0.25));
    lab.add(ball(0.1, -0.5, 0.1).with_velocity(v(3.0, 0.0)));
    lab.add(block(0.4, 0.2, -1.5, 0.1).with_velocity(v(3.0, 0.0)));
    (0..4).for_each(|level| _ = lab.add(block(0.4, 0.4, -5.0, 0.2 + 0.4 * f64::from(level))));
    assert_eq!(lab.impacts(3.0), []);
}

#[test]
fn impacts_come_in_the_order_of_time_on_any_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let mut lab = Lab::heap(400, 3300, 0.4);
        lab.world().insert_resource(Compute::with_threads(threads));
        lab.impacts(0.3)
    });
    assert!(one.len() > 1000 && one.is_sorted_by_key(|impact| impact.time));
    assert!(one == three);
}

#[test]
fn unread_impacts_do_not_pile_up() {
    let mut lab = Lab::new(1.0, 0.0).weightless().with_walls(1.0, 1.0);
    lab.add(ball(0.25, 0.5, 0.5).with_velocity(v(500.0, 0.0)));
    lab.app.update();
    assert_eq!(lab.impacts(20.0).len(), 20_000);
    assert!((1000..2100).contains(&lab.world().resource::<Messages<Impact>>().len()));
}

#[test]
fn a_host_reads_every_impact_of_a_busy_frame() {
    #[derive(Resource, Default)]
    struct Heard(usize);

    let mut app = App::new();
    app.add_plugins((TimePlugin, PhysicsPlugin::default()))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(50)))
        .init_resource::<Heard>()
        .add_systems(Update, |mut impacts: MessageReader<Impact>, mut heard: ResMut<Heard>| {
            heard.0 += impacts.read().count()
        });
    let material = app
        .world_mut()
        .resource_mut::<Materials>()
        .define("ideal", MaterialProperties::new(DENSITY, 1.0, 0.0))
        .unwrap();
    let mut lab = Lab { app, material }.weightless().with_walls(1.0, 200.0);
    // Each ball meets a wall ten times in a step.
    (1..=110).for_each(|row| _ = lab.add(ball(0.25, 0.5, f64::from(row)).with_velocity(v(600.0, 0.0))));
    (0..5).for_each(|_| lab.app.update());
    let steps = lab.world().resource::<physics::Clock>().steps as usize;
    assert!(steps >= 4);
    assert_eq!(lab.world().resource::<Heard>().0, 1100 * steps);
}
