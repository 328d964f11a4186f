//! What can be read from a simulation: one table of quantities for each kind of subject.
//!
//! Plots, predictions, CSV files and the names in formulas all come from these tables. A new quantity is a row in one
//! of them, and its label in `assets/locales/*/measure.ftl`.

mod body;
mod cloth;
mod common;
mod link;
mod parameters;
mod read;
mod row;
mod ship;
pub(crate) mod speeds;
#[cfg(test)]
mod tests;
mod totals;

pub(super) use body::BodyView;
pub(super) use cloth::VertexView;
pub(super) use link::LinkView;
pub(crate) use link::swing;
pub(crate) use parameters::{Parameter, parameters};
pub(crate) use read::{each_value, plotted, plotted_values};
pub(crate) use row::Quantity;
pub(super) use row::{Row, columns};
pub(super) use ship::ShipView;
