//! The hand, pins, cuts and tears.

use physics_lab::physics::cloth::{Grab, Grip, Stroke};

use super::*;

const CURTAIN: &str = "cells = 20; tilt_deg = 90; pins = 'top'; fabric = 'cotton'";

fn pull(lab: &mut Lab, row: usize, column: usize, target: Vec3) {
    lab.world().insert_resource(Grab(Some(Grip::new(row, column, target))));
}

/// A link may lie only along the edges of whole triangles, or across a whole cell.
fn assert_no_link_spans_a_gap(lab: &Lab) {
    let triangles: Vec<[usize; 3]> = lab.sheet().triangles.iter().map(|(_, corners)| corners).collect();
    let is_edge = |a: usize, b: usize| triangles.iter().any(|corners| corners.contains(&a) && corners.contains(&b));
    let side = lab.sheet().layout().side();
    for [a, b] in lab.sheet().triangles.links() {
        let is_held = match b.checked_sub(a) {
            None => is_edge(a, a + 1) && is_edge(a + 1, b) && is_edge(a, b - 1) && is_edge(b - 1, b),
            Some(apart) if apart == 2 || apart == 2 * side => is_edge(a, a.midpoint(b)) && is_edge(a.midpoint(b), b),
            Some(_) => is_edge(a, b),
        };
        assert!(is_held, "link {a}-{b}");
    }
}

#[test]
fn the_hand_pulls_and_throws() {
    let mut lab = Lab::new(&[HANGING, CURTAIN]);
    let target = Vec3::new(0.2, -0.8, 0.0);
    pull(&mut lab, 0, 10, target);
    assert!(lab.run(1.0).vertex(0, 10).position.distance(target) < 0.01);
    pull(&mut lab, 0, 10, target + Vec3::Y);
    lab.run(0.05).world().insert_resource(Grab(None));
    assert!(lab.step().vertex(0, 10).velocity.y > 1.0);
    assert!(lab.run(3.0).vertex(0, 10).position.z < -0.8);
}

#[test]
fn any_vertex_can_be_pinned_and_freed() {
    let mut lab = Lab::new(&[HANGING, "cells = 10; damping = 4"]);
    let held = lab.vertex(3, 7).position;
    lab.vertex(3, 7).pinned = true;
    lab.vertex(0, 0).pinned = false;
    assert_eq!(lab.run(2.0).vertex(3, 7).position, held);
    assert!(lab.vertex(3, 7).pin_force().z > 0.0 && lab.vertex(0, 0).position.z < -0.1);
    assert_eq!(lab.vertex(0, 0).pin_force(), Vec3::ZERO);
}

#[test]
fn a_stroke_right_across_lets_the_lower_part_fall() {
    let mut lab = Lab::new(&[HANGING, CURTAIN]);
    let is_below: Vec<bool> = lab.positions().iter().map(|at| at.z < 0.03 + 0.3 * at.x).collect();
    Stroke::new(Vec3::new(0.5, -4.0, 1.0), Vec3::new(-2.0, 0.0, -0.57), Vec3::new(2.0, 0.0, 0.63)).cut(lab.world());
    assert!(lab.sheet().triangles.links().all(|[a, b]| is_below[a] == is_below[b]));
    assert!(lab.sheet().triangles.removed().count() < 60);
    assert_no_link_spans_a_gap(&lab);
    let positions = lab.run(1.0).positions();
    assert!(positions.iter().zip(is_below).all(|(at, is_below)| (at.z < -2.0) == is_below));
}

#[test]
fn a_stroke_cuts_only_as_far_as_it_goes_and_only_ahead() {
    let mut lab = Lab::new(&[HANGING, CURTAIN]);
    let eye = Vec3::new(0.0, -4.0, 0.05);
    assert_eq!(
        Stroke::new(eye, eye + Vec3::new(-1.0, -1.0, 0.0), eye + Vec3::new(1.0, -1.0, 0.0)).crossed(lab.world()),
        [0; 0]
    );
    assert_eq!(Stroke::new(eye, Vec3::ZERO, Vec3::ZERO).crossed(lab.world()), [0; 0]);
    Stroke::new(eye, Vec3::new(-0.19, 0.0, 0.05), Vec3::new(0.19, 0.0, 0.05)).cut(lab.world());
    assert_eq!(lab.sheet().triangles.removed().count(), 8);
}

#[test]
fn it_tears_past_the_chosen_strain_and_not_before() {
    // The top of this sheet is strained by about 20%.
    let torn = |strain: f32| {
        let fabric = "density = 1; stretch_compliance = 0.01; shear_compliance = 1000; damping = 20";
        let mut lab =
            Lab::new(&[HANGING, fabric, &format!("cells = 12; tilt_deg = 90; pins = 'top'; tear_strain = {strain}")]);
        lab.run(2.0).sheet().triangles.removed().count()
    };
    assert_eq!(torn(0.3), 0);
    assert!(torn(0.15) > 0);
}

#[test]
fn pulling_rips_the_built_in_curtain_and_its_own_weight_does_not() {
    let mut lab = Lab::with(&Scene::load("curtain").unwrap());
    assert_eq!(lab.run(1.5).sheet().triangles.removed().count(), 0);
    pull(&mut lab, 20, 24, Vec3::new(0.0, -2.5, 0.3));
    let removed = lab.run(1.0).sheet().triangles.removed().count();
    println!("the pull took out {removed} triangles");
    assert!((10..600).contains(&removed), "{removed} triangles");
    assert_no_link_spans_a_gap(&lab);
    lab.world().insert_resource(Grab(None));
    let (positions, longest) = (lab.run(0.3).positions(), 1.2 * 2.0 * lab.sheet().layout().spacing() as f32);
    assert!(lab.sheet().triangles.links().all(|[a, b]| positions[a].distance(positions[b]) <= longest));
}

#[test]
fn despawning_a_vertex_leaves_a_hole() {
    let mut lab = Lab::new(&[HANGING, CURTAIN]);
    let entity = lab.step().sheet().entity(5, 5).unwrap();
    lab.world().despawn(entity);
    assert_eq!(lab.run(0.5).sheet().triangles.removed().count(), 6);
    assert!(lab.top_speed() < 0.1);
}
