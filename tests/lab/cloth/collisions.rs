//! The floor, spheres, boxes and the cloth itself.

use super::*;

const LOOSE: &str = "pins = 'none'; fabric = 'cotton'";

fn triangles(lab: &Lab) -> Vec<([usize; 3], [Vec3; 3])> {
    let positions = lab.positions();
    lab.sheet().triangles.iter().map(|(_, corners)| (corners, corners.map(|index| positions[index]))).collect()
}

/// The least of a distance over a fine net of points on every triangle.
fn least_over_surface(lab: &Lab, distance: impl Fn(Vec3) -> f32) -> f32 {
    let net = || (0..=8_u8).flat_map(|u| (0..=8 - u).map(move |v| Vec2::new(u.into(), v.into()) / 8.0));
    let points =
        triangles(lab).into_iter().flat_map(|(_, [a, b, c])| net().map(move |at| a + (b - a) * at.x + (c - a) * at.y));
    points.map(distance).fold(f32::MAX, f32::min)
}

fn pierces(from: Vec3, to: Vec3, [a, b, c]: [Vec3; 3]) -> bool {
    let side = |p: Vec3, q: Vec3, r: Vec3, s: Vec3| (q - p).cross(r - p).dot(s - p);
    let turns = [side(from, to, a, b), side(from, to, b, c), side(from, to, c, a)];
    // Clear of the plane at both ends, so that rounding cannot make two flat neighbours cross.
    let is_across = side(a, b, c, from) * side(a, b, c, to) < -1e-16;
    is_across && (turns.iter().all(|&turn| turn > 0.0) || turns.iter().all(|&turn| turn < 0.0))
}

/// The pairs of triangles that cut each other, among those more than `cells` apart in the weave.
fn crossings(lab: &Lab, cells: usize) -> usize {
    let place_of = |corners: [usize; 3]| lab.sheet().layout().row_and_column(corners[0]);
    let is_apart = |a: (usize, usize), b: (usize, usize)| a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) > cells;
    let (mut all, reach) = (triangles(lab), 3.0 * lab.sheet().layout().spacing() as f32);
    all.sort_by(|a, b| a.1[0].x.total_cmp(&b.1[0].x));
    let cuts = |[a, b, c]: [Vec3; 3], other| pierces(a, b, other) || pierces(b, c, other) || pierces(c, a, other);
    let crossed_by = |(place, (corners, own)): (usize, &([usize; 3], [Vec3; 3]))| {
        let near = all[place + 1..].iter().take_while(|other| other.1[0].x - own[0].x < reach);
        near.filter(|other| other.1[0].distance(own[0]) < reach && !other.0.iter().any(|it| corners.contains(it)))
            .filter(|other| is_apart(place_of(*corners), place_of(other.0)))
            .filter(|other| cuts(*own, other.1) || cuts(other.1, *own))
            .count()
    };
    all.iter().enumerate().map(crossed_by).sum()
}

#[test]
fn a_sheet_slides_to_a_halt_as_coulomb_says() {
    for (friction, substeps, is_classic, tolerance) in
        [(0.3, 10, false, 0.0025), (0.8, 25, false, 0.0035), (0.3, 10, true, 0.0025), (0.8, 25, true, 0.0025)]
    {
        let cloth = format!(
            "cells = 6; centre = [0, 0, 0.005]; damping = 0; substeps = {substeps}; classic_solver = {is_classic}"
        );
        let mut lab = Lab::new(&[HANGING, LOOSE, &cloth, FLOOR, &format!("friction = {friction}")]);
        let end = lab.launch(Vec3::new(1.8, 2.4, 0.0)).run(1.5).vertex(3, 3).position;
        assert_near("sliding distance", end.xy().length(), 9.0 / (2.0 * friction * G), tolerance);
        assert!(lab.run(1.0).vertex(3, 3).position.distance(end) < 1e-5 && (end.z - 0.005).abs() < 1e-6);
    }
}

#[test]
fn friction_keeps_a_cloth_on_a_sphere_without_poking_through() {
    let centre = Vec3::new(0.1, 0.05, -0.5);
    for (friction, stays) in [(0.8, true), (0.0, false)] {
        let sphere = format!("[[obstacle]]; kind = 'sphere'; centre = {centre}; radius = 0.45; friction = {friction}");
        let mut lab = Lab::new(&[HANGING, LOOSE, "cells = 16", &sphere]);
        for _ in 0..30 {
            assert!(least_over_surface(lab.run(0.1), |point| point.distance(centre)) > 0.45);
        }
        assert_eq!(lab.lowest() > -2.0, stays);
    }
}

#[test]
fn no_edge_or_corner_of_a_box_pokes_through() {
    let centre = Vec3::new(0.03, 0.02, -0.5);
    for (cells, size) in
        [(12, Vec3::new(0.93, 0.71, 0.6)), (30, Vec3::new(1.1, 0.9, 0.05)), (16, Vec3::new(3.0, 0.04, 0.04))]
    {
        let table = format!("[[obstacle]]; kind = 'box'; centre = {centre}; size = {size}");
        let mut lab = Lab::new(&[HANGING, LOOSE, &format!("cells = {cells}"), &table]);
        for _ in 0..20 {
            let gap = least_over_surface(lab.run(0.1), |point| ((point - centre).abs() - size / 2.0).max_element());
            assert!(gap > 0.0, "{cells} cells on {size}: {gap}");
        }
        let top = lab.positions().iter().map(|at| at.z).fold(f32::MIN, f32::max) - (centre.z + size.z / 2.0);
        assert!((-0.1..0.1).contains(&top), "{cells} cells on {size}: it lies {top} above the box");
    }
}

