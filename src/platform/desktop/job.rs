//! Work that is done on another thread.

use bevy::tasks::{IoTaskPool, Task, block_on, futures::check_ready};

pub(crate) struct Job<T>(Task<T>);

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(IoTaskPool::get().spawn(async move { work() }))
    }

    /// Once it has given its outcome, it must not be asked again.
    pub(crate) fn outcome(&mut self, waits: bool) -> Option<T> {
        if waits { Some(block_on(&mut self.0)) } else { check_ready(&mut self.0) }
    }
}
