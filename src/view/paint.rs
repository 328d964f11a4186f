//! Marks that every kind of scene draws over itself.

use std::sync::Arc;

use bevy_egui::egui::{Align2, Color32, FontId, Galley, Painter, Pos2, Shape, Stroke, Vec2, vec2};

use super::palette;

/// In points.
const ARROW_HEAD: f32 = 10.0;
const TAG_PADDING: Vec2 = vec2(4.0, 2.0);
const NARROWEST_TAG: f32 = 200.0;
/// An arrow is cut off at this many points, far outside any window, since `f32` draws longer ones badly.
const LONGEST_ARROW: f32 = 20_000.0;

/// An arrow whose tip lies exactly at `to`.
pub(crate) fn arrow(painter: &Painter, from: Pos2, to: Pos2, colour: Color32) {
    let length = from.distance(to);
    if !length.is_finite() || length < 1.0 {
        return;
    }
    let along = (to - from) / length;
    let tip = from + along * length.min(LONGEST_ARROW);
    let head = ARROW_HEAD.min(0.6 * length);
    let (neck, across) = (tip - along * head, along.rot90() * head * 0.45);
    painter.line_segment([from, neck + along * 0.5], Stroke::new(2.0, colour));
    painter.add(Shape::convex_polygon(vec![tip, neck - across, neck + across], colour, Stroke::NONE));
}

/// A label on a plate, so that it reads over anything.
pub(crate) fn tag(painter: &Painter, at: Pos2, anchor: Align2, text: impl ToString, colour: Color32) {
    let galley = tag_galley(painter, text, colour);
    let plate = anchor.anchor_size(at, galley.size() + 2.0 * TAG_PADDING);
    painter.rect_filled(plate, 4.0, palette::BACKGROUND.now());
    painter.galley(plate.min + TAG_PADDING, galley, colour);
}

/// The size of a [`tag`]'s plate.
pub(crate) fn tag_size(painter: &Painter, text: impl ToString) -> Vec2 {
    tag_galley(painter, text, palette::TEXT.now()).size() + 2.0 * TAG_PADDING
}

/// What is wider than the canvas takes a second line.
fn tag_galley(painter: &Painter, text: impl ToString, colour: Color32) -> Arc<Galley> {
    let room = (painter.clip_rect().width() - 4.0 * TAG_PADDING.x).max(NARROWEST_TAG);
    painter.layout(text.to_string(), FontId::proportional(13.0), colour, room)
}
