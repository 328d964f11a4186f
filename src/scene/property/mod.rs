//! The table of properties. A row says all that there is to say about one value of a scene, and the file reader and
//! writer, `--set`, the edits and the inspector all go through it.
//!
//! The rows stand beside the rest of their part of the file: `bodies/body.rs`, `ship/craft.rs` and so on.

#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports, reason = "a row says how the window shows it"))]

mod file;
mod row;
mod value;

pub(crate) use file::{Context, keys, read, read_table, write, write_all};
pub(crate) use row::{Access, Properties, Property, Range, Role, check, field};
pub(crate) use value::{Stored, Value, Word, words};
