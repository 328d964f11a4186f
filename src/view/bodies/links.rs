//! Links of every kind. Their parts keep their size on the screen at any zoom, unless they would hide small bodies.

use std::f64::consts::{PI, TAU};

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::Color32;

use super::{marks::Marks, poses::Poses};
use crate::{
    physics::{
        Id,
        bodies::{Anchor, Environment, Grab, Link, LinkKind},
    },
    scene::prediction::Subject,
    view::{
        palette::{self, Ink},
        posing::Highlight,
    },
};

const METAL: Ink = Ink::new(0xced6e2, 0x3c4656);
const HEMP: Ink = Ink::new(0xdec896, 0x7a5a1c);
const SHADOW: Ink = Ink::new(0x181b22, 0xffffff);
const BRACKET: Ink = Ink::new(0x707a8e, 0x7c8698);

// In points.
const ROD_WIDTH: f32 = 3.5;
const ROPE_WIDTH: f32 = 2.2;
const PIN_RADIUS: f64 = 4.0;
const COIL_RADIUS: f64 = 8.0;
const COIL_PITCH: f64 = 13.0;
const WHEEL_RADIUS: f64 = 14.0;
const GUIDE_LENGTH: f64 = 70.0;
/// In radii of its pin.
const MOTOR_RADIUS: f64 = 2.3;

/// A weld's mark shrinks between small bodies, and below this share of its size it is left out.
const SMALLEST_WELD: f64 = 0.25;

/// Straight pieces in a slack rope, and in one turn of a coil or an arc.
const PIECES: u32 = 16;

#[deny(clippy::wildcard_enum_match_arm, reason = "a new kind of link must be drawn")]
pub(super) fn draw_links(
    mut marks: ResMut<Marks>,
    links: Query<(&Id, &Link)>,
    poses: Poses,
    environment: Res<Environment>,
    highlight: Highlight,
) {
    let marks = &mut *marks;
    let down = environment.gravity.normalize_or(DVec2::NEG_Y);
    // The radius of a mark that does not hide its body.
    let room = |end: Anchor| {
        let body = end.body.and_then(|body| poses.get(body));
        body.map_or(f64::MAX, |(shape, ..)| 0.4 * shape.area() / shape.bounding_radius() / PI)
    };
    for (id, link) in links.iter().filter(|(_, link)| !link.is_broken && !link.is_seam) {
        let (a, b) = (poses.point(link.a), poses.point(link.b));
        let tint = |colour| if highlight.has(Subject::Link(*id)) { palette::ACCENT.now() } else { colour };

        match link.kind {
            LinkKind::Rod { .. } => {
                marks.stroke(a, b, ROD_WIDTH + 2.0, SHADOW.now());
                marks.stroke(a, b, ROD_WIDTH, tint(METAL.now()));
            }
            LinkKind::Rope { length } => rope(marks, [a, b], length, down, tint(HEMP.now())),
            LinkKind::Spring { length, .. } => spring(marks, [a, b], length, tint(METAL.now())),
            LinkKind::Hinge { motor } => {
                let radius = room(link.a).clamp(0.6 * PIN_RADIUS * marks.point(), 1.2 * PIN_RADIUS * marks.point());
                marks.disc(a, radius, SHADOW.now());
                marks.ring(a, radius, 1.5, tint(METAL.now()));
                if let Some(motor) = motor {
                    turning_arrow(marks, a, radius * MOTOR_RADIUS, motor.speed.signum(), tint(palette::YELLOW.now()));
                }
                if link.torsion.stiffness > 0.0 {
                    let (unit, angle) = (marks.point(), poses.angle(link.a));
                    let spiral = (0..=5 * PIECES / 2).map(|piece| f64::from(piece) / f64::from(PIECES));
                    marks.path(
                        spiral.map(|turns| {
                            a + (6.0 + 5.0 * turns) * unit * DVec2::from_angle(angle * turns / 2.5 + TAU * turns)
                        }),
                        1.6,
                        tint(METAL.now()),
                    );
                }
                continue;
            }
            LinkKind::Pulley { length, a_over, b_over } => {
                let slack = (length - link.span(a, b)).max(0.0) / 2.0;
                wheels(marks, [a_over, b_over], a.distance(a_over), tint(HEMP.now()));
                for (end, over) in [(a, a_over), (b, b_over)] {
                    rope(marks, [end, over], end.distance(over) + slack, down, tint(HEMP.now()));
                }
            }
            LinkKind::Weld { .. } => {
                let (turn, usual) = (DVec2::from_angle(poses.angle(link.a)), 1.5 * PIN_RADIUS * marks.point());
                let share = (room(link.a).max(room(link.b)) / usual).min(1.0);
                if share < SMALLEST_WELD && !highlight.has(Subject::Link(*id)) {
                    continue;
                }
                let weight = share.max(SMALLEST_WELD) as f32;
                let size = f64::from(weight) * usual;
                for (width, colour) in [(5.0 * weight, SHADOW.now()), (2.5 * weight, tint(METAL.now()))] {
                    for arm in [turn + turn.perp(), turn - turn.perp()] {
                        marks.stroke(a - arm * size, a + arm * size, width, colour);
                    }
                }
                continue;
            }
            LinkKind::Slider { axis, limits, .. } => {
                let along = DVec2::from_angle(poses.angle(link.b)).rotate(axis.normalize_or(DVec2::X));
                slide(marks, [a, b], along, limits, tint(BRACKET.now()));
                marks.disc(a, PIN_RADIUS * marks.point(), tint(METAL.now()));
                continue;
            }
            LinkKind::Drum { radius, .. } => {
                let meeting = b + link.drum_rope(a, b).unwrap_or(a - b);
                marks.ring(a, radius, ROPE_WIDTH + 2.5, SHADOW.now());
                marks.ring(a, radius, ROPE_WIDTH, tint(HEMP.now()));
                let free = link.wound_at([a, b], poses.angle(link.a), None);
                let length = if let LinkKind::Drum { length, .. } = free.kind { length } else { 0.0 };
                rope(
                    marks,
                    [b, meeting],
                    if length > 1.001 * b.distance(meeting) { length } else { 0.0 },
                    down,
                    tint(HEMP.now()),
                );
            }
            LinkKind::Rail { .. } => {
                marks.disc(a, 1.2 * PIN_RADIUS * marks.point(), SHADOW.now());
                marks.ring(a, 1.2 * PIN_RADIUS * marks.point(), 1.5, tint(METAL.now()));
                continue;
            }
        }
        for point in [a, b] {
            marks.disc(point, PIN_RADIUS * marks.point(), tint(METAL.now()));
        }
    }
}

