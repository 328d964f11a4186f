//! Many bodies that are put in one place.

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

const STEP: f64 = 1.0 / 120.0;

impl Lab {
    fn clump(&mut self, count: usize, body: Body) -> Vec<Entity> {
        (0..count).map(|_| self.add(body.clone())).collect()
    }

    /// Bodies with links are never spread, so these part by their contacts.
    fn tethered_clump(&mut self, count: usize, body: Body) {
        for entity in self.clump(count, body) {
            self.hang(LinkKind::Rope { length: 100.0 }, entity, DVec2::ZERO);
        }
    }

    fn places(&mut self) -> Vec<DVec2> {
        self.bodies().iter().map(|body| body.position).collect()
    }

    /// Of the discs inside the moving bodies, whether they are listed as a pair or not.
    fn least_gap(&mut self) -> f64 {
        let radius = |body: &Body| match body.shape {
            Shape::Circle(radius) => radius,
            Shape::Box(size) => size.min_element() / 2.0,
            _ => unreachable!(),
        };
        let bodies = self.bodies();
        let depth = |a: &Body, b: &Body| radius(a) + radius(b) - a.position.distance(b.position);
        -largest(bodies.iter().enumerate().flat_map(|(at, a)| bodies[..at].iter().map(move |b| depth(a, b))))
    }
}

#[test]
fn a_clump_is_apart_after_one_step_and_keeps_its_velocity_and_its_place() {
    let (mut lab, velocity) = (Lab::new(0.3, 0.5).weightless(), v(30.0, 1.0));
    lab.clump(2000, ball(0.05, 3.0, 1.0).with_velocity(velocity));
    lab.run(STEP);
    assert!(lab.least_gap() > 0.0);
    assert!(lab.bodies().iter().all(|body| body.velocity == velocity && body.spin == 0.0));
    let centre = lab.places().iter().sum::<DVec2>() / 2000.0;
    assert_within("centre of mass, m", centre.distance(v(3.0, 1.0) + velocity * STEP), 0.1);
    // A hexagon of 26 rings holds 2,107.
    assert_within("radius, m", largest(lab.places().iter().map(|at| at.distance(centre))), 27.0 * 0.102);
}

#[test]
fn a_clump_fills_a_cup_of_thin_walls_and_passes_through_none() {
    let mut lab = Lab::new(0.3, 0.5).weightless();
    for wall in [block(1.0, 1e-3, 0.0, 0.0), block(1e-3, 8.0, -0.5, 4.0), block(1e-3, 8.0, 0.5, 4.0)] {
        lab.fix(wall);
    }
    lab.clump(500, ball(0.05, 0.48, 0.01));
    lab.run(STEP);
    assert!(lab.least_gap() > 0.0);
    assert!(lab.places().iter().all(|at| at.x.abs() < 0.45 && at.y > 0.05));
}

#[test]
fn a_clump_goes_round_a_moving_body_and_leaves_it_alone() {
    let mut lab = Lab::new(0.3, 0.5).weightless();
    let other = lab.add(ball(0.3, 0.5, 0.0));
    lab.clump(500, ball(0.05, 0.0, 0.0));
    lab.run(0.1);
    assert!(lab.least_gap() > 0.0);
    assert_eq!(lab.body(other).position, v(0.5, 0.0));
}

#[test]
fn a_clump_that_does_not_fit_stays_in_its_vessel() {
    let mut lab = Lab::new(0.3, 0.5).with_walls(1.0, 1.0);
    lab.clump(300, ball(0.05, 0.5, 0.5));
    lab.watch(0.5, |lab, _| assert!(lab.places().iter().all(|at| at.min_element() > 0.0 && at.max_element() < 1.0)));
}

#[test]
fn a_clump_that_is_added_in_mid_run_is_spread_alike_on_any_threads() {
    let mut lab = Lab::heap(30, 600, 0.3);
    lab.run(0.1);
    lab.clump(1500, ball(0.05, 2.0, 4.0));
    let snapshot = Snapshot::capture(lab.world());
    let [one, three] = [Compute::with_threads(1), Compute::with_threads(3).with_baseline_simd()].map(|compute| {
        snapshot.restore(lab.world());
        lab.world().insert_resource(compute);
        lab.run(0.1);
        lab.bodies()
    });
    assert!(one == three);
    assert_within("overlap, m", lab.least_gap().min(0.0), 0.005);
}

