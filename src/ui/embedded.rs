//! The lab inside another page.

use bevy::prelude::Resource;

/// Present when only the scene, its sliders, its plots and play are shown, and nothing is kept.
#[derive(Resource)]
#[cfg_attr(not(any(test, target_family = "wasm")), allow(dead_code, reason = "only a page is embedded"))]
pub(super) struct Embedded;
