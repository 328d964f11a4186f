//! The bodies as the solver and the forces see them.

mod fat_aabb;
mod ledger;
mod motion;
mod properties;
mod slots;

pub use fat_aabb::{FatAabb, swept_aabb};
pub use ledger::{Impulses, Ledger};
pub use motion::{LastChange, Motion};
pub use properties::BodyProperties;
pub use slots::{BodyRecord, Store};
