//! Tables of results: their formulas, their import and their fits.

pub(crate) mod fit;
pub(crate) mod import;
mod numbers;

pub(crate) use numbers::{Named, evaluate, numbers};
