//! The Track tool: a smooth curve through points that are clicked, or along a drag.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::{PointerButton, Shape, Stroke};

use super::{
    gesture::{Gesture, GestureState},
    pick::REACH,
    pointer::CanvasPointer,
};
use crate::{
    edit::bodies::AddPart,
    physics::bodies::{Part, Track, TrackShape},
    text::t,
    ui::keys::Shortcut,
    view::palette,
};

const FINISH: Shortcut = Shortcut::new(KeyCode::Enter, t!("track-finish"));
/// A drag leaves a point every so many points on the screen. Closer ones would keep the shaking of the hand.
const SPACING: f64 = 45.0;

#[derive(Default)]
pub(super) struct TrackSketch {
    points: Vec<DVec2>,
    is_freehand: bool,
}

impl Gesture for TrackSketch {
    fn follow(&mut self, pointer: &mut CanvasPointer) -> GestureState {
        let (point, clicked, is_down) =
            (pointer.snapped(), pointer.was_pressed(PointerButton::Primary), pointer.is_down(PointerButton::Primary));
        let away =
            |other: Option<&DVec2>| other.map_or(f64::INFINITY, |other| other.distance(point) / pointer.metres(1.0));
        let (from_last, closes) =
            (away(self.points.last()), self.points.len() > 2 && away(self.points.first()) <= REACH);
        let mut points = self.points.clone();
        points.extend((from_last > REACH).then(|| if closes { self.points[0] } else { point }));
        let has_ended = if self.is_freehand { !is_down } else { clicked && (closes || from_last <= REACH) };
        if has_ended || FINISH.pressed(pointer.ui.ctx()) || pointer.was_pressed(PointerButton::Secondary) {
            let takes_pointer = has_ended && (closes || from_last > SPACING / 2.0);
            let points = if takes_pointer { points } else { std::mem::take(&mut self.points) };
            if points.len() > 1 {
                pointer.push(AddPart(Part::Track(Track {
                    material: pointer.bench.material,
                    ..Track::new(TrackShape::Points(points))
                })));
            }
            return GestureState::Done;
        }
        if let Ok(curve) = Track::new(TrackShape::Points(points.clone())).trace(&[]) {
            let line = curve.points().map(|point| pointer.view.to_screen(point)).collect();
            pointer.ui.painter().add(Shape::line(line, Stroke::new(2.0, palette::ACCENT.now())));
        }
        points.iter().for_each(|point| pointer.mark(*point));
        if clicked || is_down && from_last >= SPACING {
            self.is_freehand |= !clicked;
            self.points = points;
        }
        GestureState::Going
    }
}
