//! What is built belongs to the document, whenever it is built.

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::{edit::History, physics::bodies::Static};

/// A ball that is thrown from (0, 5) at (1, 2) m/s, half a second later.
fn in_flight() -> (Lab, Id) {
    let mut lab = Lab::open("empty");
    let ball = lab.ball([0.0, 5.0]);
    lab.set(ball, "velocity", Vector(DVec2::new(1.0, 2.0)));
    lab.run(0.5);
    (lab, ball)
}

fn seek(lab: &mut Lab, step: u64) {
    lab.ask(|edits| edits.seek(step));
    while lab.0.resource::<History>().target().is_some() {
        lab.ask(|_| {});
    }
}

fn reopened(lab: &mut Lab) -> Lab {
    Lab::with(&Scene::parse(&edit::capture(&mut lab.0).to_text()).unwrap())
}

#[test]
fn a_value_typed_in_mid_run_changes_only_that_value_at_the_start() {
    let (mut lab, ball) = in_flight();
    let falling = lab.body(ball).velocity.y;
    lab.edit(Set::component(Bodies(vec![ball]), body::VELOCITY, 0, 7.0));
    lab.set(ball, "angle", Number(0.3));
    assert_eq!(lab.body(ball).velocity, DVec2::new(7.0, falling));
    lab.ask(Edits::restart);
    let start = lab.body(ball);
    assert_eq!((start.position.to_array(), start.velocity.to_array(), start.angle), ([0.0, 5.0], [7.0, 2.0], 0.3));
}

#[test]
fn a_body_turned_in_mid_run_starts_where_it_did() {
    let (mut lab, ball) = in_flight();
    lab.edit(Place::turned_to(ball, 0.5));
    lab.ask(Edits::restart);
    assert_eq!(Pose::of(&lab.body(ball)), Pose { position: DVec2::new(0.0, 5.0), angle: 0.5 });
}

#[test]
fn what_was_built_ahead_of_a_rewind_outlives_a_grab() {
    let (mut lab, ball) = in_flight();
    let platforms = [-3.0, 3.0].map(|x| lab.add(Shape::Box(DVec2::ONE), [x, 0.0], true));
    lab.run(0.5);
    seek(&mut lab, 10);
    assert_eq!((lab.count::<Static>(), reopened(&mut lab).count::<Static>()), (0, 2));

    lab.edit(Hold { body: ball, at: DVec2::ZERO, target: DVec2::ONE });
    assert_eq!(platforms.map(|id| lab.body(id).position.x), [-3.0, 3.0]);
    lab.ask(Edits::undo);
    assert_eq!((lab.count::<Static>(), lab.0.resource::<Clock>().steps), (1, 10));
    lab.ask(Edits::redo);
    lab.ask(Edits::restart);
    assert_eq!(lab.count::<Static>(), 2);
}

#[test]
fn a_link_drawn_in_mid_run_brings_the_poses_of_what_it_joins_and_no_others() {
    let (mut lab, ball) = in_flight();
    let bystander = lab.ball([9.0, 9.0]);
    let body = Body::new(Shape::Circle(0.1), DVec2::new(3.0, 5.0));
    lab.edit(AddBody { body, material: Material::WOOD, fixed: false, scope: Scope::Play });
    lab.run(0.1);
    let played = *lab.0.query::<&Id>().iter(&lab.0).max().unwrap();
    lab.rod([centre_of(ball), centre_of(played)]);
    let drawn = [ball, played].map(|id| lab.body(id));
    lab.ask(Edits::restart);
    assert_eq!([ball, played].map(|id| lab.body(id)), drawn);
    assert_eq!((lab.body(bystander).position.y, lab.count::<Link>()), (9.0, 1));
}

#[test]
fn an_edit_that_the_start_cannot_take_is_refused_whole() {
    let (mut lab, _) = in_flight();
    let before = lab.text();
    let around_the_ball_only = Points(vec![DVec2::new(0.2, 0.0), DVec2::new(9.0, 9.0)]);
    let refusal = lab.attempt(set_world("walls", around_the_ball_only)).unwrap();
    assert!(refusal.contains("the start") && refusal.contains("shut out the body at (0, 5)"), "{refusal}");
    assert_eq!(lab.text(), before);
}

#[test]
fn a_new_body_does_not_take_the_name_of_one_that_a_restart_brings_back() {
    let (mut lab, _) = in_flight();
    lab.edit(ClearBalls);
    let second = lab.ball([2.0, 2.0]);
    assert_eq!(lab.get::<Name>(second).as_str(), "ball2");
    assert!(lab.attempt(Rename { id: second, name: "ball1".into() }).unwrap().contains("already called"));
}

