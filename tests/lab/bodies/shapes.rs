//! Boxes and polygons.

use std::f64::consts::TAU;

use physics_lab::physics::bodies::{PairOverride, Polygon, PolygonError};

use super::*;

fn on_slope(lab: &mut Lab, angle: f64) -> Entity {
    let start = lab.slope(angle) * 0.15;
    lab.add(block(0.8, 0.3, start.x, start.y).with_angle(-angle))
}

#[test]
fn a_block_slides_down_a_slope_with_kinetic_friction() {
    let mut lab = Lab::new(0.0, 0.3);
    lab.properties().static_friction = Some(0.5);
    let slider = on_slope(&mut lab, 0.6);
    lab.run(3.0);
    let exact = G * (0.6_f64.sin() - 0.3 * 0.6_f64.cos()) * 3.0;
    assert_as_published("Block sliding down a slope", "speed", lab.body(slider).velocity.length() / exact - 1.0);
    let forces = lab.forces(slider);
    assert_within("normal force on a slope, N", forces.normal.length() - G * 0.6_f64.cos(), 1e-4);
    assert_within("friction on a slope, N", forces.friction.length() - 0.3 * G * 0.6_f64.cos(), 1e-4);
}

#[test]
fn static_friction_holds_what_kinetic_friction_would_not() {
    let mut lab = Lab::new(0.0, 0.3);
    lab.properties().static_friction = Some(0.5);
    let sitter = on_slope(&mut lab, 0.45);
    let start = lab.body(sitter).position;
    lab.run(10.0);
    assert_as_published("Block held on a slope, 10 s", "creep, m", lab.body(sitter).position.distance(start));
    lab.edit(sitter).velocity = DVec2::from_angle(-0.45) * 0.1;
    lab.run(1.0);
    let exact = 0.1 + G * (0.45_f64.sin() - 0.3 * 0.45_f64.cos());
    assert_within("after a nudge, relative speed", lab.body(sitter).velocity.length() / exact - 1.0, 1e-3);
}

#[test]
fn a_pair_of_materials_has_its_exact_friction() {
    let mut lab = Lab::new(0.0, 0.9).with_floor();
    let (mut exact, floor) = (PairOverride::default(), lab.material);
    exact.friction = Some(0.1);
    lab.world().resource_mut::<Materials>().set_pair(Material::STEEL, floor, exact);
    let sled = lab.world().spawn((block(0.5, 0.2, 0.0, 0.1).with_velocity(v(2.0, 0.0)), Material::STEEL)).id();
    lab.run(3.0);
    assert_within("stopping distance, relative", lab.body(sled).position.x * 0.1 * G / 2.0 - 1.0, 1e-5);
}

#[test]
fn a_tall_block_tips_only_beyond_its_base() {
    for (slope, tips) in [(0.24, false), (0.25, true)] {
        let mut lab = Lab::new(0.0, 1.5);
        let start = lab.slope(slope) * 0.4;
        let tower = lab.add(block(0.2, 0.8, start.x, start.y).with_angle(-slope));
        lab.run(3.0);
        assert_eq!((lab.body(tower).angle + slope).abs() > 1e-3, tips);
    }
}

#[test]
fn a_ladder_slides_down_a_smooth_wall_without_losing_energy() {
    let mut lab = Lab::new(0.0, 0.0).with_walls(10.0, 10.0);
    let (sin, cos) = 1.2_f64.sin_cos();
    lab.add(block(2.0, 0.04, cos + 0.02 * sin, sin + 0.02 * cos).with_angle(-1.2));
    let start = lab.energy();
    assert_as_published("Ladder sliding down a wall", "energy", lab.worst(0.7, |lab, _| lab.energy() / start - 1.0));
    assert!(lab.fastest() > 1.0);
}

