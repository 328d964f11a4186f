//! Bodies between two steps.

use bevy::{ecs::system::SystemParam, math::DVec2, prelude::*};

use crate::physics::{
    Playback,
    bodies::{Anchor, Body, PreviousPose, Shape},
};

/// Where bodies are drawn in this frame.
#[derive(SystemParam)]
pub(super) struct Poses<'w, 's> {
    bodies: Query<'w, 's, (&'static Body, &'static PreviousPose)>,
    playback: Res<'w, Playback>,
}

impl Poses<'_, '_> {
    pub(super) fn get(&self, entity: Entity) -> Option<(&Shape, DVec2, f64)> {
        let (body, previous) = self.bodies.get(entity).ok()?;
        let (position, angle) = previous.blend(body, self.playback.blend());
        Some((&body.shape, position, angle))
    }

    pub(super) fn angle(&self, anchor: Anchor) -> f64 {
        anchor.body.and_then(|body| self.get(body)).map_or(0.0, |(.., angle)| angle)
    }

    pub(super) fn point(&self, anchor: Anchor) -> DVec2 {
        let pose = anchor.body.and_then(|body| self.get(body));
        pose.map_or(anchor.at, |(_, position, angle)| position + DVec2::from_angle(angle).rotate(anchor.at))
    }
}