/// They stand behind the bodies.
pub(super) fn draw_brackets(mut marks: ResMut<Marks>, links: Query<&Link>) {
    let has_bracket = |link: &&Link| {
        !link.is_broken && !matches!(link.kind, LinkKind::Rail { .. } | LinkKind::Weld { .. } | LinkKind::Slider { .. })
    };
    for end in links.iter().filter(has_bracket).flat_map(|link| [link.a, link.b]).filter(|end| end.body.is_none()) {
        bracket(&mut marks, end.at);
    }
}

pub(super) fn draw_grab(mut marks: ResMut<Marks>, grab: Res<Grab>, poses: Poses) {
    let Some(grip) = grab.0 else { return };
    let held = poses.point(Anchor::on(grip.body, grip.at));
    let radius = PIN_RADIUS * marks.point();
    marks.stroke(held, grip.target, ROPE_WIDTH, palette::ACCENT.now());
    marks.disc(held, radius, palette::ACCENT.now());
    marks.ring(grip.target, 1.5 * radius, ROPE_WIDTH, palette::ACCENT.now());
}

/// The textbook's sign for a fixed point: a hatched plate.
fn bracket(marks: &mut Marks, at: DVec2) {
    let unit = marks.point();
    let plate = |x: f64, y: f64| at + DVec2::new(x, y) * unit;
    marks.path([plate(-7.0, 10.0), at, plate(7.0, 10.0)], 2.0, BRACKET.now());
    marks.stroke(plate(-13.0, 10.0), plate(13.0, 10.0), 2.0, BRACKET.now());
    for x in [-12.0, -6.0, 0.0, 6.0, 12.0] {
        marks.stroke(plate(x, 10.0), plate(x + 4.0, 15.0), 1.2, BRACKET.now());
    }
}

/// Two guides, which reach from stop to stop or a little beyond the slider.
fn slide(marks: &mut Marks, [a, b]: [DVec2; 2], along: DVec2, limits: Option<[f64; 2]>, colour: Color32) {
    let (now, spare, gap) =
        (along.dot(a - b), GUIDE_LENGTH * marks.point(), along.perp() * 1.5 * PIN_RADIUS * marks.point());
    let ends = limits.unwrap_or([now.min(0.0) - spare, now.max(0.0) + spare]).map(|way| b + along * way);
    for side in [gap, -gap] {
        marks.stroke(ends[0] + side, ends[1] + side, 2.0, colour);
    }
    for end in ends.into_iter().filter(|_| limits.is_some()) {
        marks.stroke(end - gap, end + gap, 3.0, colour);
    }
}