#[test]
fn carts_collide_elastically_on_a_track_without_hopping() {
    for speed in [0.01, 2.5] {
        let mut lab = Lab::new(1.0, 0.0).with_floor();
        let light = lab.add(block(0.4, 0.2, 0.0, 0.1).with_velocity(v(speed, 0.0)));
        let heavy = lab.add(block(0.4, 0.2, 0.4 + 0.71 * speed, 0.1).with_mass(4.0));
        assert_within("hop of a cart, m", lab.worst(2.0, |lab, _| lab.body(light).position.y - 0.1), 1e-6);
        assert_within("carts, relative speed", lab.body(light).velocity.x / speed + 0.6, 1e-6);
        assert_within("carts, relative speed", lab.body(heavy).velocity.x / speed - 0.4, 1e-6);
    }
}

#[test]
fn a_box_slides_across_a_seam() {
    for sunk in [0.0, 9e-5] {
        let mut lab = Lab::new(0.5, 0.0);
        lab.fix(block(4.0, 0.2, -2.0, -0.1));
        lab.fix(block(20.0, 0.5, 10.0, -0.25));
        let slider = lab.add(block(0.4, 0.2, -1.013, 0.1 - sunk).with_velocity(v(2.0, 0.0)));
        assert_within(
            "box across a seam, m/s",
            lab.worst(1.5, |lab, _| lab.body(slider).velocity.distance(v(2.0, 0.0))),
            1e-4,
        );
    }
}

#[test]
fn a_box_that_lands_flat_bounces_flat() {
    let mut lab = Lab::new(0.6, 0.5).with_floor();
    let crate_ = lab.add(block(0.5, 0.3, 0.0, 1.15));
    assert_within("flat landing, rad/s", lab.worst(0.7, |lab, _| lab.body(crate_).spin), 1e-9);
    assert_within("flat landing, relative height", (lab.energy() / G - 0.15) / 0.36 - 1.0, 1e-5);
}

#[test]
fn a_ball_sets_a_free_bar_spinning() {
    let mut lab = Lab::new(1.0, 0.0).weightless();
    let bar = lab.add(block(0.1, 2.0, 0.0, 0.0).with_mass(3.0));
    lab.add(ball(0.05, -0.5, 0.6).with_velocity(v(4.0, 0.0)));
    lab.run(0.15);
    let inertia = 3.0 * 4.01 / 12.0;
    let impulse = 2.0 * 4.0 / (1.0 + 1.0 / 3.0 + 0.36 / inertia);
    assert_within("off-centre impact, m/s", lab.body(bar).velocity.x - impulse / 3.0, 1e-9);
    assert_within("off-centre impact, rad/s", lab.body(bar).spin + 0.6 * impulse / inertia, 1e-9);
}

#[test]
fn a_pyramid_and_a_tower_stand() {
    let mut lab = Lab::new(0.2, 0.6).with_floor();
    for row in 0..12 {
        lab.add(block(0.3, 0.3, -3.0, 0.15 + 0.3 * f64::from(row)));
        for place in 0..12 - row {
            lab.add(block(0.3, 0.3, 0.3 * f64::from(place) + 0.15 * f64::from(row), 0.15 + 0.3 * f64::from(row)));
        }
    }
    // Bodies that are not exactly at rest leave it to the passes to find their loads.
    let mut moving = lab.world().query_filtered::<&mut Body, Without<Static>>();
    moving.iter_mut(lab.world()).for_each(|mut body| body.velocity.y = -1e-12);
    assert_as_published("Pyramid and tower of 12 rows, 10 s", "shift, m", lab.shift_in(10.0));
    assert_within("speed at rest, m/s", lab.fastest(), 1e-4);
}

#[test]
fn a_polygon_has_the_area_and_inertia_of_its_shape() {
    let (triangle, centroid) = Polygon::with_centroid(&[v(1.0, 1.0), v(1.0, 4.0), v(7.0, 1.0)]).unwrap();
    assert_within("centroid", centroid.distance(v(3.0, 2.0)), 1e-12);
    assert_within("area", Shape::Polygon(triangle.clone()).area() - 9.0, 1e-12);
    assert_within("inertia", Shape::Polygon(triangle).inertia_per_mass() - (36.0 + 9.0) / 18.0, 1e-12);
}

