//! Reads a table of numbers as spreadsheets, Tracker and phyphox save it.

mod cell;
mod error;
mod heading;
mod lines;
mod read;
#[cfg(test)]
mod tests;

pub(crate) use cell::DecimalSign;
pub(crate) use heading::size_in;
pub(crate) use read::{Imported, MOST_BYTES};
