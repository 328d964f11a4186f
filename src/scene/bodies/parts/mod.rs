//! `[[track]]`, `[[fluid]]`, `[[force]]`, `[[drive]]`, `[[marker]]`, `[[event]]` and `[[label]]`.

mod drive;
mod file;
mod rows;

pub(crate) use file::{MAX_PARTS, NamedPart, kind_of};
pub(in crate::scene) use file::{Names, tables};
pub(crate) use rows::{LABEL_AT, TRACK_POINTS};
