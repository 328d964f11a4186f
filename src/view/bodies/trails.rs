//! The paths that bodies have taken. They are kept by step, so they shorten on a rewind.

use std::collections::{BTreeMap, VecDeque};

use bevy::{math::DVec2, prelude::*};

use super::{
    aids::{Aids, ShownAids},
    look::Look,
    marks::Marks,
};
use crate::{
    edit::Selection,
    physics::{
        Clock, Id, Ids,
        bodies::{Body, Material, PreviousPose, Static},
    },
    view::palette,
};

/// In a scene with more moving bodies than this, only selected ones leave a trail.
pub(crate) const MOST_TRAILS: usize = 40;
/// A trail fades over this many steps: 15 s.
const STEPS_KEPT: u64 = 1800;
/// A trail is drawn in pieces of at least this many points.
const SHORTEST_PIECE: f64 = 4.0;

/// Each body's position and angle after each step.
#[derive(Resource, Default)]
pub(crate) struct Trails(BTreeMap<Id, VecDeque<(u64, DVec2, f64)>>);

pub(super) fn record_trails(
    mut trails: ResMut<Trails>,
    bodies: Query<(&Id, &Body, &PreviousPose), Without<Static>>,
    (clock, selection): (Res<Clock>, Res<Selection>),
    ids: Res<Ids>,
) {
    let now = clock.steps;
    trails.0.retain(|_, trail| {
        trail.truncate(trail.partition_point(|(step, ..)| *step < now));
        trail.drain(..trail.partition_point(|(step, ..)| step + STEPS_KEPT < now));
        !trail.is_empty()
    });
    let extend = |(id, body, previous): (&Id, &Body, &PreviousPose)| {
        let trail = trails.0.entry(*id).or_default();
        // The first flash shows the start.
        if now == 1 {
            let (position, angle) = previous.blend(body, 0.0);
            *trail = [(0, position, angle)].into();
        }
        trail.push_back((now, body.position, body.angle));
    };
    if bodies.iter().len() <= MOST_TRAILS {
        bodies.iter().for_each(extend);
    } else {
        bodies.iter_many(selection.bodies().take(MOST_TRAILS).filter_map(|id| ids.entity(id))).for_each(extend);
    }
}

pub(super) fn draw_trails(
    mut marks: ResMut<Marks>,
    trails: Res<Trails>,
    aids: ShownAids,
    clock: Res<Clock>,
    ids: Res<Ids>,
) {
    if !aids.get().trails {
        return;
    }
    let shortest = SHORTEST_PIECE * marks.point();
    for (id, trail) in trails.0.iter().filter(|(id, _)| ids.entity(**id).is_some()) {
        let colour = palette::SERIES[id.number() as usize % palette::SERIES.len()];
        let mut past = trail.iter().rev().skip_while(|(step, ..)| *step > clock.steps);
        let Some(&(mut later, mut from, _)) = past.next() else { continue };
        for &(step, position, _) in past {
            let is_gap = step + 1 != later;
            later = step;
            if is_gap {
                from = position;
            } else if from.distance(position) >= shortest {
                let age = (clock.steps - step) as f32 / STEPS_KEPT as f32;
                marks.stroke(from, position, 1.8, colour.faded(age.min(1.0)).now());
                from = position;
            }
        }
    }
}

/// Each body where it was at every flash.
pub(super) fn draw_strobe(
    mut marks: ResMut<Marks>,
    bodies: Query<(&Body, &Material)>,
    (trails, aids, clock, ids): (Res<Trails>, ShownAids, Res<Clock>, Res<Ids>),
) {
    let Some(aids) = Some(aids.get()).filter(|aids| aids.strobe) else { return };
    let interval = clock.steps_in_play(aids.strobe_seconds).max(1);
    for (id, trail) in &trails.0 {
        let Some((body, material)) = ids.entity(*id).and_then(|entity| bodies.get(entity).ok()) else { continue };
        let look = Look::of(*material, false).coloured(body.colour);
        for &(_, position, angle) in trail.iter().filter(|(step, ..)| *step <= clock.steps && step % interval == 0) {
            marks.body(&body.shape, position, angle, look.ghostly());
            marks.outline(&body.shape, (position, angle), 1.0, palette::MUTED.now(), &[]);
            let dot = 1.5 * marks.point();
            marks.disc(position, dot, palette::MUTED.now());
        }
    }
}

impl Trails {
    /// Every point of the trails, if they are shown.
    pub(crate) fn shown_points(world: &World) -> impl Iterator<Item = DVec2> {
        let (trails, now) = (&world.resource::<Self>().0, world.resource::<Clock>().steps);
        let shown = trails.values().filter(|_| Aids::shown(world).trails || Aids::shown(world).strobe).flatten();
        shown.filter(move |(step, ..)| *step <= now).map(|(_, position, _)| *position)
    }
}
