//! What makes a scene a laboratory lesson: its tables of results, and its assignment.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports, reason = "only the window holds a lesson"))]

mod assignment;
mod chance;
mod file;
mod results;
pub(super) mod seal;

pub(crate) use assignment::{Assignment, Choice, Instrument, Question, Student};
pub(crate) use chance::Chance;
pub(crate) use file::Lesson;
pub(crate) use results::{Column, DataTable, FitChoice, MOST_COLUMNS, MOST_ROWS, MOST_TABLES, Source};
