//! Times engines side by side.

use std::time::Instant;

use crate::{
    engines::{Engine, STEP},
    setup::Setup,
};

/// The steps of one lap. Engines take turns lap by lap, so that a slow minute of the machine hits all alike.
pub const LAP: usize = 60;

#[derive(Clone, Copy)]
pub struct Course {
    steps: usize,
    /// Each lap counts with its fastest time in this many runs.
    runs: usize,
}

/// The mean time of the next steps, in ms.
pub fn time(engine: &mut dyn Engine, steps: usize) -> f64 {
    let started = Instant::now();
    (0..steps).for_each(|_| engine.step());
    started.elapsed().as_secs_f64() * 1e3 / steps as f64
}

/// The first pool of workers takes in the thread that starts it for good, so each run gets a new one.
pub fn on_new_thread<R: Send>(run: impl FnOnce() -> R + Send) -> R {
    std::thread::scope(|scope| scope.spawn(run).join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

impl Course {
    pub fn of(setup: &Setup, runs: usize) -> Self {
        Self { steps: ((setup.seconds / STEP).round() as usize).max(1), runs: runs.max(1) }
    }

    /// The mean time of a step in ms, for each of the engines that `start` gives. In the first run, `look` sees each
    /// after every lap, outside the timing.
    pub fn race(
        self,
        start: impl Fn() -> Vec<Box<dyn Engine>> + Sync,
        mut look: impl FnMut(usize, &mut dyn Engine) + Send,
    ) -> Vec<f64> {
        let laps: Vec<usize> = (0..self.steps).step_by(LAP).map(|done| LAP.min(self.steps - done)).collect();
        let mut fastest = Vec::new();
        for run in 0..self.runs {
            let go_round = || {
                let mut engines = start();
                fastest.resize(engines.len(), vec![f64::INFINITY; laps.len()]);
                for (lap, steps) in laps.iter().enumerate() {
                    for (index, engine) in engines.iter_mut().enumerate() {
                        fastest[index][lap] = fastest[index][lap].min(time(&mut **engine, *steps) * *steps as f64);
                        if run == 0 {
                            look(index, &mut **engine);
                        }
                    }
                }
            };
            on_new_thread(go_round);
        }
        fastest.iter().map(|laps| laps.iter().sum::<f64>() / self.steps as f64).collect()
    }
}
