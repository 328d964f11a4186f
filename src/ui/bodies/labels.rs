//! Writes the scene's labels.

use std::sync::Arc;

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::{Align2, Color32, FontId, Galley, Painter, Rect, Stroke, StrokeKind, vec2};

use crate::{
    edit::{Selection, bodies::find},
    physics::{
        Id, Playback,
        bodies::{Body, PreviousPose, TextLabel},
        census,
    },
    scene::prediction::Subject,
    view::{Posing, View2d, palette},
};

const FONT: FontId = FontId::proportional(17.0);
/// In points.
const WIDEST: f32 = 320.0;
/// Stands for a label without words, so that it can be found.
const BLANK: &str = "…";

/// Each label's words, and their plate on the screen.
pub(super) fn laid_out<'a>(
    painter: &'a Painter,
    world: &'a World,
) -> impl Iterator<Item = (Id, Arc<Galley>, Rect)> + 'a {
    census::each::<TextLabel>(world).filter_map(|(entity, label)| {
        let mut at = label.at;
        if let Some(id) = label.body {
            let (entity, body) = find::<Body>(world, id)?;
            let (position, angle) =
                world.get::<PreviousPose>(entity)?.blend(body, world.resource::<Playback>().blend());
            at = position + DVec2::from_angle(angle).rotate(at);
        }
        let colour = label.colour.map_or(palette::TEXT.now(), |[red, green, blue]| Color32::from_rgb(red, green, blue));
        let words = painter.layout(
            if label.text.trim().is_empty() { BLANK } else { &label.text }.to_owned(),
            FONT,
            colour,
            WIDEST,
        );
        let plate =
            Align2::CENTER_CENTER.anchor_size(world.resource::<View2d>().to_screen(at), words.size() + vec2(8.0, 2.0));
        plate.intersects(painter.clip_rect()).then_some((*world.get::<Id>(entity)?, words, plate))
    })
}

pub(super) fn paint(painter: &Painter, world: &World) {
    for (id, words, plate) in laid_out(painter, world) {
        let is_selected =
            world.resource::<Selection>().0.contains(&Subject::Part(id)) && !world.contains_resource::<Posing>();
        let edge = if is_selected { Stroke::new(1.5, palette::ACCENT.now()) } else { Stroke::NONE };
        painter.rect(plate, 4.0, palette::BACKGROUND.now().gamma_multiply(0.75), edge, StrokeKind::Outside);
        painter.galley(plate.center() - words.size() / 2.0, words, palette::TEXT.now());
    }
}
