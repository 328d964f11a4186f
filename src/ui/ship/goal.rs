//! The goal: how it stands, over the scene, and what it is, in the panel.

use bevy::math::DVec2;
use bevy_egui::egui::{Align2, Button, Color32, FontId, Painter, Stroke, StrokeKind, Ui, vec2};

use super::{Desk, design::within_reach};
use crate::{
    edit::ship::ShipEdit,
    physics::ship::{Flight, Gate, Goal, Pad, Touchdown},
    scene::{
        rules::{self, Rule},
        ship::goal::{MAX_GATES, SPEED, TILT},
    },
    ui::widgets::{format_number, number, vector},
    view::palette,
};

/// In points, for one line.
pub(super) const BANNER_HEIGHT: f32 = 36.0;

pub(super) fn banner(painter: &Painter, flight: &Flight) {
    let Some((text, colour)) = standing(flight) else { return };
    let canvas = painter.clip_rect();
    let galley = painter.layout(text, FontId::proportional(15.0), colour, (canvas.width() - 360.0).max(200.0));
    let plate =
        Align2::CENTER_BOTTOM.anchor_size(canvas.center_bottom() - vec2(0.0, 22.0), galley.size() + vec2(24.0, 12.0));
    painter.rect(plate, 6.0, palette::PANEL, Stroke::new(1.0, colour.gamma_multiply(0.6)), StrokeKind::Inside);
    painter.galley(plate.min + vec2(12.0, 6.0), galley, colour);
}

/// The result, or what is still to do.
fn standing(flight: &Flight) -> Option<(String, Color32)> {
    let Flight { goal, progress, ship, .. } = flight;
    let impact = |it: Touchdown| format!("at {:.2} m/s, tilted by {:.1}°", it.speed, it.tilt.to_degrees());
    let won = |text: String| (format!("✔ {text}"), palette::GOOD);
    let lost = |text: String| (format!("✖ {text} Press R to try again."), palette::ERROR);
    let open = |text: String| (text, palette::TEXT);
    Some(match (goal, progress.won_at, progress.touchdown) {
        (Goal::Land(_), Some(time), Some(down)) => won(format!("Landed after {time:.1} s {}.", impact(down))),
        (Goal::Gates(gates), Some(time), _) => won(format!("All {} gates in {time:.2} s.", gates.len())),
        (_, Some(time), _) => won(format!("Goal reached after {time:.1} s.")),
        (Goal::Land(pad), None, Some(down)) if pad.is_soft(&down) => {
            lost("Down softly, but not on the pad.".to_owned())
        }
        (_, None, Some(down)) => lost(format!("Crashed {}.", impact(down))),
        (Goal::Gates(gates), ..) => open(format!("Fly through gate {} of {}", progress.gates_passed + 1, gates.len())),
        (Goal::Land(pad), ..) => open(format!("Land on the pad: {:.1} m to the ground", pad.clearance(ship))),
        (Goal::Orbit { lowest, highest }, ..) => {
            open(format!("Coast between {} m and {} m", format_number(*lowest), format_number(*highest)))
        }
        (Goal::None, ..) => return None,
    })
}

pub(super) fn editor(ui: &mut Ui, desk: &mut Desk) {
    let Flight { goal, ship, space, .. } = desk.flight;
    let radius =
        space.planet.map_or(1.0, |planet| ship.position.distance(planet.position)).min(rules::LENGTH.max / 2.0);
    let ahead = gate_around(ship.position + ship.nose() * 3.0 * ship.base, ship.nose().perp() * -ship.base);
    let pad =
        Pad::new(within_reach(ship.position - DVec2::Y * 3.0 * ship.base), (2.0 * ship.base).min(rules::SIZE.max));
    ui.horizontal(|ui| {
        for (name, offered) in [
            ("None", Goal::None),
            ("Gates", Goal::Gates([ahead].into())),
            ("Landing", Goal::Land(pad)),
            ("Orbit", Goal::Orbit { lowest: 1.4 * radius, highest: 1.7 * radius }),
        ] {
            let is_chosen = std::mem::discriminant(goal) == std::mem::discriminant(&offered);
            if ui.add(Button::new(name).selected(is_chosen)).clicked() && !is_chosen {
                desk.push(ShipEdit::Goal(offered));
            }
        }
    });
    match *goal {
        Goal::None => {}
        Goal::Gates(ref gates) => edit_gates(ui, desk, gates),
        Goal::Land(pad) => edit_pad(ui, desk, pad),
        Goal::Orbit { lowest, highest } => {
            let band = |lowest, highest| ShipEdit::Goal(Goal::Orbit { lowest, highest });
            desk.offer(number(ui, "Lowest", lowest, rules::LENGTH), |lowest| band(lowest, highest));
            desk.offer(number(ui, "Highest", highest, rules::LENGTH), |highest| band(lowest, highest));
        }
    }
}

fn gate_around(middle: DVec2, half: DVec2) -> Gate {
    Gate::new(within_reach(middle - half), within_reach(middle + half))
}

fn edit_gates(ui: &mut Ui, desk: &mut Desk, gates: &[Gate]) {
    for (index, gate) in gates.iter().enumerate() {
        for (post, name) in ["from", "to"].into_iter().enumerate() {
            let change = vector(ui, &format!("Gate {} {name}", index + 1), gate.posts[post], rules::POSITION);
            desk.offer(change, |at| {
                let mut gates = gates.to_vec();
                gates[index].posts[post] = at;
                ShipEdit::Goal(Goal::Gates(gates.into()))
            });
        }
    }
    let Some((Gate { posts: [a, b] }, earlier)) = gates.split_last() else { return };
    ui.horizontal(|ui| {
        if ui.add_enabled(gates.len() < MAX_GATES, Button::new("Add gate")).clicked() {
            let next = gate_around(a.midpoint(*b) + 2.0 * (b - a).perp(), (b - a) / 2.0);
            desk.push(ShipEdit::Goal(Goal::Gates([gates, &[next]].concat().into())));
        }
        if ui.add_enabled(!earlier.is_empty(), Button::new("Remove the last")).clicked() {
            desk.push(ShipEdit::Goal(Goal::Gates(earlier.into())));
        }
    });
}

fn edit_pad(ui: &mut Ui, desk: &mut Desk, pad: Pad) {
    let with = |pad| ShipEdit::Goal(Goal::Land(pad));
    let tilt = number(ui, "Greatest tilt", pad.max_tilt.to_degrees(), Rule::new(0.0, TILT.max.to_degrees(), "°"));
    desk.offer(tilt, |degrees| with(Pad { max_tilt: degrees.to_radians(), ..pad }));
    desk.offer(number(ui, "Greatest speed", pad.max_speed, SPEED), |max_speed| with(Pad { max_speed, ..pad }));
    desk.offer(vector(ui, "Pad at", pad.position, rules::POSITION), |position| with(Pad { position, ..pad }));
    desk.offer(number(ui, "Pad width", pad.width, rules::SIZE), |width| with(Pad { width, ..pad }));
}
