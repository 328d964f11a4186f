//! Copies, mirror images, new sizes and concave outlines move as theory says that they should.

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::physics::bodies::{AppliedForce, Materials, Part, TextLabel};

/// Every kind of link that has a side or an angle, on a beam and on the background.
const MACHINE: &str = r#"
format = 1
kind = "bodies"
body = [
  { name = "beam", box = [40, 0.2], position = [0, 6], static = true },
  { name = "arm", polygon = [[0, 0], [2, 0], [0, 0.4]], position = [1, 3], angle = 0.3, velocity = [0, 0] },
  { name = "tip", box = [0.3, 0.2], position = [2.4, 3.3], angle = 0.7 },
  { name = "yoyo", circle = 0.3, position = [4, 3] },
  { name = "piston", box = [0.4, 0.2], position = [6, 3], angle = 0.2 },
  { name = "left", circle = 0.1, position = [8, 2] },
  { name = "right", circle = 0.12, position = [9, 2], velocity = [0.5, 0], spin = 1 },
]
link = [
  { kind = "hinge", a = "arm", at = [0.6, 3], stiffness = 50, limits_deg = [-25, 5], motor_speed = 1, motor_torque = 3 },
  { kind = "weld", a = "tip", b = "arm" },
  { kind = "drum", a = "yoyo", b = "beam", b_at = [4.3, 0], wound = "clockwise" },
  { kind = "slider", a = "piston", axis = [1, 0.3], limits = [-0.5, 0.1] },
  { kind = "pulley", a = "left", b = "right", a_over = [8, 4], b_over = [9, 4] },
]
force = [{ name = "push", on = "left", fx = 2 }]
label = [{ text = "m = 2 \"kg\"", body = "left", at = [0.3, 0] }]
"#;

fn machine() -> (Lab, Vec<Id>) {
    (Lab::with(&Scene::parse(MACHINE).unwrap()), (1..7).map(Id::after).collect())
}

fn places_after(lab: &mut Lab, ids: &[Id], seconds: f64) -> Vec<DVec2> {
    lab.run(seconds);
    ids.iter().map(|id| lab.body(*id).to_world(DVec2::new(0.0, 0.1))).collect()
}

#[test]
fn a_mirror_image_moves_as_the_mirror_image() {
    let ((mut original, ids), (mut lab, _)) = (machine(), machine());
    lab.edit(Reshape(lab.group(&ids), Mapping::mirroring(1.0)));
    for (seen, expected) in places_after(&mut lab, &ids, 1.0).into_iter().zip(places_after(&mut original, &ids, 1.0)) {
        assert_near(seen, [2.0 - expected.x, expected.y], 1e-4);
    }
}

#[test]
fn a_turned_group_under_turned_gravity_moves_as_before() {
    let ((mut original, ids), (mut lab, _)) = (machine(), machine());
    let (ids, turn) = (&ids[..4], DVec2::from_angle(0.4));
    lab.edit(Reshape(lab.group(ids), Mapping::turning(DVec2::ZERO, 0.4)));
    lab.edit(set_world("gravity", Vector(turn.rotate(DVec2::new(0.0, -9.81)))));
    for (seen, expected) in places_after(&mut lab, ids, 0.6).into_iter().zip(places_after(&mut original, ids, 0.6)) {
        assert_near(seen, turn.rotate(expected).into(), 1e-4);
    }
}

#[test]
fn scene_text_carries_a_group_into_another_scene() {
    let (mut original, ids) = machine();
    let text = original.group(&ids).to_scene().unwrap().to_text();
    let (mut lab, group) = (Lab::open("empty"), Arc::new(Group::of_scene(&Scene::parse(&text).unwrap()).unwrap()));
    lab.edit(Paste { group, shift: DVec2::X, label: crate::text::t!("edit-paste"), is_selected: true });
    lab.ask(Edits::restart);
    let copies: Vec<Id> = lab.0.resource::<Selection>().bodies().collect();
    assert_eq!(lab.0.query::<&TextLabel>().single(&lab.0).unwrap().text, "m = 2 \"kg\"");
    for (seen, expected) in places_after(&mut lab, &copies, 1.0).into_iter().zip(places_after(&mut original, &ids, 1.0))
    {
        assert_near(seen, (expected + DVec2::X).into(), 1e-4);
    }
}

