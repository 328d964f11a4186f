//! Every built-in goal can be won, and is lost by those who deserve it.

use physics_lab::{
    physics::ship::{Assist, Burn, FlightPlan, Progress, Ship, Thruster},
    scene::Scene,
};

use super::{Lab, assert_near};

/// Each burn is from, to, left and right.
fn fly(scene: &str, burns: &[[f64; 4]]) -> Progress {
    let mut lab = Lab::of(&Scene::load(scene).unwrap());
    lab.0.insert_resource(Assist::Off);
    let burns: Vec<_> = burns.iter().map(|[from, to, left, right]| Burn::new(*from, *to, *left, *right)).collect();
    lab.0.insert_resource(FlightPlan::new(burns));
    progress_after(lab, 60.0)
}

fn progress_after(mut lab: Lab, seconds: f64) -> Progress {
    lab.run(seconds);
    *lab.0.world().resource()
}

#[test]
fn the_gates_can_be_flown() {
    let plan = [
        [0.0, 1.7, 4000.0, 4000.0],
        [5.6, 6.6, 4000.0, 0.0],
        [8.9, 9.9, 0.0, 4000.0],
        [9.9, 11.5, 4000.0, 4000.0],
        [18.5, 24.3, 4000.0, 4000.0],
    ];
    assert!(fly("gates", &plan).won_at.is_some());
    let straight_on = fly("gates", &plan[..1]);
    assert_eq!((straight_on.gates_passed, straight_on.won_at), (1, None));
}

#[test]
fn the_landing_can_be_made() {
    assert!(fly("landing", &[[8.0, 12.8, 2000.0, 2000.0], [12.8, 60.0, 800.0, 800.0]]).won_at.is_some());
    let fall = fly("landing", &[]);
    let touchdown = fall.touchdown.unwrap();
    assert_eq!(fall.won_at, None);
    assert_near(touchdown.time, f64::sqrt(2.0 * 100.0 / 1.62), 1e-9);
    assert_near(touchdown.speed, f64::sqrt(2.0 * 1.62 * 100.0 + 2.0 * 2.0), 1e-9);
}

#[test]
fn the_orbit_can_be_raised() {
    let plan = [[0.0, 2.0, 1500.0, 1500.0], [27.9, 30.4, 1500.0, 1500.0]];
    assert_near(fly("orbit", &plan).won_at.unwrap(), 30.4, 1e-9);
    assert_eq!(fly("orbit", &plan[..1]), Progress::default());
}

#[test]
fn speed_tilt_and_place_decide_a_landing() {
    let lands = |ship: &str| {
        let progress = progress_after(
            Lab::new(&format!("pad = {{ position = [0, -3], width = 20 }}\n[ship]\nbase = 8\n{ship}")),
            4.0,
        );
        assert!(progress.touchdown.is_some());
        progress.won_at.is_some()
    };
    assert!(lands("velocity = [0, -2.99]\nangle_deg = 369.9"));
    assert!(!lands("velocity = [0, -3.01]"));
    assert!(!lands("velocity = [0, -1]\nangle_deg = -10.1"));
    assert!(!lands("velocity = [0, -1]\nposition = [6.1, 0]"));
}

#[test]
fn gates_count_in_order_at_any_speed() {
    let through = |heights: [i32; 3]| {
        let gates = heights.map(|y| format!("[[gate]]\nposts = [[-1, {y}], [1, {y}]]\n")).concat();
        progress_after(Lab::new(&format!("ship.velocity = [0, 50000]\n{gates}")), 1.0)
    };
    assert_near(through([10, 20, 30]).won_at.unwrap(), 30.0 / 50_000.0, 1e-12);
    assert_eq!(through([20, 10, 30]).gates_passed, 1);
}

#[test]
fn a_planet_stops_a_ship_at_any_speed() {
    let mut lab = Lab::new(
        "ship = { base = 2, velocity = [0, -90000] }\nplanet = { position = [0, -5000], radius = 10, mu = 1 }",
    );
    assert_near(lab.run(1.0).position.y, -4990.0, 1e-6);
    assert_near(progress_after(lab, 0.0).touchdown.unwrap().speed, 90_000.0, 1e-3);
}

#[test]
fn the_notes_of_the_orbit_scene_lead_to_its_goal() {
    // The nearest and the farthest distance of the dashed path.
    let path = |ship: Ship| {
        let axis = 1.0 / (2.0 / ship.position.length() - ship.velocity.length_squared() / 1e6);
        let eccentricity = (1.0 - ship.position.perp_dot(ship.velocity).powi(2) / (1e6 * axis)).max(0.0).sqrt();
        [axis * (1.0 - eccentricity), axis * (1.0 + eccentricity)]
    };
    for far_end in [580.0, 600.0, 620.0, 640.0, 660.0] {
        let mut lab = Lab::of(&Scene::load("orbit").unwrap());
        let mut fly_until = |firing: bool, is_done: &dyn Fn(Ship) -> bool| {
            let world = lab.0.world_mut();
            world.query::<&mut Thruster>().iter_mut(world).for_each(|mut engine| engine.firing = firing);
            assert!((0..600).any(|_| is_done(lab.run(0.1))));
            lab.ship()
        };
        fly_until(true, &|ship| path(ship)[1] > far_end);
        let ship = fly_until(false, &|ship| ship.position.dot(ship.velocity) < 0.0 && ship.position.length() > 500.0);
        assert!(ship.nose().angle_to(ship.velocity).abs() < 2_f64.to_radians());
        fly_until(true, &|ship| path(ship)[0] > 570.0);
        fly_until(false, &|_| true);
        assert!(progress_after(lab, 5.0).won_at.is_some(), "{far_end}");
    }
}

#[test]
fn the_race_through_the_gates_begins_with_the_first_thrust() {
    assert_eq!(fly("gates", &[]).set_off_at, None);
    assert_eq!(fly("gates", &[[7.3, 8.0, 4000.0, 4000.0]]).set_off_at, Some(7.3));
}
