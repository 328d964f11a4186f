//! Sets a scene's predictions against its recording.

mod comparison;
pub(crate) mod derived;
pub(crate) mod histogram;
mod setup;
#[cfg(test)]
mod tests;
mod trial;

pub(crate) use comparison::{Comparison, NoComparison, percent, quotient};
pub(crate) use setup::{Part, Setup, Theory, variable};
pub(crate) use trial::{Trial, Verdict};
