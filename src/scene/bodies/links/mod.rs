//! `[[link]]`. Each kind of link has a file with its properties and its ways.

mod file;
mod hinge;
mod kinds;
mod link_type;
mod pulley;
mod rod;
mod rope;
mod spring;

pub(super) use file::{Directory, keys};
pub(crate) use file::{NamedLink, check};
pub(crate) use kinds::type_of;
pub(crate) use link_type::Hold;