#[test]
fn bodies_that_are_fired_from_one_point_or_barely_overlap_are_not_spread() {
    let mut fired = Lab::new(0.3, 0.5).weightless();
    for shot in 0..200 {
        fired.add(ball(0.05, 0.0, 0.0).with_velocity(DVec2::from_angle(f64::from(shot)) * 10.0));
    }
    let mut tight = Lab::new(0.3, 0.5).weightless();
    (0..400).for_each(|at| _ = tight.add(ball(0.05, 0.075 * f64::from(at % 20), 0.075 * f64::from(at / 20))));
    assert_within("fired, m", fired.shift_in(STEP), 10.0 * STEP + 0.1);
    assert_within("tight, m", tight.shift_in(STEP), 0.05);
}

#[test]
fn a_large_ball_that_is_set_into_a_heap_makes_no_clump() {
    let mut lab = Lab::heap(30, 600, 0.3).weightless();
    lab.add(ball(1.5, 2.0, 3.0));
    assert_within("shift, m", lab.shift_in(STEP), 0.05);
}

#[test]
fn dust_that_a_clump_of_boulders_is_spread_over_stays_where_it_is() {
    let mut lab = Lab::new(0.3, 0.5).weightless();
    lab.clump(100, ball(10.0, 0.0, 0.0));
    let dust = lab.clump(100, ball(1e-4, 20.0, 0.0));
    lab.run(STEP);
    assert_within("shift, m", largest(dust.iter().map(|grain| lab.body(*grain).position.distance(v(20.0, 0.0)))), 0.01);
}

#[test]
fn bodies_dropped_at_one_point_part_and_stay_inside() {
    for add in [|lab: &mut Lab, count, body| _ = lab.clump(count, body), Lab::tethered_clump] {
        let mut lab = Lab::new(0.3, 0.5).with_walls(6.0, 6.0);
        add(&mut lab, 600, ball(0.05, 3.0, 1.0));
        lab.run(3.0);
        assert!(lab.places().iter().all(|at| at.min_element() > 0.0 && at.max_element() < 6.0));
        assert_within("overlap", lab.deepest_overlap(), 0.005);
    }
}

#[test]
fn buried_bodies_have_only_a_few_pairs_each() {
    let mut lab = Lab::new(0.3, 0.5).with_walls(20.0, 20.0);
    lab.tethered_clump(2000, ball(0.05, 10.0, 10.0));
    assert_within("pairs for each", lab.worst(0.05, |lab, _| lab.solver().contacts().count() as f64) / 2000.0, 10.0);
}

#[test]
fn long_sticks_that_lie_askew_are_not_taken_as_buried() {
    let (mut lab, across) = (Lab::new(0.0, 0.0).weightless(), v(-1.0, 1.0).normalize());
    let stick = |at: DVec2| block(8.0, 0.02, at.x, at.y).with_angle(std::f64::consts::FRAC_PI_4).with_mass(1.0);
    let sticks: Vec<_> = (0..100).map(|at| lab.add(stick(across * 0.021 * f64::from(at)))).collect();
    lab.edit(sticks[0]).velocity = across * 10.0;
    lab.run(1.0);
    let places: Vec<_> = sticks.iter().map(|stick| lab.body(*stick).position.dot(across)).collect();
    assert_within("overlap", largest(places.windows(2).map(|pair| (0.02 - (pair[1] - pair[0])).max(0.0))), 2e-4);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(15), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::with_cases(12) })]

    #[test]
    fn clumps_of_any_shapes_and_sizes_are_spread_clear_of_each_other_and_the_floor(
        kinds in prop::collection::vec((any::<bool>(), 0.03..0.15, -0.02..0.02), 200..400),
        height in 0.0..0.5,
    ) {
        let mut lab = Lab::new(0.3, 0.5).weightless().with_floor();
        for clump in [0.0, 1.0] {
            for &(is_ball, size, aside) in &kinds {
                let (x, y) = (clump + aside, height);
                lab.add(if is_ball { ball(size, x, y) } else { block(1.6 * size, size, x, y) });
            }
        }
        lab.run(STEP);
        prop_assert!(lab.least_gap() > 0.0);
        prop_assert!(lab.places().iter().all(|at| at.y > 0.0));
        // Any overlap would be corrected.
        prop_assert!(lab.shift_in(0.05) == 0.0);
    }
}
