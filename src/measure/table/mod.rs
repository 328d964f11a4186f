//! CSV tables of a running scene.

mod coming;
mod measures;
mod sampler;
mod writer;

pub(crate) use coming::with_coming_forces;
pub(crate) use measures::Measure;
pub(crate) use sampler::Sampler;
pub(crate) use writer::{Dialect, TableWriter};