#[test]
fn a_bad_polygon_is_refused_with_its_cause() {
    let star: Vec<_> = (0..5).map(|tip| DVec2::from_angle(TAU * 0.4 * f64::from(tip))).collect();
    for (corners, error) in [
        (vec![v(0.0, 0.0), v(1.0, 0.0)], PolygonError::Count(2)),
        (vec![v(0.0, 0.0), v(1.0, 1.0), v(2.0, 2.0)], PolygonError::Flat),
        (vec![v(0.0, 0.0), v(1.0, 0.0), v(1.0, 0.0), v(0.0, 1.0)], PolygonError::Repeated(3)),
        (vec![v(0.0, 0.0), v(2.0, 0.0), v(0.5, 0.5), v(0.0, 2.0)], PolygonError::Concave(3)),
        (vec![v(0.0, 0.0), v(f64::NAN, 0.0), v(0.0, 1.0)], PolygonError::NotFinite(2)),
        (star, PolygonError::SelfCrossing),
    ] {
        assert_eq!(Polygon::new(&corners), Err(error));
    }
}

#[test]
fn a_polygon_with_a_corner_on_an_edge_rests_on_that_edge() {
    let mut lab = Lab::new(0.0, 0.5).with_floor();
    let (outline, centre) =
        Polygon::with_centroid(&[v(0.0, 0.0), v(0.1, 0.0), v(1.0, 0.0), v(1.0, 0.5), v(0.0, 0.5)]).unwrap();
    let slab = lab.add(Body::new(Shape::Polygon(outline), centre));
    assert_within("slab with five corners, m", lab.worst(2.0, |lab, _| lab.body(slab).position.distance(centre)), 1e-6);
}

#[test]
fn round_polygons_that_are_pressed_together_do_not_sink_in_at_their_corners() {
    for (corners, friction) in [(16, 0.0), (32, 0.0), (64, 0.4)] {
        let mut lab = Lab::new(0.8, friction).weightless();
        let mut round = |radius: f64, at: DVec2, angle: f64, spin: f64| {
            let corner = |index| radius * DVec2::from_angle(TAU * f64::from(index) / f64::from(corners));
            let shape = Shape::Polygon(Polygon::new(&(0..corners).map(corner).collect::<Vec<_>>()).unwrap());
            lab.add(Body::new(shape, at).with_mass(220.0 * radius * radius).with_angle(angle).with_spin(spin))
        };
        let (a, b) = (round(0.26, DVec2::ZERO, 0.0, 0.5), round(0.29, v(0.72, 0.02), 0.03, 0.0));
        lab.join(LinkKind::Spring { length: 0.33, stiffness: 17_775.0, damping: 0.0 }, a, b);
        lab.run(10.0);
        let books = lab.solver().energy_books();
        assert_within("imbalance against heat", books.imbalance / books.heat, 1e-3);
    }
}

#[test]
fn a_plank_glides_over_a_row_of_chamfered_blocks() {
    let corners = (0..8).map(|index| 0.2 * DVec2::from_angle(TAU * (f64::from(index) + 0.5) / 8.0));
    let (octagon, half) = (Polygon::new(&corners.collect::<Vec<_>>()).unwrap(), 0.2 * (TAU / 16.0).cos());
    for (speed, sunk) in [(0.3, 0.0), (3.0, 0.0), (0.3, 5e-5), (3.0, 5e-5)] {
        let mut lab = Lab::new(1.0, 0.0);
        for index in 0..40 {
            lab.fix(Body::new(Shape::Polygon(octagon.clone()), v(2.0 * half * f64::from(index), -half)));
        }
        let plank = lab.add(block(1.5, 0.2, 1.0, 0.1 - sunk).with_velocity(v(speed, 0.0)));
        lab.run(3.0);
        assert_within("speed", lab.body(plank).velocity.x / speed - 1.0, 1e-5);
    }
}
