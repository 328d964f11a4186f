use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::{measure::recording::Recording, physics::Snapshot};

/// A run with a grab, a throw and edits of every scope, and its state after each step.
fn eventful_run() -> (Lab, Vec<String>) {
    let mut lab = Lab::box_of_balls();
    let (ball, bob) = (lab.id("ball").unwrap(), lab.id("bob").unwrap());
    let mut states = Vec::new();
    for step in 0..=400 {
        match step {
            50..90 => lab.edit(grab(ball, Some(DVec2::new(0.0, f64::from(step) / 30.0)))),
            90 => lab.edit(grab(ball, None)),
            120 => lab.edit(add_ball(Scope::Play, "new", 0.3)),
            150 => {
                let new = lab.id("new").unwrap();
                lab.edit(mass(new, 9.0));
            }
            200 => lab.edit(gravity(3.0)),
            250 => lab.edit(delete(bob)),
            _ => {}
        }
        states.push(lab.state());
        lab.run(u64::from(step < 400));
    }
    (lab, states)
}

#[test]
fn any_step_comes_back_and_resumes_bit_for_bit() {
    let (mut lab, states) = eventful_run();
    for step in [399, 0, 120, 119, 260, 61, 400, 70] {
        lab.ask(|edits| edits.seek(step));
        assert_eq!(lab.state(), states[step as usize], "at step {step}");
    }
    lab.ask(Edits::step_back);
    for state in &states[69..] {
        assert_eq!(lab.state(), *state);
        lab.run(1);
    }
}

#[test]
fn every_kind_of_scene_rewinds() {
    for name in ["balls", "ship-torque", "cloth"] {
        let mut lab = Lab::new(&Scene::load(name).unwrap());
        lab.run(70);
        let middle = lab.state();
        lab.run(65);
        let end = lab.state();
        lab.ask(|edits| edits.seek(70));
        assert!(lab.state() == middle, "{name} did not come back");
        lab.run(65);
        assert!(lab.state() == end, "{name} did not resume");
    }
}

#[test]
fn an_edit_branches_and_lets_go() {
    let (mut lab, states) = eventful_run();
    lab.ask(|edits| edits.seek(70));
    lab.edit(add_ball(Scope::Play, "other", 0.0));
    assert_eq!(lab.history().steps(), 0..=70);
    assert_eq!(*lab.world().resource::<Grab>(), Grab(None));
    lab.run(200);
    assert_eq!((lab.id("new"), lab.gravity()), (None, 3.0), "play is dropped, and building comes along");

    let end = lab.state();
    lab.ask(|edits| edits.seek(10));
    assert_eq!(lab.state(), states[10]);
    lab.run(260);
    assert_eq!(lab.state(), end);
    lab.ask(Edits::restart);
    assert_eq!(lab.state(), states[0].replace("-9.81", "-3"));
}

#[test]
fn a_classroom_scene_keeps_five_minutes_within_the_budget() {
    let mut lab = Lab::new(&Scene::load("cradle").unwrap());
    lab.run(5 * 60 * 120);
    assert_eq!(lab.history().steps(), 0..=36_000);
    let subject = lab.subject("A");
    let recording = lab.0.world().resource::<Recording>();
    assert_eq!(recording.tracks()[&subject].steps(), 0..36_001);
    assert!(lab.history().bytes() + recording.bytes() < lab.history().budget);
}

#[test]
fn a_full_budget_costs_the_beginning_and_nothing_else() {
    let mut lab = Lab::box_of_balls();
    lab.run(1);
    let budget = 12 * Snapshot::capture(lab.world()).bytes();
    lab.world().resource_mut::<History>().budget = budget;
    lab.run(7199);
    let end = lab.state();
    assert!(lab.history().bytes() + lab.0.world().resource::<Recording>().bytes() <= budget);
    lab.ask(|edits| edits.seek(0));
    assert!((1..7200 - 120).contains(&lab.now()), "the timeline begins at {}", lab.now());
    lab.run(7200 - lab.now());
    assert_eq!(lab.state(), end);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 40, ..ProptestConfig::default() })]

    #[test]
    fn whatever_was_done_the_timeline_leads_to_the_present(actions in prop::collection::vec((0..9, 1..90_u64), 1..25)) {
        let mut lab = Lab::box_of_balls();
        let ball = lab.id("ball").unwrap();
        for (index, (action, amount)) in actions.into_iter().enumerate() {
            match action {
                0 | 1 => lab.run(amount),
                2 => lab.ask(|edits| edits.push_in_gesture(gravity(amount as f64 / 5.0), amount % 2)),
                3 => lab.edit(add_ball([Scope::Play, Scope::Build][index % 2], format!("new{index}").leak(), amount as f64 / 30.0 - 1.5)),
                4 => lab.edit(grab(ball, Some(DVec2::ONE))),
                5 => lab.ask(|edits| edits.seek(amount)),
                6 => lab.ask(Edits::undo),
                7 => lab.ask(Edits::redo),
                _ => lab.ask(Edits::restart),
            }
        }
        let (now, present) = (lab.now(), lab.state());
        lab.ask(|edits| edits.seek(0));
        lab.run(now - lab.now());
        prop_assert_eq!(lab.state(), present);
    }
}
