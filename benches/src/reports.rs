//! The tables of rigid-body figures.

use physics_lab::physics::bodies::Preset;

use crate::{
    cores,
    engines::{Engine, Lab, Peer, STEP},
    quality, scenes,
    setup::{Part, Setup},
    timing::{Course, LAP, time},
};

/// The longest that a pile may take to fall asleep, in simulated seconds.
const LONGEST_SETTLING: f64 = 120.0;

fn lab(setup: &Setup, threads: usize) -> Box<dyn Engine> {
    Box::new(Lab::new(setup, threads))
}

/// What an engine has made of a scene so far.
#[derive(Clone)]
struct Outcome {
    parts: Vec<Part>,
    overlap: f64,
    hinge_gap: f64,
}

pub fn peers(setups: &[Setup], peers: &[Peer], runs: usize) {
    println!("| Scene | Engine | ms per step | Speed | Overlap, mm | Hinge gap, mm | Drift, m | Energy, J |");
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for setup in setups {
        let (start, ours) = (setup.parts_and_walls(), [Preset::Accurate, Preset::Fast].map(|it| setup.with_preset(it)));
        let mut outcomes =
            vec![Outcome { parts: start.clone(), overlap: 0.0, hinge_gap: 0.0 }; ours.len() + peers.len()];
        let engines = || ours.iter().map(|it| lab(it, 1)).chain(peers.iter().map(|peer| peer.start(setup))).collect();
        let times = Course::of(setup, runs).race(engines, |index, engine| {
            let Outcome { parts, overlap, hinge_gap } = &mut outcomes[index];
            engine.read(&mut parts[..setup.parts.len()]);
            *overlap = overlap.max(quality::overlap(setup, parts));
            *hinge_gap = hinge_gap.max(quality::hinge_gap(setup, parts));
        });
        // The first peer sets the pace.
        let usual = times.get(ours.len()).unwrap_or(&times[0]);
        let names = ["Physics Lab", "Physics Lab, `fast`"].into_iter().chain(peers.iter().map(|peer| peer.name()));
        for ((name, time), Outcome { parts, overlap, hinge_gap }) in names.zip(&times).zip(outcomes) {
            println!(
                "| {}, {} | {name} | {time:.3} | {:.3} | {:.3} | {:.3} | {:.3} | {:+.1} |",
                setup.name,
                setup.moving_count(),
                usual / time,
                overlap * 1e3,
                hinge_gap * 1e3,
                quality::drift(&start, &parts),
                quality::energy(setup, &parts) - quality::energy(setup, &start),
            );
        }
    }
}

pub fn threads(runs: usize) {
    println!(
        "| Scene | 1 thread, ms | 2 threads, ms | Gain | Round trip between the cores before and after, ns |\n|---|--:|--:|--:|--:|"
    );
    let fast = Setup { name: "pile at `fast`".to_owned(), ..scenes::pile(10_000).with_preset(Preset::Fast) };
    for setup in [scenes::pile(10_000), fast, scenes::gas(10_000), scenes::chains(100)] {
        let before = cores::round_trip();
        let times = Course::of(&setup, runs).race(|| vec![lab(&setup, 1), lab(&setup, 2)], |_, _| ());
        println!(
            "| {}, {} | {:.2} | {:.2} | {:.2}× | {before:.0}, {:.0} |",
            setup.name,
            setup.moving_count(),
            times[0],
            times[1],
            times[0] / times[1],
            cores::round_trip()
        );
    }
}

pub fn scaling(runs: usize) {
    println!("| Scene | ms per step | With ten times the bodies | Ratio |\n|---|--:|--:|--:|");
    let large = [scenes::pile, scenes::gas, scenes::column, scenes::boulders].map(|scene| [10_000, 100_000].map(scene));
    for sizes in large.into_iter().chain([[1_000, 10_000].map(scenes::clump)]) {
        let [few, many] = sizes.map(|setup| setup.with_preset(Preset::Fast));
        let times = Course::of(&few, runs).race(|| vec![lab(&few, 1), lab(&many, 1)], |_, _| ());
        let (name, count) = (&few.name, few.moving_count());
        println!("| {name}, {count} | {:.2} | {:.1} | {:.1} |", times[0], times[1], times[1] / times[0]);
    }
}

pub fn sleep() {
    let mut lab = Lab::new(&scenes::pile(10_000).with_preset(Preset::Fast).with_sleep(true), 1);
    let (mut awake, mut steps) = (0.0, 0);
    while lab.asleep() < 10_000 && (steps as f64) * STEP < LONGEST_SETTLING {
        let latest = time(&mut lab, LAP);
        awake = if lab.asleep() == 0 { latest } else { awake };
        steps += LAP;
    }
    println!("| Scene | Asleep | After | Settled and awake, ms | Asleep, ms |\n|---|--:|--:|--:|--:|");
    let asleep = time(&mut lab, 10 * LAP);
    println!("| pile, 10000 | {} | {:.1} s | {awake:.2} | {asleep:.3} |", lab.asleep(), steps as f64 * STEP);
}
