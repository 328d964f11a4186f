//! Least squares: the parameters with which a formula comes nearest to some data, and their standard errors.

mod fitted;
mod model;
mod ready;
mod solve;
#[cfg(test)]
mod tests;

pub(crate) use fitted::{Estimate, Fit, guesses};
pub(crate) use ready::READY;
pub(crate) use solve::FitError;
