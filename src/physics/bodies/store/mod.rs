//! The bodies as the solver and the forces see them.

mod account;
mod fat_aabb;
mod ledger;
mod motion;
mod properties;
mod push;
mod slots;

pub use account::{Account, ByCause, Cause, DirectEntries};
pub use fat_aabb::{FatAabb, Outlook, swept_aabb};
pub use ledger::Ledger;
pub use motion::{LastChange, Motion};
pub use properties::BodyProperties;
pub use push::{Effect, Push};
pub use slots::{BodyRecord, Store};
