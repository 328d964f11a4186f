//! Does long work a step at a time: on other threads where there are any, and else in slices of a frame.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use bevy::platform::time::Instant;

pub(crate) trait Task: Send + Sync + 'static {
    type Output: Send;

    /// Does a little, and gives the output once it is done.
    fn advance(&mut self) -> Option<Self::Output>;

    /// From 0 to 1.
    fn progress(&self) -> f32;
}

/// Dropping them cancels what is left.
pub(crate) struct Workers<T: Task> {
    shared: Arc<Shared<T>>,
    has_threads: bool,
    taken: usize,
}

struct Shared<T: Task> {
    waiting: Mutex<VecDeque<(usize, T)>>,
    done: Mutex<BTreeMap<usize, T::Output>>,
    /// The bits of each task's progress.
    progress: Vec<AtomicU32>,
    is_cancelled: AtomicBool,
}

fn lock<V>(mutex: &Mutex<V>) -> MutexGuard<'_, V> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<T: Task> Shared<T> {
    fn work_while(&self, may_go_on: impl Fn() -> bool) {
        while let Some((index, mut task)) = self.next_task() {
            let output = loop {
                if !may_go_on() {
                    return lock(&self.waiting).push_front((index, task));
                } else if let Some(output) = task.advance() {
                    break output;
                }
                self.progress[index].store(task.progress().to_bits(), Relaxed);
            };
            self.progress[index].store(1_f32.to_bits(), Relaxed);
            lock(&self.done).insert(index, output);
        }
    }

    fn next_task(&self) -> Option<(usize, T)> {
        lock(&self.waiting).pop_front()
    }
}

impl<T: Task> Workers<T> {
    /// Without a number of threads, it takes one for each core.
    pub(crate) fn start(tasks: impl IntoIterator<Item = T>, threads: Option<usize>) -> Self {
        let waiting: VecDeque<_> = tasks.into_iter().enumerate().collect();
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let threads = threads.unwrap_or_else(cores).min(waiting.len());
        let shared = Arc::new(Shared {
            progress: waiting.iter().map(|_| AtomicU32::new(0)).collect(),
            waiting: Mutex::new(waiting),
            done: Mutex::default(),
            is_cancelled: AtomicBool::new(false),
        });
        let spawn = |_: &usize| {
            let shared = shared.clone();
            thread::Builder::new().spawn(move || shared.work_while(|| !shared.is_cancelled.load(Relaxed))).is_ok()
        };
        Self { has_threads: (0..threads).filter(spawn).count() > 0, shared, taken: 0 }
    }

    /// Where no thread could be started, as in a browser, this is when the work is done.
    pub(crate) fn lend_time(&self, slice: Duration) {
        if !self.has_threads {
            let began = Instant::now();
            self.shared.work_while(|| began.elapsed() < slice);
        }
    }

    /// The outputs come in the order of the tasks, each with its index.
    pub(crate) fn take_next(&mut self) -> Option<(usize, T::Output)> {
        lock(&self.shared.done).remove_entry(&self.taken).inspect(|_| self.taken += 1)
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.taken == self.shared.progress.len()
    }

    pub(crate) fn progress(&self) -> f32 {
        let shares = self.shared.progress.iter().map(|share| f32::from_bits(share.load(Relaxed)));
        shares.sum::<f32>() / self.shared.progress.len().max(1) as f32
    }
}

impl<T: Task> Drop for Workers<T> {
    fn drop(&mut self) {
        self.shared.is_cancelled.store(true, Relaxed);
    }
}
