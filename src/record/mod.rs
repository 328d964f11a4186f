//! What is done to a simulation and what is read from it: edits, history, measurements and tables.

pub(crate) mod edit;
pub(crate) mod table;
