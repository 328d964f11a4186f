//! Bodies that start in touch, and are too many to be a small island.

use std::f64::consts::PI;

use physics_lab::physics::bodies::Polygon;

use super::*;

/// A half circle whose middle line has a radius of 1 m.
fn arch(lab: &mut Lab, stones: u32, thickness: f64) {
    let radii = [1.0 - thickness / 2.0, 1.0 + thickness / 2.0];
    let joint = |index: u32| radii.map(|it| it * DVec2::from_angle(PI * f64::from(index) / f64::from(stones)));
    for stone in 0..stones {
        let ([inner, outer], [next_inner, next_outer]) = (joint(stone), joint(stone + 1));
        let (polygon, centroid) = Polygon::with_centroid(&[inner, outer, next_outer, next_inner]).unwrap();
        lab.add(Body::new(Shape::Polygon(polygon), centroid));
    }
}

/// Boxes of 0.3 m that stand on y = 0, about x = 0.
pub fn pyramid(lab: &mut Lab, rows: u32, velocity: DVec2) {
    for (row, place) in (0..rows).flat_map(|row| (0..rows - row).map(move |place| (row, place))) {
        let x = 0.3 * (f64::from(place) - f64::from(rows - row - 1) / 2.0);
        lab.add(block(0.3, 0.3, x, 0.15 + 0.3 * f64::from(row)).with_velocity(velocity));
    }
}

/// Milankovitch found the least thickness of such an arch in 1907: 0.1075 of its radius.
#[test]
fn an_arch_stands_down_to_its_least_thickness() {
    for (preset, stones) in PRESETS.into_iter().flat_map(|preset| [(preset, 31), (preset, 60)]) {
        let [thick, thin] = [1.03, 0.97].map(|share| {
            let mut lab = Lab::new(0.1, 0.7).with_floor().with_preset(preset);
            lab.settings().sleep = true;
            arch(&mut lab, stones, 0.1075 * share);
            lab.shift_in(3.0)
        });
        assert_as_published("Arches of 31 and 60 stones, 3% above the least thickness", "shift in 3 s, m", thick);
        assert!(thin > 0.5, "{stones} stones: {thin}");
    }
}

#[test]
fn a_house_of_cards_stands() {
    let (rows, lean, thickness) = (12, 0.3_f64, 0.02);
    let card = v(lean.sin() + thickness * lean.cos(), lean.cos() + thickness * lean.sin());
    let bay = 2.0 * card.x + 0.1;
    for preset in PRESETS {
        let mut lab = Lab::new(0.1, 0.8).with_floor().with_preset(preset);
        for (row, place) in (0..rows).flat_map(|row| (0..rows - row).map(move |place| (row, place))) {
            let (x, y) = (bay * (f64::from(place) + f64::from(row) / 2.0), (card.y + thickness) * f64::from(row));
            for side in [-1.0, 1.0] {
                lab.add(block(thickness, 1.0, x + side * card.x / 2.0, y + card.y / 2.0).with_angle(side * lean));
            }
            if place > 0 {
                lab.add(block(bay - 0.002, thickness, x - bay / 2.0, y + card.y + thickness / 2.0));
            }
        }
        assert_as_published("House of cards of 12 rows, 3 s", "shift, m", lab.shift_in(3.0));
    }
}

/// The lowest balls lean sideways on their neighbours and the kerbs, and no friction helps them.
#[test]
fn a_pyramid_of_balls_between_kerbs_is_balanced_from_the_first_step() {
    for preset in PRESETS {
        let mut lab = Lab::new(0.5, 0.0).with_floor().with_preset(preset);
        for x in [-0.2, 2.4] {
            lab.fix(block(0.2, 0.4, x, 0.2));
        }
        let places = (0..12).flat_map(|row| (0..12 - row).map(move |place| (f64::from(row), f64::from(place))));
        let at = |(row, place): (f64, f64)| ball(0.1, 0.2 * place + 0.1 * row, 0.1 + 0.1 * 3.0_f64.sqrt() * row);
        let balls: Vec<_> = places.map(|place| lab.add(at(place))).collect();
        lab.run(1.0 / 120.0);
        let errors = balls.iter().map(|ball| lab.forces(*ball).normal.distance(v(0.0, G)) / G);
        assert_as_published("Pyramid of 78 smooth balls", "first normal force", largest(errors));
    }
}

