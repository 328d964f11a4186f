//! What is done to the ship and what is read from it.

#[cfg(any(feature = "gui", test))]
mod edit;
mod probe;

#[cfg(any(feature = "gui", test))]
pub(crate) use edit::ShipEdit;
pub(super) use probe::PROBE;
