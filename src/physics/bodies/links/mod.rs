//! Links. Each is one or more [`Constraint`](constraint::Constraint)s, which have a file each and are listed in
//! `equations.rs`. A drive and a table's friction are constraints too.

mod constraint;
mod distance;
mod drum;
mod equations;
mod hinge;
mod kind;
mod link;
mod misfit;
mod path;
mod pulley;
mod rail;
mod rod;
mod rope;
mod row;
mod slider;
mod spring;
mod stops;
mod table;
mod torsion;
mod weld;

pub use constraint::{Attachment, Demand, LinkProperties, Pose, Reading, Rule};
pub use equations::AnyConstraint;
pub use hinge::Motor;
pub use kind::LinkKind;
pub(super) use link::EndFinder;
pub use link::{Anchor, Link, LinkState, plugin};
pub use path::Path;
pub use rail::Rail;
pub use rod::Rod;
pub use rope::Rope;
pub use row::{Row, RowKind};
pub use spring::{Spring, unresolved};
pub use table::Table;
pub use torsion::Torsion;
pub use weld::Weld;
