//! What can be read from a simulation: one table of quantities for each kind of subject.
//!
//! Plots, predictions, CSV files and the names in formulas all come from these tables. Those of rigid bodies stand in
//! `physics/bodies/quantities`. A new quantity is a row in one of them, and its label in `assets/locales/*/measure.ftl`.

mod cloth;
mod parameters;
mod read;
mod ship;
pub(crate) mod speeds;
#[cfg(test)]
mod tests;

pub(super) use cloth::VertexView;
pub(crate) use parameters::{Parameter, parameters};
pub(crate) use read::{blurred, each_value, energies, plotted, plotted_values, readable, swing};
pub(super) use ship::ShipView;

pub(crate) use crate::physics::quantity::row::Quantity;
