//! The components of a link between two bodies, or between a body and the world.

use bevy::{math::DVec2, prelude::*};

use super::kind::LinkKind;
use crate::physics::{
    Id,
    bodies::{body::Body, settings::Grab},
};

pub fn plugin(app: &mut App) {
    app.add_observer(measure_new_link).add_observer(release_removed_body);
}

/// A link, on an entity of its own. It is despawned with either of its bodies.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Id, LinkState)]
#[non_exhaustive]
pub struct Link {
    /// What it does.
    pub kind: LinkKind,
    /// One end.
    pub a: Anchor,
    /// The other end.
    pub b: Anchor,
}

impl Link {
    /// A link between two anchors.
    pub fn new(kind: LinkKind, a: Anchor, b: Anchor) -> Self {
        Self { kind, a, b }
    }

    /// Its length when its ends are at these world points; for a pulley, that of both hanging parts.
    pub fn span(&self, a: DVec2, b: DVec2) -> f64 {
        self.kind.with(|constraint| constraint.span(a, b))
    }

    /// The energy that it stores at this [`Self::span`], in J.
    pub fn energy(&self, span: f64) -> f64 {
        self.kind.with(|constraint| constraint.energy(span))
    }
}

/// Where a link is attached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor {
    /// The body; `None` is the world.
    pub body: Option<Entity>,
    /// A point in that body's frame, or a world point.
    pub at: DVec2,
}

impl Anchor {
    /// A point in a body's frame.
    pub fn on(body: Entity, at: DVec2) -> Self {
        Self { body: Some(body), at }
    }

    /// A fixed point.
    pub fn world(at: DVec2) -> Self {
        Self { body: None, at }
    }

    /// Where it is now.
    pub fn point(&self, world: &World) -> DVec2 {
        self.body.and_then(|body| world.get::<Body>(body)).map_or(self.at, |body| body.to_world(self.at))
    }
}

/// What a link did in the last step.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LinkState {
    /// [`Link::span`] at the end of the step, in m.
    pub length: f64,
    /// The mean pull in N, negative for a push. For a hinge, the size of the force on its pin.
    pub tension: f64,
    /// The energy stored in a spring, in J.
    pub energy: f64,
    /// The mean torque of a motor on the first body, in N·m.
    pub torque: f64,
}

impl LinkState {
    /// Takes the length and the energy from where the link's bodies are now.
    pub(in crate::physics::bodies) fn measure(&mut self, link: &Link, bodies: &Query<&Body>) {
        let point =
            |end: Anchor| end.body.and_then(|body| bodies.get(body).ok()).map_or(end.at, |body| body.to_world(end.at));
        self.length = link.span(point(link.a), point(link.b));
        self.energy = link.energy(self.length);
    }
}

fn measure_new_link(inserted: On<Insert, Link>, mut links: Query<(&Link, &mut LinkState)>, bodies: Query<&Body>) {
    if let Ok((link, mut state)) = links.get_mut(inserted.entity) {
        state.measure(link, &bodies);
    }
}

fn release_removed_body(
    removed: On<Remove, Body>,
    links: Query<(Entity, &Link)>,
    mut grab: ResMut<Grab>,
    mut commands: Commands,
) {
    let body = Some(removed.entity);
    for (entity, _) in links.iter().filter(|(_, link)| link.a.body == body || link.b.body == body) {
        commands.entity(entity).try_despawn();
    }
    if grab.0.map(|grip| grip.body) == body {
        grab.0 = None;
    }
}
