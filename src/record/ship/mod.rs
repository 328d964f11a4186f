//! What is done to the ship and what is read from it.

#[cfg(feature = "gui")]
mod edit;
mod probe;

#[cfg(feature = "gui")]
pub(crate) use edit::ShipEdit;
pub(super) use probe::PROBE;
