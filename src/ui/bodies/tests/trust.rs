//! The indicator of the energy books, and the inspector's warnings.

use super::*;
use crate::{
    edit::{self, Selection},
    measure::recording::Recording,
    physics::{Clock, Id, bodies::SolverSettings},
    scene::{Scene, prediction::Subject},
    text::Language,
};

const SUNK_AND_ASKEW: &str = "format = 1\nkind = 'bodies'\ntitle = 'Ящик'\npaused = true\nworld.walls = [[-2, 0], [2, 4]]\n\
    body = [{ name = 'crate', box = [0.4, 0.4], position = [0, 0.1] }, { name = 'bob', circle = 0.1, position = [1, 2] }]\n\
    link = [{ kind = 'hinge', a = 'bob', at = [1, 2], motor_torque = 5 }]";

fn faulty_scene() -> Harness {
    let mut lab = Harness::open("empty");
    edit::open(lab.world(), Scene::parse(SUNK_AND_ASKEW).unwrap());
    lab.frames(3);
    lab
}

#[test]
fn the_indicator_speaks_up_and_reruns_finer_beside_the_old_run() {
    let mut lab = faulty_scene();
    assert!(lab.shows("Energy balances"));
    lab.press(&[KeyCode::Space]).frames(20);
    let indicator = lab.places_of("Energy is off by").next().unwrap();
    let steps = lab.world().resource::<Clock>().steps;
    lab.click_at(indicator.center()).frames(3);
    assert!(lab.shows("The solver has added") && lab.shows("Bodies involved: crate."));

    lab.take("Run again with a finer step");
    let (crate_id, world) = (lab.named::<Id>("crate"), lab.world());
    assert_eq!(world.resource::<SolverSettings>().substeps, 16);
    assert!(world.resource::<Clock>().steps < steps && !world.resource::<Playback>().paused);
    assert!(world.resource::<Recording>().ghost()[&Subject::Body(crate_id)].steps().end > steps);
    assert!(lab.shows("vs time"));
}

#[test]
fn a_line_that_is_pulled_straight_is_advised_to_sag_and_not_to_rerun() {
    let mut lab = Harness::open("empty");
    let line = "format = 1\nkind = 'bodies'\nbody = [{ name = 'lamp', circle = 0.1, position = [0, 1] }]\n\
        link = [{ kind = 'rope', a = 'lamp', b_at = [-1, 1] }, { kind = 'rope', a = 'lamp', b_at = [1, 1] }]";
    edit::open(lab.world(), Scene::parse(line).unwrap());
    lab.frames(30);
    let indicator = lab.places_of("Energy is off by").next().unwrap();
    lab.click_at(indicator.center()).frames(3);
    assert!(lab.shows("pulled straight") && lab.shows("Let it sag") && !lab.shows("finer step"));
}

#[test]
fn a_jammed_drive_is_named_until_the_restart() {
    let mut lab = Harness::open("empty");
    let press = "format = 1\nkind = 'bodies'\nworld.walls = [[-2, 0], [0.62, 2]]\ndrive = [{ body = 'ram', vx = 1 }]\n\
        body = [{ name = 'ram', box = [0.4, 0.2], position = [0, 0.1] }, { box = [0.4, 0.2], position = [0.41, 0.1] }]";
    edit::open(lab.world(), Scene::parse(press).unwrap());
    lab.frames(6);
    let indicator = lab.places_of("A drive is held back").next().unwrap();
    assert!(lab.click_at(indicator.center()).frames(3).shows("\"ram\" could not move") && !lab.shows("finer step"));
    lab.press(&[KeyCode::Space]).press(&[KeyCode::KeyR]).frames(2);
    assert!(lab.shows("Energy balances"));
}

#[test]
fn the_card_and_the_traps_read_well_in_russian() {
    let mut lab = faulty_scene();
    let bob = Subject::Body(lab.named("bob"));
    lab.world().resource_mut::<Selection>().only(bob);
    assert!(lab.frames(3).shows("so it is a brake"));

    Language::from_tag("ru").unwrap().make_current();
    lab.press(&[KeyCode::Space]).frames(20);
    let indicator = lab.places_of("Невязка энергии").next().unwrap();
    assert!(lab.click_at(indicator.center()).frames(3).shows("как тормоз") && lab.shows("Повторить"));
    assert_eq!(lab.flaws(&[]), [""; 0]);
}
