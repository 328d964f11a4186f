//! Results depend on the scene and on simulated time alone.

use std::time::Duration;

use bevy::time::TimeUpdateStrategy;
use physics_lab::physics::{Clock, Playback};

use super::*;

/// Balls, boxes and a chain; with enough columns, several tiles.
fn medley(columns: usize, count: usize) -> Lab {
    let mut lab = Lab::heap(columns, count, 0.4);
    lab.settings().sleep = true;
    let top = 0.3 + 0.13 * (count / columns) as f64;
    let boxes: Vec<_> =
        (1..columns / 3).map(|at| lab.add(block(0.25, 0.1, 0.39 * at as f64, top).with_spin(3.0))).collect();
    lab.join(LinkKind::Rope { length: 0.4 }, boxes[0], boxes[1]);
    lab
}

#[test]
fn threads_and_vector_width_do_not_change_a_bit() {
    let computes = [Compute::with_threads(1), Compute::with_threads(3), Compute::with_threads(2).with_baseline_simd()];
    let [one, others @ ..] = computes.map(|compute| {
        let mut lab = medley(400, 3300);
        lab.world().insert_resource(compute);
        lab.run(0.5);
        lab.bodies()
    });
    assert!(others.iter().all(|other| *other == one));
}

#[test]
fn a_restored_snapshot_repeats_its_run_even_in_another_world() {
    let mut lab = medley(12, 60);
    for seconds in [0.3, 1.2, 12.0] {
        lab.run(seconds);
        let snapshot = Snapshot::capture(lab.world());
        let disturb = |lab: &mut Lab| {
            lab.run(0.3);
            lab.add(ball(0.1, 0.7, 2.0).with_velocity(v(0.0, -9.0)));
            lab.run(0.5);
            lab.bodies()
        };
        let first = disturb(&mut lab);
        let mut other = Lab::new(0.4, 0.5);
        for lab in [&mut lab, &mut other] {
            snapshot.restore(lab.world());
            assert!(disturb(lab) == first);
        }
        snapshot.restore(lab.world());
    }
}

fn frame(lab: &mut Lab, seconds: f64) -> u64 {
    lab.world().insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(seconds)));
    lab.app.update();
    lab.world().resource::<Clock>().steps
}

#[test]
fn frame_rate_speed_and_pauses_do_not_change_a_bit() {
    let frames: [&[f64]; 4] = [&[1.0 / 30.0], &[1.0 / 60.0], &[1.0 / 144.0], &[0.001, 0.047, 0.0, 0.013, 0.3]];
    for (frames, speed) in frames.into_iter().zip([1.0, 0.1, 4.0, 1.7]) {
        let mut lab = medley(12, 24);
        let mut steps = 0;
        for (count, seconds) in frames.iter().cycle().enumerate() {
            let mut playback = lab.world().resource_mut::<Playback>();
            (playback.speed, playback.paused) = (speed, count % 7 == 3);
            steps = frame(&mut lab, *seconds);
            if steps >= 100 {
                break;
            }
        }
        let mut plain = medley(12, 24);
        plain.run(steps as f64 / 120.0);
        assert!(lab.bodies() == plain.bodies());
    }
}

#[test]
fn a_paused_simulation_makes_only_the_steps_that_are_asked_for() {
    let mut lab = Lab::new(0.0, 0.0);
    lab.world().resource_mut::<Playback>().paused = true;
    assert_eq!([frame(&mut lab, 0.05), frame(&mut lab, 0.05)], [0, 0]);
    lab.world().resource_mut::<Playback>().request_step();
    assert_eq!([frame(&mut lab, 0.0), frame(&mut lab, 0.05)], [1, 1]);
}

#[test]
fn time_beyond_a_tenth_of_a_second_in_a_frame_is_dropped() {
    let mut lab = Lab::new(0.0, 0.0);
    frame(&mut lab, 0.0);
    assert!((1..=12).contains(&frame(&mut lab, 5.0)));
    assert!(lab.world().resource::<Playback>().is_behind());
    frame(&mut lab, 0.005);
    assert!(!lab.world().resource::<Playback>().is_behind());
}