#[test]
fn a_copy_brings_its_material_and_parameters_and_its_formulas_name_the_copies() {
    let text = "format = 1\nkind = 'bodies'\nparameters = { k = 3 }\nmaterial.ice = { friction = 0.02 }
        body = [{ name = 'a', circle = 1, position = [0, 0], material = 'ice' }]\nforce = [{ on = 'a', fx = '-k*a.x' }]";
    let (group, mut lab) = (Arc::new(Group::of_scene(&Scene::parse(text).unwrap()).unwrap()), Lab::open("empty"));
    for y in [0.0, 3.0] {
        lab.edit(Paste {
            group: group.clone(),
            shift: DVec2::Y * y,
            label: crate::text::t!("edit-paste"),
            is_selected: true,
        });
    }
    lab.ask(Edits::restart);
    let formula = |(.., part): (Id, Entity, Part)| {
        if let Part::Force(AppliedForce { fx, .. }) = part { fx } else { String::new() }
    };
    assert_eq!(Vec::from_iter(Part::all(&mut lab.0).into_iter().map(formula)), ["-k*a.x", "-k*a1.x"]);
    let material = *lab.0.query::<&Material>().iter(&lab.0).next().unwrap();
    assert_eq!(lab.0.resource::<Materials>().get(material).friction, 0.02);
    assert!(group.differences(&lab.0).is_empty());
    lab.edit(set(OneMaterial(material), materials::PROPERTIES, "friction", Number(0.5)));
    assert_eq!(group.differences(&lab.0), ["ice".into()]);
}

#[test]
fn a_pendulum_four_times_the_size_takes_twice_as_long() {
    let swung = |factor: f64, seconds| {
        let mut lab = Lab::open("empty");
        let bob = lab.ball([0.6, -0.8]);
        lab.rod([centre_of(bob), background([0.0, 0.0])]);
        lab.edit(Reshape(lab.group(&[bob]), Mapping::scaling(DVec2::ZERO, DVec2::splat(factor), 0.0)));
        lab.run(seconds);
        lab.body(bob).position / factor
    };
    assert_near(swung(4.0, 1.5), swung(1.0, 0.75).into(), 1e-4);
}

#[test]
fn copies_of_a_slanted_box_touch_and_a_duplicate_lies_on_nothing() {
    let mut lab = Lab::open("empty");
    let plank = lab.add(Shape::Box(DVec2::new(2.0, 0.1)), [0.0, 0.0], false);
    lab.set(plank, "angle", Number(30_f64.to_radians()));
    assert!((lab.group(&[plank]).pitch(DVec2::X) - 0.2).abs() < 1e-9);
    let balls = [-0.5, 0.0, 0.5].map(|x| lab.ball([x, 5.0]));
    assert_eq!(lab.group(&balls[1..2]).free_shift(&lab.0, DVec2::ZERO, 0.5), Some(DVec2::X));
    assert_eq!(lab.group(&balls[..1]).free_shift(&lab.0, DVec2::ZERO, 0.1).map(|it| it.x < 0.0), Some(true));
}

#[test]
fn a_cup_holds_a_ball_and_tumbles_as_one() {
    let mut lab = Lab::open("empty");
    lab.floor();
    let corners = [[0, 0], [3, 0], [3, 2], [2, 2], [2, 1], [1, 1], [1, 2], [0, 2]].map(|it| IVec2::from(it).as_dvec2());
    lab.edit(AddOutline {
        corners: corners.map(|it| DVec2::from_angle(0.2).rotate(it) + DVec2::Y).into(),
        material: Material::WOOD,
    });
    let pieces: Vec<Id> = lab.0.resource::<Selection>().bodies().collect();
    assert_eq!(with_pieces(&Lab::with(&Scene::parse(&lab.text()).unwrap()).0, [pieces[0]]).len(), 3);
    lab.run(4.0);
    let [min, max] = lab.group(&pieces[..1]).bounds;
    assert_near(max - min, [3.0, 2.0], 2e-3);
    let ball = lab.ball([min.x + 1.5, 2.5]);
    lab.run(4.0);
    assert!((lab.body(ball).position.y - 1.25).abs() < 2e-3);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 100, ..ProptestConfig::default() })]

    #[test]
    fn any_scribble_becomes_pieces_that_tile_its_outline(stroke in prop::collection::vec([0.0..3.0, 0.0..3.0], 4..60), is_star: bool) {
        let on_star = |(index, [radius, _]): (usize, &[f64; 2])| (0.3 + radius) * DVec2::from_angle(6.0 * index as f64 / stroke.len() as f64);
        let points: Vec<_> = stroke.iter().enumerate().map(|it| if is_star { on_star(it) } else { DVec2::from(*it.1) }).collect();
        let (corners, mut lab) = (outline_of_stroke(&points, 0.01), Lab::open("empty"));
        let area = faces_of(&corners).map(|Face([a, b])| a.perp_dot(b) / 2.0).sum::<f64>().abs();
        let refusal = lab.attempt(AddOutline { corners: corners.clone(), material: Material::WOOD });
        prop_assert_eq!(refusal.is_some(), corners.len() < 3, "{:?}", refusal);
        let pieces: Vec<Body> = lab.0.query::<&Body>().iter(&lab.0).cloned().collect();
        prop_assert!((pieces.iter().map(|it| it.shape.area()).sum::<f64>() - area).abs() < 1e-9);
        prop_assert_eq!(lab.count::<Link>(), pieces.len().saturating_sub(1));
    }
}
