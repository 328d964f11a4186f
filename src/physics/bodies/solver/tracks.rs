//! Takes up the tracks. Small islands meet them as curves; for all other bodies each is a row of thin static boxes.

use std::sync::Arc;

use bevy::{math::DVec2, prelude::*};

use super::{
    convert::{FIRST_WALL, Identity, motion_of},
    state::Solver,
};
use crate::{
    math,
    physics::{
        Id,
        bodies::{
            body::Body,
            parts::{Track, TrackCurve},
            shape::Shape,
            store::BodyRecord,
        },
    },
};

/// A track turns by about this much from one chord to the next, in rad.
const CHORD_TURN: f64 = 0.04;
/// A chord's thickness, in the solver's unit, unless that is more than this share of its length.
const THICKNESS: [f64; 2] = [1e-4, 1e-2];

pub fn gather_tracks(mut solver: ResMut<Solver>, tracks: Query<(Entity, &Id, &Track, &TrackCurve)>) {
    let solver = &mut *solver;
    let traced = || {
        tracks
            .iter()
            .filter_map(|(entity, id, track, curve)| Some((entity, (id.number(), track.material, curve.get()?))))
    };
    let is_known = |(_, (key, material, curve)): (Entity, (u32, _, &Arc<_>))| {
        solver.tracks.sources.iter().any(|it| (it.0, it.1) == (key, material) && Arc::ptr_eq(&it.2, curve))
    };
    if traced().count() == solver.tracks.sources.len() && traced().all(is_known) {
        return;
    }
    let mut all: Vec<_> =
        traced().map(|(entity, (key, material, curve))| (entity, (key, material, curve.clone()))).collect();
    all.sort_by_cached_key(|(_, (key, ..))| *key);
    let (entities, sources): (Vec<Entity>, Vec<_>) = all.into_iter().unzip();
    if std::mem::replace(&mut solver.tracks.sources, sources) != solver.tracks.sources {
        return solver.lay_tracks(&entities);
    }
    // A snapshot has brought them back, perhaps as other entities.
    for (record, properties) in solver.store.records.iter().zip(&mut solver.store.properties) {
        if let Some(index) = solver.tracks.sources.iter().position(|(key, ..)| Some(*key) == record.track) {
            properties.entity = Some(entities[index]);
        }
    }
}

impl Solver {
    fn lay_tracks(&mut self, entities: &[Entity]) {
        let (units, mut key) = (self.store.units, FIRST_WALL);
        self.store.records.iter_mut().for_each(|record| record.removed |= record.track.is_some());
        self.tracks.curves =
            self.tracks.sources.iter().map(|(.., curve)| Arc::new(curve.in_unit(units.length))).collect();
        for ((track, material, curve), entity) in self.tracks.sources.iter().zip(entities) {
            let corners: Vec<DVec2> = curve.corners(CHORD_TURN).collect();
            for (from, to) in corners.iter().zip(&corners[1..]).filter(|(from, to)| from != to) {
                let length = from.distance(*to);
                let size = DVec2::new(length, (THICKNESS[0] * units.length).min(THICKNESS[1] * length));
                let body = Body::new(Shape::Box(size), from.midpoint(*to)).with_angle(math::angle_of(*to - *from));
                key -= 1;
                let chord = Identity { key, entity: Some(*entity), material: *material, is_static: true };
                let properties = chord.properties(&body, &self.environment, &self.surfaces.materials, units);
                let motion = motion_of(&body, &properties, units);
                self.store.push(
                    BodyRecord { track: Some(*track), edited: true, ..BodyRecord::new(body) },
                    properties,
                    motion,
                );
            }
        }
        self.small_islands.footholds.clear();
        (self.needs.layout, self.needs.edits) = (true, true);
        self.wake_all();
    }

    /// After the bodies have changed slots.
    pub(super) fn bind_tracks(&mut self) {
        let (store, tracks) = (&self.store, &mut self.tracks);
        let chord = |key: u32| (store.dynamic..store.len()).find(|slot| store.records[*slot].track == Some(key));
        tracks.chords.clear();
        tracks.chords.extend(tracks.sources.iter().filter_map(|(key, ..)| Some(chord(*key)? as u32)));
    }
}
