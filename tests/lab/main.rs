//! Tests of the library and the program, in one binary so that Bevy is linked once.

#![allow(clippy::disallowed_methods, reason = "theory may use the system's functions")]

mod bodies;
mod cloth;
mod course;
mod experiments;
mod files;
mod imports;
mod library;
mod ship;
