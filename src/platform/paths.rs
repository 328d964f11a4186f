//! What hosts tell of paths, and how they are asked for one.

#![cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window asks for a path"))]

use std::path::{Path, PathBuf};

use crate::text::Phrase;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PathKind {
    Nothing,
    File,
    Folder,
    /// A pipe, a terminal or the like, which has no contents to lose.
    Device,
}

/// A line of a folder's listing.
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) is_folder: bool,
}

pub(crate) struct DialogRequest<'a> {
    pub(crate) title: Phrase,
    /// What files with these endings are called.
    pub(crate) file_type: Phrase,
    pub(crate) endings: &'static [&'static str],
    pub(crate) folder: &'a Path,
    /// The name to offer for a file that is to be written; `None` for one to be read.
    pub(crate) name: Option<&'a str>,
}

/// How a dialog ended.
pub(crate) enum Choice {
    /// If the file exists and is to be written, the user has agreed to that.
    File(PathBuf),
    Cancelled,
    /// It may have been cancelled, or never have been seen.
    Unknown,
}
