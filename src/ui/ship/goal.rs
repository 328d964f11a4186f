//! The part of the panel that sets the goal.

use bevy::math::DVec2;
use bevy_egui::egui::{Button, Ui};

use super::{design::within_reach, desk::Desk};
use crate::{
    edit::ship::ShipEdit,
    physics::ship::{Flight, Gate, Goal, Pad},
    scene::{
        rules::{self, Rule},
        ship::goal::{MAX_GATES, SPEED, TILT},
    },
    ui::widgets::{number, vector},
};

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
