use proptest::prelude::*;

use super::*;
use crate::{
    physics::bodies::{Environment, Grab, MAX_BODIES, Static},
    scene::bodies::pour::Pour,
};

fn pour(count: usize, seed: u64) -> Pour {
    let area = [DVec2::new(-6.0, 8.0), DVec2::new(6.0, 0.0)];
    Pour { count, seed, area, radius: [0.1, 0.2], materials: vec![Material::WOOD, Material::STEEL] }
}

fn fastest(lab: &mut Lab) -> f64 {
    lab.0.query::<&Body>().iter(&lab.0).map(|body| body.velocity.length()).fold(0.0, f64::max)
}

#[test]
fn a_grabbed_ball_follows_the_hand_and_flies_on_when_let_go() {
    let mut lab = Lab::open("empty");
    lab.edit(set_world("gravity_on", Flag(false)));
    let body = lab.ball([0.0, 0.0]);
    for step in 1..=240 {
        lab.edit(Hold { body, at: DVec2::ZERO, target: DVec2::new(3.0, 1.0) * f64::from(step) / 120.0 });
        lab.run(1.0 / 120.0);
    }
    lab.edit(LetGo);
    let thrown = lab.body(body);
    assert_near(thrown.velocity, [3.0, 1.0], 0.1);
    lab.run(1.0);
    assert_near(lab.body(body).position - thrown.position, thrown.velocity.into(), 1e-9);
}

#[test]
fn a_grab_moves_nothing_until_a_step_is_made_and_never_takes_a_static_body() {
    let mut lab = Lab::open("empty");
    let (ball, floor) = (lab.ball([0.0, 1.0]), lab.floor());
    let before = lab.body(ball);
    lab.edit(Hold { body: ball, at: DVec2::ZERO, target: DVec2::new(5.0, 1.0) });
    assert_eq!(lab.body(ball), before);
    lab.run(1.0 / 120.0);
    assert!(lab.body(ball).velocity.x > 0.0);
    lab.edit(Hold { body: floor, at: DVec2::ZERO, target: DVec2::ONE });
    assert_eq!(lab.0.resource::<Grab>().0, None);
}

#[test]
fn deleting_a_grabbed_body_empties_the_hand_and_takes_its_links() {
    let mut lab = Lab::open("empty");
    let body = lab.ball([0.0, 0.0]);
    lab.rod([centre_of(body), background([0.0, 1.0])]);
    lab.edit(Hold { body, at: DVec2::ZERO, target: DVec2::X });
    lab.run(0.1);
    lab.edit(Delete { ids: vec![body], scope: Scope::Play });
    lab.edit(Hold { body, at: DVec2::ZERO, target: DVec2::Y });
    lab.run(0.1);
    assert_eq!((lab.0.resource::<Grab>().0, lab.count::<Body>(), lab.count::<Link>()), (None, 0, 0));
}

#[test]
fn a_ball_falls_when_the_one_under_it_is_deleted() {
    let mut lab = Lab::open("empty");
    lab.floor();
    let (lower, upper) = (lab.ball([0.0, 0.25]), lab.ball([0.0, 0.75]));
    lab.run(3.0);
    assert_near(lab.body(upper).position, [0.0, 0.75], 0.005);
    lab.edit(Delete { ids: vec![lower], scope: Scope::Play });
    lab.run(3.0);
    assert_near(lab.body(upper).position, [0.0, 0.25], 0.005);
}

#[test]
fn the_body_limit_refuses_with_a_message_and_adds_nothing() {
    let mut lab = Lab::open("empty");
    let ball = Body::new(Shape::Circle(0.1), DVec2::ZERO);
    lab.0.spawn_batch(vec![ball.clone(); MAX_BODIES - 1]);
    let add = || AddBody { body: ball.clone(), material: Material::WOOD, fixed: false, scope: Scope::Build };
    assert!(PourBalls(pour(2, 1)).apply(&mut lab.0).unwrap_err().to_string().contains("at most 200000 bodies"));
    add().apply(&mut lab.0).unwrap();
    let ids: Vec<Id> = lab.0.query::<&Id>().iter(&lab.0).take(1).copied().collect();
    assert!(lab.attempt(add()).unwrap().contains("at most 200000 bodies"));
    assert!(lab.copy(&ids, DVec2::X).apply(&mut lab.0).unwrap_err().to_string().contains("at most 200000 bodies"));
    assert_eq!(lab.count::<Body>(), MAX_BODIES);
}

