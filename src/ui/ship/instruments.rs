//! The ship's numbers, in a corner of the scene.

use bevy_egui::egui::{Align2, FontId, Painter, Rect, vec2};

use crate::{physics::ship::Flight, view::palette};

/// In points.
const ROW_HEIGHT: f32 = 18.0;
pub(super) const WIDTH: f32 = 204.0;

pub(super) fn paint(painter: &Painter, flight: &Flight) {
    let rows = rows(flight);
    let corner = painter.clip_rect().right_top() + vec2(-WIDTH - 10.0, 10.0);
    let plate = Rect::from_min_size(corner, vec2(WIDTH, ROW_HEIGHT * rows.len() as f32 + 12.0));
    if painter.clip_rect().width() < 2.0 * WIDTH {
        return;
    }
    painter.rect_filled(plate, 6.0, palette::PANEL.gamma_multiply(0.88));
    for (index, (name, value, unit)) in rows.into_iter().enumerate() {
        let left = plate.min + vec2(10.0, 6.0 + ROW_HEIGHT * (index as f32 + 0.5));
        let text = value.map_or("—".to_owned(), reading);
        painter.text(left, Align2::LEFT_CENTER, name, FontId::proportional(13.0), palette::MUTED);
        painter.text(left + vec2(146.0, 0.0), Align2::RIGHT_CENTER, text, FontId::monospace(12.5), palette::TEXT);
        painter.text(left + vec2(151.0, 0.0), Align2::LEFT_CENTER, unit, FontId::proportional(12.0), palette::MUTED);
    }
}

/// With a fixed number of decimals, so that the digits stay in their places.
pub(super) fn reading(value: f64) -> String {
    match value.abs() {
        ..0.005 => "0.00".to_owned(),
        ..1e5 => format!("{value:.2}"),
        _ => format!("{value:.2e}"),
    }
}

fn rows(flight: &Flight) -> Vec<(&'static str, Option<f64>, &'static str)> {
    let (ship, thrust) = (&flight.ship, flight.thrust());
    let mut rows = vec![
        ("a  accel.", Some(flight.acceleration().length()), "m/s²"),
        ("v  speed", Some(ship.velocity.length()), "m/s"),
        ("s  path", Some(ship.distance), "m"),
        ("ε  ang. accel.", Some(ship.angular_acceleration(thrust)), "rad/s²"),
        ("ω  spin", Some(ship.spin), "rad/s"),
        ("φ  angle", Some(ship.angle), "rad"),
        ("x  lever arm", thrust.lever_arm(ship.arm()), "m"),
    ];
    rows.extend(ship.fuel.map(|fuel| ("fuel", Some(fuel.mass), "kg")));
    if let Some(orbit) = flight.space.planet.map(|planet| planet.orbit_of(ship)) {
        rows.extend([
            ("nearest", Some(orbit.periapsis), "m"),
            ("farthest", orbit.apoapsis, "m"),
            ("period", orbit.period, "s"),
        ]);
    }
    rows
}
