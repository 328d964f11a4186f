//! Runs that are made for their numbers alone: one row of a table, a sweep, a search, and an assignment's key.

mod crossing;
mod gauge;
pub(crate) mod key;
mod measurement;
mod seek;
mod statistic;
mod sweep;
#[cfg(test)]
mod tests;
mod workers;

pub(crate) use gauge::Gauge;
pub(crate) use measurement::{Measurement, Outcome};
pub(crate) use seek::{Found, Goal, Seek};
pub(crate) use statistic::STATISTICS;
pub(crate) use sweep::{MOST_RUNS, Plan, Run, evenly};
pub(crate) use workers::{Task, Workers};
