//! Words in the scene.

use bevy::{math::DVec2, prelude::*};

use crate::physics::Id;

/// Words that the window writes on the scene. They do nothing to it.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Id)]
#[non_exhaustive]
pub struct TextLabel {
    /// Plain text.
    pub text: String,
    /// The body that it travels with, and is despawned with.
    pub body: Option<Id>,
    /// Its middle: in that body's frame, or else a world point.
    pub at: DVec2,
    /// Red, green and blue, in place of the colour of the window's text.
    pub colour: Option<[u8; 3]>,
}

impl TextLabel {
    /// At a world point.
    pub fn new(text: &str, at: DVec2) -> Self {
        Self { text: text.to_owned(), body: None, at, colour: None }
    }
}
