//! How the goal stands, over the scene.

use bevy_egui::egui::{Align2, FontId, Painter, Stroke, StrokeKind, vec2};

use crate::{
    physics::ship::{Flight, Goal, Pad},
    text::{Text, fixed, t},
    view::palette::{self, ERROR, GOOD, Ink, TEXT},
};

/// In points, for one line.
pub(super) const HEIGHT: f32 = 36.0;

pub(super) fn paint(painter: &Painter, flight: &Flight) {
    let Some((text, colour)) = standing(flight).map(|(text, ink)| (text, ink.now())) else { return };
    let canvas = painter.clip_rect();
    let galley = painter.layout(text.into(), FontId::proportional(15.0), colour, (canvas.width() - 360.0).max(200.0));
    let plate =
        Align2::CENTER_BOTTOM.anchor_size(canvas.center_bottom() - vec2(0.0, 22.0), galley.size() + vec2(24.0, 12.0));
    painter.rect(plate, 6.0, palette::PANEL.now(), Stroke::new(1.0, colour.gamma_multiply(0.6)), StrokeKind::Inside);
    painter.galley(plate.min + vec2(12.0, 6.0), galley, colour);
}

/// The result, or what is still to do.
fn standing(flight: &Flight) -> Option<(Text, Ink)> {
    let Flight { goal, progress, ship, .. } = flight;
    let impact = progress.touchdown.map(|down| (fixed(down.speed, 2), fixed(down.tilt.to_degrees(), 1)));
    let raced = |until: f64| until - progress.set_off_at.unwrap_or(0.0);
    let is_soft = |pad: &Pad| progress.touchdown.is_some_and(|down| pad.is_soft(&down));
    Some(match (goal, progress.won_at, impact) {
        (Goal::Land(_), Some(time), Some((speed, tilt))) => {
            (t!("banner-landed", time = fixed(time, 1), speed, tilt), GOOD)
        }
        (Goal::Gates(gates), Some(time), _) => {
            (t!("banner-all-gates", count = gates.len(), time = fixed(raced(time), 2)), GOOD)
        }
        (_, Some(time), _) => (t!("banner-reached", time = fixed(time, 1)), GOOD),
        (Goal::Land(pad), None, _) if is_soft(pad) => (t!("banner-beside-pad").into(), ERROR),
        (_, None, Some((speed, tilt))) => (t!("banner-crashed", speed, tilt), ERROR),
        (Goal::Gates(_), ..) if progress.set_off_at.is_none() => (t!("banner-ready").into(), TEXT),
        (Goal::Gates(gates), ..) => {
            let time = fixed(raced(flight.clock.seconds()), 1);
            (t!("banner-next-gate", gate = progress.gates_passed + 1, count = gates.len(), time), TEXT)
        }
        (Goal::Land(pad), ..) => (t!("banner-land", height = fixed(pad.clearance(ship), 1)), TEXT),
        (Goal::Orbit { lowest, highest }, ..) => (t!("banner-orbit", lowest = *lowest, highest = *highest), TEXT),
        (Goal::None, ..) => return None,
    })
}
