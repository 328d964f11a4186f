//! A point of a body that can be measured.

use bevy::{math::DVec2, prelude::*};

use crate::physics::Id;

/// A massless point on a body. It is despawned with that body.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Id)]
#[non_exhaustive]
pub struct Marker {
    /// What it is on.
    pub body: Id,
    /// In that body's frame.
    pub at: DVec2,
}

impl Marker {
    /// At a point in a body's frame.
    pub fn new(body: Id, at: DVec2) -> Self {
        Self { body, at }
    }
}
