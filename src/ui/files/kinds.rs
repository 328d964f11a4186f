//! The kinds of file that the lab reads and writes.

use std::path::Path;

use crate::text::{Phrase, t};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::ui) struct FileKind {
    /// What such files are called.
    pub(super) name: Phrase,
    /// The first is the one that is written.
    pub(super) endings: &'static [&'static str],
}

impl FileKind {
    pub(in crate::ui) const SCENE: Self = Self { name: t!("files-type-scenes"), endings: &["toml"] };
    pub(in crate::ui) const CSV: Self = Self { name: t!("files-type-tables"), endings: &["csv"] };
    pub(super) const ANY_TABLE: Self = Self { endings: &["csv", "tsv", "txt", "dat"], ..Self::CSV };
    pub(super) const PNG: Self = Self { name: t!("files-type-pictures"), endings: &["png"] };
    pub(super) const SVG: Self = Self { endings: &["svg"], ..Self::PNG };
    pub(super) const GIF: Self = Self { endings: &["gif"], ..Self::PNG };
    pub(super) const HTML: Self = Self { name: t!("files-type-pages"), endings: &["html"] };
}

pub(super) fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|given| endings.iter().any(|ending| given.eq_ignore_ascii_case(ending)))
}
