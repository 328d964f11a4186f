//! The tables of quantities of rigid bodies, links, parts, pairs and the whole scene.

mod body;
mod fields;
mod link;
mod owners;
mod pair;
mod part;
mod totals;

pub(crate) use body::BodyView;
pub(crate) use link::{LinkView, swing};
pub(crate) use owners::{read, table, value};
pub(crate) use totals::Totals;
