//! The ship's numbers, in a corner of the scene.

use bevy_egui::egui::{Align2, FontId, Painter, Rect, vec2};

use crate::{
    physics::ship::Flight,
    text::{Phrase, Text, fixed, t, unit},
    view::palette,
};

// In points.
const ROW_HEIGHT: f32 = 18.0;
const VALUE_WIDTH: f32 = 68.0;
const UNIT_WIDTH: f32 = 42.0;
const MARGIN: f32 = 10.0;
/// What a fitted view leaves free for them. They are as wide as their names need.
pub(super) const ROOM: f32 = 230.0;

const NAME_FONT: FontId = FontId::proportional(13.0);

pub(super) fn paint(painter: &Painter, flight: &Flight) {
    let rows = rows(flight);
    let name_width = |name: Phrase| painter.layout_no_wrap(name.into(), NAME_FONT, palette::MUTED.now()).size().x;
    let values_end = rows.iter().map(|(name, ..)| name_width(*name)).fold(0.0, f32::max) + VALUE_WIDTH;
    let size = vec2(MARGIN + values_end + UNIT_WIDTH + 5.0, ROW_HEIGHT * rows.len() as f32 + 12.0);
    if painter.clip_rect().width() < 2.0 * size.x {
        return;
    }
    let plate = Rect::from_min_size(painter.clip_rect().right_top() + vec2(-size.x - MARGIN, MARGIN), size);
    painter.rect_filled(plate, 6.0, palette::PANEL.now());
    for (index, (name, value, spelling)) in rows.into_iter().enumerate() {
        let at = |x: f32| plate.min + vec2(MARGIN + x, 6.0 + ROW_HEIGHT * (index as f32 + 0.5));
        let value = value.map_or("—".into(), reading);
        painter.text(at(0.0), Align2::LEFT_CENTER, name, NAME_FONT, palette::MUTED.now());
        painter.text(at(values_end), Align2::RIGHT_CENTER, value, FontId::monospace(12.5), palette::TEXT.now());
        painter.text(
            at(values_end + 5.0),
            Align2::LEFT_CENTER,
            unit(spelling),
            FontId::proportional(12.0),
            palette::MUTED.now(),
        );
    }
}

/// With a fixed number of decimals, so that the digits stay in their places.
pub(super) fn reading(value: f64) -> Text {
    match value.abs() {
        ..0.005 => fixed(0.0, 2),
        ..1e5 => fixed(value, 2),
        _ => Text::Decimal(format!("{value:.2e}")),
    }
}

fn rows(flight: &Flight) -> Vec<(Phrase, Option<f64>, &'static str)> {
    let (ship, thrust) = (&flight.ship, flight.thrust());
    let mut rows = vec![
        (t!("instrument-acceleration"), Some(flight.acceleration().length()), "m/s²"),
        (t!("instrument-speed"), Some(ship.velocity.length()), "m/s"),
        (t!("instrument-path"), Some(ship.distance), "m"),
        (t!("instrument-angular-acceleration"), Some(ship.angular_acceleration(thrust)), "rad/s²"),
        (t!("instrument-spin"), Some(ship.spin), "rad/s"),
        (t!("instrument-angle"), Some(ship.angle), "rad"),
        (t!("instrument-lever-arm"), thrust.lever_arm(ship.arm()), "m"),
    ];
    rows.extend(ship.fuel.map(|fuel| (t!("instrument-fuel"), Some(fuel.mass), "kg")));
    if let Some(orbit) = flight.space.planet.map(|planet| planet.orbit_of(ship)) {
        rows.extend([
            (t!("instrument-periapsis"), Some(orbit.periapsis), "m"),
            (t!("instrument-apoapsis"), orbit.apoapsis, "m"),
            (t!("instrument-period"), orbit.period, "s"),
        ]);
    }
    rows
}
