//! The cloth in a scene file.

#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports, reason = "only the window edits"))]

mod contents;
mod motion;
pub(crate) mod obstacle;
pub(crate) mod rules;
pub(crate) mod settings;
pub(crate) mod wind;

pub(crate) use contents::{ClothScene, LoadedSettings, check};
