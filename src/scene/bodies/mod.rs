//! Rigid bodies in a scene file.

#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports, reason = "only the window edits"))]

pub(crate) mod body;
mod contents;
mod in_world;
pub(crate) mod links;
pub(crate) mod materials;
mod pairs;
pub(crate) mod parts;
pub(crate) mod pour;
mod poured;
pub(crate) mod rules;
pub(crate) mod solver;
pub(crate) mod wedge;
pub(crate) mod world;

pub(crate) use contents::{BodiesScene, MAX_LINKS};
