//! The paths that bodies have taken. They are kept by step, so they shorten on a rewind.

use std::collections::{BTreeMap, VecDeque};

use bevy::{math::DVec2, prelude::*};

use super::{aids::Aids, marks::Marks};
use crate::{
    edit::Selection,
    physics::{
        Clock, Id, Ids,
        bodies::{Body, Static},
    },
    view::palette,
};

/// In a scene with more moving bodies than this, only selected ones leave a trail.
pub(crate) const MOST_TRAILS: usize = 40;
/// A trail fades over this many steps: 15 s.
const STEPS_KEPT: u64 = 1800;
/// A trail is drawn in pieces of at least this many points.
const SHORTEST_PIECE: f64 = 4.0;

/// Each body's position after each step.
#[derive(Resource, Default)]
pub(crate) struct Trails(BTreeMap<Id, VecDeque<(u64, DVec2)>>);

pub(super) fn record_trails(
    mut trails: ResMut<Trails>,
    bodies: Query<(&Id, &Body), Without<Static>>,
    (clock, selection): (Res<Clock>, Res<Selection>),
    ids: Res<Ids>,
) {
    let now = clock.steps;
    trails.0.retain(|_, trail| {
        trail.truncate(trail.partition_point(|(step, _)| *step < now));
        trail.drain(..trail.partition_point(|(step, _)| step + STEPS_KEPT < now));
        !trail.is_empty()
    });
    let extend = |(id, body): (&Id, &Body)| trails.0.entry(*id).or_default().push_back((now, body.position));
    if bodies.iter().len() <= MOST_TRAILS {
        bodies.iter().for_each(extend);
    } else {
        bodies.iter_many(selection.bodies().take(MOST_TRAILS).filter_map(|id| ids.entity(id))).for_each(extend);
    }
}

pub(super) fn draw_trails(
    mut marks: ResMut<Marks>,
    trails: Res<Trails>,
    aids: Res<Aids>,
    clock: Res<Clock>,
    ids: Res<Ids>,
) {
    if !aids.trails {
        return;
    }
    let shortest = SHORTEST_PIECE * marks.point();
    for (id, trail) in trails.0.iter().filter(|(id, _)| ids.entity(**id).is_some()) {
        let colour = palette::SERIES[id.number() as usize % palette::SERIES.len()];
        let mut past = trail.iter().rev().skip_while(|(step, _)| *step > clock.steps);
        let Some(&(mut later, mut from)) = past.next() else { continue };
        for &(step, position) in past {
            let is_gap = step + 1 != later;
            later = step;
            if is_gap {
                from = position;
            } else if from.distance(position) >= shortest {
                let age = (clock.steps - step) as f32 / STEPS_KEPT as f32;
                marks.stroke(from, position, 1.8, palette::BACKGROUND.lerp_to_gamma(colour, (1.0 - age).max(0.0)));
                from = position;
            }
        }
    }
}

impl Trails {
    /// Every point of the trails, if they are shown.
    pub(crate) fn shown_points(world: &World) -> impl Iterator<Item = DVec2> {
        let (trails, now) = (&world.resource::<Self>().0, world.resource::<Clock>().steps);
        let shown = trails.values().filter(|_| world.resource::<Aids>().trails).flatten();
        shown.filter(move |(step, _)| *step <= now).map(|(_, position)| *position)
    }
}
