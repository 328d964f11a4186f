//! Bars of the scene's energy by kind, in a corner of the canvas.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, FontId, Painter, Rect, Stroke, StrokeKind, pos2, vec2};

use crate::{
    edit::{Restrictions, TimelineChanged},
    measure::quantity,
    physics::{Clock, SceneKind},
    text::{Phrase, digits, suitable_unit, t},
    view::{
        bodies::Aids,
        palette::{self, Ink},
    },
};

/// In points: a row's name, bar and number, and its height.
const COLUMNS: [f32; 3] = [112.0, 110.0, 70.0];
const ROW: f32 = 17.0;
const KINDS: [(Phrase, Ink); 7] = [
    (t!("energy-kinetic"), palette::SKY),
    (t!("energy-rotational"), palette::PINK),
    (t!("energy-potential"), palette::ORANGE),
    (t!("energy-elastic"), palette::GREEN),
    (t!("energy-heat"), palette::VERMILION),
    (t!("energy-sum"), palette::TEXT),
    (t!("energy-work"), palette::YELLOW),
];

/// The least and the greatest energy that the run has had, so that the bars keep their scale.
#[derive(Resource, Default)]
struct Reach([f64; 2]);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Reach>().add_observer(|_: On<TimelineChanged>, mut reach: ResMut<Reach>| *reach = default());
}

pub(super) fn paint_bars(painter: &Painter, world: &mut World) {
    if !Aids::shown(world).energies {
        return;
    }
    let [moving, turning, potential, elastic, heat, work] =
        quantity::energies(world, ["kinetic", "rotational", "potential", "elastic", "heat", "work"]);
    let values = [moving - turning, turning, potential, elastic, heat, moving + potential + elastic + heat, work];
    // Only rigid bodies keep books of heat and work.
    let has_books = world.resource::<Clock>().kind == SceneKind::Bodies;
    let rows: Vec<_> =
        KINDS.into_iter().zip(values).enumerate().filter(|(place, _)| has_books || ![4, 6].contains(place)).collect();
    let reach = &mut world.resource_mut::<Reach>().into_inner().0;
    let finite = values.into_iter().filter(|value| value.is_finite());
    *reach = finite.fold(*reach, |[low, high], value| [low.min(value), high.max(value)]);
    let [low, high] = *reach;
    let has_numbers = !world.contains_resource::<Restrictions>();
    let size = vec2(COLUMNS[0] + COLUMNS[1] + if has_numbers { COLUMNS[2] } else { 0.0 }, ROW * rows.len() as f32);
    let inner = Rect::from_min_size(painter.clip_rect().left_top() + vec2(44.0, 44.0), size);
    let (plate, edge) = (palette::BACKGROUND.now(), Stroke::new(1.0, palette::LINE.now()));
    painter.rect(inner.expand(6.0), 5.0, plate, edge, StrokeKind::Inside);
    let x_of = |value: f64| {
        inner.left() + COLUMNS[0] + COLUMNS[1] * ((value - low) / (high - low).max(f64::MIN_POSITIVE)) as f32
    };
    let (unit, unit_size) = suitable_unit(high.max(-low), "J");
    for (row, (_, ((name, ink), value))) in rows.into_iter().enumerate().filter(|(_, it)| it.1.1.is_finite()) {
        let (y, font) = (inner.top() + ROW * (row as f32 + 0.5), FontId::proportional(13.0));
        painter.text(pos2(inner.left(), y), Align2::LEFT_CENTER, name, font.clone(), palette::TEXT.now());
        painter.rect_filled(Rect::from_two_pos(pos2(x_of(0.0), y - 5.0), pos2(x_of(value), y + 5.0)), 1.0, ink.now());
        // What is too small to see beside the others reads as zero.
        let shown = if value.abs() < 1e-4 * (high - low) { 0.0 } else { value / unit_size };
        if has_numbers {
            let number = format!("{} {unit}", digits(shown, 3));
            painter.text(pos2(inner.right(), y), Align2::RIGHT_CENTER, number, font, palette::TEXT.now());
        }
    }
    painter.vline(x_of(0.0), inner.y_range(), Stroke::new(1.0, palette::MUTED.now()));
}
