//! What the ship flies among: a planet, gates, the ground with its pad, or the band of an orbit.

use std::f64::consts::PI;

use bevy::math::DVec2;
use bevy_egui::egui::{Align2, Painter, Pos2, Rect, Shape, Stroke, vec2};

use crate::{
    physics::ship::{Flight, Gate, Goal, Pad, Planet},
    text::{amount, digits, t},
    view::{
        View2d, paint,
        palette::{self, Ink},
    },
};

const PLANET: Ink = Ink::new(0x1b4163, 0xbcd8f0);
const GROUND: Ink = Ink::new(0x333944, 0xd3d7de);
const ARC_SEGMENTS: usize = 160;

pub(super) fn paint(painter: &Painter, view: &View2d, flight: &Flight) {
    if let Some(planet) = &flight.space.planet {
        paint_planet(painter, view, planet);
    }
    match (&flight.goal, flight.space.planet) {
        (Goal::Gates(gates), _) => paint_gates(painter, view, gates, flight.progress.gates_passed as usize),
        (Goal::Land(pad), _) => paint_pad(painter, view, pad),
        (Goal::Orbit { lowest, highest }, Some(planet)) => {
            for (radius, anchor) in [(*lowest, Align2::CENTER_TOP), (*highest, Align2::CENTER_BOTTOM)] {
                painter.line(arc(view, planet.position, radius), Stroke::new(1.5, palette::GREEN.now()));
                let (top, text) = (planet.position + DVec2::Y * radius, amount(radius, "m"));
                paint::tag(painter, view.to_screen(top), anchor, text, palette::GOOD.now());
            }
        }
        _ => {}
    }
}

/// The part of a circle that is near the view. Only that is drawn, so a whole planet is as round as a small one.
fn arc(view: &View2d, centre: DVec2, radius: f64) -> Vec<Pos2> {
    let (offset, reach) = (view.centre() - centre, reach(view));
    if (offset.length() - radius).abs() > reach {
        return Vec::new();
    }
    let half = if radius > 4.0 * reach { 1.5 * reach / radius } else { PI };
    let angle = |index: usize| offset.to_angle() + half * (2.0 * index as f64 / ARC_SEGMENTS as f64 - 1.0);
    (0..=ARC_SEGMENTS).map(|index| view.to_screen(centre + DVec2::from_angle(angle(index)) * radius)).collect()
}

/// From the middle of the view to its corner, in m.
fn reach(view: &View2d) -> f64 {
    view.centre().distance(view.visible().1)
}

fn paint_planet(painter: &Painter, view: &View2d, planet: &Planet) {
    let (rim, offset) = (arc(view, planet.position, planet.radius), view.centre() - planet.position);
    let (Some(first), Some(last)) = (rim.first(), rim.last()) else {
        if offset.length() < planet.radius {
            painter.rect_filled(painter.clip_rect(), 0.0, PLANET.now());
        }
        return;
    };
    let mut outline = rim[1..].to_vec();
    if planet.radius > 4.0 * reach(view) {
        let inwards =
            view.to_screen(view.centre() - offset.normalize() * 3.0 * reach(view)) - view.to_screen(view.centre());
        outline.extend([*last + inwards, *first + inwards, *first]);
    }
    painter.add(Shape::convex_polygon(outline, PLANET.now(), Stroke::NONE));
    painter.line(rim.clone(), Stroke::new(9.0, palette::SKY.now().gamma_multiply(0.12)));
    painter.line(rim, Stroke::new(1.5, palette::SKY.now()));
}

fn paint_gates(painter: &Painter, view: &View2d, gates: &[Gate], passed: usize) {
    for (index, Gate { posts }) in gates.iter().enumerate() {
        let Some(line) = view.clip(posts[0], posts[1]) else { continue };
        let number = index + 1;
        let (colour, width, mark) = match index.cmp(&passed) {
            std::cmp::Ordering::Less => (palette::GOOD.now(), 1.0, t!("mark-gate-passed", number)),
            std::cmp::Ordering::Equal => (palette::YELLOW.now(), 3.0, t!("mark-gate-next", number)),
            std::cmp::Ordering::Greater => (palette::MUTED.now(), 1.0, number.into()),
        };
        painter.line_segment(line, Stroke::new(width, colour));
        let posts = posts.map(|post| view.to_screen(post));
        posts
            .iter()
            .for_each(|post| _ = painter.circle(*post, 5.0, palette::BACKGROUND.now(), Stroke::new(2.0, colour)));
        paint::tag(painter, posts[1] + vec2(9.0, 0.0), Align2::LEFT_CENTER, mark, colour);
    }
}

fn paint_pad(painter: &Painter, view: &View2d, pad: &Pad) {
    let canvas = painter.clip_rect().expand(20.0);
    let [left, right] =
        [-0.5, 0.5].map(|side| canvas.clamp(view.to_screen(pad.position + DVec2::X * side * pad.width)));
    painter.rect_filled(canvas.with_min_y(left.y), 0.0, GROUND.now());
    painter.hline(canvas.x_range(), left.y, Stroke::new(1.5, palette::MUTED.now()));
    painter.rect_filled(Rect::from_min_max(left, right + vec2(0.0, 6.0)), 1.0, palette::YELLOW.now());
    let limits = t!("mark-pad-limits", speed = pad.max_speed, tilt = digits(pad.max_tilt.to_degrees(), 3));
    paint::tag(
        painter,
        view.to_screen(pad.position) + vec2(0.0, 10.0),
        Align2::CENTER_TOP,
        limits,
        palette::YELLOW.now(),
    );
}
