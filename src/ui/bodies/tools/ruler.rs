//! A ruler that lies on the scene until it is taken away, and reads a distance and its angle.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::{self, Align2, Shape, Stroke, vec2};

use super::{gesture::Gesture, pick, pointer::CanvasPointer, span};
use crate::{
    edit::Restrictions,
    scene::lesson::Instrument,
    text::{Text, digits, fixed, suitable_unit, t},
    view::{paint, palette},
};

/// The radius of the angle's arc, in points.
const ARC_RADIUS: f32 = 36.0;
/// Beyond this many, the ruler goes without its ticks.
const MOST_TICKS: f64 = 500.0;

/// Its two ends.
#[derive(Resource, Default)]
pub(in crate::ui::bodies) struct Ruler(pub(in crate::ui::bodies) Option<[DVec2; 2]>);

impl Ruler {
    /// From one end to the other, as it is read.
    pub(in crate::ui::bodies) fn way(&self, world: &World) -> Option<DVec2> {
        let [from, to] = self.0?;
        let length =
            Restrictions::blur(world, Instrument::Ruler.key(), from.distance(to), from.to_array().map(f64::to_bits));
        Some((to - from) * (length / from.distance(to)))
    }

    /// The distance with its angle from the x axis, and its components.
    fn reading(&self, world: &World) -> Option<Text> {
        let way = self.way(world)?;
        let (unit, size) = suitable_unit(way.length(), "m");
        let [length, x, y] = [way.length(), way.x, way.y].map(|value| digits(value / size, 4));
        Some(t!("ruler-reading", length, degrees = fixed(way.to_angle().to_degrees(), 1), x, y, unit))
    }
}

/// An end goes to a body's centre or corner that is near.
fn target(pointer: &mut CanvasPointer) -> DVec2 {
    let hits = pick::bodies_at(pointer, pointer.point, pick::REACH);
    let landmarks = hits.iter().flat_map(|hit| {
        hit.body.shape.corners().into_iter().map(|corner| hit.body.to_world(corner)).chain([hit.body.position])
    });
    let mut near = landmarks.filter(|point| point.distance(pointer.point) <= pointer.metres(pick::REACH));
    near.next().unwrap_or(pointer.snapped())
}

pub(super) fn begin(pointer: &mut CanvasPointer) -> Box<dyn Gesture> {
    let from = target(pointer);
    span::begin(pointer, move |pointer, _| {
        let to = target(pointer);
        pointer.world.resource_mut::<Ruler>().0 = pointer.has_left(from).then_some([from, to]);
    })
}

pub(super) fn paint(pointer: &CanvasPointer) {
    let ruler = pointer.world.resource::<Ruler>();
    let Some(([from, to], reading)) = ruler.0.zip(ruler.reading(pointer.world)) else { return };
    let (painter, pen) = (pointer.ui.painter(), Stroke::new(1.5, palette::YELLOW.now()));
    let (start, end) = (pointer.view.to_screen(from), pointer.view.to_screen(to));
    let across = (end - start).normalized().rot90();
    painter.line_segment([start, end], pen);
    for point in [start, end] {
        painter.line_segment([point - across * 8.0, point + across * 8.0], pen);
    }
    let ticks = from.distance(to) / pointer.view.grid_step();
    for tick in 1..if ticks < MOST_TICKS { ticks.ceil() as u32 } else { 0 } {
        let point = start.lerp(end, (f64::from(tick) / ticks) as f32);
        painter.line_segment([point, point + across * if tick % 5 == 0 { 8.0 } else { 4.0 }], pen);
    }
    let (angle, thin) = ((end - start).angle(), Stroke { width: 1.0, ..pen });
    painter.extend(Shape::dashed_line(&[start, start + vec2(1.5 * ARC_RADIUS, 0.0)], thin, 4.0, 3.0));
    let arc = (0..=24).map(|piece| start + ARC_RADIUS * egui::Vec2::angled(angle * piece as f32 / 24.0));
    painter.add(Shape::line(arc.collect(), thin));
    let above = if across.y > 0.0 { -across } else { across };
    let anchor = if above.x > 0.0 { Align2::LEFT_BOTTOM } else { Align2::RIGHT_BOTTOM };
    paint::tag(painter, start.lerp(end, 0.5) + 10.0 * above, anchor, reading, palette::YELLOW.now());
}
