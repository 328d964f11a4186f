//! What is done to the ship and what is read from it.

mod edit;
mod probe;

pub(crate) use edit::ShipEdit;
pub(super) use probe::PROBE;
