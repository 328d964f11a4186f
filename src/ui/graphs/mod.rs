//! What the plots of a run and the graph of a table share.

pub(super) mod axes;
pub(super) mod fitting;
pub(super) mod traces;
