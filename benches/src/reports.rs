//! The tables of rigid-body figures.

use physics_lab::physics::bodies::Preset;

use crate::{
    engines::{Engine, Lab, Peer, STEP},
    quality, scenes,
    setup::Setup,
    timing::{Course, LAP, time},
};

/// The longest that a pile may take to fall asleep, in simulated seconds.
const LONGEST_SETTLING: f64 = 120.0;

fn lab(setup: &Setup, threads: usize) -> Box<dyn Engine> {
    Box::new(Lab::new(setup, threads))
}

pub fn peers(setups: &[Setup], peers: &[Peer], course: Course) {
    println!("| Scene | Engine | ms per step | Against ours | Overlap, worst | Overlap, end | Drift | Energy |");
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for setup in setups {
        let start = setup.parts_and_walls();
        let mut results = vec![(start.clone(), 0.0_f64, 0.0); 1 + peers.len()];
        let engines = || [lab(setup, 1)].into_iter().chain(peers.iter().map(|peer| peer.start(setup))).collect();
        let times = course.race(engines, |index, engine| {
            let (parts, worst, last) = &mut results[index];
            engine.read(&mut parts[..setup.parts.len()]);
            *last = quality::overlap(parts);
            *worst = worst.max(*last);
        });
        let (names, energy) =
            (["Physics Lab"].into_iter().chain(peers.iter().map(|peer| peer.name())), quality::energy(setup, &start));
        for ((name, time), (parts, worst, last)) in names.zip(&times).zip(results) {
            println!(
                "| {}, {} | {name} | {time:.2} | {:.1}× | {:.1} mm | {:.1} mm | {:.3} m | {:+.3}% |",
                setup.name,
                setup.moving_count(),
                time / times[0],
                worst * 1e3,
                last * 1e3,
                quality::drift(&start, &parts),
                100.0 * (quality::energy(setup, &parts) - energy) / energy.abs(),
            );
        }
    }
}

pub fn threads(course: Course) {
    println!("| Scene | 1 thread, ms | 2 threads, ms | Gain |\n|---|--:|--:|--:|");
    for setup in [scenes::pile(10_000), scenes::gas(10_000), scenes::pile(3_000), scenes::pile(200)] {
        // The first pool takes in the thread that starts it for good, so each run gets a new one.
        let run = || Course { runs: 1, ..course }.race(|| vec![lab(&setup, 1), lab(&setup, 2)], |_, _| ());
        let runs = (0..course.runs).filter_map(|_| std::thread::scope(|scope| scope.spawn(run).join().ok()));
        let [one, two] = runs.fold([f64::INFINITY; 2], |[one, two], times| [one.min(times[0]), two.min(times[1])]);
        println!("| {}, {} | {one:.2} | {two:.2} | {:.2}× |", setup.name, setup.moving_count(), one / two);
    }
}

pub fn scaling(course: Course) {
    println!("| Scene | 10,000 bodies, ms | 100,000 bodies, ms | Ratio |\n|---|--:|--:|--:|");
    for scene in [scenes::pile, scenes::gas, scenes::column, scenes::boulders] {
        let (few, many) = (scene(10_000), scene(100_000));
        let times = course.race(|| vec![lab(&few, 1), lab(&many, 1)], |_, _| ());
        println!("| {} | {:.2} | {:.1} | {:.1} |", few.name, times[0], times[1], times[1] / times[0]);
    }
}

pub fn sleep() {
    let mut lab = Lab::new(&scenes::pile(10_000).with_sleep(true), 1);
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

pub fn accurate(course: Course) {
    let fast = scenes::pile(2_000);
    let accurate = Setup { settings: Preset::Accurate.into(), ..fast.clone() }.with_sleep(false);
    let times = course.race(|| vec![lab(&fast, 1), lab(&accurate, 1)], |_, _| ());
    println!("| Scene | `fast`, ms | `accurate`, ms |\n|---|--:|--:|");
    println!("| {}, {} | {:.2} | {:.2} |", fast.name, fast.moving_count(), times[0], times[1]);
}