#[test]
fn nothing_thin_pierces_a_cloth_at_any_speed() {
    let post =
        |at: Vec2| (at.extend(-1.0), format!("kind = 'box'; size = [0.02, 0.02, 1.5]; centre = {}", at.extend(-1.0)));
    let (bead, blade) = (Vec3::new(0.06, 0.03, -0.3), Vec3::new(0.03, 0.02, -0.75));
    for (fabric, speed) in [("cotton", 0.0), ("ideal", 6.0), ("silk", 12.0), ("rubber", 30.0)] {
        let solids = [post(Vec2::new(0.07, 0.02)), post(Vec2::new(0.05, 0.05)), post(Vec2::new(-0.41, 0.33))];
        let others = [
            (bead, format!("kind = 'sphere'; radius = 0.01; centre = {bead}")),
            (blade, format!("kind = 'box'; size = [0.5, 0.002, 1]; centre = {blade}")),
        ];
        for (centre, solid) in solids.into_iter().chain(others) {
            let cloth = format!("pins = 'none'; fabric = '{fabric}'; cells = 20");
            let mut lab =
                Lab::new(&[HANGING, &cloth, "[[obstacle]]; kind = 'floor'; height = -1.75", "[[obstacle]]", &solid]);
            lab.launch(Vec3::NEG_Z * speed);
            // The upright through the solid: cloth that is pierced crosses it, or has passed the bead.
            let reach = Vec3::Z * if centre == bead { 0.009 } else { 0.49 };
            for step in 0..90 {
                let is_pierced =
                    triangles(lab.step()).into_iter().any(|(_, it)| pierces(centre - reach, centre + reach, it));
                assert!(!is_pierced, "{fabric} on {solid} in step {step}");
                assert!(
                    speed > 0.0 || step != 25 || lab.positions().iter().any(|at| at.z > -0.3),
                    "it fell through {solid}"
                );
            }
            assert!(lab.top_speed() < speed.max(12.0), "{fabric} on {solid}: {} m/s", lab.top_speed());
        }
    }
}

/// A sheet that is folded in two. `upper` places the upper half by its x and its distance from the fold.
fn folded(fabric: &str, upper: impl Fn(f32, f32) -> Vec3) -> Lab {
    let mut lab = Lab::new(&[&format!(
        "fabric = '{fabric}'; cells = 40; pins = 'none'; driven = false; self_collision = true; damping = 5"
    )]);
    for (row, column) in (0..=40).flat_map(|row| (0..=40).map(move |column| (row, column))) {
        let (x, along) = (0.05 * (column as f32 - 20.0), 0.05 * (row as f32 - 20.0));
        lab.vertex(row, column).place(if row > 20 { upper(x, along) } else { Vec3::new(x, -along, 0.0) });
    }
    lab
}

#[test]
fn layers_that_have_crossed_come_apart() {
    let dent = |x: f32, along: f32| Vec3::new(x, along, 0.07 - 0.2 * (-(x * x + (along - 0.55).powi(2)) / 0.08).exp());
    let trough = |x: f32, along: f32| Vec3::new(x, 0.95 * along, 0.07 - 0.15 * (-(along - 0.55).powi(2) / 0.04).exp());
    for fabric in ["cotton", "silk", "rubber"] {
        for mut lab in [folded(fabric, dent), folded(fabric, trough)] {
            assert!(crossings(&lab, 2) > 20);
            assert_eq!(crossings(lab.run(5.0), 2), 0, "{fabric}");
        }
    }
}

#[test]
fn a_fast_cloth_does_not_pass_a_thin_plate() {
    let plate = "[[obstacle]]; kind = 'box'; centre = [0, 0, -1]; size = [3, 3, 0.001]";
    let mut lab = Lab::new(&[HANGING, LOOSE, "cells = 8; substeps = 1", plate]);
    assert!(lab.launch(Vec3::NEG_Z * 200.0).run(0.5).lowest() > -1.0);
}

#[test]
fn a_cloth_inside_an_obstacle_comes_out_gently() {
    let mut lab = Lab::new(&[HANGING, LOOSE, "cells = 8; centre = [0, 0, -0.5]", FLOOR]);
    assert!((0..90).all(|_| lab.step().top_speed() < 1.01));
    assert!(lab.lowest() > 0.0);
}

#[test]
fn a_dropped_sheet_folds_without_passing_through_itself() {
    let dropped = |cloth: &str, self_collision: bool| {
        let mut lab =
            Lab::new(&[HANGING, "pins = 'none'", cloth, &format!("self_collision = {self_collision}"), FLOOR]);
        // Adjoining cells do not collide, so at the impact they may graze. Nothing may be left of that at the end.
        (0..4).map(|_| crossings(lab.run(0.4), 1)).sum::<usize>() + crossings(&lab, 0)
    };
    let rubber = "fabric = 'rubber'; cells = 32; tilt_deg = 90; pleats = 3; centre = [0, 0, 2]";
    assert!(dropped(rubber, false) > 100);
    assert_eq!(dropped(rubber, true), 0);
    assert_eq!(dropped("fabric = 'silk'; cells = 64; tilt_deg = 88; centre = [0, 0, 2.5]", true), 0);
}

#[test]
fn the_built_in_tablecloth_settles_on_its_sphere() {
    let mut lab = Lab::with(&Scene::load("tablecloth").unwrap());
    let cells = lab.run(3.0).sheet().layout().cells;
    assert!(lab.vertex(cells / 2, cells / 2).position.distance(Vec3::Z * 1.176) < 0.03);
    assert_eq!(crossings(&lab, 0), 0);
}