#[test]
fn clearing_takes_only_loose_balls_and_can_be_undone() {
    let mut lab = Lab::open("balls");
    let (bob, fixed) = (lab.ball([0.0, 0.5]), lab.count::<Static>());
    lab.rod([centre_of(bob), background([0.0, 1.0])]);
    let before = lab.text();
    lab.edit(ClearBalls);
    assert!(fixed > 4);
    assert_eq!([lab.count::<Static>(), lab.count::<Body>(), lab.count::<Link>()], [fixed, fixed + 1, 1]);
    lab.ask(Edits::undo);
    assert_eq!(lab.text(), before);
}

#[test]
fn a_restart_takes_play_back_and_keeps_what_was_built() {
    let mut lab = Lab::open("empty");
    let ball = lab.ball([0.0, 5.0]);
    lab.run(0.5);
    lab.edit(PourBalls(pour(10, 1)));
    let floor = lab.floor();
    lab.edit(Place::turned_to(floor, 0.1));
    lab.set(ball, "mass", Number(2.0));
    lab.ask(Edits::restart);
    assert_eq!(lab.count::<Body>(), 2);
    assert_eq!(lab.body(ball), Body::new(Shape::Circle(0.25), DVec2::new(0.0, 5.0)).with_mass(2.0));
    assert_eq!(lab.body(floor).angle, 0.1);
}

#[test]
fn a_seed_decides_a_pour() {
    let poured = |seed| {
        let mut lab = Lab::open("empty");
        lab.edit(PourBalls(pour(30, seed)));
        lab.text()
    };
    assert_eq!(poured(7), poured(7));
    assert_ne!(poured(7), poured(8));
}

#[test]
fn specks_poured_over_a_huge_platform_do_not_search_all_of_it() {
    let mut lab = Lab::open("empty");
    lab.floor();
    let area = [DVec2::new(-100.0, 100.0), DVec2::new(100.0, -100.0)];
    lab.edit(PourBalls(Pour { area, radius: [1e-4; 2], ..pour(10, 1) }));
    assert_eq!(lab.count::<Body>(), 11);
}

#[test]
fn the_start_scene_is_lively_at_first_and_then_settles_inside_its_walls() {
    let mut lab = Lab::open("balls");
    lab.run(3.0);
    assert!(fastest(&mut lab) > 2.0);
    lab.run(42.0);
    assert!(fastest(&mut lab) < 0.01, "{} m/s", fastest(&mut lab));
    let walls = lab.0.resource::<Environment>().walls.unwrap();
    assert!(lab.0.query::<&Body>().iter(&lab.0).all(|body| body.position.clamp(walls.min, walls.max) == body.position));
}

#[test]
fn a_pour_in_a_file_expands_to_its_count_or_says_why_not() {
    assert_eq!(Lab::open("avalanche").count::<Body>(), 20_003);
    let file = |count| {
        format!("format = 1\nkind = 'bodies'\n[[pour]]\ncount = {count}\narea = [[0, 0], [1, 1]]\nradius = [0.1, 0.1]")
    };
    assert_eq!(Lab::with(&Scene::parse(&file(16)).unwrap()).count::<Body>(), 16);
    assert!(Scene::parse(&file(17)).err().unwrap().to_string().contains("room for 16 balls"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..default() })]

    #[test]
    fn poured_balls_overlap_nothing(seed: u64, count in 1_usize..400) {
        let mut lab = Lab::open("balls");
        let before = lab.count::<Body>();
        lab.edit(PourBalls(pour(count, seed)));
        let bodies: Vec<Body> = lab.0.query::<(&Id, &Body)>().iter(&lab.0).sort::<&Id>().map(|(_, body)| body.clone()).collect();
        prop_assert!(bodies.len() > before);
        for (index, ball) in bodies.iter().enumerate().skip(before) {
            prop_assert!(bodies[..index].iter().all(|other| gap(ball, other) > 0.0));
        }
    }
}