/// Friction could hold them if something pressed them against the walls, but nothing does.
#[test]
fn boxes_that_just_fit_a_shaft_are_not_wedged_in_it() {
    let mut lab = Lab::new(0.0, 0.9).with_walls(0.5, 40.0);
    let boxes: Vec<_> = (0..30).map(|row| lab.add(block(0.5, 0.25, 0.25, 20.0 + 0.25 * f64::from(row)))).collect();
    lab.run(0.5);
    let errors = boxes.iter().map(|it| lab.body(*it).velocity.distance(v(0.0, -G / 2.0)));
    assert_within("speed, m/s", largest(errors), 1e-5);
}

#[test]
fn a_long_train_that_is_pushed_starts_as_one() {
    for preset in PRESETS {
        let mut lab = Lab::new(0.0, 0.0).weightless().with_preset(preset);
        let mut first = block(0.5, 0.5, 0.0, 0.0);
        first.force = v(200.0, 0.0);
        lab.add(first);
        (1..200).for_each(|place| _ = lab.add(block(0.5, 0.5, 0.5 * f64::from(place), 0.0)));
        lab.run(0.1);
        let errors = lab.bodies().into_iter().map(|body| body.velocity.distance(v(0.1, 0.0)) / 0.1);
        assert_as_published("Row of 200 blocks that is pushed, 0.1 s", "speed", largest(errors));
    }
}

#[test]
fn ropes_carry_the_crates_on_their_pan_from_the_first_step() {
    for preset in PRESETS {
        let mut lab = Lab::new(0.1, 0.6).with_preset(preset);
        let pan = lab.add(block(8.0, 0.1, 0.0, -0.05).with_mass(10.0));
        for x in [-3.9, 3.9] {
            lab.link(LinkKind::Rope { length: 8.0 }, Anchor::on(pan, v(x, 0.0)), Anchor::world(v(x, 7.95)));
        }
        pyramid(&mut lab, 20, DVec2::ZERO);
        let error = lab.worst(0.5, |lab, _| lab.forces(pan).link.y / (220.0 * G) - 1.0);
        assert_as_published("210 crates on a hanging pan, 0.5 s", "pull of its ropes", error);
    }
}

#[test]
fn a_stack_that_glides_is_as_steady_as_one_at_rest() {
    for preset in PRESETS {
        let mut lab = Lab::new(0.1, 0.0).with_floor().with_preset(preset);
        pyramid(&mut lab, 15, v(2.0, 0.0));
        let error = lab.worst(1.0, |lab, _| largest(lab.bodies().iter().map(|it| it.velocity.distance(v(2.0, 0.0)))));
        assert_as_published("Pyramid of 15 rows that glides on ice, 1 s", "speed, m/s", error);
    }
}

/// The impulses that stop it would throw it up again, if the next substeps began with them.
#[test]
fn a_stack_that_starts_with_a_blow_does_not_repeat_it() {
    for (preset, name) in PRESETS.into_iter().zip(["accurate", "fast"]) {
        let mut lab = Lab::new(0.0, 0.6).with_floor().with_preset(preset);
        pyramid(&mut lab, 15, v(0.0, -1.0));
        let rise = lab.worst(0.5, |lab, _| (lab.bodies().iter().map(|it| it.velocity.y).sum::<f64>() / 120.0).max(0.0));
        assert_as_published(
            &format!("Pyramid of 15 rows landing at 1 m/s with e = 0, at `{name}`"),
            "rebound, m/s",
            rise,
        );
    }
}
