//! The wheel and the drag that move a view.

use bevy_egui::egui::{Event, MouseWheelUnit, PointerButton, Response};

use crate::view::View2d;

/// A trackpad scrolls this many points for one notch of a wheel.
const POINTS_PER_NOTCH: f32 = 40.0;
pub(super) const ZOOM_PER_NOTCH: f64 = 1.15;

/// The notches that the plain wheel turned over the canvas in this pass; up is positive.
pub(crate) fn wheel(response: &Response) -> f64 {
    notches(response, false)
}

/// The magnification that Ctrl+wheel or a pinch asked for in this pass.
pub(crate) fn zoom(response: &Response) -> f64 {
    let pinch = |event: &Event| if let Event::Zoom(factor) = event { f64::from(*factor) } else { 1.0 };
    let pinched: f64 = response.ctx.input(|input| input.events.iter().map(pinch).product());
    if response.contains_pointer() { pinched * ZOOM_PER_NOTCH.powf(notches(response, true)) } else { 1.0 }
}

fn notches(response: &Response, with_ctrl: bool) -> f64 {
    let turned = |event: &Event| match event {
        Event::MouseWheel { unit, delta, modifiers, .. } if (modifiers.ctrl || modifiers.command) == with_ctrl => {
            f64::from(if *unit == MouseWheelUnit::Point { delta.y / POINTS_PER_NOTCH } else { delta.y })
        }
        _ => 0.0,
    };
    if response.contains_pointer() { response.ctx.input(|input| input.events.iter().map(turned).sum()) } else { 0.0 }
}

pub(super) fn pan_and_zoom(response: &Response, view: &mut View2d) {
    if response.dragged_by(PointerButton::Middle) {
        view.pan(response.drag_delta());
    }
    let factor = zoom(response);
    if factor != 1.0 {
        view.zoom_at(response.hover_pos().unwrap_or(response.rect.center()), factor);
    }
}
