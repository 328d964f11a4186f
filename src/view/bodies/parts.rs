//! Tracks, fluids, and the signs of forces, drives and markers.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::Color32;

use super::{look::Look, marks::Marks, poses::Poses};
use crate::{
    physics::{
        Clock, Id, Ids, Parameters,
        bodies::{Anchor, AppliedForce, Drive, Fluid, ForceState, Marker, Shape, Track, TrackCurve},
    },
    scene::prediction::Subject,
    view::{palette, posing::Highlight},
};

// In points.
const TRACK_WIDTH: f32 = 3.0;
const FORCE_ARROW: f64 = 56.0;
const SIGN_RADIUS: f64 = 5.0;

fn tint(highlight: &Highlight, id: Id, colour: Color32) -> Color32 {
    if highlight.has(Subject::Part(id)) { palette::TEXT.now() } else { colour }
}

pub(super) fn draw_tracks(mut marks: ResMut<Marks>, tracks: Query<(&Id, &Track, &TrackCurve)>, highlight: Highlight) {
    for (id, track, curve) in &tracks {
        let points = curve.get().into_iter().flat_map(|curve| curve.points());
        marks.path(points, TRACK_WIDTH, tint(&highlight, *id, Look::of(track.material, palette::is_light()).colour));
    }
}

/// Over the bodies, which so show what is under water.
pub(super) fn draw_fluids(mut marks: ResMut<Marks>, fluids: Query<(&Id, &Fluid)>, highlight: Highlight) {
    for (id, Fluid { area: [min, max], .. }) in &fluids {
        let look = Look { colour: palette::SKY.now().gamma_multiply(0.12), pattern: 0, fixed: true };
        marks.body(&Shape::Box(*max - *min), min.midpoint(*max), 0.0, look);
        marks.stroke(min.with_y(max.y), *max, 2.0, tint(&highlight, *id, palette::SKY.now()));
    }
}

type OnBody<'a> = AnyOf<(&'a AppliedForce, &'a Drive, &'a Marker)>;

/// A force's arrow shows only where it acts and which way. The free-body diagram shows its size.
pub(super) fn draw_on_bodies(
    mut marks: ResMut<Marks>,
    parts: Query<(&Id, OnBody, Option<&ForceState>)>,
    poses: Poses,
    (ids, highlight, parameters, clock): (Res<Ids>, Highlight, Res<Parameters>, Res<Clock>),
) {
    let (point, radius) = (marks.point(), SIGN_RADIUS * marks.point());
    let place = |body: Id, at: DVec2| ids.entity(body).map(|body| poses.point(Anchor::on(body, at)));
    for (id, (force, drive, marker), state) in &parts {
        if let Some(force) = force.filter(|force| !force.is_removed) {
            let colour = tint(&highlight, *id, palette::PINK.now());
            for (body, at) in force.on.iter().filter_map(|body| Some((*body, place(*body, force.at)?))) {
                marks.ring(at, radius, 2.0, colour);
                // Before the first step only a constant force is known, and the sum on several bodies tells nothing.
                let constant =
                    || DVec2::from([&force.fx, &force.fy].map(|text| parameters.value_of(text).unwrap_or(0.0)));
                let turn = || {
                    poses
                        .get(ids.entity(body)?)
                        .filter(|_| force.turns_with_body)
                        .map(|(.., angle)| DVec2::from_angle(angle))
                };
                let measured = state.filter(|_| clock.steps > 0 && force.on.len() == 1).map(|state| state.force);
                let way = measured.unwrap_or_else(|| turn().unwrap_or(DVec2::X).rotate(constant())).normalize_or_zero();
                marks.arrow(at + way * radius, way * FORCE_ARROW * point, 2.5, colour);
            }
        } else if let Some(at) = drive.and_then(|drive| place(drive.body, DVec2::ZERO)) {
            let colour = tint(&highlight, *id, palette::BLUE.now());
            marks.disc(at, 2.0 * radius, palette::BACKGROUND.now());
            marks.ring(at, 2.0 * radius, 2.0, colour);
            let chevron = [(-0.5, 0.9), (0.7, 0.0), (-0.5, -0.9)].map(|corner| at + DVec2::from(corner) * radius);
            marks.path(chevron, 2.0, palette::SKY.now());
        } else if let Some(at) = marker.and_then(|marker| place(marker.body, marker.at)) {
            marks.disc(at, radius, palette::BACKGROUND.now());
            marks.disc(at, 0.65 * radius, tint(&highlight, *id, palette::YELLOW.now()));
        }
    }
}
