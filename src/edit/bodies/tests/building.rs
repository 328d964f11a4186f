use super::*;
use crate::physics::bodies::{Link, Materials, PairOverride, Preset, SolverSettings, Walls};

fn length(lab: &Lab, id: Id) -> f64 {
    *link_field::length_mut(&mut lab.get::<Link>(id).kind).unwrap()
}

#[test]
fn a_refused_edit_names_its_cause_and_changes_nothing() {
    let mut lab = Lab::open("balls");
    let (ball, other) = (lab.ball([0.0, 0.5]), lab.ball([1.0, 0.5]));
    let rod = lab.rod([centre_of(ball), background([0.0, 1.0])]);
    let (before, body) = (lab.text(), |field| SetBody { ids: vec![ball, other], field });
    let values = PairOverride { friction: Some(-1.0), ..default() };
    let refusals = [
        (lab.attempt(body(BodyField::Mass(Some(0.0)))), "The mass must be"),
        (lab.attempt(body(BodyField::Shape(Shape::Circle(-1.0)))), "The radius must be"),
        (lab.attempt(body(BodyField::Velocity(DVec2::NAN))), "The velocity must be"),
        (lab.attempt(Place(vec![(ball, Pose { position: DVec2::splat(50.0), angle: 0.0 })])), "outside the walls"),
        (lab.attempt(SetLink { id: rod, field: LinkField::Length(0.0) }), "The length must be"),
        (lab.attempt(SetLink { id: rod, field: LinkField::Length(9.0) }), "outside the walls"),
        (lab.attempt(SetLink { id: rod, field: LinkField::Stiffness(1.0) }), "no such setting"),
        (lab.attempt(AddLink { kind: LinkKind::Hinge { motor: None }, ends: [centre_of(ball); 2] }), "same body"),
        (
            lab.attempt(AddLink { kind: LinkKind::Hinge { motor: None }, ends: [background([0.0; 2]); 2] }),
            "needs a body",
        ),
        (lab.attempt(Rename { id: ball, name: "bumper".into() }), "already called"),
        (lab.attempt(Rename { id: ball, name: " ".into() }), "empty"),
        (lab.attempt(AddMaterial { name: "Steel".into(), like: Material::WOOD }), "already a material"),
        (lab.attempt(SetMaterial { material: Material::WOOD, field: MaterialField::Restitution(1.5) }), "0 to 1"),
        (lab.attempt(SetPair { materials: [Material::WOOD; 2], values }), "Friction must be"),
        (lab.attempt(SetWorld(WorldField::Walls(Some(Walls::new(DVec2::ZERO, DVec2::ONE))))), "shut out"),
        (lab.attempt(SetSolver(SolverSettings { substeps: 0, ..Preset::Fast.into() })), "substeps must be"),
    ];
    for (message, cause) in refusals {
        assert!(message.as_ref().is_some_and(|message| message.contains(cause)), "{message:?} lacks {cause:?}");
    }
    assert_eq!(lab.text(), before);
}

#[test]
fn a_duplicate_brings_its_own_links_under_new_names() {
    let mut lab = Lab::open("empty");
    let [upper, lower, bystander] = [[0.0, -1.0], [0.0, -2.0], [1.0, -2.0]].map(|at| lab.ball(at));
    lab.rod([background([0.0, 0.0]), centre_of(upper)]);
    lab.rod([centre_of(upper), centre_of(lower)]);
    lab.rod([centre_of(lower), centre_of(bystander)]);
    lab.edit(Duplicate { ids: vec![upper, lower], offset: DVec2::new(5.0, 0.0) });
    let mut names: Vec<_> = lab.0.query::<&Name>().iter(&lab.0).map(Name::to_string).collect();
    names.sort();
    assert_eq!(names.join(" "), "ball1 ball2 ball3 ball4 ball5 rod1 rod2 rod3 rod4 rod5");
    let copies: Vec<Id> = lab.0.resource::<Selection>().bodies().collect();
    lab.run(1.0);
    assert_near(lab.body(copies[1]).position, [5.0, -2.0], 1e-4);
}

#[test]
fn a_new_length_or_angle_carries_all_that_hangs_from_the_link() {
    let mut lab = Lab::open("empty");
    let (upper, lower) = (lab.ball([0.0, -1.0]), lab.ball([0.0, -2.0]));
    let top = lab.rod([background([0.0, 0.0]), centre_of(upper)]);
    let bottom = lab.rod([centre_of(lower), centre_of(upper)]);
    lab.edit(SetLink { id: top, field: LinkField::Length(3.0) });
    assert_near(lab.body(lower).position, [0.0, -4.0], 1e-12);
    lab.edit(SetLink { id: top, field: LinkField::ReleaseAngle(90_f64.to_radians()) });
    lab.edit(SetLink { id: bottom, field: LinkField::ReleaseAngle(0.0) });
    assert_near(lab.body(upper).position, [3.0, 0.0], 1e-12);
    assert_near(lab.body(lower).position, [3.0, -1.0], 1e-12);
    assert_eq!([length(&lab, top), length(&lab, bottom)], [3.0, 1.0]);
}

#[test]
fn moving_a_body_refits_its_links() {
    let mut lab = Lab::open("empty");
    let ball = lab.ball([0.0, 0.0]);
    let spring = LinkKind::Spring { length: 0.0, stiffness: 10.0, damping: 0.0 };
    let kinds = [LinkKind::Rod { length: 0.0 }, LinkKind::Rope { length: 0.0 }, spring];
    let links = kinds.map(|kind| lab.link(kind, [centre_of(ball), background([0.0, 2.0])]));
    let hinge = lab.link(LinkKind::Hinge { motor: None }, [centre_of(ball), background([0.0, 0.0])]);
    for (y, lengths) in [(1.0, [1.0, 2.0, 2.0]), (-1.0, [3.0, 3.0, 2.0])] {
        lab.edit(Place(vec![(ball, Pose { position: DVec2::new(0.0, y), angle: 0.0 })]));
        assert_eq!(links.map(|id| length(&lab, id)), lengths);
        assert_eq!(lab.get::<Link>(hinge).b.at, DVec2::new(0.0, y));
    }
}

#[test]
fn a_custom_material_and_its_pair_are_saved() {
    let mut lab = Lab::open("empty");
    lab.edit(AddMaterial { name: "ice".into(), like: Material::WOOD });
    let ice = lab.0.resource::<Materials>().find("ice").unwrap();
    lab.edit(SetMaterial { material: ice, field: MaterialField::Density(917.0) });
    lab.edit(SetPair { materials: [ice, Material::STEEL], values: PairOverride { friction: Some(0.02), ..default() } });
    let reopened = Lab::with(&Scene::parse(&lab.text()).unwrap());
    let materials = reopened.0.resource::<Materials>();
    assert_eq!((materials.get(ice).density, materials.surface(Material::STEEL, ice).friction), (917.0, 0.02));
}
