//! Notices that another program has written a file.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, SystemTime},
};

use crate::platform::waker::Waker;

const INTERVAL: Duration = Duration::from_millis(500);

/// Changes when a file is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stamp {
    modified: SystemTime,
    bytes: u64,
}

pub(crate) fn stamp(path: &Path) -> Option<Stamp> {
    let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some(Stamp { modified: file.modified().ok()?, bytes: file.len() })
}

/// Looks at a file for as long as it lives, on a thread of its own, so that the window can rest meanwhile.
pub(crate) struct Watch {
    has_changed: Arc<AtomicBool>,
}

impl Watch {
    pub(crate) fn new(path: PathBuf, mut known: Option<Stamp>, waker: Waker) -> Self {
        let has_changed = Arc::new(AtomicBool::new(false));
        let flag = Arc::downgrade(&has_changed);
        // Without the thread there is no offer to reload. Saving looks for itself.
        _ = thread::Builder::new().spawn(move || {
            while let Some(has_changed) = flag.upgrade() {
                let now = stamp(&path);
                if std::mem::replace(&mut known, now) != now {
                    has_changed.store(true, Ordering::Release);
                    waker.wake();
                }
                thread::sleep(INTERVAL);
            }
        });
        Self { has_changed }
    }

    /// Whether the file has changed since the last call.
    pub(crate) fn take_change(&self) -> bool {
        self.has_changed.swap(false, Ordering::Acquire)
    }
}
