//! The ship in a scene file.

#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports, reason = "only the window edits"))]

pub(crate) mod burn;
mod contents;
pub(crate) mod craft;
pub(crate) mod goal;
pub(crate) mod space;

pub(crate) use contents::{ShipScene, check};
