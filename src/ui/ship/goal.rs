//! The part of the panel that sets the goal.

use std::mem::discriminant;

use bevy::{math::DVec2, prelude::World};
use bevy_egui::egui::{Button, Ui};

use crate::{
    edit::{
        Edits,
        ship::{GateAt, SetGoal, TheFlight},
    },
    physics::ship::{Flight, Gate, Goal, Pad},
    scene::{
        rules,
        ship::{
            goal::{GATE, MAX_GATES, ORBIT, PAD},
            space::within_reach,
        },
    },
    text::t,
    ui::widgets::{self, Form, submit},
};

pub(super) fn editor(ui: &mut Ui, world: &mut World, form: &Form<TheFlight>) {
    let Flight { goal, ship, space, .. } = &form.item;
    let radius =
        space.planet.map_or(1.0, |planet| ship.position.distance(planet.position)).min(rules::LENGTH.max / 2.0);
    let ahead = gate_around(ship.position + ship.nose() * 3.0 * ship.base, ship.nose().perp() * -ship.base);
    let pad =
        Pad::new(within_reach(ship.position - DVec2::Y * 3.0 * ship.base), (2.0 * ship.base).min(rules::SIZE.max));
    let offers = [
        (t!("goal-none"), Goal::None),
        (t!("goal-gates"), Goal::Gates([ahead].into())),
        (t!("goal-landing"), Goal::Land(pad)),
        (t!("goal-orbit"), Goal::Orbit { lowest: 1.4 * radius, highest: 1.7 * radius }),
    ];
    let is_chosen = |offer: &Goal| discriminant(goal) == discriminant(offer);
    submit(world, widgets::buttons(ui, offers, is_chosen).filter(|change| !is_chosen(&change.value)), SetGoal);
    if let Goal::Gates(gates) = goal {
        edit_gates(ui, world, gates);
    }
    form.rows(ui, world, PAD[0]);
    form.rows(ui, world, ORBIT[0]);
}

fn gate_around(middle: DVec2, half: DVec2) -> Gate {
    Gate::new(within_reach(middle - half), within_reach(middle + half))
}

fn edit_gates(ui: &mut Ui, world: &mut World, gates: &[Gate]) {
    for number in 1..=gates.len() {
        let Some(form) = Form::of(world, GateAt(number - 1)) else { return };
        form.points(ui, world, GATE[0][0], [t!("goal-gate-from", number), t!("goal-gate-to", number)]);
    }
    let Some((Gate { posts: [a, b] }, earlier)) = gates.split_last() else { return };
    let mut edits = world.resource_mut::<Edits>();
    ui.horizontal_wrapped(|ui| {
        if ui.add_enabled(gates.len() < MAX_GATES, Button::new(t!("goal-add-gate"))).clicked() {
            let next = gate_around(a.midpoint(*b) + 2.0 * (b - a).perp(), (b - a) / 2.0);
            edits.push(SetGoal(Goal::Gates([gates, &[next]].concat().into())));
        }
        if ui.add_enabled(!earlier.is_empty(), Button::new(t!("goal-remove-gate"))).clicked() {
            edits.push(SetGoal(Goal::Gates(earlier.into())));
        }
    });
}
