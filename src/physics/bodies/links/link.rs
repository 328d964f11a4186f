//! The components of a link between two bodies, or between a body and the world.

use bevy::{
    math::{DVec2, DVec3},
    prelude::*,
};

use super::{constraint::Pose, kind::LinkKind, torsion::Torsion};
use crate::{
    math,
    physics::{
        Id,
        bodies::{body::Body, parts::Track, settings::Grab},
    },
};

pub fn plugin(app: &mut App) {
    app.add_observer(measure_new_link).add_observer(release_removed_body).add_observer(release_removed_track);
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
    /// It breaks before its force passes this, in N.
    pub break_force: Option<f64>,
    /// It has broken or an event has removed it, and it holds nothing.
    pub is_broken: bool,
    /// For a hinge.
    pub torsion: Torsion,
    /// It is a weld between two pieces of one outline. The window shows those as one body; the solver takes no notice.
    pub is_seam: bool,
}

impl Link {
    /// A link between two anchors.
    pub fn new(kind: LinkKind, a: Anchor, b: Anchor) -> Self {
        Self { kind, a, b, break_force: None, is_broken: false, torsion: Torsion::default(), is_seam: false }
    }

    /// Welds a body to another, or to the world, as they stand.
    pub fn weld(a: (Entity, &Body), b: Option<(Entity, &Body)>) -> Self {
        let angle = a.1.angle - b.map_or(0.0, |(_, body)| body.angle);
        let at = b.map_or(a.1.position, |(_, body)| body.to_local(a.1.position));
        Self::new(LinkKind::Weld { angle }, Anchor::on(a.0, DVec2::ZERO), Anchor { body: b.map(|b| b.0), at })
    }

    /// A taut rope that is wound round a body's centre, from an anchor that is now at the world point `from`.
    pub fn drum(a: (Entity, &Body), radius: f64, clockwise: bool, (b, from): (Anchor, DVec2)) -> Self {
        let kind = LinkKind::Drum { radius, clockwise, length: 0.0, angle: 0.0, heading: 0.0 };
        let link = Self::new(kind, Anchor::on(a.0, DVec2::ZERO), b);
        link.wound_at([a.1.position, from], a.1.angle, Some(link.span(a.1.position, from)))
    }

    /// Its length when its ends are at these world points: for a pulley, that of both hanging parts, and for a drum,
    /// that of the straight part of its rope. A rail has none.
    #[inline]
    pub fn span(&self, a: DVec2, b: DVec2) -> f64 {
        if let LinkKind::Pulley { a_over, b_over, .. } = self.kind {
            return a.distance(a_over) + b.distance(b_over);
        }
        let straight = self.drum_rope(a, b).unwrap_or(a - b).length();
        if matches!(self.kind, LinkKind::Rail { .. }) { 0.0 } else { straight }
    }

    /// The energy that a spring stores at this [`Self::span`], in J.
    pub fn energy(&self, span: f64) -> f64 {
        let LinkKind::Spring { length, stiffness, .. } = self.kind else { return 0.0 };
        if self.is_broken { 0.0 } else { stiffness * (span - length).powi(2) / 2.0 }
    }

    /// That, or the energy of a hinge's spring when the first body is at this angle against the second.
    pub(crate) fn stored_energy(&self, span: f64, angle: f64) -> f64 {
        let is_twisted = matches!(self.kind, LinkKind::Hinge { .. }) && !self.is_broken;
        let Torsion { stiffness, rest_angle, .. } = self.torsion;
        if is_twisted { stiffness * (angle - rest_angle).powi(2) / 2.0 } else { self.energy(span) }
    }

    /// The way from a drum's second end to where its rope meets it.
    pub(crate) fn drum_rope(&self, a: DVec2, b: DVec2) -> Option<DVec2> {
        Some(self.kind.drum()?.rope(a - b))
    }

    /// How far a drum's rope has swung from its heading.
    pub(in crate::physics::bodies) fn swung(&self, a: DVec2, b: DVec2) -> Option<f64> {
        Some(self.kind.drum()?.swung(a - b))
    }

    /// The same link with another id for its track, if it has one.
    pub(crate) fn renumbered(mut self, other: impl Fn(Id) -> Id) -> Self {
        if let LinkKind::Rail { track } = &mut self.kind {
            *track = other(*track);
        }
        self
    }

