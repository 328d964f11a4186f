//! The window: panels, tools and input.

mod bodies;
mod cloth;
mod embedded;
mod files;
mod frame;
#[cfg(test)]
mod harness;
mod input;
mod keys;
mod lab;
mod language;
mod launch;
mod navigate;
mod parameters;
mod plots;
mod screenshot;
mod ship;
mod theme;
mod timeline;
mod widgets;

pub(crate) use launch::*;
