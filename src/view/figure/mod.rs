//! A graph apart from any screen, and its drawing for paper.

mod content;
mod layout;
mod raster;
mod svg;
#[cfg(test)]
mod tests;

pub(crate) use content::{Axis, Figure, Style, Trace, round_step};
pub(crate) use svg::escaped;