/// A slack rope hangs as a parabola of about its length.
fn rope(marks: &mut Marks, [a, b]: [DVec2; 2], length: f64, down: DVec2, colour: Color32) {
    let depth = (3.0 / 16.0 * (length * length - a.distance_squared(b)).max(0.0)).sqrt();
    if depth < marks.point() {
        return marks.stroke(a, b, ROPE_WIDTH, colour);
    }
    // An upright rope bows sideways, or its slack could not be seen.
    let along = (b - a).normalize_or_zero();
    let sag = depth * (down + along.perp() * along.dot(down).abs()).normalize_or(down);
    let fractions = (0..=PIECES).map(|piece| f64::from(piece) / f64::from(PIECES));
    marks.path(fractions.map(|t| a.lerp(b, t) + 4.0 * t * (1.0 - t) * sag), ROPE_WIDTH, colour);
}

/// A helix seen a little from the side. Its rest length sets the number of turns, so they spread as it stretches.
fn spring(marks: &mut Marks, [a, b]: [DVec2; 2], rest_length: f64, colour: Color32) {
    let (unit, span) = (marks.point(), a.distance(b));
    let turns = (rest_length / unit / COIL_PITCH).clamp(4.0, 16.0) as u32;
    let along = (b - a).normalize_or(DVec2::X);
    let radius = (COIL_RADIUS * unit).min(0.25 * rest_length.max(span));
    let lead = (0.12 * rest_length.max(span / 2.0)).min(span / 4.0);
    let pieces = turns * PIECES + PIECES / 2;
    let coil = (0..=pieces).map(|piece| {
        let (sin, cos) = (TAU * f64::from(piece) / f64::from(PIECES)).sin_cos();
        let advance = (span - 2.0 * lead - 0.8 * radius) * f64::from(piece) / f64::from(pieces);
        a + along * (lead + advance + 0.4 * radius * (1.0 - cos)) + along.perp() * radius * sin
    });
    marks.path([a].into_iter().chain(coil).chain([b]), 1.8, colour);
}

/// Each wheel's rim touches the point that its rope hangs from. Points that are close share one wheel.
fn wheels(marks: &mut Marks, [a, b]: [DVec2; 2], let_out: f64, colour: Color32) {
    let (usual, half_gap) = (WHEEL_RADIUS * marks.point(), a.distance(b) / 2.0);
    let across = (b - a).normalize_or(DVec2::X);
    let up = across.perp() * across.x.signum();
    let radius = if half_gap < 3.0 * usual { half_gap.max(usual / 2.0) } else { usual };
    let centres = [a + across * radius.min(half_gap), b - across * radius.min(half_gap)];
    for centre in centres {
        marks.disc(centre, radius, BRACKET.now());
        let spoke = 0.75 * radius * DVec2::from_angle(across.x.signum() * let_out / radius);
        marks.stroke(centre - spoke, centre + spoke, 1.5, SHADOW.now());
        marks.stroke(centre - spoke.perp(), centre + spoke.perp(), 1.5, SHADOW.now());
        marks.disc(centre, PIN_RADIUS * marks.point(), METAL.now());
    }
    let quarter = |centre: DVec2, from: DVec2, to: DVec2| {
        (0..=PIECES / 2).map(move |piece| {
            let (sin, cos) = (PI * f64::from(piece) / f64::from(PIECES)).sin_cos();
            centre + radius * (from * cos + to * sin)
        })
    };
    marks.path(quarter(centres[0], -across, up).chain(quarter(centres[1], up, across)), ROPE_WIDTH, colour);
}

/// Three quarters of a circle, counter-clockwise for a positive `sense`.
fn turning_arrow(marks: &mut Marks, centre: DVec2, radius: f64, sense: f64, colour: Color32) {
    let last = PIECES * 3 / 4;
    let at = |piece: u32| centre + radius * DVec2::from_angle(sense * TAU * f64::from(piece) / f64::from(PIECES));
    marks.path((0..=last).map(at), 4.5, SHADOW.now());
    marks.path((0..=last).map(at), 2.2, colour);
    marks.arrow(at(last - 1), 3.0 * (at(last + 1) - at(last - 1)) / 2.0, 2.4, colour);
}
