//! Large scenes without links at the fast preset, where each substep starts from the velocity changes of the last.

use physics_lab::physics::bodies::{Grab, Grip, Polygon};

use super::*;

impl Lab {
    /// Makes the scene large, with balls that rest far to the left on the floor.
    fn with_bystanders(mut self) -> Self {
        (0..1000).for_each(|at| _ = self.add(ball(0.02, -20.0 - 0.05 * f64::from(at), 0.02)));
        self
    }

    /// Boxes, triangles and balls that are about to fall on each other.
    fn jumble(&mut self) -> Vec<Entity> {
        let triangle = Polygon::new(&[v(-0.08, -0.05), v(0.08, -0.05), v(0.0, 0.1)]).unwrap();
        let body = |at: u32| {
            let (x, y) = (0.23 * f64::from(at % 6) + 0.03 * f64::from(at).sin(), 0.15 + 0.25 * f64::from(at / 6));
            match at % 4 {
                0 => ball(0.08, x, y),
                1 => Body::new(Shape::Polygon(triangle.clone()), v(x, y)),
                _ => block(0.14, 0.1, x, y).with_angle(f64::from(at)),
            }
        };
        (0..36).map(|at| self.add(body(at))).collect()
    }
}

#[test]
fn the_forces_in_a_tumbling_heap_sum_to_mass_times_acceleration() {
    let mut lab = Lab::new(0.2, 0.5).with_floor().with_preset(Preset::Fast).with_bystanders();
    lab.properties().rolling_resistance = 0.02;
    let heap = lab.jumble();
    assert_within("sum of forces as it falls", lab.force_imbalance(&heap, 1.5), 1e-5);
    lab.world().insert_resource(Grab(Some(Grip::new(heap[2], v(0.02, 0.0), v(0.7, 1.0)))));
    assert_within("sum of forces with one grabbed", lab.force_imbalance(&heap, 0.2), 1e-5);
    lab.world().insert_resource(Grab(None));
    assert_within("sum of forces after letting go", lab.force_imbalance(&heap, 1.0), 1e-5);
    lab.settings().velocity_passes = 8;
    assert_within("sum of forces with more passes", lab.force_imbalance(&heap, 0.1), 1e-5);
}

#[test]
fn a_body_that_leaves_its_support_flies_freely() {
    for body in [block(0.1, 0.1, 0.0, 5.05), ball(0.05, 0.0, 5.05)] {
        let mut lab = Lab::new(0.0, 0.1).with_floor().with_preset(Preset::Fast).with_bystanders();
        lab.fix(block(0.4, 0.2, 0.0, 4.9));
        // So many polygons leave none to the direct solver.
        (0..70).for_each(|at| _ = lab.add(block(0.1, 0.1, 10.0 + 0.2 * f64::from(at), 0.05)));
        let slider = lab.add(body.with_velocity(v(1.0, 0.0)));
        let error = lab.worst(0.8, |lab, _| {
            let forces = lab.forces(slider);
            let is_free = forces.normal == DVec2::ZERO;
            let error = forces.acceleration.distance(v(0.0, -G)) + 0.05 * forces.angular_acceleration.abs();
            if is_free { error / G } else { 0.0 }
        });
        assert!(lab.solver().iterated_count() == 1071 && lab.body(slider).position.y < 4.5);
        assert_within("acceleration in flight", error, 1e-6);
    }
}

#[test]
fn a_heap_goes_on_alike_from_a_snapshot_of_any_step() {
    let mut lab = Lab::new(0.2, 0.5).with_floor().with_preset(Preset::Fast).with_bystanders();
    lab.jumble();
    lab.run(1.0);
    let mut copy = Lab::new(0.2, 0.5);
    for _ in 0..9 {
        Snapshot::capture(lab.world()).restore(copy.world());
        [&mut lab, &mut copy].into_iter().for_each(|lab| lab.run(5.0 / 120.0));
        assert!(lab.bodies() == copy.bodies());
    }
}