#[test]
fn a_bob_on_two_rods_cannot_be_dragged_onto_a_pivot() {
    let mut lab = Lab::open("empty");
    let bob = lab.ball([0.0, 0.0]);
    for x in [-1.0, 1.0] {
        lab.rod([centre_of(bob), background([x, 1.0])]);
    }
    assert!(lab.attempt(lab.shift(bob, [1.0, 1.0])).is_some());
    assert_eq!(reopened(&mut lab).body(bob).position, DVec2::ZERO);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 60, ..ProptestConfig::default() })]

    /// Points on a coarse grid often coincide, which is where a link or a wall has no size.
    #[test]
    fn whatever_is_made_saves_and_replays(actions in prop::collection::vec((0..22, 0..9_usize, 0..9_usize), 1..40)) {
        let mut lab = Lab::open("empty");
        for (action, first, second) in actions {
            let point = |index: usize| [(index % 3) as f64, (index / 3) as f64];
            let [a, b] = [first, second].map(|index| DVec2::from(point(index)));
            let mut ids = lab.0.query::<(&Id, Has<Body>)>();
            let (bodies, links): (Vec<_>, Vec<_>) = ids.iter(&lab.0).sort::<&Id>().map(|(id, is_body)| (*id, is_body)).partition(|it| it.1);
            let pick = |ids: &[(Id, bool)], index: usize| ids.get(index % ids.len().max(1)).map(|it| it.0);
            let kinds = [
                LinkKind::Rod { length: 0.0 },
                LinkKind::Rope { length: 0.0 },
                LinkKind::Spring { length: 0.0, stiffness: 50.0, damping: 0.0 },
                LinkKind::Hinge { motor: None },
                LinkKind::Pulley { length: 0.0, a_over: a, b_over: b },
            ];
            let (ball, scope) = (Body::new(Shape::Circle(0.2), a), [Scope::Build, Scope::Play][second % 2]);
            match (action, pick(&bodies, first), pick(&links, first)) {
                (2, Some(id), _) => _ = lab.attempt(AddLink { kind: kinds[second % 5], ends: [centre_of(id), background(point(second))] }),
                (3, Some(id), _) => _ = lab.attempt(AddLink { kind: kinds[first % 5], ends: [id, pick(&bodies, second).unwrap()].map(centre_of) }),
                (4, Some(id), _) => _ = lab.attempt(lab.shift(id, point(second))),
                (5, Some(id), _) => _ = lab.attempt(Delete { ids: vec![id], scope }),
                (6, Some(id), _) => _ = lab.attempt(lab.copy(&[id], b)),
                (7, Some(id), _) => _ = lab.attempt(Rename { id, name: format!("ball{second}") }),
                (8, Some(body), _) => _ = lab.attempt(Hold { body, at: DVec2::ZERO, target: b }),
                (9, _, Some(id)) => _ = lab.attempt(MoveLinkPoint::to(&lab.0, id, &lab.get(id), first % 4, b)),
                (10, _, Some(link)) => _ = lab.attempt(Stretch { link, span: b.x }),
                (11, ..) => _ = lab.attempt(set_world("walls", Points(vec![a - 1.0, 2.0 * b]))),
                (12, ..) => lab.run(first as f64 / 40.0),
                (13, ..) => seek(&mut lab, first as u64),
                (14, ..) => lab.ask(Edits::undo),
                (15, ..) => lab.ask(Edits::redo),
                (16, ..) => lab.ask(Edits::restart),
                (17, Some(id), _) => _ = lab.attempt(Reshape(lab.group(&[id]), Mapping::mirroring(b.x))),
                (18, Some(id), _) => _ = lab.attempt(Reshape(lab.group(&[id]), Mapping::scaling(a, DVec2::splat(b.x), 0.0))),
                (19, Some(id), _) => _ = lab.attempt(Repeat { group: lab.group(&[id]), copies: 2, step: b, is_hinged: first < 4 }),
                (20, ..) => _ = lab.attempt(AddOutline { corners: vec![a, b, DVec2::ONE, DVec2::new(3.0, 0.0), DVec2::splat(3.0)], material: Material::WOOD }),
                _ => _ = lab.attempt(AddBody { body: ball, material: Material::WOOD, fixed: second == 0, scope }),
            }
            let text = edit::capture(&mut lab.0).to_text();
            prop_assert_eq!(Scene::parse(&text).map(|scene| scene.to_text()), Ok(text));
        }
        let (now, present, mut saved) = (lab.0.resource::<Clock>().steps, lab.text(), reopened(&mut lab));
        seek(&mut lab, 0);
        seek(&mut lab, now);
        prop_assert_eq!(lab.text(), present);
        [&mut lab, &mut saved].into_iter().for_each(|lab| lab.ask(Edits::restart));
        prop_assert_eq!(lab.text(), saved.text());
    }
}
