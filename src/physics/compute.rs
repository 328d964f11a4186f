//! The threads and vector instructions that the solvers use. Neither changes a result.

use std::sync::OnceLock;

use bevy::prelude::*;
use fearless_simd::Level;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// How much of the processor the solvers use. The default is all cores and the widest vectors.
#[derive(Resource)]
pub struct Compute {
    threads: usize,
    simd: Level,
    /// Started on first use: a small scene never needs it.
    pool: OnceLock<Option<ThreadPool>>,
}

impl Default for Compute {
    fn default() -> Self {
        Self::with_threads(std::thread::available_parallelism().map_or(1, usize::from))
    }
}

impl Compute {
    /// The most worker threads that can be asked for.
    pub const MAX_THREADS: usize = 256;

    /// Uses this many threads, within 1 and [`Self::MAX_THREADS`].
    pub fn with_threads(threads: usize) -> Self {
        Self { threads: threads.clamp(1, Self::MAX_THREADS), simd: Level::new(), pool: OnceLock::new() }
    }

    /// Keeps to the vector instructions that every processor of this architecture has.
    pub fn with_baseline_simd(self) -> Self {
        Self { simd: Level::baseline(), ..self }
    }

    pub(crate) fn simd(&self) -> Level {
        self.simd
    }

    /// The workers, unless there is one thread or the platform has none.
    pub(crate) fn pool(&self) -> Option<&ThreadPool> {
        let builder = || ThreadPoolBuilder::new().num_threads(self.threads);
        // The calling thread is one of them if it can be: it need not sleep and wake, and its tiles stay in its cache.
        let start = || builder().use_current_thread().build().or_else(|_| builder().build()).ok();
        self.pool.get_or_init(|| (self.threads > 1).then(start).flatten()).as_ref()
    }
}
