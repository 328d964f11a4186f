//! The tables of rigid-body figures.

use std::time::Instant;

use physics_lab::physics::bodies::Preset;

use crate::{
    engines::{Engine, Lab, Peer, STEP},
    quality, scenes,
    setup::Setup,
};

/// Steps between two measurements of the overlap, which are not timed.
const SAMPLE_STEPS: usize = 60;
/// The longest that a pile may take to fall asleep, in simulated seconds.
const LONGEST_SETTLING: f64 = 120.0;

/// The mean time of the next steps, in ms.
fn time(engine: &mut dyn Engine, steps: usize) -> f64 {
    let started = Instant::now();
    (0..steps).for_each(|_| engine.step());
    started.elapsed().as_secs_f64() * 1e3 / steps as f64
}

pub fn peers(setups: &[Setup], peers: &[Peer], steps: usize) {
    println!("| Scene | Engine | ms per step | Against ours | Overlap, worst | Overlap, end | Drift | Energy |");
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for setup in setups {
        let ours = compare(setup, "Physics Lab", &mut Lab::new(setup, 1), steps, None);
        for peer in peers {
            compare(setup, peer.name(), &mut *peer.start(setup), steps, Some(ours));
        }
    }
}

/// Prints one engine's row and returns its time.
fn compare(setup: &Setup, name: &str, engine: &mut dyn Engine, steps: usize, ours: Option<f64>) -> f64 {
    let start = setup.parts_and_walls();
    let (mut parts, mut total, mut worst, mut last) = (start.clone(), 0.0, 0.0_f64, 0.0);
    for done in (0..steps).step_by(SAMPLE_STEPS) {
        let count = SAMPLE_STEPS.min(steps - done);
        total += time(engine, count) * count as f64;
        engine.read(&mut parts[..setup.parts.len()]);
        last = quality::overlap(&parts);
        worst = worst.max(last);
    }
    let (mean, energy) = (total / steps as f64, quality::energy(setup, &start));
    println!(
        "| {}, {} | {name} | {mean:.2} | {:.1}× | {:.2} mm | {:.2} mm | {:.4} m | {:+.4}% |",
        setup.name,
        setup.moving_count(),
        mean / ours.unwrap_or(mean),
        worst * 1e3,
        last * 1e3,
        quality::drift(&start, &parts),
        100.0 * (quality::energy(setup, &parts) - energy) / energy.abs(),
    );
    mean
}

pub fn threads(steps: usize) {
    println!("| Scene | 1 thread, ms | 2 threads, ms | Gain |\n|---|--:|--:|--:|");
    for setup in [scenes::pile(10_000), scenes::gas(10_000), scenes::pile(2_000), scenes::pile(200)] {
        let [one, two] = [1, 2].map(|threads| time(&mut Lab::new(&setup, threads), steps));
        println!("| {}, {} | {one:.3} | {two:.3} | {:.2}× |", setup.name, setup.moving_count(), one / two);
    }
}

pub fn scaling(steps: usize) {
    println!("| Scene | 10,000 bodies, ms | 100,000 bodies, ms | Ratio |\n|---|--:|--:|--:|");
    for scene in [scenes::pile, scenes::gas, scenes::column, scenes::boulders] {
        let [few, many] = [10_000, 100_000].map(|count| time(&mut Lab::new(&scene(count), 1), steps));
        println!("| {} | {few:.2} | {many:.1} | {:.1} |", scene(10_000).name, many / few);
    }
}

pub fn sleep() {
    let mut lab = Lab::new(&scenes::pile(10_000).with_sleep(true), 1);
    let (mut awake, mut steps) = (0.0, 0);
    while lab.asleep() < 10_000 && (steps as f64) * STEP < LONGEST_SETTLING {
        let latest = time(&mut lab, SAMPLE_STEPS);
        awake = if lab.asleep() == 0 { latest } else { awake };
        steps += SAMPLE_STEPS;
    }
    println!("| Scene | Asleep | After | Settled and awake, ms | Asleep, ms |\n|---|--:|--:|--:|--:|");
    let asleep = time(&mut lab, 10 * SAMPLE_STEPS);
    println!("| pile, 10000 | {} | {:.1} s | {awake:.2} | {asleep:.3} |", lab.asleep(), steps as f64 * STEP);
}

pub fn accurate(steps: usize) {
    let setup = Setup { settings: Preset::Accurate.into(), ..scenes::pile(2_000) }.with_sleep(false);
    let (ours, theirs) =
        (time(&mut Lab::new(&setup, 1), steps), time(&mut *Peer::Box2d.start(&scenes::pile(10_000)), steps));
    println!("| Scene | Engine | ms per step |\n|---|---|--:|");
    println!("| pile, 2000 | Physics Lab, `accurate` | {ours:.2} |\n| pile, 10000 | Box2D | {theirs:.2} |");
}
