//! What a page does without: folders, files that change, and other threads.

use std::path::{Path, PathBuf};

use bevy::prelude::Entity;

use crate::platform::{paths::Entry, waker::Waker};

pub(crate) fn list(_folder: &Path) -> impl Iterator<Item = Entry> {
    std::iter::empty()
}

pub(crate) fn current_folder() -> PathBuf {
    PathBuf::new()
}

pub(crate) fn absolute(path: &Path) -> PathBuf {
    path.to_owned()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stamp {}

pub(crate) fn stamp(_path: &Path) -> Option<Stamp> {
    None
}

pub(crate) struct Watch;

impl Watch {
    pub(crate) fn new(_path: PathBuf, _known: Option<Stamp>, _waker: Waker) -> Self {
        Self
    }

    pub(crate) fn take_change(&self) -> bool {
        false
    }
}

/// The browser itself gives a hidden tab no frames.
pub(crate) fn is_minimised(_window: Entity) -> bool {
    false
}

/// Work that is done at once.
pub(crate) struct Job<T>(Option<T>);

impl<T> Job<T> {
    pub(crate) fn start(work: impl FnOnce() -> T) -> Self {
        Self(Some(work()))
    }

    pub(crate) fn outcome(&mut self, _waits: bool) -> Option<T> {
        self.0.take()
    }
}
