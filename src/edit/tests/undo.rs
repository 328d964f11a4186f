use super::*;
use crate::edit::{Notices, Undo, as_built, revision};

#[test]
fn undo_and_redo_walk_through_every_edit() {
    let mut lab = Lab::box_of_balls();
    let bob = lab.id("bob").unwrap();
    lab.run(30);
    let mut states = vec![lab.state()];
    lab.edit(add_ball(Scope::Play, "new", 0.0));
    states.push(lab.state());
    let new = lab.id("new").unwrap();
    lab.edit(mass(new, 7.0));
    states.push(lab.state());
    lab.edit(delete(bob));
    states.push(lab.state());
    assert_eq!(lab.id("rope"), None);

    for state in states.iter().rev().skip(1) {
        lab.ask(Edits::undo);
        assert_eq!(lab.state(), *state);
    }
    assert_eq!(lab.world().resource::<Undo>().undo_label(), None);
    for state in &states[1..] {
        lab.ask(Edits::redo);
        assert_eq!(lab.state(), *state);
    }
    assert_eq!(lab.id("new"), Some(new));
}

#[test]
fn a_drag_is_one_undo_and_leaves_nothing_unsaved() {
    let mut lab = Lab::box_of_balls();
    lab.run(10);
    let (before, saved) = (lab.state(), revision(lab.world()));
    for g in 1..=50 {
        lab.ask(|edits| edits.push_in_gesture(gravity(g.into()), 1));
        lab.run(1);
    }
    assert_ne!(revision(lab.world()), saved);
    lab.ask(Edits::undo);
    assert_eq!((lab.state(), revision(lab.world())), (before, saved));
    lab.ask(Edits::redo);
    assert_eq!(lab.gravity(), 50.0);
}

#[test]
fn a_refused_edit_leaves_only_its_message() {
    let mut lab = Lab::box_of_balls();
    lab.run(50);
    lab.ask(|edits| edits.seek(20));
    lab.edit(mass(Id::default(), 1.0));
    assert_eq!(lab.world().resource::<Notices>().0, [Refusal::Gone.into()]);
    assert_eq!(lab.world().resource::<Undo>().undo_label(), None);
    assert_eq!(lab.history().steps(), 0..=50);
}

#[test]
fn a_restart_keeps_settings_and_takes_play_back() {
    let mut lab = Lab::box_of_balls();
    lab.edit(add_ball(Scope::Play, "built", -1.5));
    lab.run(100);
    lab.edit(add_ball(Scope::Play, "poured", 0.0));
    let (ball, poured) = (lab.id("ball").unwrap(), lab.id("poured").unwrap());
    lab.edit(mass(poured, 3.0));
    lab.edit(mass(ball, 5.0));
    lab.edit(gravity(1.62));
    lab.edit(grab(ball, Some(DVec2::ONE)));
    lab.run(20);
    assert_eq!(as_built(lab.world()).resource::<Environment>().gravity.y, -1.62);
    lab.ask(Edits::restart);

    let mut expected = Lab::box_of_balls();
    expected.edit(add_ball(Scope::Play, "built", -1.5));
    expected.edit(mass(ball, 5.0));
    expected.edit(gravity(1.62));
    assert!(lab.world().resource::<Notices>().0.is_empty());
    for _ in 0..2 {
        assert_eq!(lab.state(), expected.state());
        lab.run(200);
        expected.run(200);
    }
}

#[test]
fn building_in_mid_run_adds_to_the_start_until_it_is_undone() {
    let mut lab = Lab::box_of_balls();
    let (first_start, ball) = (lab.state(), lab.body("ball"));
    lab.run(40);
    lab.edit(add_ball(Scope::Build, "new", 0.0));
    lab.run(40);
    lab.ask(Edits::restart);
    assert_eq!((lab.now(), lab.body("ball"), lab.body("new").position.y), (0, ball, 3.8));
    lab.ask(Edits::undo);
    lab.ask(Edits::restart);
    assert_eq!(lab.state(), first_start);
}

#[test]
fn a_scene_opened_in_mid_run_restarts_from_its_start_with_the_same_ids() {
    let mut played = Lab::box_of_balls();
    let (start, ball, bob) = (played.state(), played.id("ball").unwrap(), played.id("bob").unwrap());
    played.run(40);
    played.edit(delete(ball));
    let later = Scene::capture(played.world());

    let mut lab = Lab::new(&Scene::parse(&crate::edit::capture(played.world()).to_text()).unwrap());
    assert_eq!((lab.state(), lab.id("bob")), (later.to_text(), Some(bob)));
    lab.ask(Edits::restart);
    assert_eq!((lab.state(), lab.id("bob")), (start, Some(bob)));
}
