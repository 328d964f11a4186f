//! What the tools are set to.

use bevy::prelude::*;

use super::tool::Tool;
use crate::physics::bodies::Material;

/// The choices that outlast a click, and are no part of the scene.
#[derive(Resource, Clone, Copy)]
pub(super) struct Bench {
    pub(super) tool: Tool,
    pub(super) snap: bool,
    /// Whether the view keeps the selected body in its middle.
    pub(super) follows: bool,
    /// Whether what is placed catches on what is near.
    pub(super) has_magnet: bool,
    /// Set until the box of a new label has the focus.
    pub(super) awaits_words: bool,
    /// Of the next body.
    pub(super) material: Material,
    /// Of the next ball, in m.
    pub(super) radius: f64,
    pub(super) pour_count: u32,
    pub(super) pour_seed: u32,
}

impl Default for Bench {
    fn default() -> Self {
        Self {
            tool: Tool::Ball,
            snap: false,
            follows: false,
            has_magnet: true,
            awaits_words: false,
            material: Material::WOOD,
            radius: 0.25,
            pour_count: 40,
            pour_seed: 1,
        }
    }
}

/// A value with two significant digits, for sizes and strengths that a tool chooses.
pub(super) fn tidy(value: f64) -> f64 {
    format!("{value:.1e}").parse().unwrap_or(value)
}
