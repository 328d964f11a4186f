//! Links. Each kind is a [`Constraint`](constraint::Constraint) in a file of its own, listed in `kind.rs`.

mod constraint;
mod distance;
mod hinge;
mod kind;
mod link;
mod misfit;
mod pulley;
mod rod;
mod rope;
mod row;
mod spring;

pub use constraint::{Attachment, Demand, LinkProperties, Reading, Rule};
pub use hinge::Motor;
pub use kind::LinkKind;
pub use link::{Anchor, Link, LinkState, plugin};
pub use row::{Row, RowKind};
