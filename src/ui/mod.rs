//! The window: panels, tools and input.

mod bodies;
mod cloth;
mod embedded;
mod energy;
mod files;
mod frame;
mod graphs;
#[cfg(test)]
mod harness;
mod input;
mod keys;
mod lab;
mod language;
mod launch;
mod lesson;
mod navigate;
mod parameters;
mod pictures;
mod plots;
mod screenshot;
mod ship;
mod theme;
mod timeline;
mod widgets;
mod worksheet;

pub(crate) use launch::*;
