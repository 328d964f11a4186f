//! Bodies that have come to rest without gravity have no speed to measure a tolerance by. They must stay cheap all the same.

use physics_lab::physics::bodies::Motor;

use super::*;

/// Once the scene is at rest, it solves no more than so many intervals in each of its four substeps.
#[track_caller]
fn assert_rests_cheaply(mut lab: Lab, allowed: usize) {
    lab.run(8.0);
    let most = lab.worst(2.0, |lab, _| lab.solver().interval_count() as f64);
    assert_within("speed, m/s", lab.fastest(), 1e-9);
    assert!((4..=4 * allowed).contains(&(most as usize)), "{most} intervals in a step");
}

#[test]
fn boxes_that_slid_together_on_a_table() {
    for speed in [1.0, 2.0] {
        let mut lab = Lab::new(0.0, 0.5).weightless().with_walls(1.3, 1.0);
        lab.environment().table_friction = 0.2;
        for index in 0..12 {
            let (at, heading) =
                (v(f64::from(index % 4), f64::from(index / 4)), DVec2::from_angle(2.4 * f64::from(index)));
            lab.add(block(0.15, 0.18, 0.2 + 0.3 * at.x, 0.2 + 0.3 * at.y).with_velocity(speed * heading));
        }
        assert_rests_cheaply(lab, 12);
    }
}

#[test]
fn an_arm_whose_brakes_hold_its_springs() {
    let mut lab = Lab::new(0.0, 0.5).weightless();
    let upper = lab.add(block(1.0, 0.1, 0.5, 0.0).with_mass(7.0).with_spin(3.0));
    let lower = lab.add(block(1.0, 0.1, 1.5, 0.0).with_mass(7.0).with_spin(-3.0));
    for (a, b, x, torque) in [(upper, None, 0.0, 3.0), (lower, Some(upper), 1.0, 1.0)] {
        let hinge = lab.hinge(a, b, v(x, 0.0));
        let torsion = &mut lab.world().get_mut::<Link>(hinge).unwrap().into_inner().torsion;
        (torsion.friction_torque, torsion.stiffness) = (torque, 5.0);
    }
    // Its springs are followed more finely, as they would be if it moved.
    assert_rests_cheaply(lab, 2);
}

#[test]
fn a_paddle_that_has_stalled_on_a_box() {
    let mut lab = Lab::new(0.0, 0.5).weightless().with_walls(4.0, 4.0);
    let paddle = lab.add(block(2.0, 0.1, 2.0, 0.6).with_mass(20.0));
    lab.add(block(0.3, 0.3, 1.3, 0.2).with_mass(9.0));
    lab.hang(LinkKind::Hinge { motor: Some(Motor::new(2.0, 20.0)) }, paddle, v(2.0, 0.6));
    assert_rests_cheaply(lab, 1);
}
