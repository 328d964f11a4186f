//! Forces that a program adds.

use std::f64::consts::TAU;

use physics_lab::physics::{
    Fault, SceneKind,
    bodies::{AddForceLaw, BodyState, ForceLaw, Load},
};

use super::*;

#[derive(Resource, Clone)]
pub(super) struct Well {
    pub stiffness: f64,
}

impl ForceLaw for Well {
    fn load(&self, body: &BodyState) -> Load {
        Load::new(-self.stiffness * body.position, -self.stiffness * body.inertia * body.angle)
    }
}

#[derive(Resource, Clone)]
struct Formula(fn(&BodyState) -> Load);

impl ForceLaw for Formula {
    fn load(&self, body: &BodyState) -> Load {
        self.0(body)
    }
}

#[test]
fn a_body_in_a_well_oscillates_harmonically() {
    let mut lab = Lab::new(0.0, 0.0).weightless();
    lab.app.add_force_law(Well { stiffness: 16.0 });
    let bob = lab.add(block(0.2, 0.1, 0.3, 0.0).with_mass(4.0).with_velocity(v(0.0, 0.2)).with_angle(0.5));
    let error = lab.worst(10.0, |lab, t| lab.body(bob).position.distance(v(0.3, 0.1) * DVec2::from_angle(2.0 * t)));
    assert_as_published("Harmonic well of a `ForceLaw`, 0.3 m for 10 s", "position, m", error);
    assert_within("torsion, rad", lab.body(bob).angle - 0.5 * 40.0_f64.cos(), 1e-4);
    let halfway = v(0.3, 0.1) * DVec2::from_angle(2.0 * (10.0 - 0.5 / 120.0));
    assert_within("applied force, N", lab.forces(bob).applied.distance(-16.0 * halfway), 2e-4);
}

#[test]
fn a_charge_in_a_magnetic_field_keeps_to_its_circle() {
    let mut lab = Lab::new(0.0, 0.0).weightless();
    lab.app.add_force_law(Formula(|body| Load::force(TAU * body.mass * body.velocity.perp())));
    let charge = lab.add(ball(0.01, 1.0, 0.0).with_mass(3.0).with_velocity(v(0.0, TAU)));
    let error = lab.worst(10.0, |lab, _| lab.body(charge).velocity.length() / TAU - 1.0);
    assert_as_published("Magnetic circle of a `ForceLaw`, 10 turns", "speed", error);
    assert_within("magnetic circle, m", lab.body(charge).position.distance(v(1.0, 0.0)), 1e-2);
}

#[test]
fn laws_add_up_and_know_the_time() {
    let mut lab = Lab::new(0.0, 0.0).weightless();
    // Together they leave F = 6·t, at an arm of 0.5 m.
    let ramp = Formula(|body| Load::at(v(0.0, -0.5), v(6.0 * body.time + 2.0 * body.position.x, 0.0)));
    lab.app.add_force_law(Well { stiffness: 7.0 }).add_force_law(ramp).add_force_law(Well { stiffness: 2.0 });
    let cart = lab.add(ball(0.1, 0.0, 0.0));
    lab.run(2.0);
    assert_within("ramp, m/s", lab.body(cart).velocity.x - 12.0, 1e-6);
    assert_within("ramp, m", lab.body(cart).position.x - 8.0, 1e-5);
    assert!(lab.body(cart).spin > 0.0);
}

#[test]
fn a_law_wakes_what_it_loads_and_lets_the_rest_sleep() {
    let mut lab = Lab::new(0.0, 0.5).with_floor();
    lab.settings().sleep = true;
    lab.app.add_force_law(Formula(|body| match body.time {
        3.004..6.0 if body.position.x < 1.0 => Load::force(v(2.0, -1.0)),
        _ => Load::ZERO,
    }));
    let [loaded, _] = [0.0, 5.0].map(|x| lab.add(block(0.4, 0.2, x, 0.1)));
    lab.run(3.0);
    assert_eq!(lab.solver().asleep_count(), 2);
    lab.run(1.0 / 120.0);
    assert_eq!(lab.forces(loaded).applied, v(1.0, -0.5));
    assert_eq!(lab.worst(2.9, |lab, _| lab.solver().asleep_count() as f64 - 1.0), 0.0);
    assert_within("friction against a law, N", lab.forces(loaded).friction.x + 2.0, 1e-5);
    assert_within("normal force under a law, N", lab.forces(loaded).normal.y - G - 1.0, 1e-5);
    lab.run(3.0);
    assert_eq!(lab.solver().asleep_count(), 2);
}

#[test]
fn a_law_follows_its_resource_and_outlives_the_scene() {
    let mut lab = Lab::new(0.0, 0.0).weightless();
    lab.app.add_force_law(Well { stiffness: 1.0 });
    let pull = |lab: &mut Lab| {
        let probe = lab.add(ball(0.1, 1.0, 0.0).with_mass(1e12));
        lab.run(1.0 / 120.0);
        let pull = -lab.forces(probe).applied.x;
        lab.world().despawn(probe);
        pull.round()
    };
    let start = Snapshot::capture(lab.world());
    assert_eq!(pull(&mut lab), 1.0);
    lab.world().resource_mut::<Well>().stiffness = 2.0;
    assert_eq!(pull(&mut lab), 2.0);
    start.restore(lab.world());
    assert_eq!(pull(&mut lab), 2.0);
    physics::reset(lab.world(), SceneKind::Bodies);
    assert_eq!(pull(&mut lab), 2.0);
    lab.world().remove_resource::<Well>();
    assert_eq!(pull(&mut lab), 0.0);
    lab.world().insert_resource(Well { stiffness: 3.0 });
    assert_eq!(pull(&mut lab), 3.0);
}

#[test]
fn a_run_under_a_law_repeats_from_a_snapshot_on_any_threads() {
    let mut lab = Lab::heap(400, 3300, 0.4);
    lab.app.add_force_law(Formula(|body| Load::force(body.velocity.perp() + DVec2::from_angle(body.time))));
    lab.run(0.1);
    let snapshot = Snapshot::capture(lab.world());
    let [one, three] = [1, 3].map(|threads| {
        snapshot.restore(lab.world());
        lab.world().insert_resource(Compute::with_threads(threads));
        lab.run(0.1);
        lab.bodies()
    });
    assert!(one == three);
}

#[test]
fn a_load_that_is_not_a_number_is_a_fault() {
    let mut lab = Lab::new(0.0, 0.5).with_floor();
    lab.app.add_force_law(Formula(|body| Load::force(v(body.position.x.sqrt(), 0.0))));
    lab.world().spawn((ball(0.1, -1.0, 0.1), Name::new("culprit")));
    lab.run(0.1);
    assert!(lab.world().resource::<Fault>().0.as_ref().unwrap().contains("culprit"));
}