    /// The same link at ease with its ends at these points and its bodies at these angles. A drum keeps its free rope.
    pub(crate) fn at_ease(mut self, [(a, a_angle), (b, b_angle)]: [(DVec2, f64); 2]) -> Self {
        match &mut self.kind {
            LinkKind::Weld { angle } | LinkKind::Slider { angle, .. } => *angle = a_angle - b_angle,
            LinkKind::Hinge { .. } => self.torsion.rest_angle = a_angle - b_angle,
            &mut LinkKind::Drum { length, .. } => return self.wound_at([a, b], a_angle, Some(length)),
            LinkKind::Rod { .. }
            | LinkKind::Rope { .. }
            | LinkKind::Spring { .. }
            | LinkKind::Pulley { .. }
            | LinkKind::Rail { .. } => {}
        }
        self
    }

    /// A drum described as it is with its ends at these points and its body at this angle, with so much `free` rope or
    /// else with what it has. Any other link stays as it is.
    pub(crate) fn wound_at(mut self, [a, b]: [DVec2; 2], turned: f64, free: Option<f64>) -> Self {
        if let (Some(drum), LinkKind::Drum { length, angle, heading, .. }) = (self.kind.drum(), &mut self.kind) {
            *length = free.unwrap_or_else(|| drum.free_length(a - b, turned).max(0.0));
            (*angle, *heading) = (turned, math::angle_of(drum.direction(a - b)));
        }
        self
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

    /// The angle of its body.
    pub(crate) fn angle(&self, world: &World) -> f64 {
        self.body.and_then(|body| world.get::<Body>(body)).map_or(0.0, |body| body.angle)
    }
}

/// What a link did in the last step.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LinkState {
    /// [`Link::span`] at the end of the step, in m.
    pub length: f64,
    /// The mean pull in N, negative for a push. For a hinge, a weld, a slider or a rail, the size of its force.
    pub tension: f64,
    /// The energy stored in a spring, in J.
    pub energy: f64,
    /// The mean torque of a hinge, a weld or a slider on the first body, in N·m.
    pub torque: f64,
    /// The mean force on the first body, in N.
    pub force: DVec2,
    /// The mean rate of its work on both bodies, in W.
    pub power: f64,
    /// That work since the first step, in J.
    pub work: f64,
}

impl LinkState {
    /// Takes the length and the energy from where the link's ends are now, and the angles of their bodies.
    #[inline(always)]
    pub(in crate::physics::bodies) fn measure(&mut self, link: &Link, [(a, a_angle), (b, b_angle)]: [(DVec2, f64); 2]) {
        self.length = link.span(a, b);
        self.energy = link.stored_energy(self.length, a_angle - b_angle);
    }
}

fn measure_new_link(
    inserted: On<Insert, Link>,
    mut links: Query<(&Link, &mut LinkState)>,
    bodies: Query<&'static Body>,
) {
    if let Ok((link, mut state)) = links.get_mut(inserted.entity) {
        state.measure(link, EndFinder::new(&bodies).ends_of(link));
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

fn release_removed_track(
    removed: On<Remove, Track>,
    ids: Query<&Id>,
    links: Query<(Entity, &Link)>,
    mut commands: Commands,
) {
    let Ok(&track) = ids.get(removed.entity) else { return };
    for (entity, _) in links.iter().filter(|(_, link)| link.kind == LinkKind::Rail { track }) {
        commands.entity(entity).try_despawn();
    }
}

/// Finds where the ends of links are. One link mostly shares a body with the next, so it keeps the last two poses.
pub(in crate::physics::bodies) struct EndFinder<'a, 'w, 's> {
    bodies: &'a Query<'w, 's, &'static Body>,
    recent: [(Option<Entity>, Pose); 2],
}

impl<'a, 'w, 's> EndFinder<'a, 'w, 's> {
    pub fn new(bodies: &'a Query<'w, 's, &'static Body>) -> Self {
        Self { bodies, recent: [(None, Pose::new(DVec3::ZERO)); 2] }
    }

    /// Each end's world point, and the angle of its body.
    #[inline(always)]
    pub fn ends_of(&mut self, link: &Link) -> [(DVec2, f64); 2] {
        let (a, b) = (self.pose_of(link.a.body), self.pose_of(link.b.body));
        self.recent = [(link.a.body, a), (link.b.body, b)];
        [(a.position + a.rotation.rotate(link.a.at), a.angle), (b.position + b.rotation.rotate(link.b.at), b.angle)]
    }

    #[inline(always)]
    fn pose_of(&self, entity: Option<Entity>) -> Pose {
        if let Some((_, pose)) = self.recent.iter().find(|(known, _)| *known == entity) {
            return *pose;
        }
        let body = entity.and_then(|entity| self.bodies.get(entity).ok());
        Pose::quick(body.map_or(DVec3::ZERO, |body| body.position.extend(body.angle)))
    }
}
