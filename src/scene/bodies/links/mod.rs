//! `[[link]]`. Each kind of link has a file with its properties and its ways.

mod drum;
mod file;
mod hinge;
mod kinds;
mod link_type;
mod pulley;
mod rail;
mod rod;
mod rope;
mod slider;
mod spring;
mod weld;

pub(super) use file::{Directory, keys};
pub(crate) use file::{NamedLink, check};
pub(crate) use hinge::BY_ARROWS;
pub(crate) use kinds::type_of;
pub(crate) use link_type::{BREAKING, Hold};
