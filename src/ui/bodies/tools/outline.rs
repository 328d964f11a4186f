//! The Polygon tool: an outline through corners that are clicked, or along a drag.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::{PointerButton, Shape, Stroke};

use super::{
    gesture::{Gesture, GestureState},
    magnet,
    pick::REACH,
    pointer::CanvasPointer,
};
use crate::{
    edit::bodies::{AddOutline, outline_of_stroke},
    text::t,
    ui::keys::Shortcut,
    view::palette,
};

const FINISH: Shortcut = Shortcut::new(KeyCode::Enter, t!("polygon-close"));
/// In points: a press that moves this far draws by hand, and a hand shakes by so much.
const STROKE_BEGINS: f64 = 15.0;
const SHAKING: f64 = 2.5;

#[derive(Default)]
pub(super) struct OutlineSketch {
    corners: Vec<DVec2>,
    is_freehand: bool,
}

impl Gesture for OutlineSketch {
    fn follow(&mut self, pointer: &mut CanvasPointer) -> GestureState {
        let (point, clicked, is_down) = (
            magnet::point(pointer),
            pointer.was_pressed(PointerButton::Primary),
            pointer.is_down(PointerButton::Primary),
        );
        let away = |corner: &DVec2| corner.distance(pointer.point) / pointer.metres(1.0);
        self.is_freehand |= is_down && !clicked && matches!(&self.corners[..], [only] if away(only) > STROKE_BEGINS);
        let is_on_an_end = [self.corners.first(), self.corners.last()]
            .into_iter()
            .flatten()
            .any(|it| away(it) <= REACH || *it == point);
        let has_ended = if self.is_freehand { !is_down } else { clicked && is_on_an_end && self.corners.len() >= 3 };
        if has_ended || FINISH.pressed(pointer.ui.ctx()) || pointer.was_pressed(PointerButton::Secondary) {
            let drawn = std::mem::take(&mut self.corners);
            let corners = if self.is_freehand { outline_of_stroke(&drawn, pointer.metres(SHAKING)) } else { drawn };
            pointer.push(AddOutline { corners, material: pointer.bench.material });
            return GestureState::Done;
        }
        if self.is_freehand {
            self.corners.extend(pointer.way().into_iter().map(|point| pointer.view.to_world(point)));
        } else {
            self.corners.extend((clicked && !is_on_an_end).then_some(point));
            self.corners.iter().chain([&point]).for_each(|corner| pointer.mark(*corner));
        }
        let line: Vec<_> = self.corners.iter().chain([&point]).map(|corner| pointer.view.to_screen(*corner)).collect();
        let pen = Stroke::new(1.5, palette::ACCENT.now());
        pointer.ui.painter().extend(Shape::dashed_line(&[pointer.view.to_screen(point), line[0]], pen, 4.0, 4.0));
        pointer.ui.painter().add(Shape::line(line, pen));
        GestureState::Going
    }
}
