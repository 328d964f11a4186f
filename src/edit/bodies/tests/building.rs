use super::*;
use crate::physics::bodies::Materials;

fn length(lab: &Lab, id: Id) -> f64 {
    let kind = lab.get::<Link>(id).kind;
    links::type_of(&kind).length(&kind).unwrap()
}

#[test]
fn a_refused_edit_names_its_cause_and_changes_nothing() {
    let mut lab = Lab::open("balls");
    let (ball, other) = (lab.ball([0.0, 0.5]), lab.ball([1.0, 0.5]));
    let rod = lab.rod([centre_of(ball), background([0.0, 1.0])]);
    let (before, both) = (lab.text(), |key, value| set(Bodies(vec![ball, other]), body::PROPERTIES, key, value));
    let hinge = LinkKind::Hinge { motor: None };
    let refusals = [
        (lab.attempt(both("mass", Number(0.0))), "“Mass” must be"),
        (lab.attempt(both("circle", Number(-1.0))), "“Radius” must be"),
        (lab.attempt(both("velocity", Vector(DVec2::NAN))), "“Velocity x, y” must be"),
        (lab.attempt(lab.shift(ball, [50.0, 50.0])), "outside the walls"),
        (lab.attempt(lab.shift(ball, [0.0, 1.0])), "a link could not follow"),
        (lab.attempt(lab.set_length(rod, 0.0)), "“Length” must be"),
        (lab.attempt(lab.set_length(rod, 9.0)), "outside the walls"),
        (lab.attempt(AddLink { kind: hinge, ends: [centre_of(ball); 2] }), "same body"),
        (lab.attempt(AddLink { kind: hinge, ends: [background([0.0; 2]); 2] }), "needs a body"),
        (lab.attempt(Rename { id: ball, name: "bumper".into() }), "already called"),
        (lab.attempt(Rename { id: ball, name: " ".into() }), "empty"),
        (lab.attempt(AddMaterial { name: "Steel".into(), like: Material::WOOD }), "already a material"),
        (lab.attempt(set(OneMaterial(Material::WOOD), materials::PROPERTIES, "restitution", Number(1.5))), "0 to 1"),
        (lab.attempt(set_friction([Material::WOOD; 2], -1.0)), "“Friction” must be"),
        (lab.attempt(set_world("walls", Points(vec![DVec2::ZERO, DVec2::ONE]))), "shut out"),
        (lab.attempt(set(TheSolver, solver::PROPERTIES, "substeps", Whole(0))), "“Substeps” must be"),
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
    lab.edit(lab.copy(&[upper, lower], DVec2::new(5.0, 0.0)));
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
    lab.edit(lab.set_length(top, 3.0));
    assert_near(lab.body(lower).position, [0.0, -4.0], 1e-12);
    lab.edit(Release { link: top, angle: 90_f64.to_radians() });
    lab.edit(Release { link: bottom, angle: 0.0 });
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
        lab.edit(lab.shift(ball, [0.0, y]));
        assert_eq!(links.map(|id| length(&lab, id)), lengths);
        assert_eq!(lab.get::<Link>(hinge).b.at, DVec2::new(0.0, y));
    }
}

#[test]
fn a_custom_material_and_its_pair_are_saved() {
    let mut lab = Lab::open("empty");
    lab.edit(AddMaterial { name: "ice".into(), like: Material::WOOD });
    let ice = lab.0.resource::<Materials>().find("ice").unwrap();
    lab.edit(set(OneMaterial(ice), materials::PROPERTIES, "density", Number(917.0)));
    lab.edit(set_friction([ice, Material::STEEL], 0.02));
    let reopened = Lab::with(&Scene::parse(&lab.text()).unwrap());
    let materials = reopened.0.resource::<Materials>();
    assert_eq!((materials.get(ice).density, materials.surface(Material::STEEL, ice).friction), (917.0, 0.02));
}
