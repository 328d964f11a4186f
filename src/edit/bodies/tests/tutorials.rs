//! The three experiments of docs/tutorial.md, through the edits that the window makes for them.

use std::f64::consts::TAU;

use super::*;
use crate::{
    measure::{
        export,
        recording::{Recording, Track},
        theory::derived::oscillation,
    },
    physics::bodies::Forces,
    scene::prediction::Subject,
};

fn course(track: &Track, quantity: &str) -> Vec<[f64; 2]> {
    track.steps().filter_map(|step| track.point(track.column(quantity)?, step)).collect()
}

fn recorded(lab: &Lab, body: Id, quantity: &str) -> Vec<[f64; 2]> {
    course(&lab.0.resource::<Recording>().tracks()[&Subject::Body(body)], quantity)
}

fn select(lab: &mut Lab, bodies: &[Id]) {
    lab.0.insert_resource(Selection(bodies.iter().copied().map(Subject::Body).collect()));
}

#[test]
fn a_pendulum_on_the_moon() {
    let mut lab = Lab::open("empty");
    lab.edit(set_world("g", Number(1.62)));
    let bob = lab.ball([0.3, 1.0]);
    let id = lab.rod([centre_of(bob), background([0.0, 4.0])]);
    lab.edit(lab.set_length(id, 2.0));
    lab.edit(Release { link: id, angle: 10_f64.to_radians() });
    select(&mut lab, &[bob]);
    let built = lab.text();
    lab.run(22.0);

    let amplitude = 10_f64.to_radians();
    let theory = TAU * (2.0_f64 / 1.62).sqrt() * (1.0 + amplitude.powi(2) / 16.0 + 11.0 * amplitude.powi(4) / 3072.0);
    let period = oscillation(&recorded(&lab, bob, "x")).unwrap().period;
    assert!((period / theory - 1.0).abs() < 1e-4, "{period} s against {theory} s");
    let (header, rows) = export::table(&lab.0, &[Subject::Body(bob)]);
    let x = header.iter().position(|column| column == "ball1.x_m").unwrap();
    assert_eq!(rows.len(), 22 * 120 + 1);
    assert!((rows[0][x] - 2.0 * amplitude.sin()).abs() < 1e-12);

    let end = lab.body(bob);
    lab.ask(Edits::restart);
    assert_eq!(lab.text(), built);
    let mut reopened = Lab::with(&Scene::parse(&built).unwrap());
    reopened.run(22.0);
    assert_eq!(reopened.body(bob), end);
}

#[test]
fn three_balls_off_a_cliff() {
    let mut lab = Lab::open("empty");
    lab.floor();
    lab.add(Shape::Box(DVec2::new(10.0, 20.0)), [-5.0, 10.0], true);
    let launches = [(1.0, DVec2::Y), (2.0, DVec2::NEG_Y), (3.0, DVec2::X)];
    let balls = launches.map(|(x, direction)| {
        let ball = lab.ball([x, 20.25]);
        lab.set(ball, "velocity", Vector(20.0 * direction));
        ball
    });
    select(&mut lab, &balls);
    lab.run(6.0);

    for (ball, (_, direction)) in balls.into_iter().zip(launches) {
        let launch = 20.0 * direction;
        let landing_vy = -(launch.y * launch.y + 2.0 * 9.81 * 20.0).sqrt();
        let last_step_in_flight = ((launch.y - landing_vy) / 9.81 * 120.0) as u64;
        while lab.0.resource::<Clock>().steps != last_step_in_flight {
            lab.ask(|edits| edits.seek(last_step_in_flight));
        }
        assert_near(lab.body(ball).velocity, [launch.x, landing_vy], 9.81 / 120.0);
    }

    lab.0.resource_mut::<Recording>().keep_as_ghost();
    lab.ask(Edits::restart);
    lab.edit(set_world("linear_drag", Number(2.0)));
    lab.run(1.5);
    let sideways = Subject::Body(balls[2]);
    assert_eq!(course(&lab.0.resource::<Recording>().ghost()[&sideways], "vx")[180], [1.5, 20.0]);
    let slowed = 20.0 * (-2.0 * 1.5 / lab.body(balls[2]).mass_at(700.0)).exp();
    assert!((recorded(&lab, balls[2], "vx")[180][1] / slowed - 1.0).abs() < 1e-4);
}

#[test]
fn a_push_that_matches_the_friction() {
    let mut lab = Lab::open("empty");
    let friction = |friction| set_friction([Material::WOOD; 2], friction);
    lab.floor();
    let block = lab.add(Shape::Box(DVec2::new(1.0, 0.5)), [0.0, 0.25], false);
    lab.set(block, "mass", Number(10.0));
    lab.edit(friction(0.0));
    lab.set(block, "force", Vector(DVec2::new(30.0, 0.0)));
    lab.run(1.0);
    lab.edit(friction(0.2));
    lab.run(1.0);
    let acceleration = recorded(&lab, block, "ax");
    assert!((acceleration[100][1] - 3.0).abs() < 1e-3 && (acceleration[220][1] - 1.038).abs() < 1e-3);

    lab.set(block, "force", Vector(DVec2::new(19.62, 0.0)));
    let velocity = lab.body(block).velocity;
    lab.run(3.0);
    assert_near(lab.get::<Forces>(block).net(), [0.0, 0.0], 0.005);
    assert_near(lab.body(block).velocity, velocity.into(), 1e-3);
}
