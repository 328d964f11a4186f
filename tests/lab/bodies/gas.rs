//! Gases of discs, which are too large for the direct solver and do without substeps.

use physics_lab::physics::bodies::{AddForceLaw, BodyState, ForceLaw, Load};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::*;

fn gas(side: u32, restitution: f64) -> Lab {
    let width = 0.2 * f64::from(side + 1);
    let (mut lab, mut random) =
        (Lab::new(restitution, 0.0).weightless().with_walls(width, width), Xoshiro256PlusPlus::seed_from_u64(15));
    for at in 0..side * side {
        let velocity = v(random.random_range(-2.0..2.0), random.random_range(-2.0..2.0));
        lab.add(ball(0.05, 0.2 * f64::from(1 + at % side), 0.2 * f64::from(1 + at / side)).with_velocity(velocity));
    }
    lab
}

/// The paths of hard discs, from one impact to the next with no steps at all.
fn by_events(mut discs: Vec<Body>, width: f64, restitution: f64, mut left: f64) -> Vec<Body> {
    loop {
        let mut next = (left, None);
        for (a, one) in discs.iter().enumerate() {
            for axis in DVec2::AXES {
                let speed = one.velocity.dot(axis);
                let time = (if speed > 0.0 { width - 0.05 } else { 0.05 } - one.position.dot(axis)) / speed;
                next = if time < next.0 { (time, Some((a, None, axis))) } else { next };
            }
            for (b, other) in discs[..a].iter().enumerate() {
                let (offset, velocity) = (other.position - one.position, other.velocity - one.velocity);
                let (approach, outside) = (-offset.dot(velocity), offset.length_squared() - 0.01);
                let time = outside / (approach + (approach * approach - velocity.length_squared() * outside).sqrt());
                if approach > 0.0 && time < next.0 {
                    next = (time, Some((a, Some(b), (offset + velocity * time).normalize())));
                }
            }
        }
        discs.iter_mut().for_each(|disc| disc.position += disc.velocity * next.0);
        left -= next.0;
        let Some((a, b, normal)) = next.1 else { return discs };
        let closing = b.map_or(discs[a].velocity, |b| (discs[a].velocity - discs[b].velocity) / 2.0);
        let jump = normal * (1.0 + restitution) * closing.dot(normal);
        discs[a].velocity -= jump;
        b.into_iter().for_each(|b| discs[b].velocity += jump);
    }
}

#[test]
fn a_gas_follows_the_paths_of_hard_discs() {
    for restitution in [1.0, 0.8] {
        let mut lab = gas(24, restitution);
        let exact = by_events(lab.bodies(), 5.0, restitution, 0.5);
        lab.run(0.5);
        assert_eq!(lab.solver().iterated_count(), 576);
        let error =
            largest(lab.bodies().iter().zip(&exact).map(|(found, exact)| found.position.distance(exact.position)));
        assert_as_published("Gas of 576 discs, 0.5 s", "position, m", error);
    }
}

#[test]
fn a_gas_feels_a_blow_that_is_shorter_than_a_step() {
    #[derive(Resource, Clone)]
    struct Blow;
    impl ForceLaw for Blow {
        fn load(&self, body: &BodyState) -> Load {
            Load::new(DVec2::X * f64::from((120.0..121.0).contains(&(body.time * 480.0))) * 480.0, 0.0)
        }
    }
    let mut lab = gas(18, 1.0);
    lab.environment().walls = None;
    lab.app.add_force_law(Blow);
    let momentum = |lab: &mut Lab| lab.bodies().iter().map(|body| body.velocity).sum::<DVec2>() / 324.0;
    let before = momentum(&mut lab);
    lab.run(0.3);
    assert_within("gain, m/s", (momentum(&mut lab) - before).distance(DVec2::X), 1e-6);
}

#[test]
fn a_gas_repeats_from_a_snapshot_on_any_threads_and_falls_when_gravity_comes() {
    let mut lab = gas(56, 1.0);
    lab.run(0.2);
    let snapshot = Snapshot::capture(lab.world());
    let [one, other] = [Compute::with_threads(1), Compute::with_threads(2).with_baseline_simd()].map(|compute| {
        lab.world().insert_resource(compute);
        lab.run(0.1);
        lab.environment().gravity_on = true;
        lab.run(0.2);
        let (bodies, imbalance) = (lab.bodies(), lab.solver().energy_books().imbalance);
        assert_within("imbalance", imbalance / lab.energy(), 1e-6);
        snapshot.restore(lab.world());
        bodies
    });
    assert!(one == other);
}
