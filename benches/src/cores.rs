//! How soon two cores answer each other. What a second thread gains depends on it, and in a virtual machine it may change
//! at any time.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::{Duration, Instant},
};

const DURATION: Duration = Duration::from_millis(50);
/// The clock is read once in so many looks for the answer.
const LOOKS: usize = 10_000;

/// The mean time in which a flag goes to another thread and back, in ns.
pub fn round_trip() -> f64 {
    let (is_away, started) = (AtomicBool::new(false), Instant::now());
    let pass_on = |own: bool| {
        let mut passes = 0_u32;
        while started.elapsed() < DURATION {
            for _ in (0..LOOKS).filter(|_| is_away.load(Relaxed) == own) {
                is_away.store(!own, Relaxed);
                passes += 1;
            }
        }
        passes
    };
    let trips = std::thread::scope(|scope| {
        scope.spawn(|| pass_on(true));
        pass_on(false)
    });
    DURATION.as_secs_f64() * 1e9 / f64::from(trips)
}
