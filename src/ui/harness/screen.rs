//! The texts that the last frame showed.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{
    EguiFullOutput,
    egui::{Galley, Rect, Shape},
};

#[derive(Resource, Default)]
pub(super) struct Screen(pub(super) Vec<ShownText>);

pub(super) struct ShownText {
    pub(super) galley: Arc<Galley>,
    pub(super) rect: Rect,
    /// What lies outside this is not drawn.
    pub(super) clip: Rect,
    /// How many menus, tooltips and cards had begun when it was drawn.
    pub(super) layer: usize,
}

impl ShownText {
    pub(super) fn text(&self) -> &str {
        self.galley.text()
    }
}

pub(super) fn read_texts(output: Single<&EguiFullOutput>, mut screen: ResMut<Screen>) {
    screen.0.clear();
    let is_shadow = |shape: &Shape| matches!(shape, Shape::Rect(rect) if rect.blur_width > 0.0);
    let mut layer = 0;
    for clipped in output.0.iter().flat_map(|output| &output.shapes) {
        match &clipped.shape {
            Shape::Text(text) => {
                let (galley, rect) = (text.galley.clone(), text.visual_bounding_rect());
                screen.0.push(ShownText { galley, rect, clip: clipped.clip_rect, layer });
            }
            Shape::Vec(parts) if parts.iter().any(is_shadow) => layer += 1,
            _ => {}
        }
    }
}
