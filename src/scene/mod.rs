//! Scene files: reading, checking, spawning and saving them, and the built-in catalogue.

pub(crate) mod rules;
