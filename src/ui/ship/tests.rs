//! The ship flown with keys and mouse.

use bevy::{
    input::ButtonState::{Pressed, Released},
    prelude::KeyCode::*,
};

use crate::{
    edit,
    physics::{self, Clock, ship::Flight},
    scene::Scene,
    ui::harness::Harness,
};

fn flight(lab: &mut Harness) -> Flight {
    Flight::gather(lab.world()).unwrap()
}

#[test]
fn a_tap_within_one_frame_still_fires() {
    let mut lab = Harness::open("ship");
    let flight = flight(lab.tap(&[KeyA]).frames(3));
    assert!(flight.ship.spin < 0.0 && !flight.engines[0].firing);
}

#[test]
fn a_flight_by_hand_replays_bit_for_bit_from_its_file() {
    let mut lab = Harness::open("landing");
    lab.resize(1280, 990).tap(&[Space]).key(KeyW, Pressed).frames(7).key(KeyW, Released).key(KeyD, Pressed).frames(9);
    let throttle = lab.find("Left throttle").left_center() + bevy_egui::egui::vec2(140.0, 0.0);
    lab.key(KeyD, Released).frames(30).click_at(throttle).frames(30).tap(&[Space]).frames(1);
    let flown = flight(&mut lab);
    assert!(flown.engines[0].throttle > 0.0);
    lab.click("⏺ Record").frames(3);

    let text = Scene::capture(&mut edit::as_built(lab.world())).to_text();
    let mut headless = physics::headless_app();
    Scene::parse(&text).unwrap().spawn(headless.world_mut());
    (0..flown.clock.steps).for_each(|_| physics::step(headless.world_mut()));
    assert_eq!(Flight::gather(headless.world_mut()).unwrap().ship, flown.ship);
    assert!(lab.click("Replay").frames(2).world().resource::<Clock>().steps < 20);
}

#[test]
fn a_burn_is_typed_into_the_table_and_limits_the_engines() {
    let mut lab = Harness::open("ship");
    lab.tap(&[Space]).tap(&[KeyR]).frames(2).click("Add burn").frames(3);
    lab.click("10000").write("15000").tap(&[Tab]).write("0").tap(&[Enter]).frames(2);
    assert_eq!(flight(&mut lab).plan.burns(), [physics::ship::Burn::new(0.0, 1.0, 15_000.0, 0.0)]);
    assert!(lab.click("20000").write("900").tap(&[Enter]).frames(4).shows("lower the burn"));
    assert_eq!(flight(&mut lab).max_thrust(), 20_000.0);
}
